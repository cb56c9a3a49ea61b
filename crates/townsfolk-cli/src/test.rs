//! `test`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use townsfolk_sandbox::scenario;

use crate::files::{self, show};

#[derive(clap::Args)]
pub struct Arguments {
    /// A pack folder, or the name of a built-in pack
    pack: Option<PathBuf>,
    /// Run only the scenarios whose name or file contains this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Print the chronicle of each scenario that passes
    #[arg(long)]
    story: bool,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let mut scenarios = scenario::read_all(&files::pack(arguments.pack.as_deref())?)?;
    let only = arguments.only.unwrap_or_default().to_lowercase();
    scenarios.retain(|scenario| {
        format!("{} {}", scenario.name, scenario.file).to_lowercase().contains(&only)
    });
    if scenarios.is_empty() {
        bail!("there are no such scenarios; they are .toml files in the pack's `tests` folder");
    }
    let mut failed = 0;
    for scenario in &scenarios {
        match scenario.run() {
            Ok(()) => show(out, format_args!("ok      {}", scenario.name))?,
            Err(why) => {
                failed += 1;
                show(out, format_args!("FAILED  {}\n{why}\n", scenario.name))?;
            }
        }
        if let Some(Ok(story)) = arguments.story.then(|| scenario.story(1)) {
            show(out, format_args!("{}\n", story.join("\n")))?;
        }
    }
    writeln!(out, "{} passed, {failed} failed", scenarios.len() - failed)?;
    if failed > 0 { bail!("not every scenario passed") } else { Ok(()) }
}
