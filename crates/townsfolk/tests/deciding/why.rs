//! Explanations name the conditions, their values and their lines, and change nothing.

use townsfolk::{Character, Obstacle, Pack, Time, World};

use crate::host::{ANN, BEN, Host};

const GUARD: &str = r#"fact.hp = { default = 100, known = "sight" }
event.attack.importance = 50
event.bell = {}
[goal.mend]
priority = 30
with = "ally in nearby where ally.hp < 50"
do = "heal(ally)"
[goal.survive]
priority = 20
when = "hp < 30"
do = "flee()"
[goal.defend]
priority = 10
on = "attack"
when = "target == me and hp > 60"
do = "fight(actor)"
[goal.muster]
on = "bell"
do = "fetch()"
[goal.watch]
do = ["patrol()", "rest()"]
[goal.idle]
priority = -1
do = "trade()"
"#;

#[test]
fn d10_history_says_why_the_guard_fled_a_minute_ago() {
    let mut host = Host::new(GUARD);
    host.world.keep_history(10);
    assert_eq!([host.step(), host.done(), host.set("hp", 50)], ["patrol", "rest", ""]);
    assert_eq!([host.suffer("attack", BEN), host.set("hp", 12)], ["", "cancel, flee"]);
    assert_eq!([host.set("hp", 100), host.after(60_000)], ["cancel, rest again", ""]);
    let fled = host.world.history(ANN).find(|why| why.intentions[0].strategy == "survive").unwrap();
    let expected = "\
Ann, day 1, 00:00
Doing: survive (priority 20)  [mind.toml:8]
    at flee()  [mind.toml:11]
    because `hp < 30` (hp = 12)  [mind.toml:10]
Suspended: watch (priority 0)  [mind.toml:20]
    at rest()  [mind.toml:21]
Passed over:
  mend (30): needs `ally in nearby where ally.hp < 50` (Ben fails `ally.hp < 50` (ally.hp = 100); Cat fails `ally.hp < 50` (ally.hp = 100))  [mind.toml:6]
  defend (10): for attack by Ben to Ann, needs `hp > 60` (hp = 12)  [mind.toml:15]
  idle (-1): could run, but is outranked  [mind.toml:22]
Not triggered:
  muster (0): waits for bell  [mind.toml:17]";
    assert_eq!(fled.to_string(), expected, "\n{fled}");
}

#[test]
fn the_manuals_example_gives_the_manuals_explanation() {
    let manual = std::fs::read_to_string("../../docs/deciding.md").unwrap().replace('\r', "");
    let blocks = |kind| manual.split("```").filter_map(move |block| block.strip_prefix(kind));
    let text = blocks("toml add=smith/pack.toml\n").collect::<String>();
    let mut world = World::new(&Pack::parse(&text).unwrap(), 0);
    world.spawn(Character::new(ANN).name("Ann").goal("work").goal("survive")).unwrap();
    let mut host = Host { world, open: Default::default() };
    assert_eq!([host.set("has_orders", true), host.done()], ["heat", "hammer"]);
    host.world.set_fact(ANN, "health", 12).unwrap();
    host.advance(Time::minutes(570).0);
    assert_eq!(host.why() + "\n", blocks("text\n").next().unwrap());
}

#[test]
fn history_is_off_by_default_and_bounded_when_on() {
    let mut host = Host::new(GUARD);
    host.step();
    assert_eq!(host.world.history(ANN).count(), 0);
    host.world.keep_history(3);
    (0..10).for_each(|_| drop(host.done()));
    host.set("hp", 99);
    assert_eq!(
        Vec::from_iter(host.world.history(ANN).map(|why| why.time)),
        [900, 1000, 1100].map(Time)
    );
    host.world.keep_history(0);
    assert_eq!(host.world.history(ANN).count(), 0);
}

#[test]
fn a_triggered_intention_shows_its_event_and_one_in_line_is_queued() {
    let mut host = Host::new(GUARD);
    host.suffer("attack", BEN);
    host.suffer("bell", BEN);
    let why = host.why();
    assert!(
        why.contains("at fight(actor)  [mind.toml:16]\n    with event = attack by Ben to Ann"),
        "{why}"
    );
    assert!(why.contains("Queued: muster"), "{why}");
}

#[test]
fn each_way_of_being_passed_over_reads_plainly() {
    for (goal, expected) in [
        ("every = '1h', do = 'fetch()'", "ran lately, and rests until day 1, 01:00"),
        ("do = ['fetch()', 'check(hp > 200)']", "failed (at `hp > 200`), and backs off"),
        (
            "option = [{ when = 'hp < 5', do = 'rest()' }]",
            "has nothing to do\n      needs `hp < 5` (hp = 100)",
        ),
        ("do = 'fight(foe)'", "`fight(foe)` has an argument that is nothing"),
        ("until = 'hp > 5', do = 'rest()'", "`hp > 5` (hp = 100) holds already"),
        ("unless = 'hp > 5', do = 'rest()'", "`hp > 5` (hp = 100) holds already"),
        ("do = [{ until = 'hp > 5', do = 'rest()' }]", "`hp > 5` (hp = 100) holds already"),
    ] {
        let mut host = Host::new(&format!(
            "fact = {{ hp = 100, foe.type = 'character' }}\ngoal.g = {{ {goal} }}"
        ));
        if !host.step().is_empty() {
            host.done();
        }
        assert!(host.why().contains(expected), "{goal}\n{}", host.why());
    }
}

#[test]
fn a_failure_is_explained_with_the_hosts_reason() {
    let mut host = Host::new("goal.work.do = 'fetch()'");
    host.step();
    host.fail();
    let obstacle = &host.world.why(ANN).unwrap().passed_over[0].obstacle;
    assert_eq!(*obstacle, Obstacle::BackingOff(Time(1200), Some("it broke".into())));
}

#[test]
fn a_failure_is_still_explained_while_its_strategy_rests() {
    let mut host = Host::new("goal.work = { every = '1h', do = 'fetch()' }");
    host.step();
    host.fail();
    host.after(60_000);
    assert!(host.why().contains("failed (it broke), and backs off until"), "{}", host.why());
}

#[test]
fn an_intention_that_waits_for_its_pace_is_not_said_to_be_running() {
    let mut host = Host::new("goal.work = { pace = '1h', do = ['fetch()', 'heat()'] }");
    assert_eq!([host.step(), host.done()], ["fetch", ""]);
    assert!(host.why().contains("Doing nothing.\nSuspended: work"), "{}", host.why());
}

#[test]
fn a_roll_that_started_a_strategy_is_reported_as_having_held() {
    let mut host = Host::new(
        "goal.work = { when = 'chance(0.5)', do = ['fetch()', 'heat()'] }\ngoal.idle = { priority = -1, do = 'rest()' }",
    );
    host.step();
    let mut seen = 0;
    for _ in 0..40 {
        if host.done() == "heat" {
            assert!(host.why().contains("because `chance(0.5)`"), "{}", host.why());
            seen += 1;
        }
    }
    assert!(seen > 5);
}
