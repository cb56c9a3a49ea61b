//! A pack that is too deep or too large is refused, on an ordinary thread's stack and without
//! doing the work that it asks for.

use townsfolk_pack::limit::{EXPRESSION_DEPTH, MISTAKES, PLAN_DEPTH};

use crate::{compile, refusal, when};

const HUGE: usize = 50_000;

fn refused(text: &str, expected: &str) {
    let mistakes = refusal(text);
    assert!(mistakes.iter().any(|m| m.message.contains(expected)), "{:.600}", mistakes.to_string());
    assert!(mistakes.len() < 10, "one excess was reported {} times", mistakes.len());
}

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|n| line(n, n + 1) + "\n").collect()
}

#[test]
fn an_expression_cannot_nest_without_end_in_any_way() {
    for (open, close) in [
        ("(", ")"),
        ("not ", ""),
        ("-", ""),
        ("abs(", ")"),
        ("1 + ", ""),
        ("", ".foe"),
        ("if true then 1 else ", ""),
        ("1 in [", "]"),
        ("any(x in nearby where ", ")"),
        ("any(x in carried_by(", "))"),
    ] {
        refused(
            &when(&format!("{}me{}", open.repeat(HUGE), close.repeat(HUGE))),
            "nests more than",
        );
    }
}

#[test]
fn long_chains_within_calls_do_not_add_up_to_a_deep_tree() {
    let text =
        (0..80).fold("1".to_owned(), |inner, _| format!("abs({inner}){}", " + 1".repeat(80)));
    refused(&when(&format!("{text} > 0")), "nests more than");
}

#[test]
fn the_deepest_expression_fits_within_the_deepest_plan() {
    let (parts, last) = (EXPRESSION_DEPTH - 4, PLAN_DEPTH - 1);
    let deep = format!("{}1{} > 0", "abs(".repeat(parts), ")".repeat(parts));
    let chain = lines(last, |n, next| format!("routine.r{n}.do = 'r{next}()'"));
    compile(&format!("{chain}routine.r{last} = {{ when = '{deep}', do = 'rest()' }}")).unwrap();
}

#[test]
fn a_wide_expression_is_fine() {
    compile(&when(&["health > 1"; 5_000].join(" or "))).unwrap();
}

#[test]
fn formulas_cannot_chain_or_double_without_end() {
    refused(
        &(lines(5_000, |n, next| format!("formula.f{n} = 'f{next}'")) + "formula.f5000 = 1"),
        "nest more than",
    );
    let doubling = lines(40, |n, next| format!("formula.f{n} = 'f{next} + f{next}'"));
    refused(&(doubling + "formula.f40 = 1"), "grow past");
    let of_arguments = lines(40, |n, next| {
        format!("formula.f{n} = {{ takes = 'x: number', is = 'f{next}(f{next}(x))' }}")
    });
    refusal(&(of_arguments + "formula.f40 = { takes = 'x: number', is = 'x' }"));
}

#[test]
fn routines_cannot_chain_or_double_without_end() {
    refused(
        &(lines(5_000, |n, next| format!("routine.r{n}.do = 'r{next}()'"))
            + "routine.r5000.do = []"),
        "nest more than",
    );
    let doubling = lines(40, |n, next| format!("routine.r{n}.do = ['r{next}()', 'r{next}()']"));
    refused(&(doubling + "routine.r40.do = 'rest()'"), "grow past");
}

#[test]
fn a_long_text_cannot_be_multiplied_by_doubling() {
    let long = "x".repeat(100_000);
    let doubling = lines(40, |n, next| format!("routine.r{n}.do = ['r{next}()', 'r{next}()']"));
    for last in [
        format!("do = 'rest(){}'", " ".repeat(100_000)),
        format!("option = [{{ name = '{long}', do = 'rest()' }}]"),
        format!("do = [{}]", "'rest()', ".repeat(10_000)),
    ] {
        refused(&format!("{doubling}routine.r40.{last}"), "grow past");
    }
}

#[test]
fn deep_toml_is_refused() {
    for text in [
        format!("host.x = {}{}", "[".repeat(HUGE), "]".repeat(HUGE)),
        format!("host.x = {}1{}", "{ a = ".repeat(HUGE), "}".repeat(HUGE)),
        format!("host{} = 1", ".a".repeat(HUGE)),
        format!("[host{}]", ".a".repeat(HUGE)),
        format!("host.x = {}1{}", format!("{{ a{} = ", ".a".repeat(70)).repeat(70), "}".repeat(70)),
    ] {
        assert_eq!(refusal(&text)[0].line, 1);
    }
}

#[test]
fn a_strategy_holds_at_most_eight_names() {
    let names =
        |count| format!("goal.g.do = [{}]", lines(count, |n, _| format!("'x{n} = health',")));
    compile(&names(8)).unwrap();
    refused(&names(9), "more than 8 names");
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    assert_eq!(refusal(&lines(5_000, |n, _| format!("goal.g{n}.do = 'x{n}()'"))).len(), MISTAKES);
}
