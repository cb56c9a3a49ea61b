//! What sleeping costs, and what it costs when everyone wakes at once.

use anyhow::{Result, ensure};
use townsfolk::{Character, CharacterId, Output, Pack, Place, PlaceId, Subject, Time, World};

use crate::measure::{bytes_of, in_turns, median, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] =
    &[("idle-1m", || idle(1_000_000)), ("budget-1m", || everyone_wakes(1_000_000, 2_000))];

/// Every sleeper holds a timer, and watches a fact of the world and one of its town.
const PACK: &str = r#"
    pack.builds_on = []
    fact.alarm = { of = "world", default = false }
    fact.burning = { of = "place", default = false }
    verb.flee = { timeout = "30d" }
    goal.flee = { priority = 1, when = "alarm or here.burning", do = "flee()" }
    goal.sleep = { do = "wait(1d)" }
"#;
const TOWN: u64 = 64;
const FRAME_MILLISECONDS: u64 = 16;

fn sleepers(count: u64) -> Result<World> {
    let mut world = World::new(&Pack::parse(PACK)?, 0);
    for n in 0..count {
        let town = PlaceId(n / TOWN);
        if n % TOWN == 0 {
            world.add_place(Place::new(town))?;
        }
        world.spawn(Character::new(CharacterId(n)).goal("flee").goal("sleep").at(town))?;
    }
    world.advance_to(Time(0))?;
    Ok(world)
}

fn frame(world: &mut World, outputs: &mut Vec<Output>) -> Result<()> {
    Ok(world.advance_into(Time(world.now().0 + FRAME_MILLISECONDS), outputs)?)
}

/// The operation is one step in which nobody has anything to do.
fn idle(count: u64) -> Result<Row> {
    const STEPS: usize = 100_000;
    let (mut many, mut few, mut outputs) = (sleepers(count)?, sleepers(1_000)?, Vec::new());
    let mut steps =
        |world: &mut World| time(STEPS, || (0..STEPS).try_for_each(|_| frame(world, &mut outputs)));
    let [ns, baseline_ns] = in_turns(9, || Ok((steps(&mut many)?, steps(&mut few)?)))?;
    let bytes_per_npc = Some(bytes_of(many) / count as f64);
    Ok(Row { ns, baseline: "the same step with 1,000", baseline_ns, bytes_per_npc })
}

/// The worst frame under a budget, when everyone is woken at once by each route in turn: a fact of
/// the world, a fact of every town, and their timers.
fn everyone_wakes(count: u64, budget: u32) -> Result<Row> {
    let mut asleep = sleepers(count)?;
    asleep.set_budget(Some(budget));
    let mut frames = Vec::new();
    for route in 0..3 {
        // Frames repeat exactly, so the least of three timings is a frame's cost without the noise.
        let mut least = wake(asleep.clone(), route, count)?;
        for _ in 0..2 {
            let again = wake(asleep.clone(), route, count)?;
            least.iter_mut().zip(again).for_each(|(least, again)| *least = least.min(again));
        }
        frames.extend(least);
    }
    let ns = frames.iter().copied().fold(0.0, f64::max);
    Ok(Row {
        ns,
        baseline: "the median busy frame",
        baseline_ns: median(frames),
        bytes_per_npc: None,
    })
}

/// The time of each frame until all have dealt with it.
fn wake(mut world: World, route: u8, count: u64) -> Result<Vec<f64>> {
    let (mut outputs, mut frames, mut fled) = (Vec::new(), Vec::new(), 0);
    let mut now = world.now();
    match route {
        0 => world.set_fact(Subject::World, "alarm", true)?,
        1 => (0..count.div_ceil(TOWN))
            .try_for_each(|n| world.set_fact(PlaceId(n), "burning", true))?,
        _ => now = Time::days(1),
    }
    while world.next_due().is_some_and(|due| due.0 <= now.0 + FRAME_MILLISECONDS) {
        now.0 += FRAME_MILLISECONDS;
        frames.push(time(1, || Ok(world.advance_into(now, &mut outputs)?))?);
        fled += outputs.len() as u64;
    }
    ensure!(fled == if route < 2 { count } else { 0 }, "{fled} of {count} fled");
    Ok(frames)
}

#[test]
fn under_a_budget_everyone_is_woken_by_every_route() {
    everyone_wakes(1_000, 20).unwrap();
}
