//! Choosing among a hundred kinds of quest, beside choosing among ten. One operation is one quest
//! chosen and offered.
//!
//! Each kind has two motives: one searches the giver's memories, and the other its opinions. Both
//! are full.

use anyhow::{Result, ensure};
use townsfolk::{Character, CharacterId, Event, Output, Pack, Place, PlaceId, Time, World};

use crate::measure::{in_turns, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] = &[("quest-100", compare)];

const GIVERS: u64 = 500;

const PACK: &str = r#"
    pack.builds_on = []
    emotion.hate.valence = -1
    speech.ask.means = "offer"
    goal.give = { when = "hour == 1", with = "who in nearby", every = "1d", do = "ask(who)" }
    archetype.giver.goals = ["give"]
"#;

const KIND: &str = r#"
    [event.wrong_NUMBER]
    importance = 40
    [[appraisal]]
    on = "wrong_NUMBER"
    feel = { hate = 20 }
    [[quest.right_NUMBER.motive]]
    name = "memory"
    with = ["cause in memories where cause.kind == 'wrong_NUMBER' by weight(cause)", "target = cause.actor"]
    urge = "hate(target) + weight(cause)"
    [[quest.right_NUMBER.motive]]
    name = "grudge"
    with = "target in known where hate(target) > NUMBER by hate(target)"
    urge = "hate(target)"
    [[quest.right_NUMBER.step]]
    name = "avenge"
    on = "wrong_NUMBER"
    done = "event.actor == me and event.target == target"
"#;

/// Each giver has seen 16 wrongs by as many others, and is alone with a player.
fn wronged(kinds: u64) -> Result<World> {
    let quests = (0..kinds).map(|kind| KIND.replace("NUMBER", &kind.to_string()));
    let mut world = World::new(&Pack::parse(&(PACK.to_owned() + &quests.collect::<String>()))?, 1);
    for n in 0..GIVERS {
        world.add_place(Place::new(PlaceId(n)))?;
        world.spawn(Character::new(CharacterId(2 * n)).archetype("giver").at(PlaceId(n)))?;
        world.spawn(Character::new(CharacterId(2 * n + 1)).at(PlaceId(n)))?;
    }
    for apart in 1..=16 {
        for n in 0..GIVERS {
            let kind = format!("wrong_{}", (n + 7 * apart) % kinds);
            let wrongdoer = CharacterId(2 * ((n + apart) % GIVERS) + 1);
            world.report(Event::new(&kind, wrongdoer).seen_by([CharacterId(2 * n)]))?;
        }
        world.advance_to(Time(apart))?;
    }
    Ok(world)
}

fn per_offer(mut world: World) -> Result<f64> {
    time(GIVERS as usize, || {
        let outputs = world.advance_to(Time::hours(1))?;
        let offers = outputs.iter().filter(|output| matches!(output, Output::Quest(_))).count();
        ensure!(offers as u64 == GIVERS, "only {offers} quests were offered");
        Ok(())
    })
}

fn compare() -> Result<Row> {
    let (large, small) = (wronged(100)?, wronged(10)?);
    let round = || Ok((per_offer(large.clone())?, per_offer(small.clone())?));
    Ok(Row::against("ten kinds", in_turns(9, round)?))
}

#[test]
fn every_giver_offers_a_quest() {
    assert!(per_offer(wronged(3).unwrap()).unwrap() > 0.0);
}
