//! CPU time and heap size.

use std::alloc::System;

use anyhow::Result;
use cpu_time::ThreadTime;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes that the whole program holds on the heap.
pub fn heap() -> f64 {
    let stats = HEAP.stats();
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}

/// The heap bytes that a value holds, spare capacity included.
pub fn bytes_of<T>(value: T) -> f64 {
    let before = heap();
    drop(value);
    before - heap()
}

/// The CPU nanoseconds that each of `operations` took.
pub fn time(operations: usize, work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = ThreadTime::now();
    work()?;
    Ok(start.elapsed().as_nanos() as f64 / operations as f64)
}

/// The middle one of some samples.
pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Runs rounds that each time ours and then the baseline, and gives the median of each. Taking
/// turns exposes both to the same noise. The first round only warms up.
pub fn in_turns(rounds: usize, mut round: impl FnMut() -> Result<(f64, f64)>) -> Result<[f64; 2]> {
    round()?;
    let samples: (Vec<_>, Vec<_>) = (0..rounds).map(|_| round()).collect::<Result<_>>()?;
    Ok([samples.0, samples.1].map(median))
}
