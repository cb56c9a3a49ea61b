//! Benchmarks.

mod fight;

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

fn main() {
    for (name, run) in fight::WORKLOADS {
        let row = run().unwrap();
        println!("{name} {} {} {} {:?}", row.ns, row.baseline, row.baseline_ns, row.bytes_per_npc);
    }
}
