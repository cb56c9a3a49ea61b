//! The schemas name just the keys that are read.
//! `.ci/checks/editor` tries the schemas in an editor's own engine.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use townsfolk::Pack;
use townsfolk_sandbox::arena::Arena;
use townsfolk_sandbox::{Game, Setup, scenario, schema};

/// Each table with fixed keys, as TOML with `@` for its contents. A table that is reached in
/// several ways is listed once.
fn tables(root: &Value, at: &Value, toml: &str, found: &mut BTreeMap<BTreeSet<String>, String>) {
    if let Some(name) = at["$ref"].as_str() {
        return tables(root, root.pointer(&name[1..]).unwrap(), toml, found);
    }
    let within = |key: &str| toml.replace('@', &format!("{key} = {{ @ }}"));
    if let Some(properties) = at["properties"].as_object() {
        let keys = properties.keys().filter(|key| *key != "remove").cloned().collect();
        if at["additionalProperties"] == false {
            if found.contains_key(&keys) {
                return;
            }
            found.insert(keys, toml.into());
        }
        properties.iter().for_each(|(key, inner)| tables(root, inner, &within(key), found));
    } else if at["additionalProperties"].is_object() {
        tables(root, &at["additionalProperties"], &within("x"), found);
    }
    if at["else"].is_object() {
        tables(root, &at["else"], toml, found);
    }
}

/// Some keys are read only beside others, so each is tried in turn with one that is unknown.
fn holds_to(schema: &str, wanted: impl Fn(&str) -> bool, read: impl Fn(&str) -> String) -> usize {
    let (root, mut found) = (serde_json::from_str(schema).unwrap(), BTreeMap::new());
    tables(&root, &root, "@", &mut found);
    found.retain(|_, toml| wanted(toml));
    for (keys, toml) in &found {
        let mut listed = BTreeSet::new();
        let separator = if toml == "@" { "\n" } else { ", " };
        for beside in
            keys.iter().map(|key| format!("{key} = 'x'{separator}")).chain([String::new()])
        {
            let mistakes = read(&toml.replace('@', &format!("{beside}zzzzzz = 1")));
            let about =
                mistakes.split("error: ").filter(|one| one.starts_with("unknown key `zzzzzz`"));
            let choices =
                about.filter_map(|one| one.split_once("the choices are: ")?.1.lines().next());
            listed.extend(choices.flat_map(|line| line.split(", ")).map(String::from));
        }
        assert_eq!(&listed, keys, "read (left) and in the schema (right) of {toml}");
    }
    found.len()
}

fn refusal<T>(result: Result<T, impl ToString>) -> String {
    result.err().map(|error| error.to_string()).unwrap_or_default()
}

#[test]
fn the_schema_of_a_pack_has_the_keys_that_the_compiler_reads() {
    let compile = |text: &str| {
        refusal(Pack::from_files([("pack.toml", "pack.builds_on = []"), ("a.toml", text)]))
    };
    assert!(holds_to(&schema::pack(), |toml| !toml.starts_with("host"), compile) > 30);
}

#[test]
fn the_schemas_have_the_keys_that_the_sandbox_reads() {
    let bare = |name, text: &str| {
        Pack::from_files([("pack.toml", "pack.builds_on = []\ncast.x = {}"), (name, text)]).unwrap()
    };
    let is_sandbox = |toml: &str| toml.starts_with("host = { sandbox");
    let found = |text: &str| refusal(Game::new(&bare("a.toml", text), &Setup::default()));
    assert!(holds_to(&schema::pack(), is_sandbox, found) >= 2);
    let is_script = |toml: &str| toml.starts_with("step") || toml.starts_with("scenario");
    let script = |text: &str| refusal(scenario::read_all(&bare("tests/a.toml", text)));
    assert_eq!(holds_to(&schema::scenario(), is_script, script), 2);
}

#[test]
fn the_schemas_have_the_keys_that_the_arena_reads() {
    let is_rule = |toml: &str| toml.starts_with("host") && !toml.starts_with("host = { sandbox");
    let rules = |text: &str| {
        let pack = Pack::parse(&format!("pack.builds_on = 'arena'\narchetype.x = {{}}\n{text}"));
        refusal(Arena::new(&pack.unwrap()))
    };
    assert_eq!(holds_to(&schema::pack(), is_rule, rules), 5);
    let arena = Arena::builtin().unwrap();
    assert_eq!(
        holds_to(&schema::encounter(), |_| true, |text| refusal(arena.parse_encounter(text))),
        3
    );
}

#[test]
fn every_key_is_described() {
    for schema in [schema::scenario(), schema::encounter()] {
        assert!(!schema.contains("allOf"), "a type that a key holds is not `inline`");
        let mut parts = vec![serde_json::from_str(&schema).unwrap()];
        while let Some(part) = parts.pop() {
            let Value::Object(part) = part else { continue };
            for (key, about) in
                part.get("properties").and_then(Value::as_object).into_iter().flatten()
            {
                assert!(about["description"].is_string(), "{key}");
            }
            parts.extend(part.into_values());
        }
    }
}
