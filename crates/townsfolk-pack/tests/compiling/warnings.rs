//! What can never happen gets a warning at its source, and what merely might not gets none.

use proptest::prelude::*;
use proptest::sample::select;
use townsfolk_pack::{Mistake, Sources};

use crate::{compile, when};

/// People and a rule for every verb, so that nothing is left to a host.
const WHOLE: &str = "cast.bob = {}\nverb.rest.lasts = '1m'\nverb.fight.lasts = '1m'\n";
const SPEECHES: &str = "speech.ask.means = 'offer'\nspeech.agree.means = 'accept'\n";

fn about_rules(warnings: &[Mistake]) -> Vec<String> {
    let messages = warnings.iter().map(|warning| warning.message.clone());
    messages.filter(|message| !message.ends_with("text")).collect()
}

fn warnings(text: &str) -> Vec<String> {
    about_rules(compile(text).unwrap().warnings())
}

#[track_caller]
fn warns(text: &str, expected: &str) {
    let found = warnings(text);
    assert!(found.len() == 1 && found[0].contains(expected), "{text}\n{found:#?}");
}

#[track_caller]
fn is_quiet(text: &str) {
    assert_eq!(warnings(text), [""; 0], "{text}");
}

fn strategies(list: &str) -> String {
    format!("goal.g.strategy = [{list}]\n")
}

fn quest(keys: &str) -> String {
    format!("{SPEECHES}[quest.q]\n{keys}")
}

#[test]
fn no_built_in_pack_has_a_warning() {
    for name in townsfolk_builtin::names() {
        let program = townsfolk_pack::compile(Sources::builtin(name).unwrap()).unwrap();
        assert!(program.warnings().is_empty(), "{}", program.warnings()[0]);
    }
}

#[test]
fn a_warning_shows_the_clause_and_what_it_contradicts() {
    let expected = r#"warning: `g` can never start: `health > 50` contradicts `health < 30`
 --> mind.toml:3:36
  |
3 | when = "health < 30 and afraid and health > 50"
  |                                    ^^^^^^^^^^^
  |
  = help: all of these must hold at once; if one is enough, join them with `or`"#;
    let text = "[goal.g]\ndo = 'rest()'\nwhen = \"health < 30 and afraid and health > 50\"";
    assert_eq!(compile(text).unwrap().warnings()[0].to_string(), expected);
}

#[test]
fn a_guard_that_cannot_hold_is_found_however_it_is_put() {
    let packs =
        "emotion.hate.valence = -1\nformula.weak = { takes = 'n: number', is = 'n < 10' }\n";
    for guard in [
        "1 > 2",
        "afraid and not afraid",
        "mood == 'calm' and mood == 'cross'",
        "mood in ['calm', 'cross'] and mood != 'calm' and mood != 'cross'",
        "hour > 22 and hour < 6",
        "hour > 5 and hour < 6",
        "hour == 24",
        "hate(me) > 100",
        "hate(me) < 0",
        "roll(6) > 6",
        "chance(0)",
        "min(health, 5) > 5",
        "health < hour and hour < health",
        "weak(health + 1) and health + 1 >= 10",
        "(afraid or health > 5) and not afraid and health <= 5",
        "if afraid then not afraid else afraid",
        "any(x in nearby where near(x) and not near(x))",
        "count(x in nearby) < 0",
        "me.health > 5 and health < 5",
    ] {
        warns(&format!("{packs}{}", when(guard)), "`g` can never start");
    }
}

#[test]
fn a_guard_that_can_hold_or_is_switched_off_gets_no_warning() {
    for guard in [
        "false",
        "health > 5 and health < 6",
        "health >= 5 and health <= 5",
        "health < -1",
        "hour > 22 or hour < 6",
        "roll(6) == 6",
        "chance(0.5) and not chance(0.5)",
        "any(x in nearby where alive(x)) and any(x in nearby where not alive(x))",
        "any(x in nearby) and not any(x in bodies)",
        "health / hour > 1000000",
    ] {
        is_quiet(&when(guard));
    }
}

