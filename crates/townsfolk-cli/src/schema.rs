//! `schema`, and what lets an editor find the schemas of a pack.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use townsfolk_pack::source::Role;
use townsfolk_sandbox::schema;

use crate::files::show;

/// Hidden, so that neither these nor the editor's settings are taken for content.
const PACK: &str = ".townsfolk/pack.schema.json";
const SCENARIO: &str = ".townsfolk/scenario.schema.json";
const SETTINGS: &str = ".taplo.toml";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    /// A pack's content
    Pack,
    /// A file in a pack's tests folder
    Scenario,
    /// A fight for the arena
    Encounter,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The sort of file to print the schema of
    #[arg(value_enum, default_value = "pack")]
    sort: Sort,
    /// Write the schemas into a pack's folder instead, where editors find them
    #[arg(long, value_name = "DIR", conflicts_with = "sort")]
    into: Option<PathBuf>,
}

pub fn run(Arguments { sort, into }: Arguments, out: &mut dyn Write) -> Result<()> {
    if let Some(dir) = into {
        ensure!(dir.is_dir(), "{} is not a folder", dir.display());
        install(&dir)?;
        return show(
            out,
            format_args!("Wrote the schemas to {}", dir.join(".townsfolk").display()),
        );
    }
    let schema = match sort {
        Sort::Pack => schema::pack(),
        Sort::Scenario => schema::scenario(),
        Sort::Encounter => schema::encounter(),
    };
    Ok(out.write_all(schema.as_bytes())?)
}

/// Writes the schemas, and settings that apply them to every file. Settings that are there
/// already are the writer's own, and stay.
pub fn install(dir: &Path) -> Result<()> {
    let settings = format!(
        "# Has Taplo and Even Better TOML complete and check the files of this pack.\n\n\
         [[rule]]\ninclude = [\"**/*.toml\"]\nexclude = [\"tests/**\", \"{SETTINGS}\"]\n\
         schema.path = \"{PACK}\"\n\n\
         [[rule]]\ninclude = [\"tests/**/*.toml\"]\nschema.path = \"{SCENARIO}\"\n"
    );
    let settings = Some((SETTINGS, settings)).filter(|_| !dir.join(SETTINGS).exists());
    for (name, text) in
        [(PACK, schema::pack()), (SCENARIO, schema::scenario())].into_iter().chain(settings)
    {
        let path = dir.join(name);
        // A pack may be a stranger's, and a link in it could lead to any file.
        let folder = path.parent().filter(|folder| *folder != dir);
        ensure!(
            !path.is_symlink() && !folder.is_some_and(Path::is_symlink),
            "{} is a link, or in one",
            path.display()
        );
        let written = folder
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// The first line for a file of a pack. Editors read the settings only in the folder that they
/// have open, but follow this from anywhere.
pub fn directive(name: &str) -> String {
    let up = "../".repeat(name.matches('/').count());
    match Role::of(name) {
        Role::Content => format!("#:schema ./{up}{PACK}\n"),
        Role::Scenario => format!("#:schema {up}{SCENARIO}\n"),
        _ => String::new(),
    }
}
