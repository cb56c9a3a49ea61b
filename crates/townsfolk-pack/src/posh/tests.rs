//! A plan becomes valid TOML with an origin for each line, or mistakes that point into its text.

use std::path::PathBuf;

use super::{Mistake, import};

/// Imports and checks what must hold for any text at all.
fn checked(lap: &str) -> Result<String, Vec<Mistake>> {
    match import(lap) {
        Ok(pack) => {
            assert_eq!(pack.origins.len(), pack.toml.lines().count());
            assert!(pack.origins.iter().all(|&at| lap.is_char_boundary(at)));
            pack.toml.parse::<toml::Table>().unwrap_or_else(|e| panic!("{e}\n{}", pack.toml));
            Ok(pack.toml)
        }
        Err(mistakes) => {
            assert!(!mistakes.is_empty());
            assert!(mistakes.iter().all(|m| lap.get(m.span.clone()).is_some()), "{mistakes:?}");
            Err(mistakes)
        }
    }
}

#[track_caller]
fn writes(lap: &str, expected: &[&str]) {
    let toml = checked(lap).unwrap();
    for text in expected {
        assert!(toml.contains(text), "no {text:?} in:\n{toml}");
    }
}

#[track_caller]
fn refuses(lap: &str, line: usize, expected: &str) {
    let first = &checked(lap).unwrap_err()[0];
    let said = format!("{} / {}", first.message, first.help.as_deref().unwrap_or_default());
    assert!(said.contains(expected), "{said}");
    assert_eq!(line_of(lap, first.span.start), line, "{said}");
}

fn line_of(lap: &str, at: usize) -> usize {
    lap[..at].matches('\n').count() + 1
}

fn with_trigger(tests: &str) -> String {
    format!("((DC life (drives ((d (trigger ({tests})) go)))))")
}

fn with_definitions(definitions: &str) -> String {
    format!("((DC life (drives ((d main))))\n{definitions})")
}

