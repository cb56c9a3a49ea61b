use serde_json::json;
use townsfolk_contract::{CALLS, Kind, Session, pack, quote_large_integers};

use crate::{GIANT, call, refusal, small};

#[test]
fn a_plain_value_takes_the_type_that_the_pack_declares() {
    let s = &mut small();
    for (subject, fact, value) in [
        (json!(1), "coins", json!(0.1)),
        (json!(1), "captive", json!(true)),
        (json!(1), "makes", json!("ring")),
        (json!(1), "foe", json!(GIANT)),
        (json!(1), "foe", json!(null)),
        (json!({"character": 1}), "home", json!(2)),
        (json!(2), "tavern", json!(true)),
        (json!("world"), "storm", json!(true)),
    ] {
        call(s, "set_fact", json!({"subject": subject, "fact": fact, "value": value}));
        assert_eq!(call(s, "fact", json!({"subject": subject, "fact": fact})), value);
    }
}

#[test]
fn a_wrong_call_says_what_was_wrong() {
    let s = &mut small();
    let set = |value| json!({"subject": 1, "fact": "foe", "value": value});
    for (name, arguments, kind, message) in [
        ("kil", json!({}), Kind::BadCall, "there is no call `kil`; did you mean `kill`?"),
        (
            "kill",
            json!({"whoo": 1}),
            Kind::BadCall,
            "`kill(who)` takes no `whoo`; did you mean `who`?",
        ),
        ("kill", json!({}), Kind::BadCall, "`who` is missing"),
        ("kill", json!({"who": -1}), Kind::WrongType, "`who` must be a character's id, not -1"),
        (
            "kill",
            json!({"who": {"place": 1}}),
            Kind::WrongType,
            r#"`who` must be a character's id, not {"place":1}"#,
        ),
        (
            "set_tie",
            json!({"who": 1, "other": GIANT, "tie": "liege"}),
            Kind::UnknownName,
            "the pack has no word `liege`; list it under `[word]`",
        ),
        ("kill", json!({"who": 9}), Kind::UnknownId, "character 9 was never spawned"),
        (
            "set_fact",
            set(json!(true)),
            Kind::WrongType,
            "`foe` must be the id of some character, not true",
        ),
        ("set_fact", set(json!({"place": 1})), Kind::WrongType, "`foe` must be a character"),
    ] {
        assert_eq!(refusal(s, name, arguments), (kind, message.into()));
    }
}

#[test]
fn an_id_may_say_its_sort_and_a_whole_number_may_have_a_point() {
    let s = &mut small();
    assert_eq!(call(s, "place_of", json!({"who": {"character": 1}})), 1);
    call(s, "advance_to", json!({"now": 1000.0}));
    assert_eq!(call(s, "now", json!({})), 1000);
    assert_eq!(refusal(s, "advance_to", json!({"now": 1000.5})).0, Kind::WrongType);
}

#[test]
fn every_detail_of_an_event_and_term_of_a_quest_arrives() {
    let s = &mut small();
    call(s, "add_item", json!({"id": 5, "kind": "ring", "holder": 1}));
    let mut given =
        json!({"target": GIANT, "other": 1, "item": 5, "place": 2, "amount": 2.5, "word": "ring"});
    let shared = given.as_object().unwrap().clone();
    (given["kind"], given["actor"]) = (json!("steal"), json!(1));
    let event = call(s, "report", given);
    let mut given =
        json!({"kind": "spy", "giver": 1, "taker": GIANT, "cause": event, "reward": 3.0});
    given.as_object_mut().unwrap().extend(shared.clone());
    let quest = call(s, "offer", given);
    let quest = call(s, "quest", json!({"quest": quest}));
    let event = call(s, "event", json!({"event": event}));
    for (name, value) in &shared {
        assert_eq!((&event[name], &quest[name]), (value, value), "{name}");
    }
    assert_eq!((&quest["reward"], &quest["reason"]["event"]), (&json!(3.0), &event));
}

#[test]
fn a_number_in_a_message_follows_the_rules_for_plurals() {
    let text = "coins = { $actor } has { $amount ->\n [one] a coin\n *[other] { $amount } coins\n}";
    let pack = pack::from_files([("pack.toml", ""), ("text/en.ftl", text)]).unwrap();
    let s = &mut Session::new(&pack, 1).unwrap();
    for (n, said) in [(1.0, "Ann has a coin"), (0.1, "Ann has 0.1 coins")] {
        assert_eq!(
            call(s, "message", json!({"id": "coins", "arguments": {"actor": "Ann", "amount": n}})),
            said
        );
    }
}

