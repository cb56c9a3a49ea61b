use townsfolk::Pack;

use crate::sea::{Sea, ship};

#[test]
fn a_wrong_call_says_why_and_changes_nothing() {
    let mut sea = Sea::new(&[[100, 30, 0]; 2], &[[100, 5, 0]]);
    sea.world.kill(ship(2)).unwrap();
    let (before, world) = (sea.world.state_hash(), &mut sea.world);
    for (result, why) in [
        (world.form_party([1, 1].map(ship)), "one character twice"),
        (world.form_party([101, 9].map(ship)), "never spawned"),
        (world.join_party(ship(1), ship(101)), "in no party"),
        (world.assign_roles(ship(2)), "is dead"),
        (world.appoint_leader(ship(101)), "in no party"),
        (world.give_order(ship(1), ship(1), "fier", None), "did you mean `fire`"),
        (world.note_attempt(ship(1), "fire", Some(ship(9))), "never spawned"),
        (world.note_result(ship(1), f32::NAN), "a finite number"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
    assert_eq!(world.state_hash(), before);
}

#[test]
fn a_mistake_about_parties_in_a_pack_is_named() {
    for (text, why) in [
        ("formula.x = \"has_role(me, 'flagsip')\"", "did you mean `flagship`"),
        ("formula.x = \"claimed(me, navy)\"", "claimed(character, 'capability')"),
        ("formula.x = \"ordered('ram')\"", "unknown tactic `ram`"),
        ("role.x = { below = 2 }", "need a `score`"),
        ("capability.hull = 1", "already a fact"),
        ("tactic.x = { does = \"harm\" }", "`amount` is missing"),
        ("tactic.fire.amount = \"who.seniority\"", "nobody can know another's"),
        ("party.position = [\"navy\"]", "must be a number"),
        ("leader.orders = \"hung_back\"", "must be a speech"),
    ] {
        let error = Pack::parse(&format!("pack.builds_on = [\"fleet\"]\n{text}")).unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
}
