//! A mind that skips the rules it has ruled out still finds the right one, however many there are.

use std::fmt::Write;

use townsfolk::{Character, CharacterId, Outcome, Output, Pack, Time, World};

const RULES: u32 = 200;

/// `long` asks for the number of the first rule whose two facts add up to it. `short` has one rule.
fn pack() -> Pack {
    let mut text = String::from(
        "pack.builds_on = []\nverb.show.takes = ['which: number']\nfact.base = 0\n\
         goal.short = { when = 'base + 1 == 8', do = 'show(7)' }\n",
    );
    (0..20).for_each(|n| writeln!(text, "fact.extra_{n} = 0").unwrap());
    for n in 1..=RULES {
        let (priority, extra) = (RULES - n, n % 20);
        writeln!(text, "[[goal.long.strategy]]\npriority = {priority}\ndo = 'show({n})'").unwrap();
        writeln!(text, "when = 'base + extra_{extra} == {n}'\ninterrupted = 'drop'").unwrap();
    }
    Pack::parse(&text).unwrap()
}

/// Takes a step, finishes what it starts, and gives the numbers shown.
fn shown(world: &mut World) -> Vec<f32> {
    let outputs = world.advance_to(Time(world.now().0 + 1000)).unwrap();
    let started = outputs.into_iter().filter_map(|output| match output {
        Output::Start(intent) => Some(intent),
        _ => None,
    });
    let finish = |intent: townsfolk::Intent| {
        world.finish(intent.ticket, Outcome::Done).unwrap();
        intent.argument(0).number().unwrap()
    };
    started.map(finish).collect()
}

#[test]
fn each_of_two_hundred_rules_starts_when_its_own_fact_changes() {
    let (mut world, brief, thorough) = (World::new(&pack(), 0), CharacterId(1), CharacterId(2));
    // The short plan comes first, so that the long one has to make more room.
    world.spawn(Character::new(brief).goal("short")).unwrap();
    assert!(shown(&mut world).is_empty());
    world.spawn(Character::new(thorough).goal("long")).unwrap();
    for n in (0..RULES).map(|n| n * 77 % RULES + 1) {
        assert!(shown(&mut world).is_empty());
        let fact = format!("extra_{}", n % 20);
        world.set_fact(thorough, &*fact, n).unwrap();
        assert_eq!(shown(&mut world), [n as f32]);
        world.set_fact(thorough, &*fact, 0).unwrap();
    }
    world.set_fact(brief, "base", 7).unwrap();
    assert_eq!(shown(&mut world), [7.0]);
}

#[test]
fn twenty_facts_at_once_are_all_set_or_if_one_is_wrong_none_is() {
    let (mut world, who) = (World::new(&pack(), 0), CharacterId(1));
    world.spawn(Character::new(who).goal("long")).unwrap();
    let names: Vec<_> = (0..20).map(|n| format!("extra_{n}")).collect();
    let facts = || names.iter().map(String::as_str).zip((21..).map(|n| n as f32));
    assert!(world.set_facts(who, facts().chain([("base", f32::NAN)])).is_err());
    assert!(facts().all(|(name, _)| world.fact(who, name).unwrap().number() == Some(0.0)));
    world.set_facts(who, facts()).unwrap();
    assert!(facts().all(|(name, n)| world.fact(who, name).unwrap().number() == Some(n)));
}
