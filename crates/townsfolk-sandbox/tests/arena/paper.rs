//! What Matuszek's paper states.

use townsfolk_sandbox::arena::{Encounter, Fight};
use townsfolk_sandbox::d20::{Action, Side, Talent};

use crate::stage::{ARENA, encounter, first_action, mustered, policies};

fn roles(fight: &Fight<'_>) -> Vec<String> {
    let role = |who| fight.world.role(who).unwrap().unwrap_or("-").to_owned();
    fight.members(Side::Heroes).map(role).collect()
}

fn capability(fight: &Fight<'_>, who: usize, name: &str) -> f32 {
    let all = fight.world.capabilities(fight.id(who)).unwrap();
    all.iter().find(|capability| &*capability.name == name).unwrap().value
}

#[test]
fn the_papers_party_gets_the_papers_roles_whoever_is_asked() {
    let paper = encounter(Encounter::PAPER);
    for assigner in 0..5 {
        let mut fight = mustered(&paper, "default", 0);
        fight.world.assign_roles(fight.id(assigner)).unwrap();
        assert_eq!(roles(&fight), ["main_tank", "cover", "melee", "main_healer", "melee"]);
    }
}

#[test]
fn the_melee_and_tank_formulas_are_the_papers_for_every_class_and_for_mixtures() {
    let tens = [("fighter", 10), ("barbarian", 10), ("paladin", 10), ("monk", 9), ("ranger", 9)];
    let rest =
        [("cleric", 8), ("druid", 8), ("bard", 7), ("rogue", 6), ("sorcerer", 4), ("wizard", 4)];
    for (class, weight) in tens.into_iter().chain(rest) {
        let staged = encounter(&format!(
            r#"hero = [{{ class = {{ {class} = 3, commoner = 2 }}, strength = 13, armour_class = 17 }}]
               enemy = [{{ class = "commoner" }}]"#
        ));
        let mut fight = mustered(&staged, "roles", 0);
        fight.world.set_fact(fight.id(0), "health", 21).unwrap();
        let melee = (3 * weight + 2 * 4 + 13) as f32;
        assert_eq!(capability(&fight, 0, "melee_attack"), melee);
        assert_eq!(capability(&fight, 0, "overall_tank"), melee + 2.0 * 17.0 + 2.0 * 21.0);
    }
}

#[test]
fn there_are_21_capabilities_and_some_class_has_each() {
    let classes = ["bard", "cleric", "druid", "paladin", "rogue", "wizard"];
    let heroes = classes.map(|class| format!("{{ class = \"{class}\", level = 9 }}")).join(",");
    let staged = encounter(&format!("hero = [{heroes}]\nenemy = [{{ class = \"commoner\" }}]"));
    let fight = mustered(&staged, "roles", 0);
    let all = fight.world.capabilities(fight.id(0)).unwrap();
    assert_eq!(all.len(), 21);
    for each in all {
        assert!((0..6).any(|who| capability(&fight, who, &each.name) > 0.0), "{}", each.name);
    }
    assert_eq!(capability(&fight, 0, "bard_song"), 9.0);
}

#[test]
fn a_party_with_nothing_but_potions_has_no_main_healer() {
    let staged = encounter(
        r#"hero = [{ class = "fighter", level = 6, count = 8, potions = 3 }]
           enemy = [{ class = "commoner" }]"#,
    );
    assert_eq!(roles(&mustered(&staged, "roles", 0)), [&["main_tank"][..], &["melee"; 7]].concat());
}

#[test]
fn when_the_tank_falls_the_paladin_takes_its_place() {
    let paper = encounter(Encounter::PAPER);
    let mut fight = mustered(&paper, "roles", 0);
    fight.battle.fighters[0].now.health = 0;
    fight.turn().unwrap();
    assert_eq!(roles(&fight)[..3], ["-", "cover", "main_tank"]);
}

#[test]
fn with_roles_the_paladin_joins_the_tank_instead_of_hanging_back_with_a_crossbow() {
    let paper = encounter(Encounter::PAPER);
    let act = |policy| {
        let mut fight = mustered(&paper, policy, 0);
        fight.battle.fighters[2].now.boons[0] = 2;
        fight.battle.fighters[6].now.health -= 5;
        [0, 2].map(|who| first_action(&mut fight, who))
    };
    assert_eq!(act("roles"), [Action::Strike(6); 2]);
    assert!(matches!(act("default"), [Action::Strike(5), Action::Shoot(_)]));
}

#[test]
fn the_main_healer_heals_below_a_half_and_the_others_below_a_quarter() {
    let paper = encounter(Encounter::PAPER);
    for (health, healer, heals) in [(40, 3, false), (25, 3, true), (25, 2, false), (10, 2, true)] {
        let mut fight = mustered(&paper, "roles", 0);
        first_action(&mut fight, 0);
        fight.battle.fighters[0].now.health = health;
        assert_eq!(first_action(&mut fight, healer) == Action::Cast(Talent::Heal, 0), heals);
    }
}

#[test]
fn asked_to_summon_each_member_answers_and_those_who_can_do() {
    let paper = encounter(Encounter::PAPER);
    let mut fight = Fight::new(&ARENA, &paper, policies("roles", "default"), 0).unwrap().narrated();
    fight.request("summon").unwrap();
    let said = |words| fight.story.iter().filter(|line| line.contains(words)).count();
    assert_eq!([said("I can summon"), said("no way to summon"), said("a familiar")], [2, 3, 1]);
    assert_eq!((fight.battle.fighters.len(), fight.battle.round), (9 + 3, 0));
}