#[test]
fn searches_triggers_and_while_are_part_of_a_guard() {
    for (keys, why) in [
        ("with = 'x in nearby where alive(x)', when = 'not alive(x)'", "contradicts `alive(x)`"),
        ("when = 'health < 30', while = 'health > 60'", "contradicts `health < 30`"),
        ("on = 'attack', when = \"kind == 'theft'\"", "never true of the events in `on`"),
    ] {
        warns(&format!("event.theft = {{}}\ngoal.g = {{ {keys}, do = 'rest()' }}"), why);
    }
}

#[test]
fn an_option_is_weighed_with_what_holds_all_through_its_strategy() {
    let option = "option = [{ when = 'health > 50', do = 'rest()' }]";
    warns(&format!("goal.g = {{ when = 'health < 30', {option} }}"), "this never applies");
    is_quiet(&format!("goal.g = {{ on = 'attack', when = 'health < 30', {option} }}"));
    is_quiet("goal.g = { when = 'afraid', until = 'not afraid', do = 'rest()' }");
    is_quiet("goal.g = { when = 'afraid', do = ['set(afraid, false)', 'check(not afraid)'] }");
    is_quiet("goal.g = { with = 'was = health', do = ['rest()', 'check(health > was)'] }");
}

#[test]
fn a_routine_is_not_blamed_for_what_one_caller_gives_it() {
    let routine = |test| {
        format!(
            "routine.r = {{ takes = 'n: number', when = '{test}', do = 'rest()' }}\ngoal.g.do = 'r(1)'"
        )
    };
    is_quiet(&routine("n > 5"));
    warns(&routine("n > 5 and n < 2"), "this never applies");
}

#[test]
fn a_triggered_strategy_behind_others_that_cover_it_can_never_start() {
    let rule = |name, keys| format!("{{ name = '{name}', on = 'attack', {keys} do = 'rest()' }},");
    let [wide, narrow] =
        [rule("wide", "when = 'health < 50',"), rule("narrow", "when = 'health < 9',")];
    warns(&strategies(&format!("{wide}{narrow}")), "`g.narrow` can never start: `g.wide` always");
    let halves = rule("a", "when = 'afraid',") + &rule("b", "when = 'not afraid',");
    warns(&strategies(&(halves + &narrow)), "`g.a` or `g.b` always");
    for list in [
        format!("{narrow}{wide}"),
        rule("a", "every = '1h',") + &narrow,
        rule("a", "when = 'chance(0.5)',") + &narrow,
        wide.clone() + &rule("b", "when = 'health < 9', priority = 1,"),
        wide.clone() + &rule("b", "when = 'health < 9', score = 1,"),
        wide.clone() + &narrow.replace("on =", "on_learning ="),
    ] {
        is_quiet(&strategies(&list));
    }
}

#[test]
fn a_standing_strategy_behind_one_that_never_lets_go_never_runs() {
    let behind =
        |first: &str| strategies(&format!("{{ {first} }}, {{ when = 'afraid', do = 'rest()' }}"));
    warns(&behind("do = 'wait(1h)'"), "`g.2` never runs: `g.1` always comes first");
    warns(&behind("do = 'wait(1h)', repeat = true"), "`g.2` never runs");
    warns(&behind("do = 'rest()'"), "`g.2` runs only when `g.1` fails");
    for first in [
        "do = 'wait(1h)', every = '2h'",
        "do = 'wait(1h)', when = 'health > 1'",
        "do = ['wait(1h)', 'check(afraid)']",
        "do = 'set(health, 1)'",
        "do = 'fight(best(x in nearby))'",
        "do = 'rest()', when = 'afraid'",
    ] {
        is_quiet(&behind(first));
    }
}

