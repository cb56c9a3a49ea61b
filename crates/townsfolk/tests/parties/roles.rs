use townsfolk::{Character, Pack, World};

use crate::sea::{Sea, fleet_with, ship};

const SQUADRON: [[i32; 3]; 4] = [[80, 20, 0], [100, 30, 0], [60, 4, 9], [50, 8, 0]];

#[test]
fn any_member_gives_the_same_roles_and_says_them_aloud() {
    for assigner in 1..=4 {
        let mut sea = Sea::new(&SQUADRON, &[]);
        sea.world.assign_roles(ship(assigner)).unwrap();
        sea.step();
        assert_eq!(sea.roles(), ["line", "flagship", "tender", "picket"]);
        assert_eq!(sea.said.len(), 4);
        assert!(sea.said[assigner as usize - 1].starts_with("We take station"), "{:?}", sea.said);
    }
}

#[test]
fn a_role_that_nobody_is_fit_for_stays_empty() {
    let mut sea = Sea::new(&[[100, 30, 4], [80, 20, 0]], &[]);
    sea.world.assign_roles(ship(1)).unwrap();
    assert_eq!(sea.roles(), ["flagship", "line"]);
}

#[test]
fn when_one_falls_the_roles_are_filled_again_and_only_changes_are_announced() {
    let mut sea = Sea::new(&SQUADRON, &[]);
    sea.world.assign_roles(ship(2)).unwrap();
    sea.step();
    sea.said.clear();
    sea.world.kill(ship(2)).unwrap();
    assert!(sea.world.next_due().is_some());
    sea.step();
    assert_eq!(sea.roles(), ["flagship", "-", "tender", "picket"]);
    assert_eq!(sea.said, ["We take station as flagship."]);
}

#[test]
fn a_newcomer_is_given_a_role_and_a_leaver_has_none() {
    let mut sea = Sea::new(&SQUADRON, &[[100, 60, 0]]);
    sea.world.assign_roles(ship(1)).unwrap();
    sea.world.join_party(ship(101), ship(3)).unwrap();
    sea.world.leave_party(ship(4)).unwrap();
    sea.step();
    assert_eq!(sea.world.role(ship(101)), Ok(Some("flagship")));
    assert_eq!(sea.world.role(ship(4)), Ok(None));
}

#[test]
fn f8_a_member_near_a_threshold_does_not_flip_back_and_forth() {
    let roles_as_it_wavers = |pack: &Pack| {
        let mut sea = Sea::under(pack, &[[100, 40, 0], [50, 20, 0], [98, 40, 0]], &[]);
        let mut seen = Vec::new();
        for (guns, hull) in [(19, 98), (21, 104), (19, 98), (21, 104)] {
            sea.world.set_fact(ship(2), "guns", guns).unwrap();
            sea.world.set_fact(ship(3), "hull", hull).unwrap();
            sea.world.assign_roles(ship(1)).unwrap();
            seen.push(sea.roles());
        }
        seen.dedup();
        seen.len()
    };
    assert_eq!(roles_as_it_wavers(&fleet_with("")), 1);
    assert_eq!(roles_as_it_wavers(&fleet_with("[role.picket]\nmargin = 0")), 4);
    assert_eq!(roles_as_it_wavers(&fleet_with("[role.flagship]\nmargin = 0")), 4);
}

#[test]
fn a_clear_change_does_move_a_member_to_another_role() {
    let mut sea = Sea::new(&[[100, 40, 0], [50, 19, 0]], &[]);
    sea.world.assign_roles(ship(1)).unwrap();
    sea.world.set_fact(ship(2), "guns", 25).unwrap();
    sea.world.assign_roles(ship(1)).unwrap();
    assert_eq!(sea.roles(), ["flagship", "line"]);
}

#[test]
fn roles_go_by_what_members_claim_and_not_by_the_truth() {
    let boasts = fleet_with("[party]\nclaims = \"truth * (1 + seniority)\"");
    let mut sea = Sea::under(&boasts, &[[100, 30, 0], [80, 20, 0]], &[]);
    sea.world.set_fact(ship(2), "seniority", 1).unwrap();
    sea.world.assign_roles(ship(1)).unwrap();
    assert_eq!(sea.world.role(ship(2)), Ok(Some("flagship")));
    let firepower = &sea.world.capabilities(ship(2)).unwrap()[0];
    assert_eq!((firepower.value, firepower.claimed), (20.0, 40.0));
}

#[test]
fn a_roles_list_comes_first_and_falls_through_to_the_default() {
    let mut sea = Sea::new(&SQUADRON, &[[100, 10, 0]]);
    sea.world.assign_roles(ship(1)).unwrap();
    assert_eq!(sea.choice(3), "fire 101");
    sea.world.set_fact(ship(1), "hull", 30).unwrap();
    assert_eq!(sea.choice(3), "repair 1");
}

#[test]
fn roles_work_alone_for_a_large_party_with_no_plans_places_or_speech() {
    let pack = r#"
        pack.builds_on = []
        fact.muscle = 0
        capability.lifting = "muscle"
        role.porter = { holders = 3, score = "claimed(who, 'lifting')" }
        role.lookout = {}
    "#;
    let mut world = World::new(&Pack::parse(pack).unwrap(), 1);
    for n in 1..=500 {
        world.spawn(Character::new(ship(n))).unwrap();
        world.set_fact(ship(n), "muscle", n as i32).unwrap();
    }
    world.form_party((1..=500).map(ship)).unwrap();
    world.assign_roles(ship(7)).unwrap();
    let porters = (1..=500).filter(|&n| world.role(ship(n)) == Ok(Some("porter")));
    assert_eq!(porters.collect::<Vec<_>>(), [498, 499, 500]);
    assert_eq!(world.role(ship(1)), Ok(Some("lookout")));
}
