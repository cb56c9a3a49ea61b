//! `new`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;

use crate::files::show;
use crate::schema;

const FILES: [(&str, &str); 3] = [
    ("pack.toml", include_str!("../template/pack.toml")),
    ("text/en.ftl", include_str!("../template/text/en.ftl")),
    ("tests/bragging.toml", include_str!("../template/tests/bragging.toml")),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that is empty, or not there yet
    dir: PathBuf,
    /// Copy a built-in pack instead, such as standard or station, to read or to change
    #[arg(long, value_name = "PACK", value_parser = PossibleValuesParser::new(townsfolk_builtin::names()))]
    from: Option<String>,
}

pub fn run(Arguments { dir, from }: Arguments, out: &mut dyn Write) -> Result<()> {
    if dir.exists()
        && dir
            .read_dir()
            .with_context(|| format!("{} is not a folder", dir.display()))?
            .next()
            .is_some()
    {
        bail!("{} is not empty, so nothing was written", dir.display());
    }
    let template = || FILES.map(|(name, text)| (name.to_owned(), text.as_bytes())).to_vec();
    let copy = from.as_deref().and_then(townsfolk_builtin::files);
    for (name, text) in copy.unwrap_or_else(template) {
        let path = dir.join(&name);
        let written = std::fs::create_dir_all(path.parent().unwrap_or(&dir)).and_then(|()| {
            std::fs::write(&path, [schema::directive(&name).as_bytes(), text].concat())
        });
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    schema::install(&dir)?;
    if let Some(from) = from {
        return show(out, format_args!("Copied the pack `{from}` to {}.", dir.display()));
    }
    show(
        out,
        format_args!(
            "Wrote a pack to {0}. Next:\n  townsfolk run {0}\n  townsfolk test {0}\n  townsfolk play {0}",
            dir.display()
        ),
    )
}
