//! The contract as a binding uses it.

mod batch;
mod plain;
mod reference;
mod shapes;

use serde_json::{Value as Json, json};
use townsfolk_contract::{Kind, Session, pack};

const PACK: &str = r#"
[pack]
name = "small"

[item.ring]

[fact.storm]
of = "world"
default = false

[verb.scout]
gives = "place"

[verb.shout]
takes = ["mood: word", "loudly: flag", "times: number"]

[routine.explore]
do = ["found = scout()", "go_to(found)"]

[verb.smite]
takes = ["victim: character", "ring: item"]
effects = ["move(ring, here)", "destroy(ring)", "bring(victim, here)", "report('attack', target: victim)", "kill(victim)"]

[verb.forge]
lasts = "2s"
effects = ["made = create('ring', me)", "set(made.value, 0.1)", { needs = "coins > 99", reason = "too poor" }]
"#;

/// An id that a 64-bit float would round.
const GIANT: u64 = u64::MAX - 2;

/// Characters 1 and [`GIANT`] in place 1, beside place 2.
fn small() -> Session {
    let mut session = Session::new(&pack::from_files([("pack.toml", PACK)]).unwrap(), 1).unwrap();
    for id in [1, 2] {
        call(&mut session, "add_place", json!({"id": id}));
    }
    for id in [1, GIANT] {
        call(&mut session, "spawn", json!({"id": id, "at": 1, "goals": ["keep_shop"]}));
    }
    session
}

/// Makes a call, and holds its reply to the type in the table.
#[track_caller]
fn call(session: &mut Session, name: &str, arguments: Json) -> Json {
    let reply = session.call(name, &arguments.to_string());
    let reply = serde_json::from_str(&reply.unwrap_or_else(|error| panic!("{name}: {error}")));
    shapes::checked(name, reply.unwrap())
}

#[track_caller]
fn refusal(session: &mut Session, name: &str, arguments: Json) -> (Kind, String) {
    let error = session.call(name, &arguments.to_string()).unwrap_err();
    (error.kind, error.message)
}
