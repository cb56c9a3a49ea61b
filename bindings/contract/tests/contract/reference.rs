//! `docs/calls.md` is the tables in words.

use std::iter::once;

use townsfolk_contract::{CALLS, CHOICES, Cases, DIRECT_CALLS, Kind, Parameter, RECORDS, UNIONS};

const TOP: &str = "\
# Calls

<!-- Generated: UPDATE_DOCS=1 cargo test -p townsfolk-contract -->

Every call that [a binding](bindings.md) can make, by its name in JSON. `T?` may be null or left
out, `T[]` is a list, `T{}` is an object by name, and `A&B` is a list of two.
";

fn parameter(parameter: &Parameter) -> String {
    let shape = match parameter.shape {
        "list" => "[]",
        "map" => "{}",
        _ => "",
    };
    let optional = if parameter.optional { "?" } else { "" };
    format!("`{}` {}{shape}{optional}", parameter.name, parameter.ty)
}

fn table<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let top = [heading, ["---"; N]].map(|row| row.map(String::from));
    top.into_iter().chain(rows).map(|row| format!("| {} |\n", row.join(" | "))).collect()
}

fn listed(all: impl Iterator<Item = String>) -> String {
    all.collect::<Vec<_>>().join(", ")
}

fn page() -> String {
    let calls = CALLS.iter().map(|call| {
        let takes = listed(call.parameters.iter().map(parameter));
        [format!("`{}`", call.name), takes, call.returns.into(), call.doc.into()]
    });
    let direct = DIRECT_CALLS.iter().map(|&(name, doc)| [format!("`{name}`"), doc.into()]);
    let records = RECORDS.iter().flat_map(|record| {
        let fields = (record.fields.iter()).map(|field| {
            [String::new(), format!("`{}` {}", field.name, field.ty), field.doc.into()]
        });
        once([format!("**{}**", record.name), String::new(), record.doc.into()]).chain(fields)
    });
    let cases = |all: &'static [Cases], show: fn(&(&str, &str)) -> String| {
        all.iter().map(move |ty| [ty.name.into(), ty.doc.into(), listed(ty.cases.iter().map(show))])
    };
    let unions = cases(UNIONS, |(tag, record)| format!("`{tag}` for {record}"));
    let choices = cases(CHOICES, |(word, _)| format!("`{word}`"));
    let errors = (Kind::ALL.iter())
        .map(|&kind| [format!("`{}`", kind.word()), (kind as u8).to_string(), kind.doc().into()]);
    [
        TOP.into(),
        table(["Call", "Takes", "Gives", "What it does"], calls),
        "## Bytes and arrays\n\nThese have no form in JSON. In C, each is a function `tf_NAME`.\n"
            .into(),
        table(["Call", "What it does"], direct),
        "## Records\n".into(),
        table(["Union", "What it is", "Its field `type` is"], unions),
        table(["Choice", "What it is", "Words"], choices),
        table(["Record", "Field", "Meaning"], records),
        "## Errors\n".into(),
        table(["Kind", "Number", "Meaning"], errors),
    ]
    .join("\n")
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/calls.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    let current = std::fs::read_to_string(path).unwrap().lines().eq(page().lines());
    assert!(current, "run: UPDATE_DOCS=1 cargo test -p townsfolk-contract");
}

#[test]
fn needed_parameters_come_before_optional_ones() {
    for call in CALLS {
        assert!(call.parameters.is_sorted_by_key(|each| each.optional), "{}", call.name);
    }
}
