//! `check` and `import`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use townsfolk::Pack;
use townsfolk_sandbox::{Game, Setup, scenario};

use crate::files::{self, printable, show};

#[derive(clap::Args)]
pub struct Arguments {
    /// A pack folder, a .toml file, a .lap plan, or the name of a built-in pack
    path: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ImportArguments {
    /// A POSH plan
    #[arg(value_name = "PLAN.lap")]
    plan: PathBuf,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let pack = files::pack(arguments.path.as_deref())?;
    // The sandbox's own table, the map and the scenario files are part of a pack too.
    Game::new(&pack, &Setup::default())?;
    let scenarios = scenario::read_all(&pack)?.len();
    for warning in pack.warnings() {
        eprintln!("{}\n", printable(&warning.to_string()));
    }
    let program = pack.program();
    let counts = [
        ("goal", program.goals.len()),
        ("verb", program.verbs.len()),
        ("quest", program.quests.len()),
        ("character", program.cast.len()),
        ("place", program.places.len()),
        ("scenario", scenarios),
        ("warning", pack.warnings().len()),
    ];
    let counts = counts
        .iter()
        .filter(|(_, n)| *n > 0)
        .map(|(what, n)| format!("{n} {what}{}", if *n == 1 { "" } else { "s" }));
    let name = arguments.path.map_or("the built-in village".into(), |p| p.display().to_string());
    let counts = counts.collect::<Vec<_>>().join(", ");
    show(
        out,
        format_args!("No mistakes in {name}{}{counts}", if counts.is_empty() { "" } else { ": " }),
    )
}

pub fn import(arguments: ImportArguments, out: &mut dyn Write) -> Result<()> {
    let pack = Pack::load(&arguments.plan)?;
    let toml = pack
        .program()
        .sources
        .imported()
        .with_context(|| format!("{} is not a .lap plan", arguments.plan.display()))?;
    Ok(out.write_all(toml.as_bytes())?)
}
