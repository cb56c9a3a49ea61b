//! Runs the village for years, and prints for each year whether anything has drifted.
//!
//! `cargo run --release -p townsfolk-sandbox --example soak -- [SEEDS] [YEARS] [FIRST_SEED]`

use std::alloc::System;
use std::error::Error;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use townsfolk::{ChronicleEntry, Pack, QuestState, Status, Time, World};
use townsfolk_sandbox::{Game, Notice, Setup};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Regard from which somebody counts as liked, or below the negative of which as disliked.
const STRONG: f32 = 15.0;

fn heap() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated.wrapping_sub(stats.bytes_deallocated)
}

#[derive(Default)]
struct Year {
    steps: u32,
    deaths: u32,
    offered: u32,
    completed: u32,
}

fn live_a_year(game: &mut Game) -> Result<Year, Box<dyn Error>> {
    let (end, mut year) = (Time(game.world().now().0 + Time::days(365).0), Year::default());
    while game.step(end)? {
        year.steps += 1;
        for notice in game.take_notices() {
            match notice {
                Notice::Chronicle(ChronicleEntry::Died { .. }) => year.deaths += 1,
                Notice::Chronicle(ChronicleEntry::Quest { quest, .. }) => {
                    year.offered += u32::from(quest.state == QuestState::Offered);
                    year.completed += u32::from(quest.state == QuestState::Completed);
                }
                _ => {}
            }
        }
    }
    game.world().check_invariants()?;
    Ok(year)
}

/// How many live; and between each two of them, the mean regard, its standard deviation, and the
/// percentages that are liked and disliked.
fn society(world: &World) -> townsfolk::Result<(usize, [f32; 4])> {
    let living: Vec<_> =
        world.characters().filter(|&who| world.status(who) == Some(Status::Active)).collect();
    let pairs =
        living.iter().flat_map(|&a| living.iter().filter(move |&&b| b != a).map(move |&b| (a, b)));
    let regards = pairs.map(|(a, b)| world.regard(a, b)).collect::<Result<Vec<_>, _>>()?;
    let average = |of: &dyn Fn(f32) -> f32| {
        regards.iter().map(|&r| of(r)).sum::<f32>() / regards.len() as f32
    };
    let mean = average(&|regard| regard);
    let [liked, disliked] =
        [1.0, -1.0].map(|sign| average(&|r| f32::from(r * sign >= STRONG) * 100.0));
    Ok((living.len(), [mean, average(&|regard| (regard - mean).powi(2)).sqrt(), liked, disliked]))
}

fn main() -> Result<(), Box<dyn Error>> {
    let number = |n, usual| std::env::args().nth(n).map_or(Ok(usual), |typed| typed.parse::<u64>());
    let (seeds, years, first, pack) =
        (number(1, 4)?, number(2, 10)?, number(3, 1)?, Pack::builtin("village")?);
    println!(
        "seed year heap_kib save_kib  steps alive deaths offered completed regard spread liked% disliked%"
    );
    for seed in first..first + seeds {
        let before = heap();
        let mut game = Game::new(&pack, &Setup { seed, watch: true, ..Setup::default() })?;
        for year in 1..=years {
            let Year { steps, deaths, offered, completed } = live_a_year(&mut game)?;
            let (heap, save) = (heap().wrapping_sub(before) >> 10, game.world().save().len() >> 10);
            let (alive, [mean, spread, liked, disliked]) = society(game.world())?;
            println!(
                "{seed:4} {year:4} {heap:8} {save:8} {steps:6} {alive:5} {deaths:6} {offered:7} {completed:9} {mean:6.1} {spread:6.1} {liked:6.1} {disliked:9.1}"
            );
        }
    }
    Ok(())
}
