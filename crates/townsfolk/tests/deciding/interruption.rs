//! One intention runs at a time. A higher one suspends it, and its rule says what happens next.

use townsfolk::Event;

use crate::host::{ANN, BEN, CAT, Host, SQUARE};

pub fn smith(job: &str) -> Host {
    let mut host = Host::new(&format!(
        r#"fact = {{ ordered = true, afraid = false }}
        event = {{ attack.urgent = true, commission = {{}} }}
        goal.defend = {{ priority = 9, on = "attack", when = "target == me", do = "fight(actor)" }}
        goal.hide = {{ priority = 20, when = "afraid", do = "flee()" }}
        goal.forge = {{ priority = 1, do = ["fetch()", "heat()", "hammer()", "quench()"], {job} }}"#
    ));
    assert_eq!(
        [host.suffer("commission", CAT), host.done(), host.done()],
        ["fetch", "heat", "hammer"]
    );
    host
}

#[test]
fn d1_a_smith_attacked_at_step_three_fights_and_resumes_step_three() {
    let mut host = smith("when = 'ordered'");
    assert_eq!(host.suffer("attack", BEN), "cancel, fight(Ben)");
    assert_eq!([host.done(), host.done(), host.done()], ["hammer again", "quench", "fetch"]);
}

#[test]
fn d2_the_cancel_of_a_patrol_comes_before_the_start_of_flight() {
    let mut host = Host::new(
        r#"fact.afraid = false
        goal.patrol.do = "patrol()"
        goal.flee = { priority = 1, when = "afraid", do = "flee()" }"#,
    );
    assert_eq!([host.step(), host.set("afraid", true)], ["patrol", "cancel, flee"]);
}

#[test]
fn d3_a_flickering_rival_of_the_same_priority_never_unseats_the_incumbent() {
    let mut host = Host::new(
        r#"fact.custom = false
        goal.trade = { when = "custom", do = "trade()" }
        goal.patrol.do = "patrol()""#,
    );
    assert_eq!(host.step(), "patrol");
    for n in 0..1001 {
        assert_eq!(host.set("custom", n % 2 == 0), "");
    }
    assert_eq!(host.done(), "trade");
}

#[test]
fn d3_a_while_wider_than_the_when_stops_dithering_at_a_threshold() {
    let mut host = Host::new(
        r#"fact.hp = 100
        goal.patrol.do = "patrol()"
        goal.flee = { priority = 1, when = "hp < 30", while = "hp < 60", do = "flee()" }"#,
    );
    assert_eq!([host.step(), host.set("hp", 29)], ["patrol", "cancel, flee"]);
    for hp in [31, 29, 35, 28, 59] {
        assert_eq!(host.set("hp", hp), "");
    }
    assert_eq!(host.set("hp", 60), "cancel, patrol again");
}

#[test]
fn d4_the_long_response_to_a_bell_outlasts_the_bell() {
    let mut host = Host::new(
        r#"event.bell = {}
        goal.muster = { on = "bell", do = ["fetch()", "wait(1h)", "patrol()"] }"#,
    );
    host.world.report(Event::without_actor("bell").place(SQUARE)).unwrap();
    assert_eq!([host.step(), host.done(), host.after(3_599_999)], ["fetch", "", ""]);
    assert_eq!([host.after(1), host.done()], ["patrol", ""]);
}

#[test]
fn d5_death_or_removal_cancels_once_and_leaves_no_timer_ticket_or_event() {
    for end in [townsfolk::World::kill, townsfolk::World::remove] {
        let mut host = smith("on = 'commission'");
        let attack = host.world.report(Event::new("attack", BEN).target(ANN)).unwrap();
        assert_eq!([host.step(), host.set("afraid", true)], ["cancel, fight(Ben)", "cancel, flee"]);
        let ticket = host.open[&ANN];
        end(&mut host.world, ANN).unwrap();
        assert_eq!(host.world.finish(ticket, townsfolk::Outcome::Done), Ok(false));
        assert_eq!([host.step(), host.step()], ["cancel", ""]);
        assert_eq!(host.world.next_due(), None);
        assert!(host.world.why(ANN).unwrap().intentions.is_empty());
        assert!(host.world.event(attack).is_err());
    }
}

