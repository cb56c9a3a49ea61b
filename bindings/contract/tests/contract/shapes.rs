//! Holds real replies to the tables that bindings are generated from.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use townsfolk_contract::{CALLS, CHOICES, RECORDS, Session, UNIONS, pack};

use crate::{GIANT, call, small};

thread_local! {
    /// The records that this test has met.
    static MET: RefCell<BTreeSet<&'static str>> = RefCell::default();
}

#[track_caller]
pub fn checked(name: &str, reply: Json) -> Json {
    let returns = CALLS.iter().find(|call| call.name == name).unwrap().returns;
    assert!(fits(&reply, returns), "`{name}` should give {returns}, but gave {reply}");
    reply
}

fn fits(json: &Json, shape: &str) -> bool {
    if let Some(shape) = shape.strip_suffix('?') {
        json.is_null() || fits(json, shape)
    } else if let Some(shape) = shape.strip_suffix("[]") {
        json.as_array().is_some_and(|all| all.iter().all(|each| fits(each, shape)))
    } else if let Some(shape) = shape.strip_suffix("{}") {
        json.as_object().is_some_and(|all| all.values().all(|each| fits(each, shape)))
    } else if let Some((first, second)) = shape.split_once('&') {
        fits(&json[0], first) && fits(&json[1], second) && json.get(2).is_none()
    } else if let Some(choice) = CHOICES.iter().find(|choice| choice.name == shape) {
        choice.cases.iter().any(|(word, _)| json == word)
    } else if let Some(union) = UNIONS.iter().find(|union| union.name == shape) {
        union.cases.iter().any(|(tag, record)| json["type"] == *tag && fits(json, record))
    } else if let Some(record) = RECORDS.iter().find(|record| record.name == shape) {
        MET.with_borrow_mut(|met| met.insert(record.name));
        let given = json.as_object().into_iter().flatten().filter(|(name, _)| *name != "type");
        given.map(|(name, _)| name).eq(record.fields.iter().map(|field| field.name))
            && record.fields.iter().all(|field| fits(&json[field.name], field.ty))
    } else {
        match shape {
            "nothing" => json.is_null(),
            "flag" => json.is_boolean(),
            "integer" => json.is_i64(),
            "number" => json.is_number(),
            "text" => json.is_string(),
            "value" => !json.is_array() && !json.is_object(),
            "holder" => json == "nowhere" || json["character"].is_u64() || json["place"].is_u64(),
            "subject" => json == "world" || json["item"].is_u64() || fits(json, "holder"),
            "time" | "ticket" | "character" | "place" | "item" | "event" | "quest" => json.is_u64(),
            other => other == "json",
        }
    }
}

#[test]
fn every_record_in_the_table_is_as_the_engine_writes_it() {
    let s = &mut Session::new(&pack::builtin("village").unwrap(), 7).unwrap();
    call(s, "keep_chronicle", json!({"keep": true}));
    call(s, "populate", json!({}));
    for who in 1..=3 {
        call(s, "set_place", json!({"who": who, "place": 1}));
    }
    call(s, "report", json!({"kind": "steal", "actor": 3, "target": 2}));
    call(s, "offer", json!({"kind": "spy", "giver": 1, "taker": 2, "target": 3}));
    for second in 0..30 {
        call(s, "advance_to", json!({"now": 36_000_000 + second * 1000}));
    }
    for who in 1..=6 {
        for name in ["why", "opinions", "memories", "safeguards", "quests_of", "take_over"] {
            call(s, name, json!({"who": who}));
        }
    }
    call(s, "advance_to", json!({"now": 37_000_000}));
    call(s, "tell", json!({"teller": 1, "listener": 4}));
    let quest = call(s, "quest", json!({"quest": 1}));
    call(s, "quest_text", json!({"quest": quest}));
    call(s, "timing", json!({"who": 1, "verb": "work"}));
    call(s, "perform", json!({"who": 1, "verb": "work", "first_item": 1000}));
    call(s, "kill", json!({"who": 6}));
    call(s, "advance_to", json!({"now": 37_000_000}));
    call(s, "take_chronicle", json!({}));
    s.switch_pack(small().world().pack()).unwrap();
    for each in CALLS.iter().filter(|call| call.parameters.is_empty()) {
        call(s, each.name, json!({}));
    }

    let s = &mut small();
    call(s, "perform", json!({"who": 1, "verb": "forge", "first_item": 1}));
    call(
        s,
        "perform",
        json!({"who": 1, "verb": "smite", "first_item": 2, "arguments": [GIANT, 1]}),
    );

    let s = &mut Session::new(&pack::builtin("arena").unwrap(), 7).unwrap();
    call(s, "add_place", json!({"id": 1}));
    for (id, side) in [(1, 1), (2, 1), (3, -1), (4, -1)] {
        call(s, "spawn", json!({"id": id, "at": 1}));
        let facts = json!({"side": side, "foe_side": -side, "x": id, "health": 9, "max_health": 9,
            "speed": 6, "melee_damage": 3, "on_the_move": 1});
        call(s, "set_facts", json!({"subject": id, "facts": facts}));
    }
    call(s, "form_party", json!({"members": [1, 2]}));
    call(s, "set_goal", json!({"who": 1, "goal": "fight", "pursued": true}));
    call(s, "appoint_leader", json!({"who": 1}));
    call(s, "call_for_orders", json!({"who": 2}));
    call(s, "advance_to", json!({"now": 1}));
    call(s, "party_order", json!({"who": 2}));
    call(s, "party", json!({"member": 1}));
    call(s, "capabilities", json!({"who": 1}));
    assert_eq!(MET.take(), RECORDS.iter().map(|record| record.name).collect());
}
