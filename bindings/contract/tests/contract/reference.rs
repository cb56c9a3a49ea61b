//! `docs/calls.md` is the tables in words.

use townsfolk_contract::{CALLS, CHOICES, Kind, OUTPUTS, Parameter, RECORDS};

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
    let outputs = listed(OUTPUTS.iter().map(|(tag, record)| format!("`{tag}` for {record}")));
    let records = RECORDS.iter().map(|record| {
        let fields = listed(record.fields.iter().map(|(name, ty)| format!("`{name}` {ty}")));
        [record.name.into(), fields, record.doc.into()]
    });
    let choices = (CHOICES.iter()).map(|(name, words)| {
        [(*name).into(), listed(words.iter().map(|word| format!("`{word}`")))]
    });
    let errors = (Kind::ALL.iter())
        .map(|&kind| [format!("`{}`", kind.word()), (kind as u8).to_string(), kind.doc().into()]);
    [
        TOP.into(),
        table(["Call", "Takes", "Gives", "What it does"], calls),
        format!("## Records\n\nAn Output has a field `type`: {outputs}.\n"),
        table(["Record", "Fields", "What it is"], records),
        table(["Choice", "Words"], choices),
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
