//! Benchmarks of townsfolk beside its peers.
//!
//! Each workload measures ours and its baseline in one run, in CPU time, because only the ratio
//! carries from one machine to another.

mod battle;
mod bindings;
mod compile;
mod decide;
mod explain;
mod fight;
mod gossip;
mod inspect;
mod measure;
mod plot;
mod quest;
mod run;
mod save;
mod sleep;
mod spawn;
mod town;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Parser;

/// One line of the scoreboard.
pub struct Row {
    /// Our CPU time per operation.
    pub ns: f64,
    /// What we are measured against.
    pub baseline: &'static str,
    /// Its CPU time per operation, in the same run.
    pub baseline_ns: f64,
    /// Heap bytes per NPC, where that applies.
    pub bytes_per_npc: Option<f64>,
}

impl Row {
    /// From our time and the baseline's.
    fn against(baseline: &'static str, [ns, baseline_ns]: [f64; 2]) -> Self {
        Self { ns, baseline, baseline_ns, bytes_per_npc: None }
    }
}

type Workload = (&'static str, fn() -> Result<Row>);

/// Measures townsfolk beside its peers
#[derive(Parser)]
struct Arguments {
    /// A workload such as decide-1k, or a family such as decide; all of them if left out
    workload: Option<String>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Also draw the town workloads' cost against population, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

fn choose(wanted: Option<&str>) -> Result<Vec<Workload>> {
    let all = [
        decide::WORKLOADS,
        gossip::WORKLOADS,
        town::WORKLOADS,
        sleep::WORKLOADS,
        fight::WORKLOADS,
        battle::WORKLOADS,
        run::workloads(),
        spawn::WORKLOADS,
        quest::WORKLOADS,
        explain::WORKLOADS,
        inspect::WORKLOADS,
        save::WORKLOADS,
        compile::WORKLOADS,
        bindings::WORKLOADS,
    ]
    .concat();
    let Some(wanted) = wanted else { return Ok(all) };
    let exact = all.iter().any(|(name, _)| *name == wanted);
    let matches = |name: &str| name == wanted || (!exact && name.split('-').next() == Some(wanted));
    let chosen: Vec<_> = all.iter().copied().filter(|(name, _)| matches(name)).collect();
    if chosen.is_empty() {
        let names: Vec<_> = all.iter().map(|(name, _)| *name).collect();
        bail!("there is no workload `{wanted}`; choose from: {}", names.join(", "));
    }
    Ok(chosen)
}

fn json(workload: &str, row: &Row) -> serde_json::Value {
    let mut object = serde_json::json!({
        "workload": workload,
        "ns": row.ns,
        "baseline": row.baseline,
        "baseline_ns": row.baseline_ns,
    });
    if let Some(bytes) = row.bytes_per_npc {
        object["bytes_per_npc"] = bytes.into();
    }
    object
}

fn line([workload, ns, baseline_ns, ratio, bytes, baseline]: [&str; 6]) -> String {
    format!("{workload:<21}{ns:>12}{baseline_ns:>13}{ratio:>15}{bytes:>11}  {baseline}")
}

fn plain(workload: &str, row: &Row) -> String {
    let ratio = match row.ns / row.baseline_ns {
        slower @ 1.0.. => format!("{slower:.2}x slower"),
        faster => format!("{:.2}x faster", 1.0 / faster),
    };
    let [ns, baseline_ns] = [row.ns, row.baseline_ns].map(|ns| format!("{ns:.1}"));
    let bytes = row.bytes_per_npc.map_or("-".into(), |bytes| format!("{bytes:.0}"));
    line([workload, &ns, &baseline_ns, &ratio, &bytes, row.baseline])
}

fn main() -> Result<()> {
    let (arguments, mut out) = (Arguments::parse(), std::io::stdout().lock());
    let workloads = choose(arguments.workload.as_deref())?;
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; run with --release for figures that count");
    }
    if !arguments.json {
        let heading = ["workload", "ns", "baseline ns", "ours is", "bytes/NPC", "baseline"];
        writeln!(out, "{}", line(heading))?;
    }
    let mut points = Vec::new();
    for (workload, run) in workloads {
        let row = run();
        points.extend(plot::population(workload).zip(row.as_ref().ok().map(|row| row.ns)));
        match (row, arguments.json) {
            (Err(error), _) => eprintln!("{workload}: {}", error.downcast::<bindings::Skipped>()?),
            (Ok(row), true) => writeln!(out, "{}", json(workload, &row))?,
            (Ok(row), false) => writeln!(out, "{}", plain(workload, &row))?,
        }
    }
    arguments.plot.map_or(Ok(()), |file| plot::draw(&file, &points))
}