const BAKER: &str = r#"(
  (documentation "Baker" "Bäckerin Ann" "")
  (AP bake (minutes 5) (knead (oven-heat 180.5 >=) serve) "One batch")
  (C serve nil (goal ((queue 0)))
    (elements
      ((sell (trigger ((loaf 'rye))) hand-over 2))))
  (RDC day (goal (closed))
    (drives
      ((work (trigger ((queue))) bake (hz 2)))
      ((rest sit))))
)"#;

#[test]
fn a_plan_becomes_a_readable_pack() {
    let expected = r#"# Baker
# Bäckerin Ann

[pack]
name = "day"
builds_on = []

[fact]
oven-heat = 0
queue = 0
loaf = ""
closed = 0

[verb.knead]
[verb.hand-over]
[verb.sit]

[archetype.agent]
goals = ["day"]

[goal.day]

[[goal.day.strategy]]
name = "work"
priority = 20
when = "queue != 0 and not (closed != 0)"
interrupted = "keep_place"
pace = "500ms"
do = "bake()"

[[goal.day.strategy]]
name = "rest"
priority = 10
when = "not (closed != 0)"
interrupted = "keep_place"
do = "sit()"

# One batch
[routine.bake]
do = [
    "knead()",
    { needs = "oven_heat >= 180.5" },
    "serve()",
]

[routine.serve]
unless = "queue == 0"

[[routine.serve.option]]
name = "sell"
when = "loaf == 'rye'"
tries = 2
do = "hand_over()"
"#;
    assert_eq!(checked(BAKER).unwrap(), expected);
    assert_eq!(checked(&BAKER.replace('\n', " ; note (\r\n")).unwrap(), expected);
}

#[test]
fn each_line_knows_where_it_came_from() {
    let pack = import(BAKER).unwrap();
    let origin = |text| {
        let index = pack.toml.lines().position(|line| line.contains(text)).unwrap();
        line_of(BAKER, pack.origins[index])
    };
    assert_eq!(["knead()", "unless", "tries", "pace", "sit()"].map(origin), [3, 4, 6, 9, 10]);
}

#[test]
fn optional_parts_may_be_nil_or_empty_in_any_case() {
    writes(
        "((ap p NIL ()) (c q nil nil (ELEMENTS)) (C r (none 1) (Goal ()) (elements ()
           ((a nil go nil nil) (b (trigger ()) go -1) (c (trigger nil) go 0 \"note\"))))
          (sdc 3rd (goal nil) (drives ((d (TRIGGER) p nil)))))",
        &[
            "[routine.p]\ndo = [{ needs = \"false\" }]",
            "[routine.q]\ndo = [{ needs = \"false\" }]",
            "name = \"b\"\ndo = \"go()\"",
            "priority = 10\ninterrupted",
        ],
    );
}

#[test]
fn rates_count_time_or_decisions_by_kind() {
    for (kind, rate, pace) in [
        ("RDC", "(hours 1)", "1h"),
        ("SRDC", "(Seconds 180)", "3m"),
        ("RDC", "(pm 30)", "2s"),
        ("RDC", "(seconds .3)", "300ms"),
        ("SDC", "(none 10)", "10 decisions"),
        ("DC", "(seconds 2)", "2000 decisions"),
    ] {
        writes(&format!("(({kind} l (drives ((d go{rate})))))"), &[&format!("pace = \"{pace}\"")]);
    }
    refuses("((RDC l (drives ((d go (hz 0))))))", 1, "more than 0");
    refuses("((RDC l (drives ((d go (hours 1e99))))))", 1, "at most");
    refuses("((RDC l (drives ((d go (secnds 1))))))", 1, "did you mean `seconds`");
}

#[test]
fn a_sense_compared_with_a_word_holds_words() {
    writes(
        &with_trigger("(h red) (H 3.0) h (h nil) (h True) (h true !=) (h \"dark red\" !=)"),
        &["h == 'red' and h == '3' and h != nothing and h == nothing and h != nothing \
           and h == nothing and h != 'dark red'"],
    );
    refuses(&with_trigger("(h red) (h 3 <)"), 1, "compared with words");
}

#[test]
fn awkward_names_are_quoted_and_constants_are_true() {
    writes(
        &with_trigger("Not (2nd -1e2 >) (a.b? False) s_succeed fail"),
        &["`Not` != 0 and `2nd` > -100 and `a.b?` == 0", "\"a.b?\" = 0\ns_succeed = 1\nfail = 0"],
    );
    refuses(&with_trigger("a`b"), 1, "cannot contain '`'");
    refuses(&with_trigger("(a \"it's\")"), 1, "cannot contain");
}

#[test]
fn a_bare_step_is_a_test_only_if_the_plan_only_tests_it() {
    writes(
        &with_definitions(
            "(AP main (wet hum dry main)) (C c (elements ((e (trigger (wet hum)) hum))))",
        ),
        &[
            "{ needs = \"wet != 0\" },\n    \"hum()\",\n    \"dry()\",\n    \"main()\"",
            "[verb.main]",
        ],
    );
}

#[test]
fn routines_and_entries_give_way_when_names_collide() {
    writes(
        &with_definitions("(C main (elements ((a Main) (A Main) (a-2 Main))))"),
        &["[verb.Main]", "do = \"main_2()\"", "[routine.main-2]", "\"A-3\"", "\"a-2\""],
    );
    refuses(&with_definitions("(AP main (go-on\nGo_on))"), 3, "would be one verb");
}

#[test]
fn a_second_definition_is_refused_only_if_it_matters() {
    writes(
        &with_definitions("(AP main (a)) (AP main (a)) (AP x (a)) (AP x (b))"),
        &["routine.x-2"],
    );
    refuses(&with_definitions("(AP main (a))\n(AP main (b))"), 3, "defined twice");
}

#[test]
fn only_a_last_step_may_lead_back() {
    let back = "(C back (elements ((e main))))";
    writes(&with_definitions(&format!("{back} (AP x (b)) (AP main (x a back))")), &["back()"]);
    refuses(&with_definitions(&format!("{back}\n(AP main (back a))")), 3, "leads back to `main`");
}

#[test]
fn notes_stay_comments() {
    let lap = with_definitions("(AP main (a) \"x\r[verb.b]\n[verb.c]\u{0}\u{2028}; #\")");
    writes(&lap, &["# x\n# [verb.b]\n# [verb.c]  ; #\n[routine.main]"]);
}

#[test]
fn a_wrong_parenthesis_is_found_near_where_it_is() {
    refuses(&BAKER.replace("(hz 2)))", "(hz 2))))"), 9, "1 `)` too many");
    refuses(&BAKER.replace("batch\")", "batch\"))"), 3, "ends the plan");
    refuses(&BAKER.replace("(hz 2)))", "(hz 2))"), 10, "1 `)` too few");
    refuses(&BAKER.replace("2))))", "2)))"), 7, "expected `)`");
    refuses(&BAKER.replace("2))))", "2))"), 7, "expected `)`");
    refuses(&format!("{BAKER}\n)"), 12, "closes nothing");
    refuses(&BAKER[..BAKER.len() - 1], 1, "never closed");
}

#[test]
fn common_slips_get_a_hint() {
    refuses("", 1, "no plan");
    refuses("((AP a (b)))", 1, "no drive collection");
    refuses("(DC l (drives))", 1, "outer list");
    refuses("((DC l (drives (d go))))", 1, "a lone entry");
    refuses("((DC l (drives ((d (triger (a)) go)))))", 1, "did you mean `trigger`");
    refuses(&with_trigger("(health < 3)"), 1, "operator goes last");
}

#[test]
fn yaposh_is_named() {
    for definition in [
        "(C main vars($a=1) (elements))",
        "(AP main (go($speed=2)))",
        "(AP main (go(1, 2) stop()))",
        "(C main (elements ((e (trigger ((far(\"home\") 3 >))) go))))",
    ] {
        refuses(&with_definitions(definition), 2, "yaPOSH");
    }
}

#[test]
fn huge_plans_use_no_stack() {
    refuses(&"(".repeat(100_000), 1, "nest over 64");
    let chain: String = (0..20_000).map(|n| format!("(AP p{n} (p{} a))", n + 1)).collect();
    assert!(import(&with_definitions(&chain)).is_ok());
    let drives = |count| format!("((DC l (drives ({}))))", "(d go)".repeat(count));
    assert!(import(&drives(30_000)).unwrap().toml.contains("priority = 30000\n"));
    refuses(&drives(30_001), 1, "at most 30000");
}

#[test]
fn no_damage_to_a_plan_causes_a_panic() {
    for (at, c) in BAKER.char_indices() {
        let (before, after) = (&BAKER[..at], &BAKER[at + c.len_utf8()..]);
        let _ = checked(before);
        for patch in ["", "(", ")", "\"", "é", " nil ", "()", "'", ";", "\0", " 1 "] {
            let _ = checked(&format!("{before}{patch}{after}"));
        }
    }
}

#[test]
#[ignore = "reads other people's plans from $TOWNSFOLK_CORPUS/posh"]
fn real_plans_load_except_the_broken_one() {
    let corpus = PathBuf::from(std::env::var_os("TOWNSFOLK_CORPUS").expect("TOWNSFOLK_CORPUS"));
    let mut loaded = 0;
    for file in std::fs::read_dir(corpus.join("posh")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "lap") {
            let lap = std::fs::read_to_string(&path).unwrap();
            if path.ends_with("robot-guard-broken.lap") {
                refuses(&lap, 30, "1 `)` too many");
            } else {
                checked(&lap).unwrap_or_else(|mistakes| panic!("{path:?}: {mistakes:?}"));
                loaded += 1;
            }
        }
    }
    assert!(loaded > 0);
}
