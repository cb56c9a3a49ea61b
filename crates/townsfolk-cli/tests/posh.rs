//! POSH plans, run through `townsfolk trace` both as they are and as imported packs.

use std::path::{Path, PathBuf};
use std::process::Command;

use townsfolk_pack::Sources;

/// The actions, with spaces between them; or the error.
fn trace_files(plan: &Path, facts: &Path, options: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_townsfolk"));
    let output =
        command.arg("trace").arg(plan).arg("--facts").arg(facts).args(options).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    match output.status.success() {
        true => Ok(text(output.stdout).lines().collect::<Vec<_>>().join(" ")),
        false => {
            assert_eq!(output.stdout, b"", "half a trace was printed");
            Err(text(output.stderr))
        }
    }
}

/// Traces a `.lap` file and its import, which must agree.
fn trace_both(plan: &Path, facts: &Path) -> Result<String, String> {
    let direct = trace_files(plan, facts, &[])?;
    let folder = tempfile::tempdir().unwrap();
    let imported = folder.path().join("imported.toml");
    std::fs::write(&imported, Sources::load(plan).unwrap().imported().unwrap()).unwrap();
    assert_eq!(trace_files(&imported, facts, &[]).as_ref(), Ok(&direct), "the import differs");
    Ok(direct)
}

fn trace(name: &str, plan: &str, table: &str, options: &[&str]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let [path, facts] = [name, "facts.tsv"].map(|name| folder.path().join(name));
    std::fs::write(&path, plan).unwrap();
    std::fs::write(&facts, table).unwrap();
    if name.ends_with(".lap") {
        trace_both(&path, &facts)
    } else {
        trace_files(&path, &facts, options)
    }
}

/// Traces a plan that has one sense, `s`, through its values.
fn lap(plan: &str, values: &str) -> String {
    trace("plan.lap", plan, &format!("s\n{}\n", values.replace(' ', "\n")), &[]).unwrap()
}

#[test]
fn a_pre_empted_drive_keeps_its_place_in_its_pattern() {
    let plan = "((AP job (a b c)) (DC life (drives ((alarm (trigger ((s))) flee)) ((work job)))))";
    assert_eq!(lap(plan, "0 0 1 1 0 0"), "a b flee flee c a");
}

#[test]
fn each_drive_has_its_own_place_in_a_shared_pattern() {
    let plan = "((AP job (a b c)) (DC life (drives ((one (trigger ((s))) job)) ((two job)))))";
    assert_eq!(lap(plan, "0 0 1 0 1"), "a b a c b");
}

fn with_tries(tries: i64) -> String {
    format!(
        "((C open (goal ((s))) (elements ((first push {tries})) ((second kick 1))))
          (DC life (drives ((enter open)) ((idle sit)))))"
    )
}

#[test]
fn tries_allows_so_many_attempts_and_resets_when_the_goal_holds() {
    assert_eq!(lap(&with_tries(2), "0 0 0 0 0 1 0"), "push push kick sit sit sit push");
}

#[test]
fn tries_of_nought_or_less_is_unlimited_and_a_huge_one_is_accepted() {
    for tries in [0, -1, 2_147_483_648, 4_294_967_295] {
        assert_eq!(lap(&with_tries(tries), "0 0 0"), "push push push");
    }
}

#[test]
fn a_large_tries_is_counted_exactly() {
    let actions = lap(&with_tries(70_000), &"0 ".repeat(70_002));
    assert_eq!(actions, "push ".repeat(70_000) + "kick sit");
}

#[test]
fn a_rate_counts_game_time_with_an_r_and_decisions_without() {
    let plan = |kind, rate| {
        format!("(({kind} life (drives ((often (trigger ((s))) look {rate})) ((idle sit)))))")
    };
    assert_eq!(lap(&plan("RDC", "(hours 3)"), "1 1 1 1 1"), "look sit sit look sit");
    assert_eq!(lap(&plan("SRDC", "(minutes 61)"), "1 1 1 1"), "look sit look sit");
    assert_eq!(lap(&plan("RDC", "(hz 2)"), "1 1 1"), "look look look");
    assert_eq!(lap(&plan("DC", "(none 3)"), "1 1 1 1 1"), "look sit sit look sit");
    assert_eq!(lap(&plan("SDC", "(hz 500)"), "1 1 1"), "look sit look");
}

#[test]
fn doing_nothing_is_a_decision_whether_or_not_the_drives_trigger_holds() {
    let plan = "((DC life (drives ((often (trigger ((s))) look (none 3))))))";
    assert_eq!(lap(plan, "1 1 1 1 1"), "look - - look -");
    assert_eq!(lap(plan, "1 0 0 1 1"), "look - - look -");
}

fn chain(length: usize) -> String {
    let link = |n| {
        format!("(C c{n} (elements ((on (trigger ((s {n} >))) c{} 2)) ((off stop{n}))))\n", n + 1)
    };
    format!("({} (DC life (drives ((go c0)))))", (0..length).map(link).collect::<String>())
}

#[test]
fn descending_a_long_chain_of_competences_is_free() {
    let length = townsfolk_pack::limit::PLAN_DEPTH / 2;
    assert_eq!(lap(&chain(length), "999 20 999"), format!("c{length} stop20 stop0"));
}

