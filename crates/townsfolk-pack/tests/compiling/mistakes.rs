//! Every mistake comes with its file, line, text and a way to mend it, and all come at once.

use crate::{compile, refusal, when};

#[test]
fn all_mistakes_are_reported_in_one_go_in_file_order() {
    let mistakes = refusal(
        r#"[goal.defend]
        priorty = 5
        on = "atack"
        when = "helth > 10 and mood == 'clam'"
        do = ["fihgt(actor)", "fight()", "fight(health)"]
        interrupted = "resumme"
        every = 5
        [gaol.idle]
        [archetype.guard]
        goals = ["defned"]"#,
    );
    let found = mistakes.iter().map(|m| (m.line, &*m.message, m.help.as_deref().unwrap_or("")));
    assert_eq!(
        Vec::from_iter(found),
        [
            (2, "unknown key `priorty`", "did you mean `priority`?"),
            (3, "unknown event `atack`", "did you mean `attack`?"),
            (4, "unknown name `helth`", "did you mean `health`?"),
            (4, "unknown mood `clam`", "did you mean `calm`?"),
            (5, "unknown step `fihgt`", "did you mean `fight`?"),
            (5, "`fight` takes a character", ""),
            (5, "expected a character, but this is a number", ""),
            (6, "unknown choice `resumme`", "did you mean `resume`?"),
            (7, r#"expected a duration such as "30s", "5m", "2h" or "3d""#, ""),
            (8, "unknown key `gaol`", "did you mean `goal`?"),
            (10, "unknown goal `defned`", "did you mean `defend`?"),
        ]
    );
    assert!(mistakes.iter().all(|mistake| mistake.file == "mind.toml"));
}

#[test]
fn a_mistake_is_printed_with_its_line_and_the_offending_text_marked() {
    let expected = r#"error: unknown name `helth`
 --> mind.toml:3:20
  |
3 | when = "afraid and helth < 5"
  |                    ^^^^^
  |
  = help: did you mean `health`?"#;
    let text = "[goal.g]\r\ndo = 'rest()'\r\nwhen = \"afraid and helth < 5\"\r\n";
    assert_eq!(refusal(text).to_string(), expected);
}

#[test]
fn a_mistake_within_a_long_string_gets_its_own_line() {
    assert_eq!(refusal(&when("afraid\nand health > 1\nand helth < 5"))[0].line, 4);
}

#[test]
fn a_syntax_error_does_not_hide_the_mistakes_after_it() {
    let mistakes = refusal("[goal.a]\ndo = 'rest()'\npriority = = 1\n[goal.b]\ndo = 'rset()'");
    assert_eq!([mistakes[0].line, mistakes.last().unwrap().line], [3, 5], "{mistakes}");
}

#[test]
fn a_mistake_in_a_routine_is_reported_once_whether_it_is_used_twice_or_never() {
    for user in ["", "goal.g.do = ['nap()', 'nap()']"] {
        assert_eq!(refusal(&format!("routine.nap.do = 'rset()'\n{user}")).len(), 1);
    }
}

#[test]
fn an_unknown_key_is_found_in_every_sort_of_table() {
    for text in [
        "pack.zzz = 1",
        "fact.x = { default = 1, zzz = 1 }",
        "trait.x.zzz = 1",
        "faction.x.zzz = 1",
        "emotion.x = { valence = 1, zzz = 1 }",
        "verb.x.zzz = 1",
        "event.x.zzz = 1",
        "speech.x.zzz = 1",
        "gossip.zzz = 1",
        "formula.x = { is = 1, zzz = 1 }",
        "routine.x = { do = 'rest()', zzz = 1 }",
        "goal.x = { do = 'rest()', zzz = 1 }",
        "goal.x.strategy = [{ do = 'rest()', zzz = 1 }]",
        "goal.x.option = [{ do = 'rest()', zzz = 1 }]",
        "goal.x.do = [{ do = 'rest()', zzz = 1 }]",
        "goal.x.do = [{ try = 'rest()', zzz = 1 }]",
        "goal.x.do = [{ needs = 'afraid', zzz = 1 }]",
        "archetype.x.zzz = 1",
        "place.x.zzz = 1",
        "item.x.zzz = 1",
        "cast.x.zzz = 1",
    ] {
        assert!(refusal(text).iter().any(|m| m.message == "unknown key `zzz`"), "{text}");
    }
}

#[test]
fn each_common_slip_in_an_expression_gets_one_plain_message() {
    for (expression, expected) in [
        ("health = 5", "write `==`"),
        ("afraid && afraid", "write `and`"),
        ("!afraid", "write `not`"),
        ("mood == calm", "a word goes in single quotes: 'calm'"),
        ("mood == 'calm", "never closed"),
        ("health", "as in `... > 0`"),
        ("health >", "expected a name, a number or a 'word'"),
        ("(afraid", "expected `)`"),
        ("1 < health < 5", "`a < b and b < c`"),
        ("health > 5 minutes", "with no space, as in `5minutes`"),
        ("health > 1e3", "expected the end here"),
        ("health > 1000000000000000000000000000000000000000", "too large"),
        ("nearby", "is a collection"),
        ("any(x in nearby where x.health > 1)", "nobody can know another's `health`"),
        ("any(x in neerby)", "did you mean `nearby`?"),
        ("actor == me", "only a strategy with `on`"),
        ("health > nothing", "expected a number, but this is nothing"),
        ("nobody.health > 1", "this is nothing, so it has no `health`"),
    ] {
        let mistakes = refusal(&when(expression));
        assert!(mistakes.len() == 1 && mistakes.to_string().contains(expected), "{mistakes}");
    }
}

#[test]
fn each_slip_in_a_plan_is_refused_with_the_reason() {
    for (text, expected) in [
        ("goal.g.when = 'afraid'", "either `do` or `option`"),
        ("goal.g = { do = 'rest()', option = [] }", "either `do` or `option`"),
        ("goal.g.do = 'health > 1'", "write `check(...)`"),
        ("goal.g.do = 'wait()'", "write this as wait(duration)"),
        ("goal.g.do = 'x = rest()'", "gives no answer"),
        ("goal.g = { do = 'rest()', until = 'chance(0.5)' }", "cannot use chance"),
        ("goal.g = { do = 'rest()', with = 'x = nothing' }", "a value that is always nothing"),
        ("goal.g = { do = 'rest()', on = [] }", "name at least one event"),
        ("goal.g = { when = 'afraid', strategy = [{ do = 'rest()' }] }", "goes in each strategy"),
        ("goal.g = { do = 'rest()', tries = 2 }", "unknown key `tries`"),
        ("goal.g.option = [{ do = 'rest()', tries = 0 }]", "from 1 to"),
        ("goal.g.strategy = [{ name = 'a', do = [] }, { name = 'A', do = [] }]", "already has"),
        ("routine.a.do = ['a()', 'rest()']", "calls itself"),
        ("routine.rest.do = []", "already a verb"),
        ("formula = { a = 'b', b = 'a' }", "uses itself"),
        ("fact.hp = { default = 1, known = 'all' }\ngoal.g.do = 'set(hp, 1)'", "private facts"),
        ("goal.g.do = “rest()”", "curly quotes"),
    ] {
        let mistakes = refusal(text).to_string();
        assert!(mistakes.contains(expected), "{text}\n{mistakes}");
    }
}

#[test]
fn names_match_whatever_their_case_and_separators() {
    let text = "fact.'Sleep Debt' = 0\n[Goal.nap]\nWhen = 'SLEEP_DEBT > 1 AND `sleep-debt` < 9'\ndo = 'Rest'";
    assert_eq!(compile(text).unwrap().rules[0].guard.when.0.len(), 2);
}

#[test]
fn a_line_that_quotes_a_missing_line_is_a_mistake() {
    let text = "who = someone\nhello = { who }, { whoo } and { target }\n";
    let files = [("pack.toml", "pack.builds_on = []"), ("text/en.ftl", text)];
    let sources = townsfolk_pack::Sources::from_files(files).unwrap();
    let mistakes = townsfolk_pack::compile(sources).err().unwrap();
    assert_eq!(
        Vec::from_iter(mistakes.iter().map(|mistake| &*mistake.message)),
        ["unknown line `whoo`", "an argument is written with `$`: `$target`"]
    );
}

#[test]
fn what_is_written_in_the_wrong_place_is_called_by_its_name() {
    for (text, message) in [
        ("goal.g.do = 'kill(me)'", "`kill` is an effect, not a step"),
        (
            "speech.report.means = 'claim'\ngoal.g.do = \"report('attack')\"",
            "`report` is an effect, not a step",
        ),
        ("verb.v.effects = 'wait(1m)'", "`wait` is a step, not an effect"),
        (
            "cast.ann = {}\nformula.boss = \"the('ann')\"",
            "`the` finds a place, and this is a person",
        ),
        ("verb.v = { lasts = '2h', timeout = '1h' }", "the verb `lasts` longer than this"),
        (
            "verb.v.effects = { each = 'a in nearby', do = { each = 'b in nearby', do = 'kill(b)' } }",
            "there is another `each` within this one",
        ),
    ] {
        assert_eq!(Vec::from_iter(refusal(text).iter().map(|m| &*m.message)), [message]);
    }
}
