//! The d20 rules, with no minds.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use townsfolk_sandbox::d20::{Action, Dice, Incident, Side, Talent, blow, hit_chance};

use crate::stage::{ARENA, encounter};

/// What comes of one action by the first hero, over many seeds.
fn count(
    heroes: &str,
    others: &str,
    action: Action,
    wanted: impl Fn(&Incident<'_>) -> bool,
) -> usize {
    let staged = encounter(&format!("hero = [{heroes}]\nenemy = [{others}]"));
    let once = |seed| {
        let mut battle = staged.battle(&ARENA, seed);
        battle.incidents = Some(Vec::new());
        battle.perform(0, action).unwrap();
        battle.incidents.unwrap().iter().filter(|incident| wanted(incident)).count()
    };
    (0..100).map(once).sum()
}

fn at(class: &str, x: i32, more: &str) -> String {
    format!("{{ class = \"{class}\", level = 6, hit_points = 500, at = [{x}, 0], {more} }},")
}

#[test]
fn blows_hit_as_often_as_they_should_and_some_are_critical() {
    let luck = &mut Pcg32::seed_from_u64(1);
    for armour in [-50, 15, 90] {
        let blows: Vec<_> =
            (0..20_000).map(|_| blow(4, armour, Dice::new(1, 6, 0), luck)).collect();
        let hits = blows.iter().filter(|blow| blow.damage > 0).count() as f32;
        assert!((hits / 20_000.0 - hit_chance(4, armour)).abs() < 0.01);
        assert!(blows.iter().all(|blow| blow.damage <= 6 || (blow.critical && blow.roll == 20)));
        assert!(blows.iter().any(|blow| blow.critical));
    }
}

#[test]
fn dice_are_read_as_people_write_them() {
    assert_eq!("2D6 + 3".parse(), Ok(Dice::new(2, 6, 3)));
    assert_eq!("d20-1".parse(), Ok(Dice::new(1, 20, -1)));
    assert!(["", "d", "1d0", "999d6", "1d6+"].iter().all(|text| text.parse::<Dice>().is_err()));
}

#[test]
fn standing_gives_every_attack_a_move_one_and_a_run_none() {
    let attacks = |x| {
        let attack = |incident: &Incident<'_>| matches!(incident, Incident::Attacks { .. });
        count(&at("fighter", 0, ""), &at("fighter", x, ""), Action::Strike(1), attack)
    };
    assert_eq!([1, 2, 7, 8].map(attacks), [200, 200, 100, 0]);
}

#[test]
fn leaving_shooting_or_casting_beside_a_foe_gives_it_a_free_attack_but_withdrawing_does_not() {
    let foes = at("fighter", 1, "") + &at("fighter", -6, "");
    let openings =
        |action| count(&at("wizard", 0, ""), &foes, action, |i| matches!(i, Incident::Seizes(..)));
    let provoking = [Action::Strike(2), Action::Shoot(2), Action::Cast(Talent::Bolt, 2)];
    assert_eq!(provoking.map(openings), [100; 3]);
    assert_eq!([Action::Strike(1), Action::Withdraw].map(openings), [0; 2]);
}

#[test]
fn a_sneak_attack_needs_a_flanked_and_living_foe() {
    let sneaks = |friend_at, foe| {
        let heroes = at("rogue", 0, "") + &at("fighter", friend_at, "");
        let sneak =
            |incident: &Incident<'_>| matches!(incident, Incident::Attacks { sneak: true, .. });
        count(&heroes, &at("wizard", 1, foe), Action::Strike(2), sneak)
    };
    assert!(sneaks(2, "") > 50);
    assert_eq!([sneaks(9, ""), sneaks(2, "undead = true")], [0, 0]);
}

#[test]
fn a_blast_catches_friends_and_a_burst_does_not_and_some_save() {
    let suffer = |class, talent, whom| {
        let heroes = at(class, -9, "") + &at("rogue", 0, "");
        let saves = |i: &Incident<'_>| matches!(*i, Incident::Suffers { who, saved: true, .. } if who == whom);
        count(&heroes, &at("fighter", 1, ""), Action::Cast(talent, 2), saves)
    };
    assert!(suffer("wizard", Talent::Blast, 1) > suffer("wizard", Talent::Blast, 2));
    assert!(suffer("druid", Talent::Burst, 1) == 0 && suffer("druid", Talent::Burst, 2) > 0);
}

#[test]
fn only_the_undead_are_turned_and_only_the_living_are_bound() {
    let held = |talent, foe| {
        let foe = at("fighter", 4, foe);
        count(&at("cleric", 0, ""), &foe, Action::Cast(talent, 1), |i| *i == Incident::Held(1))
    };
    assert!(held(Talent::Turn, "undead = true") > 30 && held(Talent::Bind, "") > 30);
    assert_eq!([held(Talent::Turn, ""), held(Talent::Bind, "undead = true")], [0, 0]);
}

#[test]
fn resistance_takes_from_every_blow_but_leaves_a_scratch() {
    let hurts = |i: &Incident<'_>| matches!(i, Incident::Attacks { blow, .. } if blow.damage > 1);
    let wounds =
        |foe| count(&at("fighter", 0, ""), &at("wizard", 1, foe), Action::Strike(1), hurts);
    assert!(wounds("") > 100 && wounds("resistance = 50") == 0);
}

#[test]
fn spell_slots_run_out_and_the_strongest_spell_goes_first() {
    let staged =
        encounter(&format!("hero = [{}]\nenemy = [{}]", at("wizard", 0, ""), at("monk", 8, "")));
    let (mut battle, mut cast) = (staged.battle(&ARENA, 0), Vec::new());
    while let Some((power, _)) = battle.fighters[0].power(Talent::Bolt) {
        battle.perform(0, Action::Cast(Talent::Bolt, 1)).unwrap();
        cast.push(&*power.name);
    }
    assert_eq!(cast, [&["scorching_ray"; 3][..], &["magic_missile"; 4]].concat());
    for refused in
        [Action::Cast(Talent::Summon, 0), Action::Drink, Action::Strike(0), Action::Shoot(9)]
    {
        assert!(battle.perform(0, refused).is_err());
    }
}

#[test]
fn harming_a_bystander_sets_them_all_against_the_one_who_did_it() {
    let (mage, foe) = (at("wizard", -9, ""), at("monk", 0, ""));
    let idle = at("commoner", 3, "") + &at("commoner", 30, "");
    let staged = encounter(&format!("hero = [{mage}]\nenemy = [{foe}]\nbystander = [{idle}]"));
    let mut battle = staged.battle(&ARENA, 0);
    battle.perform(0, Action::Cast(Talent::Blast, 1)).unwrap();
    assert_eq!(battle.survivors(Side::Enemies), 3);
}