#[test]
fn a_chain_past_the_limit_is_refused_with_its_line() {
    let error = trace("plan.lap", &chain(20_000), "s\n1\n", &[]).unwrap_err();
    assert!(error.contains("plans nest more than") && error.contains("plan.lap:"), "{error}");
}

#[test]
fn a_pattern_may_end_in_the_competence_that_chose_it() {
    let plan = "((C choose (elements ((more (trigger ((s))) job)) ((enough stop))))
        (AP job (a choose)) (DC life (drives ((work choose)))))";
    assert_eq!(lap(plan, "1 1 0 1"), "a a stop a");
}

#[test]
fn competences_that_only_lead_to_each_other_let_lower_drives_run() {
    let plan = "((C one (elements ((x (trigger ((s))) two)))) (C two (elements ((y one))))
        (DC life (drives ((spin one)) ((idle sit)))))";
    assert_eq!(lap(plan, "1 1"), "sit sit");
}

#[test]
fn no_drive_runs_while_the_collections_goal_holds() {
    assert_eq!(lap("((DC life (goal ((s))) (drives ((idle sit)))))", "0 1 0"), "sit - sit");
}

#[test]
fn a_word_that_the_plan_never_mentions_is_something_but_equals_none_of_its_words() {
    let plan = "((DC life (drives ((a (trigger ((s 'rye))) eat)) ((b (trigger ((s 3))) count))
        ((c (trigger ((s))) sniff)) ((d sit)))))";
    assert_eq!(lap(plan, "rye spelt 3.0 nil False RYE"), "eat sniff count sit sit eat");
}

const TWO_GOALS: &str = r#"pack.builds_on = []
    fact = { hp = 100, rain = { of = "world", default = false } }
    verb = { flee = {}, hide = {} }
    goal.flee = { when = "hp < 2.5", do = "flee()" }
    goal.hide = { when = "rain", do = "hide()" }
"#;

#[test]
fn a_pack_with_several_goals_or_archetypes_asks_which() {
    let table = "hp\train\n1\tfalse\n9\ttrue\n";
    let run = |more: &str, options| trace("p.toml", &format!("{TWO_GOALS}{more}"), table, options);
    assert!(run("", &[]).unwrap_err().contains("choose with --goal, from: flee, hide"));
    assert_eq!(run("", &["--goal", "hide"]).unwrap(), "- hide");
    assert_eq!(run("", &["--goal", "hide", "--goal", "flee"]).unwrap(), "flee hide");
    assert!(run("", &["--goal", "hid"]).unwrap_err().contains("did you mean `hide`?"));
    let kinds = "archetype = { hare.goals = ['flee'], mole.goals = ['hide'] }";
    assert!(run(kinds, &[]).unwrap_err().contains("choose with --archetype, from: hare, mole"));
    assert_eq!(run(kinds, &["--archetype", "hare"]).unwrap(), "flee -");
}

#[test]
fn a_table_is_read_as_a_spreadsheet_saves_it_or_refused_with_its_line() {
    let run = |table| trace("p.toml", TWO_GOALS, table, &["--goal", "flee"]);
    assert_eq!(
        run("\u{feff}Rain\t\"HP\"\tnote\r\nTRUE\t 2.0 \thi\r\n\t\t\r\n0\t3\r\n\r\n").unwrap(),
        "flee -"
    );
    for (table, expected) in [
        ("", "is empty"),
        ("hp,rain\n1,0\n", "with tabs between them"),
        ("hp\thp\n1\t2\n", "two columns for `hp`"),
        ("hp\tHP\n1\t2\n", "facts.tsv:2: `hp` and `HP` are one fact, but differ"),
        (
            "hp\n1\n2,4\n",
            "facts.tsv:3: `hp` must be a number such as 2.5, true or false, but is `2,4`",
        ),
        ("hp\train\n1\n", "facts.tsv:2: `rain` must be true, false, 1 or 0, but is empty"),
        ("hp\n1\t2\n", "this row has 2 cells, but the header has 1"),
    ] {
        let error = run(table).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
#[ignore = "needs TOWNSFOLK_CORPUS"]
fn other_peoples_plans_load_and_match_the_python_engines_traces() {
    let folder = PathBuf::from(std::env::var_os("TOWNSFOLK_CORPUS").unwrap()).join("posh");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut traced = 0;
    for plan in files.filter(|path| path.extension().is_some_and(|end| end == "lap")) {
        let pack = townsfolk::Pack::load(&plan);
        if plan.ends_with("robot-guard-broken.lap") {
            assert!(pack.unwrap_err()[0].line > 0);
            continue;
        }
        pack.unwrap();
        townsfolk::Pack::parse(Sources::load(&plan).unwrap().imported().unwrap()).unwrap();
        if let Ok(expected) = std::fs::read_to_string(plan.with_extension("actions.txt")) {
            let actions = trace_both(&plan, &plan.with_extension("facts.tsv")).unwrap();
            assert_eq!(
                Vec::from_iter(actions.split(' ')),
                Vec::from_iter(expected.lines()),
                "{plan:?}"
            );
            traced += 1;
        }
    }
    assert!(traced >= 6);
}
