//! What a pack's verbs do in the sandbox, and packs that are used together.

use townsfolk::{Pack, Time};
use townsfolk_sandbox::arena::{Arena, Fight};
use townsfolk_sandbox::scenario::read_all;
use townsfolk_sandbox::{Game, Setup};

/// Runs a scenario in which Ann does `act()` once.
fn scenario(text: &str) -> Result<(), String> {
    const PACK: &str = r#"pack.builds_on = []
        fact = { luck = { default = 0, known = "all" }, bells = { of = "world", default = 0 } }
        place = { hall = {}, yard = {} }
        event.bell.importance = 10
        goal.act = { every = "10d", do = "act()" }
        verb.act = {}"#;
    const CAST: &str = r#"[cast]
        ann = { at = "hall", goals = ["act"] }
        bob = { at = "yard" }
        cat = { at = "yard", facts = { luck = -1 } }
        dan = { at = "yard" }"#;
    let pack =
        Pack::from_files([("pack.toml", PACK), ("tests/a.toml", &format!("{text}\n{CAST}"))]);
    read_all(&pack.unwrap()).unwrap()[0].run()
}

#[test]
fn each_has_its_effects_for_every_member_that_passes_with_rolls_of_its_own() {
    scenario(
        r#"verb.act.effects = [
            { each = "who in nearby", do = "set(bells, 100)" },
            { each = "who in people_in(the('yard')) where who.luck == 0", do = ["set(who.luck, 1 + random())", "set(bells, bells + 1)"] },
            "set(bells, bells * 10)",
        ]
        step = [
            { who = "ann", expect = "bells == 20 and cat.luck == -1 and bob.luck >= 1 and bob.luck != dan.luck" },
            { who = "ann", expect = "not any(who in people_in(the('yard'))) and count(who in people_in(here)) == 1" },
        ]"#,
    )
    .unwrap();
}

#[test]
fn an_event_reported_elsewhere_is_seen_by_those_who_are_there() {
    scenario(
        r#"verb.act.effects = "report('bell', actor: nobody, place: the('yard'), 3)"
        step = [
            { happens = "bell", place = "yard", amount = 3 },
            { who = "bob", expect = "any(m in memories)" },
            { who = "ann", expect = "any(m in memories)", never = true },
            { set = { bells = 7 } },
            { who = "cat", expect = "bells == 7" },
        ]"#,
    )
    .unwrap();
}

#[test]
fn a_long_verb_finishes_or_why_says_that_it_cannot() {
    let rest = r#"verb.act.effects = "set(bells, 1)"
        step = { who = "ann", expect = "bells == 1", within = "4h" }"#;
    scenario(&format!("verb.act.lasts = '3h'\n{rest}")).unwrap();
    let varying = format!("verb.act.lasts = '2h + roll(9) * 1m'\n{rest}");
    scenario(&varying).unwrap();
    let why = scenario(&format!("verb.act.timeout = '1h'\ngoal.act.every = '0s'\n{varying}"))
        .unwrap_err();
    assert!(why.contains("it `lasts` longer than the verb's `timeout`"), "{why}");
}

#[test]
fn a_pack_on_both_the_village_and_the_arena_lives_and_fights_in_either_order() {
    for bases in ["'village', 'arena'", "'arena', 'village'"] {
        let pack = Pack::parse(&format!("pack.builds_on = [{bases}]")).unwrap();
        let mut game = Game::new(&pack, &Setup::default()).unwrap();
        game.run_until(Time::minutes(60)).unwrap();
        for (_, who) in game.characters() {
            assert_eq!(game.world().fact(who, "health").unwrap().number(), Some(100.0), "{bases}");
        }

        let arena = Arena::new(&pack).unwrap();
        let staged = "hero = [{ class = 'fighter', level = 9 }]\nenemy = [{ class = 'commoner' }]";
        let staged = arena.parse_encounter(staged).unwrap();
        let policies = ["leader", "roles"].map(|name| arena.policy(name).unwrap());
        let mut fight = Fight::new(&arena, &staged, policies, 0).unwrap().narrated();
        fight.play().unwrap();
        assert_eq!(fight.story.last().unwrap(), "  commoner falls.");
        assert!(arena.policy("villager").unwrap_err().contains("`go_to` at"));
    }
    Pack::parse("pack.builds_on = ['standard', 'fleet']").unwrap();
}
