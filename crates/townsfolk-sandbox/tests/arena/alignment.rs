//! The nine alignments: obedience, self-sacrifice and honesty.

use townsfolk_sandbox::arena::Encounter;
use townsfolk_sandbox::d20::{Action, Talent};

use crate::stage::{encounter, first_action, mustered};

/// A lawful captain, a cleric of some alignment, and a foe.
fn with_cleric(alignment: &str) -> Encounter {
    encounter(&format!(
        r#"hero = [{{ class = "fighter", level = 9, alignment = "lawful good", at = [0, 0] }},
                   {{ class = "cleric", level = 6, alignment = "{alignment}", at = [-2, 0] }}]
           enemy = [{{ class = "fighter", level = 6, at = [4, 0] }}]"#
    ))
}

#[test]
fn the_lawful_always_obey_and_the_chaotic_least() {
    let disobeyed = ["lawful neutral", "neutral", "chaotic neutral"].map(|alignment| {
        let staged = with_cleric(alignment);
        let disobeys = |seed: &u64| {
            let mut fight = mustered(&staged, "leader", *seed);
            fight.world.give_order(fight.id(0), fight.id(1), "hold", None).unwrap();
            first_action(&mut fight, 1) != Action::Hold
        };
        (0..300).filter(disobeys).count()
    });
    assert!(disobeyed[0] == 0 && 0 < disobeyed[1] && disobeyed[1] < disobeyed[2], "{disobeyed:?}");
}

#[test]
fn ordered_to_heal_another_while_dying_the_good_do_and_the_evil_heal_themselves() {
    for (alignment, healed) in [("lawful good", 0), ("lawful evil", 1)] {
        let staged = with_cleric(alignment);
        let mut fight = mustered(&staged, "leader", 0);
        fight.battle.fighters.iter_mut().take(2).for_each(|hero| hero.now.health = 5);
        fight.world.give_order(fight.id(0), fight.id(1), "heal", Some(fight.id(0))).unwrap();
        assert_eq!(first_action(&mut fight, 1), Action::Cast(Talent::Heal, healed));
    }
}

#[test]
fn the_evil_boast_of_all_but_their_fitness_for_danger() {
    let claim = |alignment, name: &str| {
        let staged = with_cleric(alignment);
        let fight = mustered(&staged, "roles", 0);
        let all = fight.world.capabilities(fight.id(1)).unwrap();
        all.iter().find(|c| &*c.name == name).map(|c| c.claimed / c.value).unwrap()
    };
    assert_eq!(claim("chaotic good", "overall_heal"), 1.0);
    assert!(claim("chaotic evil", "overall_heal") > claim("lawful evil", "overall_heal"));
    assert!(
        claim("lawful evil", "overall_heal") > 1.0 && claim("lawful evil", "overall_tank") < 1.0
    );
}