#[test]
fn an_answer_takes_the_type_that_its_verb_gives_and_replays() {
    let s = &mut small();
    call(s, "record", json!({"on": true}));
    call(s, "order", json!({"who": 1, "step": "explore"}));
    let ticket = call(s, "advance_to", json!({"now": 1}))[0]["ticket"].clone();
    assert_eq!(refusal(s, "finish", json!({"ticket": ticket, "answer": "far"})).0, Kind::WrongType);
    assert_eq!(call(s, "finish", json!({"ticket": ticket, "answer": 2})), true);
    assert_eq!(call(s, "advance_to", json!({"now": 2}))[0]["arguments"], json!({"place": 2}));
    let replayed = Session::replay(&s.recording().unwrap(), None).unwrap();
    assert_eq!(replayed.world().state_hash(), s.world().state_hash());
}

#[test]
fn ids_too_large_for_javascript_go_out_and_come_back_as_strings() {
    let s = &mut small();
    assert_eq!(quote_large_integers(s.call("characters", "").unwrap()), format!("[1,\"{GIANT}\"]"));
    call(s, "speak", json!({"kind": "greet", "actor": GIANT.to_string(), "target": 1}));
    let outputs = quote_large_integers(s.call("advance_to", r#"{"now": 1}"#).unwrap());
    let said = &serde_json::from_str::<serde_json::Value>(&outputs).unwrap()[0];
    assert_eq!(said["line"]["speaker"], GIANT.to_string());
    assert_eq!(call(s, "line_text", json!({"line": said["line"]})), said["text"]);
}

#[test]
fn a_formula_is_compiled_for_the_types_of_its_arguments() {
    let s = &mut small();
    let ask = |x| json!({"who": 1, "formula": "x == me", "arguments": {"x": x}});
    assert_eq!(call(s, "evaluate", ask(json!({"character": 1}))), true);
    assert_eq!(call(s, "evaluate", ask(json!({"character": GIANT}))), false);
    assert_eq!(refusal(s, "evaluate", ask(json!(1))).0, Kind::Pack);
}

#[test]
fn a_performed_verb_changes_the_world_and_lists_its_effects() {
    let s = &mut small();
    assert_eq!(call(s, "timing", json!({"who": 1, "verb": "forge"}))["lasts"], 2000);
    let done = call(s, "perform", json!({"who": 1, "verb": "forge", "first_item": 40}));
    assert_eq!(done["failed"], "too poor");
    assert_eq!(
        done["effects"][1],
        json!({"type": "set", "subject": {"item": 40}, "fact": "value", "value": 0.1})
    );
    assert_eq!(call(s, "holder_of", json!({"item": 40})), json!({"character": 1}));
}

#[test]
fn no_argument_of_any_call_makes_the_engine_panic() {
    let odd = [
        json!(1),
        json!(GIANT),
        json!(0),
        json!(u64::MAX),
        json!(-1),
        json!(1e300),
        json!(true),
        json!(null),
        json!(""),
        json!("coins"),
        json!("steal"),
        json!("go_to"),
        json!("é\0"),
        json!([1, 1]),
        json!([]),
        json!({"place": 1}),
        json!({"target": 1}),
        json!({}),
    ];
    let fresh = small().world().clone();
    for call in CALLS {
        let mut session = Session::from(fresh.clone());
        let usual =
            |parameter: &townsfolk_contract::Parameter| match (parameter.shape, parameter.ty) {
                _ if parameter.optional => json!(null),
                ("list", _) => json!([]),
                ("map", _) => json!({}),
                (_, "flag") => json!(true),
                (_, "text") => json!("steal"),
                _ => json!(1),
            };
        for (parameter, value) in
            call.parameters.iter().flat_map(|p| odd.iter().map(move |v| (p, v)))
        {
            let mut given: serde_json::Value =
                call.parameters.iter().map(|p| (p.name, usual(p))).collect();
            given[parameter.name] = value.clone();
            match session.call(call.name, &given.to_string()) {
                Ok(reply) => {
                    drop(crate::shapes::checked(call.name, serde_json::from_str(&reply).unwrap()))
                }
                Err(error) => {
                    assert_ne!(error.kind, Kind::Internal, "{} {given}: {error}", call.name)
                }
            }
        }
        let now = session.world().now().0;
        session.step(now).unwrap_or_else(|error| panic!("after {}: {error}", call.name));
    }
}
