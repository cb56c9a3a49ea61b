use serde_json::json;
use townsfolk_contract::{Kind, NOTHING, Session};

use crate::{GIANT, call, small};

#[test]
fn a_batch_carries_every_type_of_argument() {
    let s = &mut small();
    call(s, "order", json!({"who": GIANT, "step": "shout", "arguments": ["ring", true, 2.5]}));
    let (verbs, words) = (call(s, "verbs", json!({})), call(s, "words", json!({})));
    let batch = s.step(1).unwrap();
    assert_eq!(batch.who, [GIANT]);
    assert_eq!(verbs[batch.verbs[0] as usize]["name"], "shout");
    assert_eq!(words[batch.arguments[0] as usize], "ring");
    assert_eq!(batch.arguments[1..], [1, 2.5f64.to_bits(), NOTHING]);
}

#[test]
fn a_cancel_says_whose_action_it_stops() {
    let s = &mut small();
    call(s, "order", json!({"who": 1, "step": "scout"}));
    let ticket = s.step(1).unwrap().tickets[0];
    call(s, "cancel_orders", json!({"who": 1}));
    let batch = s.step(2).unwrap();
    assert_eq!((&*batch.cancels, &*batch.cancelled), (&[ticket][..], &[1][..]));
}

#[test]
fn a_loaded_action_is_not_started_if_the_same_step_cancels_it() {
    let s = &mut small();
    call(s, "order", json!({"who": 1, "step": "scout"}));
    let ticket = s.step(1).unwrap().tickets[0];
    let save = s.save(&[]).unwrap();
    let load = || Session::load(s.world().pack(), &save).unwrap();
    assert_eq!(load().step(2).unwrap().tickets, [ticket]);
    let interrupted = &mut load();
    call(interrupted, "cancel_orders", json!({"who": 1}));
    assert!(interrupted.step(2).unwrap().tickets.is_empty());
}

#[test]
fn batch_calls_leave_the_same_world_as_single_calls() {
    let (flat, single) = (&mut small(), &mut small());
    let words = call(flat, "words", json!({}));
    let ring = words.as_array().unwrap().iter().position(|word| word == "ring").unwrap();
    flat.set_places(&[1, GIANT], &[2, NOTHING]).unwrap();
    flat.set_numbers("coins", &[1], &[3.5]).unwrap();
    flat.set_numbers("tavern", &[2], &[1.0]).unwrap();
    flat.set_ids("foe", &[1], &[GIANT]).unwrap();
    flat.set_ids("makes", &[1], &[ring as u64]).unwrap();
    call(single, "set_place", json!({"who": 1, "place": 2}));
    call(single, "set_place", json!({"who": GIANT}));
    call(
        single,
        "set_facts",
        json!({"subject": 1, "facts": {"coins": 3.5, "foe": GIANT, "makes": "ring"}}),
    );
    call(single, "set_facts", json!({"subject": 2, "facts": {"tavern": true}}));
    assert_eq!(flat.world().state_hash(), single.world().state_hash());
}

#[test]
fn a_refused_batch_says_which_entry_was_wrong() {
    let s = &mut small();
    let error = s.set_places(&[1, 9], &[2, 2]).unwrap_err();
    assert_eq!(error, Kind::UnknownId.because("at index 1: character 9 was never spawned"));
    assert_eq!(s.set_places(&[1], &[]).unwrap_err().kind, Kind::BadCall);
    assert_eq!(s.set_numbers("foe", &[1], &[1.0]).unwrap_err().kind, Kind::WrongType);
    assert_eq!(s.set_ids("coins", &[1], &[1]).unwrap_err().kind, Kind::WrongType);
    assert_eq!(s.set_ids("makes", &[1], &[1 << 20]).unwrap_err().kind, Kind::WrongType);
}
