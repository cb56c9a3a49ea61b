//! What each key of a strategy means.

use townsfolk::{Outcome, Subject};

use crate::host::{ANN, BEN, CAT, GATE, Host};

#[test]
fn d7_one_healing_rule_picks_the_worst_hurt_ally_each_time() {
    let mut host = Host::new(
        r#"fact.hp = { default = 100, known = "sight" }
        goal.heal = { with = "ally in nearby where ally.hp < 50 by -ally.hp", do = "heal(ally)" }"#,
    );
    assert_eq!(host.step(), "");
    host.world.set_fact(BEN, "hp", 40).unwrap();
    host.world.set_fact(CAT, "hp", 20).unwrap();
    assert_eq!(host.step(), "heal(Cat)");
    host.world.set_fact(CAT, "hp", 45).unwrap();
    assert_eq!([host.step(), host.done()], ["", "heal(Ben)"]);
    host.world.set_place(BEN, GATE).unwrap();
    assert_eq!(host.done(), "heal(Cat)");
}

const PASTIMES: &str = r#"fact = { tired = 10, greed = 20, open = true }
    goal.live.strategy = [
        { name = "rest", score = "tired", do = "rest()" },
        { name = "trade", score = "greed", do = ["check(open)", "trade()"] },
        { name = "patrol", score = 15, do = "patrol()" },
    ]"#;

#[test]
fn the_best_scored_strategy_starts_and_is_not_unseated_by_a_better() {
    let mut host = Host::new(PASTIMES);
    assert_eq!([host.step(), host.set("tired", 90), host.done()], ["trade", "", "rest"]);
    assert!(host.why().contains("live.patrol (0): scores less than live.rest"), "{}", host.why());
    assert_eq!([host.set("tired", 20), host.done()], ["", "rest"], "equals go in written order");
}

#[test]
fn the_next_best_runs_when_the_best_has_nothing_to_do_or_fails() {
    let mut host = Host::new(PASTIMES);
    assert_eq!([host.set("open", false), host.fail()], ["patrol", "rest"]);
    let mut host = Host::new(&PASTIMES.replace("15", "5"));
    assert_eq!(host.set("open", false), "rest");
}

#[test]
fn each_goal_answers_an_event_with_its_one_most_suitable_strategy() {
    let mut host = Host::new(
        r#"fact.courage = 80
        event.attack = {}
        goal.survive.priority = 9
        goal.survive.strategy = [
            { on = "attack", score = 50, do = "flee()" },
            { on = "attack", score = "courage", do = "fight(actor)" },
        ]
        goal.mend.strategy = [{ on = "attack", do = "rest()" }, { on = "attack", do = "trade()" }]"#,
    );
    assert_eq!([host.suffer("attack", BEN), host.done(), host.done()], ["fight(Ben)", "rest", ""]);
    host.set("courage", 10);
    assert_eq!([host.suffer("attack", BEN), host.done(), host.done()], ["flee", "rest", ""]);
}

#[test]
fn what_fails_falls_through_nested_options_and_then_to_lower_goals() {
    let mut host = Host::new(
        r#"fact.hot = false
        goal.idle.do = "rest()"
        goal.work.priority = 1
        goal.work.option = [
            { option = [{ when = "hot", do = "hammer()" }, { do = "heat()" }, { do = "fetch()" }] },
            { do = "trade()" },
        ]"#,
    );
    assert_eq!(
        [host.step(), host.fail(), host.fail(), host.fail()],
        ["heat", "fetch", "trade", "rest"]
    );
    assert_eq!([host.set("hot", true), host.after(1000)], ["", "cancel, hammer"]);
}

#[test]
fn repeat_goes_round_and_until_ends_it_in_mid_action() {
    let mut host = Host::new(
        r#"fact.shaped = false
        goal.forge.do = [{ repeat = true, until = "shaped", do = ["heat()", "hammer()"] }, "quench()"]"#,
    );
    assert_eq!([host.step(), host.done(), host.done()], ["heat", "hammer", "heat"]);
    assert_eq!([host.set("shaped", true), host.done()], ["cancel, quench", "quench"]);
}