#[test]
fn restart_begins_again_and_drop_gives_up() {
    for (job, then) in [
        ("on = 'commission', interrupted = 'resume'", "hammer again"),
        ("on = 'commission', interrupted = 'restart'", "fetch"),
        ("on = 'commission', interrupted = 'drop'", ""),
        ("when = 'ordered', interrupted = 'restart'", "fetch"),
        ("every = '1h', interrupted = 'restart'", "fetch"),
        ("every = '1h', interrupted = 'drop'", ""),
    ] {
        let mut host = smith(job);
        assert_eq!(
            [host.suffer("attack", BEN), host.done()],
            ["cancel, fight(Ben)", then],
            "{job}"
        );
    }
}

#[test]
fn a_suspended_strategy_resumes_only_if_it_still_makes_sense() {
    let mut host = smith("when = 'ordered'");
    assert_eq!(
        [host.suffer("attack", BEN), host.set("ordered", false)],
        ["cancel, fight(Ben)", ""]
    );
    assert_eq!([host.done(), host.set("ordered", true)], ["", "fetch"]);
}

#[test]
fn keep_place_outlasts_a_spell_in_which_the_condition_fails() {
    let mut host = smith("when = 'ordered', interrupted = 'keep_place'");
    assert_eq!([host.set("ordered", false), host.set("ordered", true)], ["cancel", "hammer again"]);
}

#[test]
fn interruptions_nest_and_unwind_in_order() {
    let mut host = smith("when = 'ordered'");
    assert_eq!(
        [host.suffer("attack", BEN), host.set("afraid", true)],
        ["cancel, fight(Ben)", "cancel, flee"]
    );
    assert_eq!(
        [host.set("afraid", false), host.done()],
        ["cancel, fight(Ben) again", "hammer again"]
    );
}

#[test]
fn duplicates_merge_but_another_attacker_waits_their_turn() {
    let mut host = smith("when = 'ordered'");
    assert_eq!(host.suffer("attack", BEN), "cancel, fight(Ben)");
    for attacker in [BEN, CAT, BEN, CAT] {
        assert_eq!(host.suffer("attack", attacker), "");
    }
    assert_eq!([host.done(), host.done()], ["fight(Cat)", "hammer again"]);
}

#[test]
fn a_flood_of_triggers_is_bounded_and_counted() {
    let mut host = smith("when = 'ordered'");
    for n in 10..30 {
        let attacker = townsfolk::CharacterId(n);
        host.world.spawn(townsfolk::Character::new(attacker).at(SQUARE)).unwrap();
        host.suffer("attack", attacker);
    }
    assert_eq!(host.world.drops().intentions, 12);
    assert_eq!((0..8).map(|_| host.done()).last().unwrap(), "hammer again");
}

#[test]
fn an_interrupted_wait_goes_on_for_what_was_left_of_it() {
    let mut host = Host::new(
        r#"fact.afraid = false
        goal.flee = { priority = 1, when = "afraid", do = "flee()" }
        goal.nap.do = ["wait(10s)", "patrol()"]"#,
    );
    assert_eq!([host.step(), host.after(3_900), host.set("afraid", true)], ["", "", "flee"]);
    assert_eq!([host.after(60_000), host.set("afraid", false)], ["", "cancel"]);
    assert_eq!([host.after(5_999), host.after(1)], ["", "patrol"]);
}

#[test]
fn a_step_that_takes_no_time_interrupts_nothing() {
    let mut host = Host::new(
        r#"fact.rings = 0
        event.bell = {}
        goal.count = { priority = 9, on = "bell", do = "set(rings, rings + 1)" }
        goal.patrol.do = "patrol()""#,
    );
    assert_eq!(
        [host.step(), host.suffer("bell", BEN), host.suffer("bell", BEN)],
        ["patrol", "", ""]
    );
    assert_eq!(host.world.fact(ANN, "rings"), Ok(2.into()));
}

#[test]
fn unloading_cancels_and_reloading_resumes() {
    let mut host = smith("when = 'ordered'");
    host.world.unload(ANN).unwrap();
    assert_eq!([host.step(), host.after(86_400_000)], ["cancel", ""]);
    host.world.reload(ANN).unwrap();
    assert_eq!(host.step(), "hammer again");
}

#[test]
fn losing_a_goal_cancels_what_was_done_for_it() {
    let mut host = smith("when = 'ordered'");
    host.world.set_goal(ANN, "forge", false).unwrap();
    assert_eq!(host.step(), "cancel");
    host.world.set_goal(ANN, "forge", true).unwrap();
    assert_eq!(host.step(), "fetch");
}
