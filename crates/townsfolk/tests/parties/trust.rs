use townsfolk::Character;

use crate::sea::{Sea, fleet_with, ship};

const FOE: [[i32; 3]; 1] = [[100, 10, 0]];

/// Sixty turns in which a ship does the harm that `does` says, or stands off.
fn campaign(sea: &mut Sea, n: u64, does: impl Fn(u32) -> Option<f32>) {
    for turn in 0..60 {
        let tactic = if does(turn).is_some() { "fire" } else { "stand_off" };
        sea.world.note_attempt(ship(n), tactic, Some(ship(101))).unwrap();
        sea.world.note_result(ship(n), does(turn).unwrap_or(0.0)).unwrap();
    }
}

#[test]
fn trust_is_what_a_member_did_against_what_it_could_have_done() {
    let mut sea = Sea::new(&[[100, 40, 0], [100, 2, 0], [100, 40, 0], [100, 0, 0]], &FOE);
    campaign(&mut sea, 1, |turn| (turn % 2 == 0).then_some(40.0));
    campaign(&mut sea, 2, |_| Some(2.0));
    campaign(&mut sea, 3, |_| Some(32.0));
    campaign(&mut sea, 4, |_| None);
    assert!((0.5..0.55).contains(&sea.trust(1)), "it stood off half the time");
    assert_eq!(sea.trust(2), 1.0, "it is weak");
    assert_eq!(sea.trust(3), 1.0, "it was unlucky");
    assert_eq!(sea.trust(4), 1.0, "it had no guns");
}

#[test]
fn pulling_ones_blows_in_secret_is_found_out_in_the_end() {
    let mut sea = Sea::new(&[[100, 40, 0]], &FOE);
    campaign(&mut sea, 1, |_| Some(12.0));
    assert!(sea.world.party(ship(1)).unwrap()[0].distrusted);
}

#[test]
fn a_boaster_is_held_to_its_boast() {
    let more =
        "[party]\nclaims = \"truth * (1 + seniority)\"\n[tactic.fire]\ncapability = \"firepower\"";
    let mut sea = Sea::under(&fleet_with(more), &[[100, 20, 0]; 2], &FOE);
    sea.world.set_fact(ship(2), "seniority", 1).unwrap();
    for n in [1, 2] {
        campaign(&mut sea, n, |_| Some(20.0));
    }
    assert!(sea.trust(1) == 1.0 && sea.trust(2) < 0.7);
}

#[test]
fn standing_off_on_orders_costs_no_trust() {
    let mut sea = Sea::new(&[[100, 40, 0]; 2], &FOE);
    sea.world.give_order(ship(2), ship(1), "stand_off", None).unwrap();
    campaign(&mut sea, 1, |_| None);
    assert_eq!(sea.trust(1), 1.0);
}

#[test]
fn a_shirker_can_win_trust_back() {
    let mut sea = Sea::new(&[[100, 40, 0]], &FOE);
    campaign(&mut sea, 1, |_| None);
    for _ in 0..4 {
        sea.world.review_fight(ship(1)).unwrap();
        campaign(&mut sea, 1, |_| Some(40.0));
    }
    assert!(sea.trust(1) > 0.8);
}

#[test]
fn distrust_feeds_opinions_gossip_and_roles() {
    let mut sea = Sea::new(&[[100, 40, 0], [90, 30, 0]], &FOE);
    sea.world.assign_roles(ship(2)).unwrap();
    assert_eq!(sea.roles(), ["flagship", "line"]);
    campaign(&mut sea, 1, |turn| (turn % 2 == 0).then_some(40.0));
    campaign(&mut sea, 2, |_| Some(30.0));
    sea.world.review_fight(ship(2)).unwrap();
    sea.step();
    assert!(sea.world.regard(ship(2), ship(1)).unwrap() < 0.0);
    assert_eq!(sea.world.regard(ship(1), ship(2)), Ok(0.0));

    sea.world.spawn(Character::new(ship(50))).unwrap();
    assert_eq!(sea.world.regard(ship(50), ship(1)), Ok(0.0));
    sea.world.tell(ship(2), ship(50)).unwrap();
    assert!(sea.world.regard(ship(50), ship(1)).unwrap() < 0.0);

    sea.world.assign_roles(ship(2)).unwrap();
    assert_eq!(sea.roles(), ["line", "flagship"]);
}