#[test]
fn a_goal_is_crowded_out_only_if_everyone_who_has_it_has_the_other() {
    let goals = "goal.work = { priority = 9, do = 'wait(1h)' }
        goal.hide = { on = 'attack', do = 'rest()' }
        archetype.a.goals = ['work', 'hide']\n";
    warns(goals, "`hide` never runs: `work` always comes first");
    is_quiet(&format!("{goals}archetype.b.goals = ['hide']"));
}

#[test]
fn a_quest_that_cannot_be_asked_taken_or_completed_is_found() {
    let (motive, step) = ("motive = { name = 'm' }", "step = { name = 's', on = 'attack' }");
    is_quiet(&quest(&format!("{motive}\n{step}")));
    for (keys, expected) in [
        (format!("{step}\nmotive = {{ name = 'm', urge = 0 }}"), "`urge` is never above 0"),
        (
            format!("{step}\nask = 'afraid'\nmotive = {{ name = 'm', when = 'not afraid' }}"),
            "nobody asks",
        ),
        (
            format!("{motive}\nstep = {{ name = 's', done = 'hour > 24' }}"),
            "can never be completed",
        ),
        (
            format!("{motive}\nstep = {{ name = 's', done = 'near(target)' }}"),
            "no motive of `q` names",
        ),
        (
            format!("{motive}\nstep = {{ name = 's', done = 'afraid', times = 3 }}"),
            "waits for none",
        ),
        (format!("{step}\ndeadline = '0s'"), "allows no time"),
        (format!("{step}\nending = {{ when = 'hour >= 0', line = 'x' }}"), "fails at once"),
        (format!("{step}\nending = {{ when = 'hour < 0', line = 'x' }}"), "`x` is never said"),
        (
            format!("{step}\nobjection = {{ when = 'afraid or not afraid', line = 'x' }}"),
            "every NPC",
        ),
    ] {
        warns(&quest(&keys), expected);
    }
    assert!(
        warnings(&format!("[quest.q]\n{motive}\n{step}"))[1].contains("no character can offer")
    );
}

#[test]
fn variants_appraisals_effects_and_roles_are_held_to_the_same() {
    for (text, expected) in [
        (
            "speech.hi.variant = [{ when = 'health > 1', line = 'a' }, { when = 'health > 9', line = 'b' }]",
            "`b` is never said here: an earlier variant",
        ),
        ("speech.hi = { silent = true, variant = { when = 'afraid', line = 'a' } }", "is silent"),
        (
            "appraisal = { on = 'attack', when = 'actor == me and actor != me', feel = {} }",
            "appraisal",
        ),
        ("verb.v.effects = { when = 'hour > 30', do = 'kill(me)' }", "this effect never happens"),
        ("verb.v.effects = { needs = 'afraid and not afraid' }", "what `v` needs here is never"),
        ("role = { all = {}, chief.holders = 1 }", "`all` takes everyone first"),
        ("role.r.when = 'alive(who) and not alive(who)'", "its `when` is never true"),
    ] {
        warns(text, expected);
    }
}

#[test]
fn what_nothing_brings_about_is_found_only_if_no_host_could() {
    let step = "step = { name = 's', on = 'attack' }";
    for (text, section, expected) in [
        (
            "cast.ann.goals = 'g'\ngoal.g = { on = 'attack', do = [] }",
            "event.attack",
            "nothing makes `attack` happen",
        ),
        (
            "appraisal = { on = 'attack', feel = {} }",
            "event.attack",
            "this appraisal never applies",
        ),
        ("goal.g.do = 'rest()'", "goal.g", "nobody has the goal `g`"),
        ("speech.hi.felt = true", "speech.hi", "no character ever says `hi`"),
        (&format!("quest.q.{step}\nevent.attack.by_host = true"), "quest.q", "nobody ever asks"),
        (
            &format!("quest.q.{step}\nquest.q.by_host = true"),
            "event.attack",
            "can never be completed",
        ),
        ("place.z.name = 'z'\nplace.a.exits = 'b'\nplace.b = {}", "place.z", "from `a` to `z`"),
    ] {
        warns(&format!("{WHOLE}{text}"), expected);
        is_quiet(&format!("{WHOLE}{text}\n{section}.by_host = true"));
        is_quiet(text);
    }
    is_quiet(&format!(
        "{WHOLE}appraisal = {{ on = 'attack', feel = {{}} }}\nverb.rest.effects = \"report('attack')\""
    ));
}