#[test]
fn an_inner_while_fails_its_option_in_mid_action() {
    let mut host = Host::new(
        r#"fact.hot = true
        goal.forge.option = [{ while = "hot", do = "hammer()" }, { do = "heat()" }]"#,
    );
    assert_eq!(
        [host.step(), host.set("hot", false), host.set("hot", true)],
        ["hammer", "cancel, heat", ""]
    );
}

#[test]
fn a_loop_that_takes_no_time_runs_its_steps_once_and_fails() {
    for body in ["repeat = true, do = 'set(n, n + 1)'", "do = 'spin()'"] {
        let mut host = Host::new(&format!(
            r#"fact.n = 0
            routine.spin.do = ["set(n, n + 1)", "spin()"]
            goal.spin.option = [{{ {body} }}, {{ do = "rest()" }}]"#
        ));
        assert_eq!(host.step(), "rest", "{body}");
        assert_eq!(host.world.fact(ANN, "n"), Ok(1.into()), "{body}");
    }
}

#[test]
fn tries_limits_an_option_within_one_run_of_its_strategy() {
    let mut host = Host::new(
        r#"fact.shaped = false
        [goal.forge]
        repeat = true
        until = "shaped"
        option = [{ tries = 2, do = "hammer()" }, { do = "heat()" }]"#,
    );
    assert_eq!(
        [host.step(), host.done(), host.done(), host.done()],
        ["hammer", "hammer", "heat", "heat"]
    );
    assert_eq!([host.set("shaped", true), host.set("shaped", false)], ["cancel", "hammer"]);
}

#[test]
fn try_shrugs_off_a_failure_and_a_step_that_does_not_apply_is_skipped() {
    let mut host = Host::new(
        r#"goal.forge.do = [{ try = ["fetch()", "heat()"] }, { when = false, do = "hammer()" }, "quench()"]"#,
    );
    assert_eq!([host.step(), host.fail()], ["fetch", "quench"]);
}

#[test]
fn a_verbs_answer_is_kept_through_an_interruption_and_passed_to_a_routine() {
    let mut host = Host::new(
        r#"fact.afraid = false
        goal.flee = { priority = 1, when = "afraid", do = "flee()" }
        routine.visit = { takes = ["spot: place"], do = ["go_to(spot)", "trade()"] }
        goal.roam.do = ["found = search()", "visit(found)"]"#,
    );
    assert_eq!(
        [host.step(), host.end(Outcome::Answer(GATE.into()))],
        ["search", "go_to(the gate)"]
    );
    assert_eq!(
        [host.set("afraid", true), host.set("afraid", false)],
        ["cancel, flee", "cancel, go_to(the gate) again"]
    );
    assert_eq!([host.done(), host.done()], ["trade", "search"]);
    assert_eq!(host.done(), "", "with no answer there is nowhere to go");
}

