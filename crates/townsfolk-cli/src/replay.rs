//! `replay`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use townsfolk::Recording;

use crate::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// A recording from `run --record`, or from World::recording in your own game
    recording: PathBuf,
    /// Stop after this many of the host's calls
    #[arg(long, value_name = "N")]
    calls: Option<usize>,
    /// Save the world where the replay stops, for `why`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let bytes = files::read(&arguments.recording)?;
    let recording = Recording::from_bytes(&bytes)
        .with_context(|| format!("cannot open {}", arguments.recording.display()))?;
    let calls = arguments.calls.unwrap_or(usize::MAX).min(recording.inputs.len());
    let world = recording.replay(calls);
    if let Some(path) = &arguments.save {
        files::replace(path, &world.save_with(&world.pack().to_bytes()))?;
    }
    let hash = world.state_hash();
    writeln!(
        out,
        "Replayed {calls} of {} calls, to {}. State hash {hash:016x}.",
        recording.inputs.len(),
        world.now()
    )?;
    if calls == recording.inputs.len() && hash != recording.state_hash {
        bail!(
            "the recording ended with state hash {:016x}; was it made by another version?",
            recording.state_hash
        );
    }
    Ok(())
}
