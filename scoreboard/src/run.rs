//! What `townsfolk run` does: compile the village, lay it out, play it, and write its chronicle.
//!
//! `run-month` is the whole of a 30-day run. `run-maps` is the same on the slowest of the maps under
//! `TOWNSFOLK_CORPUS`, and is there only if that is set. In the others, one operation is one
//! NPC-day. The bytes are all that a run holds at its end, the pack included.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use townsfolk::{Pack, Time};
use townsfolk_sandbox::chronicle::Chronicle;
use townsfolk_sandbox::{Game, Setup};

use crate::measure::{heap, time};
use crate::{Row, Workload};

const CORPUS: &str = "TOWNSFOLK_CORPUS";

const WORKLOADS: &[Workload] = &[
    ("run-month", month),
    ("run-300", || scaled((300, 10), (30, 10), "a tenth of the people")),
    ("run-10k", || scaled((10_000, 1), (1000, 1), "a tenth of the people")),
    ("run-days", || scaled((30, 300), (30, 30), "a tenth of the days")),
    ("run-maps", maps),
];

pub fn workloads() -> &'static [Workload] {
    &WORKLOADS[..WORKLOADS.len() - usize::from(std::env::var_os(CORPUS).is_none())]
}

/// The nanoseconds that a run takes, and its bytes for each NPC.
fn run(npcs: Option<usize>, days: u64, map: Option<PathBuf>) -> Result<(f64, f64)> {
    let (before, mut bytes) = (heap(), 0.0);
    let ns = time(1, || {
        let setup = Setup { seed: 1, npcs, map, watch: true, only: None };
        let mut game = Game::new(&Pack::builtin("village")?, &setup)?;
        let mut chronicle = Chronicle::new(&game);
        while game.step(Time::days(days))? {
            for notice in game.take_notices() {
                black_box(chronicle.tell(&game, &notice));
            }
        }
        bytes = (heap() - before) / game.census().0 as f64;
        Ok(())
    })?;
    Ok((ns, bytes))
}

fn month() -> Result<Row> {
    let (ns, bytes) = run(None, 30, None)?;
    Ok(Row { bytes_per_npc: Some(bytes), ..Row::against("one second", [ns, 1e9]) })
}

/// Each run is so many NPCs for so many days.
fn scaled(large: (usize, u64), small: (usize, u64), baseline: &'static str) -> Result<Row> {
    let per_npc_day = |(npcs, days): (usize, u64)| {
        run(Some(npcs), days, None).map(|(ns, bytes)| (ns / (npcs as u64 * days) as f64, bytes))
    };
    let ((ns, bytes), (baseline_ns, _)) = (per_npc_day(large)?, per_npc_day(small)?);
    Ok(Row { ns, baseline, baseline_ns, bytes_per_npc: Some(bytes) })
}

/// The longest month on any map in a folder, or in those within it.
fn slowest(folder: &Path) -> Result<f64> {
    let mut longest = 0.0_f64;
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            longest = longest.max(slowest(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "tmx") {
            longest = longest.max(run(None, 30, Some(path))?.0);
        }
    }
    Ok(longest)
}

fn maps() -> Result<Row> {
    let folder = PathBuf::from(std::env::var_os(CORPUS).context(CORPUS)?).join("maps");
    Ok(Row::against("the village's own map", [slowest(&folder)?, run(None, 30, None)?.0]))
}