#[test]
fn every_spaces_starts_and_pace_spaces_actions() {
    let mut host = Host::new(r#"goal.forge = { every = "10s", do = ["heat()", "hammer()"] }"#);
    assert_eq!([host.step(), host.done(), host.done()], ["heat", "hammer", ""]);
    assert_eq!([host.after(9_799), host.after(1)], ["", "heat"]);

    let mut host = Host::new(r#"goal.forge = { pace = "10s", do = ["heat()", "hammer()"] }"#);
    assert_eq!(
        [host.step(), host.done(), host.after(9_899), host.after(1)],
        ["heat", "", "", "hammer"]
    );
}

#[test]
fn chance_with_every_is_rolled_once_a_period_however_often_the_host_steps() {
    let starts = |step: u64| {
        let mut host =
            Host::new(r#"goal.fidget = { every = "10s", when = "chance(0.25)", do = "rest()" }"#);
        let mut periods = Vec::new();
        host.advance(0);
        while host.world.now().0 < 4_000_000 {
            if let Some(ticket) = host.open.remove(&ANN) {
                host.world.finish(ticket, Outcome::Done).unwrap();
                periods.push(host.world.now().0 / 10_000);
            }
            host.advance(step);
        }
        periods
    };
    assert_eq!(starts(500), starts(5_000));
    assert!((70..130).contains(&starts(500).len()));
}

#[test]
fn a_strategy_with_every_that_comes_to_nothing_has_still_had_its_go() {
    let mut host = Host::new(
        r#"fact.open = false
        goal.shop = { every = "10s", do = { try = ["check(open)", "trade()"] } }"#,
    );
    assert_eq!(
        [host.step(), host.set("open", true), host.after(9_899), host.after(1)],
        ["", "", "", "trade"]
    );
}

#[test]
fn a_comparison_with_a_constant_means_the_same_on_either_side_of_zero() {
    const NUMBERS: [f32; 9] = [f32::MIN, -2.5, -1.0, -1e-40, -0.0, 0.0, 1.0, 2.5, f32::MAX];
    type Compare = fn(&f32, &f32) -> bool;
    let comparisons: [(_, Compare); 6] = [
        ("<", f32::lt),
        ("<=", f32::le),
        (">", f32::gt),
        (">=", f32::ge),
        ("==", f32::eq),
        ("!=", f32::ne),
    ];
    for ((mark, compare), constant) in comparisons.into_iter().flat_map(|c| NUMBERS.map(|n| (c, n)))
    {
        // Enough rules come before it to put it in a second batch of quick tests.
        let others = "{ when = 'never', do = 'flee()' }, ".repeat(10);
        let mut host = Host::new(&format!(
            "fact = {{ n = 0, never = false }}
            goal.g.strategy = [{others}{{ when = 'n {mark} {constant}', do = 'rest()' }}]"
        ));
        for n in NUMBERS {
            host.set("n", n);
            assert_eq!(host.open.len() == 1, compare(&n, &constant), "{n} {mark} {constant}");
        }
    }
}

#[test]
fn a_character_acts_on_what_it_can_know() {
    let mut host = Host::new(
        r#"fact.foe = { type = "character" }
        fact.armed = { default = false, known = "sight" }
        fact.war = { default = false, of = "world" }
        goal.flee = { when = "foe.armed or war", do = "flee()" }"#,
    );
    host.world.set_place(BEN, GATE).unwrap();
    host.world.set_fact(BEN, "armed", true).unwrap();
    assert_eq!(host.set("foe", BEN), "");
    host.world.set_place(ANN, GATE).unwrap();
    assert_eq!(host.step(), "flee");
    host.world.set_fact(BEN, "armed", false).unwrap();
    assert_eq!(host.step(), "cancel");
    host.world.set_fact(Subject::World, "war", true).unwrap();
    assert_eq!(host.step(), "flee");
}

#[test]
fn the_heartbeat_costs_nothing_unless_a_rule_uses_it() {
    let mut host = Host::new(
        r#"event.heartbeat = { raised_on = "heartbeat", every = "6s" }
        fact.afraid = false
        goal.flee = { when = "afraid", do = "flee()" }
        goal.fidget = { on = "heartbeat", do = "rest()" }"#,
    );
    let mut deaf = host.clone();
    deaf.world.set_goal(ANN, "fidget", false).unwrap();
    assert_eq!(deaf.step(), "");
    assert_eq!(deaf.world.next_due(), None);

    assert_eq!([host.step(), host.after(5_999), host.after(1), host.done()], ["", "", "rest", ""]);
    assert_eq!([host.after(5_899), host.after(1), host.done()], ["", "rest", ""]);
    assert_eq!([host.after(86_400_000), host.done()], ["rest", ""], "a jump is one beat");
}
