use townsfolk::{Recording, World};

use crate::sea::{Sea, fleet_with, ship};

fn afloat() -> Sea {
    Sea::new(&[[100, 30, 0], [80, 20, 0], [60, 4, 9]], &[[100, 5, 0], [50, 40, 0]])
}

/// Makes every call that there is, and stops with a death and a call for orders unanswered.
fn fight_a_while(sea: &mut Sea) {
    sea.world.form_party([1, 2].map(ship)).unwrap();
    sea.world.join_party(ship(3), ship(1)).unwrap();
    sea.world.assign_roles(ship(2)).unwrap();
    sea.world.choose_leader(ship(2)).unwrap();
    sea.world.appoint_leader(ship(1)).unwrap();
    sea.world.note_attempt(ship(2), "stand_off", None).unwrap();
    sea.world.note_result(ship(2), 3.0).unwrap();
    sea.world.review_fight(ship(2)).unwrap();
    sea.choice(2);
    sea.world.lift_order(ship(3)).unwrap();
    sea.world.give_order(ship(1), ship(3), "repair", Some(ship(2))).unwrap();
    sea.world.leave_party(ship(101)).unwrap();
    sea.world.kill(ship(1)).unwrap();
    sea.world.call_for_orders(ship(2)).unwrap();
}

#[test]
fn a_party_saved_in_mid_fight_has_the_same_future() {
    let mut sea = afloat();
    fight_a_while(&mut sea);
    let world = World::load(sea.world.pack(), &sea.world.save()).unwrap().world;
    let mut loaded = Sea { world, said: sea.said.clone() };
    assert_eq!(loaded.world.party_order(ship(2)), sea.world.party_order(ship(2)));
    assert_eq!(loaded.step(), sea.step());
    assert_eq!([2, 3].map(|n| loaded.choice(n)), [2, 3].map(|n| sea.choice(n)));
    assert_eq!(loaded.world.party(ship(2)), sea.world.party(ship(2)));
    assert_eq!(loaded.world.state_hash(), sea.world.state_hash());
}

#[test]
fn a_recording_replays_every_call_on_a_party() {
    let mut sea = afloat();
    sea.world.record(true);
    fight_a_while(&mut sea);
    let recording = Recording::from_bytes(&sea.world.recording().unwrap()).unwrap();
    assert_eq!(recording.replay(usize::MAX).state_hash(), sea.world.state_hash());
}

#[test]
fn when_a_patch_removes_a_role_and_a_tactic_the_party_carries_on_without_them() {
    let more = "[role.flagship]\nholders = 2\n[tactic.ram]\ndoes = \"harm\"\namount = 1";
    let old = fleet_with(&format!("{more}\n[role.line]\nwhen = false\n[role.spare]"));
    let mut sea = Sea::under(&old, &[[100, 30, 0], [90, 30, 0], [80, 30, 0]], &[[100, 5, 0]]);
    sea.world.assign_roles(ship(1)).unwrap();
    sea.world.give_order(ship(1), ship(3), "ram", Some(ship(101))).unwrap();
    assert_eq!(sea.roles(), ["flagship", "flagship", "spare"]);
    sea.world.switch_pack(&fleet_with("")).unwrap();
    sea.step();
    assert_eq!(sea.roles(), ["flagship", "line", "line"]);
    assert_eq!(sea.world.party_order(ship(3)), Ok(None));
}
