//! A wrong call returns a typed error that names the cause, and changes nothing.

use townsfolk::{
    Character, CharacterId, Error, Event, Order, Outcome, PlaceId, Result, Status, Subject, Time,
    Value, World,
};

use crate::host::{ANN, BEN, CAT, GATE, Host, pack};

type Call<'a> = &'a dyn Fn(&mut World) -> Result;

#[test]
fn every_wrong_call_is_refused_and_leaves_the_world_as_it_was() {
    let mut host = Host::new(
        r#"fact = { hp = 100, mood.words = ["calm", "cross"], job = "smith" }
        event.attack = {}
        goal.roam.do = ["found = search()", "go_to(found)"]"#,
    );
    host.world.kill(CAT).unwrap();
    host.step();
    let (ticket, nobody) = (host.open[&ANN], CharacterId(99));
    let foreign = pack("fact.hp = 1").fact("hp").unwrap();
    let calls: &[(Call, &str)] = &[
        (&|w| w.advance_to(Time(5)).map(drop), "time cannot go back from 100 ms to 5 ms"),
        (&|w| w.advance_to(Time(u64::MAX)).map(drop), "past the limit of 100,000 years"),
        (&|w| w.set_fact(ANN, "hpp", 1), "no fact `hpp`; did you mean `hp`?"),
        (&|w| w.set_fact(ANN, "hp", true), "`hp` must be a finite number"),
        (&|w| w.set_fact(ANN, "hp", f32::NAN), "`hp` must be a finite number"),
        (&|w| w.set_fact(ANN, "mood", "clam"), "did you mean `calm`?"),
        (&|w| w.set_fact(ANN, "mood", "smith"), "no such value as `smith`"),
        (&|w| w.set_fact(Subject::World, "hp", 1), "`hp` must be used on a character"),
        (&|w| w.set_fact(nobody, "hp", 1), "character 99 was never spawned"),
        (&|w| w.set_fact(ANN, foreign, 1), "belongs to another pack"),
        (
            &|w| w.set_facts(ANN, [("hp", Value::from(1)), ("mood", 2.into())]),
            "`mood` must be a word",
        ),
        (&|w| w.finish(ticket, Outcome::Answer(BEN.into())).map(drop), "`search` must be a place"),
        (&|w| w.finish(ticket, Outcome::Answer(PlaceId(9).into())).map(drop), "place 9 was never"),
        (&|w| w.order(ANN, Order::new("goto").with(GATE)), "did you mean `go_to`?"),
        (&|w| w.order(ANN, Order::new("go_to")), "one argument for each"),
        (&|w| w.order(ANN, Order::new("go_to").with(BEN)), "`place` must be a place"),
        (&|w| w.order(CAT, Order::new("rest")), "character 3 is dead"),
        (&|w| w.take_over(CAT), "character 3 is dead"),
        (&|w| w.set_goal(ANN, "rome", true), "no goal `rome`"),
        (&|w| w.spawn(Character::new(ANN)), "has been used already"),
        (&|w| w.spawn(Character::new(nobody).goal("fly")), "no goal `fly`"),
        (
            &|w| w.report(Event::new("attack", ANN).seen_by([BEN, nobody])).map(drop),
            "never spawned",
        ),
        (&|w| w.why(nobody).map(drop), "never spawned"),
    ];
    let before = format!("{:?}", host.world);
    for (call, expected) in calls {
        let message = call(&mut host.world).expect_err(expected).to_string();
        assert!(message.contains(expected), "{message}");
        assert!(format!("{:?}", host.world) == before, "changed by: {message}");
    }
    assert_eq!(host.world.unload(CAT), Err(Error::NotActive(CAT, Status::Dead)));
    assert_eq!(host.end(Outcome::Answer(GATE.into())), "go_to(the gate)");
}
