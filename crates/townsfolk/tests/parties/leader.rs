use townsfolk::{Character, Safeguards};

use crate::sea::{SEA, Sea, fleet_with, ship};

const RED: [[i32; 3]; 3] = [[100, 20, 0]; 3];
/// A stout hulk, and a frail ship with many guns.
const BLUE: [[i32; 3]; 2] = [[100, 5, 0], [50, 40, 0]];

fn led() -> Sea {
    let mut sea = Sea::new(&RED, &BLUE);
    sea.world.set_fact(ship(2), "seniority", 9).unwrap();
    sea.world.set_fact(ship(3), "seniority", 5).unwrap();
    sea.world.choose_leader(ship(1)).unwrap();
    sea
}

fn giver(sea: &Sea, n: u64) -> Option<u64> {
    sea.world.party_order(ship(n)).unwrap().map(|order| order.giver.0)
}

#[test]
fn a_leader_turns_everyone_on_the_foe_who_causes_the_most_trouble() {
    assert_eq!(Sea::new(&RED, &BLUE).choice(1), "fire 101");
    let mut sea = led();
    assert_eq!([1, 2, 3].map(|n| sea.choice(n)), ["fire 102"; 3]);
    assert_eq!(sea.said, ["Ship 1, engage Ship 102.", "Ship 3, engage Ship 102."]);
}

#[test]
fn an_order_that_has_not_changed_is_not_spoken_again() {
    let mut sea = led();
    sea.choice(1);
    sea.choice(1);
    assert_eq!(sea.said.len(), 1);
}

#[test]
fn a_leader_can_say_what_it_weighed_and_asking_changes_nothing() {
    let mut sea = led();
    sea.choice(1);
    let (before, order) =
        (sea.world.state_hash(), sea.world.party_order(ship(1)).unwrap().unwrap());
    let weighed: Vec<_> = order.weighed.iter().map(|w| (&*w.tactic, w.target.unwrap().0)).collect();
    assert_eq!(weighed, [("fire", 102), ("fire", 101), ("stand_off", 1)]);
    assert!(order.weighed.is_sorted_by(|a, b| a.outlook > b.outlook));
    assert_eq!(sea.world.state_hash(), before);
}

#[test]
fn a_leader_keeps_to_its_budget_and_still_gives_an_order_with_none() {
    for budget in [0, 10, 300, 5000] {
        let mut sea = Sea::under(&fleet_with(&format!("[leader]\nbudget = {budget}")), &RED, &BLUE);
        sea.world.choose_leader(ship(1)).unwrap();
        assert_eq!(sea.choice(1), "fire 102");
        let work = sea.world.party_order(ship(1)).unwrap().unwrap().work;
        assert!(work <= budget && (budget < 300 || work > budget / 2), "{work} of {budget}");
    }
}

#[test]
fn when_the_leader_falls_the_next_fittest_takes_over() {
    let mut sea = led();
    sea.choice(1);
    assert_eq!(giver(&sea, 1), Some(2));
    sea.world.kill(ship(2)).unwrap();
    assert_eq!(sea.choice(1), "fire 102");
    assert_eq!(giver(&sea, 1), Some(3));
}

#[test]
fn a_leader_who_is_elsewhere_gives_no_order() {
    let mut sea = led();
    sea.world.set_place(ship(2), None).unwrap();
    assert!(sea.choice(1).starts_with("fire"));
    assert_eq!(giver(&sea, 1), None);
}

#[test]
fn a_players_order_stands_over_the_leaders_until_it_is_lifted() {
    let mut sea = led();
    sea.world.spawn(Character::new(ship(50)).at(SEA)).unwrap();
    sea.world.set_fact(ship(50), "navy", "red").unwrap();
    sea.world.give_order(ship(50), ship(1), "stand_off", None).unwrap();
    assert_eq!([sea.choice(1), sea.choice(1)], ["stand_off"; 2]);
    sea.world.lift_order(ship(1)).unwrap();
    assert_eq!(sea.choice(1), "fire 102");
}

#[test]
fn a_leader_never_orders_harm_to_one_whom_the_story_protects() {
    let mut sea = led();
    let safeguards = Safeguards { never_a_target: true, ..Safeguards::default() };
    sea.world.set_safeguards(ship(102), safeguards).unwrap();
    sea.choice(1);
    assert_eq!(sea.world.party_order(ship(1)).unwrap().unwrap().target, Some(ship(101)));
}

#[test]
fn a_leader_copes_with_more_fighters_than_it_can_hold_and_with_absurd_facts() {
    let mut sea = Sea::new(&[[100, 20, 3]; 12], &[[i32::MAX, i32::MIN, i32::MAX]; 60]);
    sea.world.set_fact(ship(101), "guns", f32::MAX).unwrap();
    sea.world.choose_leader(ship(1)).unwrap();
    sea.choice(5);
    let order = sea.world.party_order(ship(5)).unwrap().unwrap();
    assert!(order.weighed.iter().all(|weighed| weighed.outlook.is_finite()));
}
