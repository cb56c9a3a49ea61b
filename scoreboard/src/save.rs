//! Saving and loading, beside the least that either could cost: copying the world in memory.
//!
//! The operation is one NPC. Each is in the middle of an action, and has full memories and
//! opinions. Equal figures at the two sizes mean that the cost is linear.

use anyhow::{Result, ensure};
use townsfolk::{Character, CharacterId, Event, Pack, Time, World};

use crate::measure::{in_turns, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] = &[
    ("save-100", || compare(100, 99, false)),
    ("save-10k", || compare(10_000, 15, false)),
    ("save-1m", || compare(1_000_000, 3, false)),
    ("load-100", || compare(100, 99, true)),
    ("load-10k", || compare(10_000, 15, true)),
    ("load-1m", || compare(1_000_000, 3, true)),
];

const PACK: &str = r#"
    pack.builds_on = []
    fact = { health.default = 100, coins.default = 10, hungry.default = false }
    verb = { fetch = {}, work = {} }
    goal.work.do = ["fetch()", "work()"]
    emotion = { love.valence = 1, hate.valence = -1 }
    event.insult.importance = 30
    appraisal = [{ on = "insult", feel = { hate = 20 } }]
    archetype.villager = { goals = ["work"], memories = 16, opinions = 16 }
"#;

/// Everyone has insulted somebody before their next 15 neighbours.
fn populace(count: u64) -> Result<World> {
    let mut world = World::new(&Pack::parse(PACK)?, 0);
    for n in 0..count {
        world.spawn(Character::new(CharacterId(n)).archetype("villager"))?;
    }
    for n in 0..count {
        let neighbours = (1..16).map(|apart| CharacterId((n + apart) % count));
        world.report(Event::new("insult", CharacterId(n)).seen_by(neighbours))?;
        if n % 10_000 == 0 || n + 1 == count {
            world.advance_to(Time(0))?;
        }
    }
    Ok(world)
}

fn compare(count: u64, rounds: usize, loading: bool) -> Result<Row> {
    let world = populace(count)?;
    let (save, npcs) = (world.save(), count as usize);
    let [ns, baseline_ns] = in_turns(rounds, || {
        // What is made is dropped off the clock.
        let (mut saved, mut loaded, mut copied) = (None, None, None);
        let ours = time(npcs, || {
            match loading {
                true => loaded = Some(World::load(world.pack(), &save)?),
                false => saved = Some(world.save()),
            }
            Ok(())
        })?;
        let whole = loaded.map(|loaded| loaded.changes.kept == count);
        ensure!(
            whole.or(saved.map(|saved| saved == save)) == Some(true),
            "it did not come out whole"
        );
        let copying = time(npcs, || {
            copied = Some(std::hint::black_box(world.clone()));
            Ok(())
        })?;
        Ok((ours, copying))
    })?;
    let bytes_per_npc = Some(save.len() as f64 / count as f64);
    Ok(Row { ns, baseline: "cloning the world (bytes are the save's)", baseline_ns, bytes_per_npc })
}

#[test]
fn what_is_timed_comes_out_whole() {
    for loading in [false, true] {
        assert!(compare(100, 1, loading).unwrap().bytes_per_npc > Some(100.0));
    }
}