#[test]
fn text_that_no_line_is_named_for_is_never_said() {
    let warnings = |toml: &str, name: &str, text: &str| {
        let toml = format!("pack.builds_on = []\nspeech.brag.by_host = true\n{toml}");
        let files = [("pack.toml", &*toml), (name, text)];
        let program = townsfolk_pack::compile(Sources::from_files(files).unwrap()).unwrap();
        let unsaid = program.warnings().iter().filter(|warning| !warning.message.ends_with("text"));
        Vec::from_iter(unsaid.map(|w| format!("{}; {}", w.message, w.help.as_ref().unwrap())))
    };
    assert_eq!(
        warnings("", "text/en.ftl", "say-barg = Hm\nsay-other = Hm\nmenu = Hm"),
        ["the line `say-barg` is never said; did you mean `say-brag`?"]
    );
    assert_eq!(
        warnings(
            "cast.ann = {}",
            "text/en.ftl",
            "say-brag = { say-part }\nsay-part = a\nitem-x = b\nmenu = c"
        ),
        ["the line `item-x` is never said; the pack has no item of that name"]
    );
    assert!(warnings("", "text/lines.ftl", "say-brag = Hm")[0].ends_with("text/en/lines.ftl"));
}

#[test]
fn a_pack_is_not_warned_of_what_is_in_those_it_builds_on() {
    let folder = tempfile::tempdir().unwrap();
    let base = "pack.builds_on = []\ngoal.g = { when = '1 > 2', do = [] }";
    for (name, text) in [("base.toml", base), ("top.toml", "pack.builds_on = 'base.toml'")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let count = |name| {
        let sources = Sources::load(&folder.path().join(name)).unwrap();
        townsfolk_pack::compile(sources).unwrap().warnings().len()
    };
    assert_eq!([count("base.toml"), count("top.toml")], [1, 0]);
}

/// A condition, and in which of 48 states it holds: `afraid` or not, at each `hour`.
fn condition() -> impl Strategy<Value = (String, u64)> {
    let states = |test: &dyn Fn(bool, i32) -> bool| {
        (0..48).filter(|n| test(n % 2 == 1, n / 2)).fold(0_u64, |set, n| set | 1 << n)
    };
    let comparison =
        (select(&["<", "<=", "==", "!=", ">", ">="][..]), -1..26).prop_map(move |(mark, n)| {
            let holds = |_, hour: i32| match hour.cmp(&n) {
                std::cmp::Ordering::Less => mark.contains(['<', '!']),
                std::cmp::Ordering::Equal => mark.ends_with('=') && mark != "!=",
                std::cmp::Ordering::Greater => mark.contains(['>', '!']),
            };
            (format!("hour {mark} {n}"), states(&holds))
        });
    let flag = Just(("afraid".to_owned(), states(&|afraid, _| afraid)));
    prop_oneof![flag, comparison].prop_recursive(3, 12, 3, |inner| {
        (0..5, inner.clone(), inner.clone(), inner).prop_map(|(how, (a, x), (b, y), (c, z))| {
            match how {
                0 => (format!("(not {a})"), !x & ((1 << 48) - 1)),
                1 => (format!("({a} or {b})"), x | y),
                2 => (format!("(if {a} then {b} else {c})"), x & y | !x & z),
                _ => (format!("({a} and {b})"), x & y),
            }
        })
    })
}

proptest! {
    #![proptest_config(crate::noise::config())]

    #[test]
    fn a_guard_is_called_impossible_just_when_no_state_meets_it((text, states) in condition()) {
        prop_assert_eq!(warnings(&when(&text)).len(), usize::from(states == 0), "{}", text);
    }
}
