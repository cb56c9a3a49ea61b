//! Putting a world into words, in a hundred villages beside one, after a day of their life.
//!
//! One operation is one line rendered, or one call about one character: `why`, all its opinions
//! with their causes, or the trail of tellers behind each of its memories.

use std::hint::black_box;
use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use townsfolk::{CharacterId, Line, Pack, Text, Time, World};
use townsfolk_sandbox::{Game, Notice, Setup};

use crate::measure::{in_turns, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] = &[
    ("explain-line", || compare(render)),
    ("explain-why", || compare(|day| ask(day, why))),
    ("explain-opinions", || compare(|day| ask(day, opinions))),
    ("explain-rumours", || compare(|day| ask(day, rumours))),
];

const OPERATIONS: usize = 3000;

/// A world at the end of its first day, and what was said in it.
struct Day {
    world: World,
    lines: Vec<Line>,
}

fn live(npcs: usize) -> Result<Day> {
    let setup = Setup { seed: 2, npcs: Some(npcs), watch: true, ..Setup::default() };
    let (mut game, mut lines) = (Game::new(&Pack::builtin("village")?, &setup)?, Vec::new());
    while game.step(Time::hours(20))? {
        for notice in game.take_notices() {
            if let Notice::Say(line) = notice {
                lines.push(*line);
            }
        }
    }
    Ok(Day { world: game.world().clone(), lines })
}

fn render(Day { world, lines }: &Day) -> Result<f64> {
    let text = Text::new(world.pack());
    let sample = lines.iter().step_by(lines.len().div_ceil(OPERATIONS)).cycle().take(OPERATIONS);
    time(OPERATIONS, || {
        sample.for_each(|line| drop(black_box(text.render(world, line))));
        Ok(())
    })
}

fn ask(Day { world, .. }: &Day, question: fn(&World, CharacterId) -> Result<()>) -> Result<f64> {
    let everyone: Vec<_> = world.characters().collect();
    let mut sample = everyone.iter().cycle().take(OPERATIONS);
    time(OPERATIONS, || sample.try_for_each(|&who| question(world, who)))
}

fn why(world: &World, who: CharacterId) -> Result<()> {
    black_box(world.why(who)?);
    Ok(())
}

fn opinions(world: &World, who: CharacterId) -> Result<()> {
    world.opinions(who)?.for_each(|opinion| drop(black_box(opinion)));
    Ok(())
}

fn rumours(world: &World, who: CharacterId) -> Result<()> {
    for memory in world.memories(who)? {
        black_box(world.tellers(who, memory.event.id)?);
    }
    Ok(())
}

fn compare(measure: fn(&Day) -> Result<f64>) -> Result<Row> {
    static DAYS: LazyLock<Result<[Day; 2]>> = LazyLock::new(|| Ok([live(3000)?, live(30)?]));
    let [large, small] = DAYS.as_ref().map_err(|why| anyhow!("{why}"))?;
    Ok(Row::against("one village", in_turns(3, || Ok((measure(large)?, measure(small)?)))?))
}
