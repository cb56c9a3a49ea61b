//! Distant NPCs think less often, a budget bounds each step, and nobody is forgotten.

use std::collections::BTreeSet;
use std::time::Duration;

use townsfolk::{Character, CharacterId, Event, Outcome, Output, Place, PlaceId, Subject};

use crate::host::{BEN, Host};

const TOWN: &str = r#"fact.hp = 100
    fact.alarm = { of = "world", default = false }
    fact.burning = { of = "place", default = false }
    event.attack.urgent = true
    event.wound.urgent = true
    goal.defend = { priority = 9, on = "attack", when = "target == me", do = "fight(actor)" }
    goal.flee = { priority = 5, when = "hp < 50 or alarm or here.burning", do = "flee()" }
    goal.work.do = "trade()""#;

fn town(count: u64, per_place: u64) -> (Host, Vec<CharacterId>) {
    let mut host = Host::new(TOWN);
    host.world.remove(crate::host::ANN).unwrap();
    host.step();
    let ids: Vec<_> = (100..100 + count).map(CharacterId).collect();
    for (n, people) in (100..).zip(ids.chunks(per_place as usize)) {
        host.world.add_place(Place::new(PlaceId(n))).unwrap();
        for &id in people {
            let person = Character::new(id).goal("defend").goal("flee").goal("work");
            host.world.spawn(person.at(PlaceId(n))).unwrap();
        }
    }
    (host, ids)
}

fn starters(host: &mut Host, verb: &str) -> Vec<CharacterId> {
    let started = host.advance(100).into_iter().filter_map(|output| match output {
        Output::Start(intent) if intent.verb() == verb => Some(intent.who),
        _ => None,
    });
    started.collect()
}

fn finish_all(host: &mut Host) {
    for ticket in std::mem::take(&mut host.open).into_values() {
        assert_eq!(host.world.finish(ticket, Outcome::Done), Ok(true));
    }
}

#[test]
fn d9_distant_villagers_think_in_an_even_trickle_but_one_who_is_hit_reacts_at_once() {
    let (mut host, ids) = town(10_000, 50);
    ids.iter().for_each(|&id| host.world.set_attention(id, Duration::from_secs(10)).unwrap());
    host.step();
    let mut thought = Vec::new();
    for _ in 0..100 {
        finish_all(&mut host);
        let now = starters(&mut host, "trade");
        assert!((50..=150).contains(&now.len()), "{} in one step", now.len());
        thought.extend(now);
    }
    thought.sort();
    assert_eq!(thought, ids, "each thinks once in a period");

    host.world.report(Event::new("attack", BEN).target(ids[7]).seen_by([ids[7]])).unwrap();
    assert_eq!(starters(&mut host, "fight"), [ids[7]]);
    host.world.set_fact(ids[9], "hp", 10).unwrap();
    host.world.report(Event::new("wound", BEN).seen_by([ids[9]])).unwrap();
    assert_eq!(starters(&mut host, "flee"), [ids[9]], "a standing rule answers as quickly");
}

#[test]
fn under_a_budget_the_ever_busy_take_equal_turns() {
    let (mut host, ids) = town(1_000, 50);
    host.world.set_budget(Some(40));
    for _ in 0..3 {
        let mut thought = BTreeSet::new();
        for _ in 0..25 {
            let now = starters(&mut host, "trade");
            assert_eq!(now.len(), 40);
            thought.extend(now);
            finish_all(&mut host);
        }
        assert_eq!(thought.len(), ids.len());
    }
}

#[test]
fn the_urgent_jump_the_queue_but_cannot_starve_it() {
    for budget in [1, 3, 40] {
        let (mut host, ids) = town(200, 50);
        host.world.set_budget(Some(40));
        host.world.report(Event::new("attack", BEN).target(ids[199]).seen_by([ids[199]])).unwrap();
        assert_eq!(starters(&mut host, "fight"), [ids[199]]);
        host.world.set_budget(Some(budget));
        for _ in 0..400 / budget * 4 {
            host.world
                .report(Event::new("wound", BEN).seen_by(ids[..100].iter().copied()))
                .unwrap();
            host.advance(100);
        }
        assert_eq!(host.open.len(), 200);
    }
}

#[test]
fn under_a_budget_news_reaches_everyone_while_it_keeps_changing_and_people_move() {
    for (per_place, everywhere) in [(10, false), (1_000, false), (10, true)] {
        let (mut host, ids) = town(1_000, per_place);
        host.step();
        host.world.set_budget(Some(20));
        match everywhere {
            true => host.world.set_fact(Subject::World, "alarm", true).unwrap(),
            false => (100..100 + 1_000 / per_place)
                .for_each(|n| host.world.set_fact(PlaceId(n), "burning", true).unwrap()),
        }
        let mut fled = BTreeSet::new();
        for step in 0..110 {
            let now = starters(&mut host, "flee");
            assert!(now.len() <= 20);
            fled.extend(now);
            // Steps out and back in, which stirs the place again and shuffles its seats.
            let (who, place) = (ids[step % 10], PlaceId(100));
            host.world.set_place(who, None).unwrap();
            host.world.set_place(who, place).unwrap();
        }
        assert_eq!(fled.len(), ids.len(), "{per_place} to a place");
    }
}
