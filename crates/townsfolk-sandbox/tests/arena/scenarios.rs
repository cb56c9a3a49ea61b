//! The ways in which companions are known to fail their players. F8 is among the engine's tests.

use townsfolk_sandbox::d20::{Action, Side, Talent};

use crate::stage::{POLICIES, encounter, first_action, mustered, turns};

fn each_policy(seeds: u64, mut check: impl FnMut(&str, u64)) {
    POLICIES.into_iter().for_each(|policy| (0..seeds).for_each(|seed| check(policy, seed)));
}

#[test]
fn f1_one_foe_among_allies_draws_no_blast() {
    let staged = |friends_at| {
        encounter(&format!(
            r#"hero = [{{ class = "wizard", level = 6, at = [-8, 0] }},
                       {{ class = "fighter", level = 6, count = 2, at = [{friends_at}, 0] }}]
               enemy = [{{ class = "fighter", level = 6, hit_points = 18, at = [0, 0] }}]"#
        ))
    };
    let (among, apart, mut blasts) = (staged(1), staged(-20), 0);
    each_policy(5, |policy, seed| {
        let blasts_in = |encounter| {
            let mut fight = mustered(encounter, policy, seed);
            fight.battle.fighters[0].now.boons[3] = 4;
            matches!(first_action(&mut fight, 0), Action::Cast(Talent::Blast, _))
        };
        assert!(!blasts_in(&among), "{policy}");
        blasts += usize::from(blasts_in(&apart));
    });
    assert!(blasts >= 5, "with a clear shot it does blast");
}

#[test]
fn f2_the_healer_heals_a_dying_tank() {
    let staged = encounter(
        r#"hero = [{ class = "fighter", level = 6, at = [0, 0] },
                   { class = "cleric", level = 6, at = [-3, 0], alignment = "lawful neutral" }]
           enemy = [{ class = "fighter", level = 6, at = [1, 0] }]"#,
    );
    each_policy(5, |policy, seed| {
        let mut fight = mustered(&staged, policy, seed);
        fight.battle.fighters[0].now.health = 6;
        assert_eq!(first_action(&mut fight, 1), Action::Cast(Talent::Heal, 0), "{policy}");
    });
}

#[test]
fn f3_nobody_draws_in_an_idle_group() {
    let staged = encounter(
        r#"hero = [{ class = "wizard", level = 6, at = [-8, 0] }, { class = "ranger", level = 6 },
                   { class = "barbarian", level = 6, at = [-6, 3] }]
           enemy = [{ class = "ranger", level = 4, count = 3, at = [6, 2] }]
           bystander = [{ class = "commoner", at = [6, 6] }, { class = "commoner", at = [1, 3] }]"#,
    );
    each_policy(10, |policy, seed| {
        let mut fight = mustered(&staged, policy, seed);
        assert!(turns(&mut fight).len() > 5);
        assert!(
            fight.battle.fighters[6..8].iter().all(|idle| idle.now.side == Side::Neither),
            "{policy}"
        );
    });
}

#[test]
fn f4_one_who_stands_in_a_hazard_leaves_within_a_turn_and_stays_out() {
    let staged = encounter(
        r#"hero = [{ class = "ranger", level = 6, at = [0, 0] }]
           enemy = [{ class = "fighter", level = 3, at = [9, 0] }]
           hazard = [{ at = [0, 0], radius = 3, damage = "2d6" }]"#,
    );
    each_policy(5, |policy, seed| {
        let mut fight = mustered(&staged, policy, seed);
        assert_eq!(first_action(&mut fight, 0), Action::StepOut);
        while fight.turn().unwrap().is_some() {
            assert!(fight.battle.living().all(|(_, f)| !fight.battle.is_hazardous(f.now.at)));
        }
    });
}

#[test]
fn f5_a_mage_with_spells_left_never_charges_with_its_staff() {
    let staged = encounter(
        r#"hero = [{ class = "wizard", level = 6 }, { class = "fighter", level = 6, count = 2 }]
           enemy = [{ class = "fighter", level = 5, count = 3 }]"#,
    );
    each_policy(10, |policy, seed| {
        let mut fight = mustered(&staged, policy, seed);
        loop {
            let before = fight.battle.clone();
            match fight.turn().unwrap() {
                Some((0, Action::Strike(foe))) => {
                    let (mage, foe) = (&before.fighters[0], &before.fighters[foe]);
                    let alone = before.survivors(Side::Heroes) == 1;
                    let charges = !mage.now.at.within(2, foe.now.at);
                    assert!(
                        !charges || alone || mage.power(Talent::Bolt).is_none(),
                        "{policy} {seed}"
                    );
                }
                Some(_) => {}
                None => break,
            }
        }
    });
}

#[test]
fn f6_even_the_chaotic_hold_when_the_player_says_so() {
    let staged = encounter(
        r#"hero = [{ class = "barbarian", level = 6, count = 3, alignment = "chaotic evil" }]
           enemy = [{ class = "ranger", level = 1 }]"#,
    );
    each_policy(3, |policy, seed| {
        let mut fight = mustered(&staged, policy, seed);
        let word = fight.world.keyword_in("Everyone, HOLD!").unwrap().to_owned();
        fight.request(&word).unwrap();
        for _ in 0..20 {
            let (who, action) = fight.turn().unwrap().unwrap();
            assert_eq!(action == Action::Hold, who < 3, "{policy}");
        }
        fight.request("engage").unwrap();
        turns(&mut fight);
        assert_eq!(fight.ending().winner, Some(Side::Heroes));
    });
}

#[test]
fn f7_a_buff_that_is_up_is_not_cast_again() {
    let staged = encounter(
        r#"hero = [{ class = "cleric", level = 6 }, { class = "bard", level = 6, count = 2 },
                   { class = "wizard", level = 6 }]
           enemy = [{ class = "fighter", level = 7, count = 3 }]"#,
    );
    each_policy(5, |policy, seed| {
        let mut fight = mustered(&staged, policy, seed);
        if seed % 2 == 0 {
            fight.request("buff").unwrap();
            assert!(fight.battle.fighters[0].now.spent >= 2);
            let spent = fight.battle.fighters[1].now.spent + fight.battle.fighters[2].now.spent;
            assert_eq!(spent, 1, "one song does for all");
        }
        loop {
            let before = fight.battle.clone();
            let Some((_, action)) = fight.turn().unwrap() else { break };
            if let Action::Cast(talent, on) = action
                && let Some(boon) = talent.boon()
            {
                assert_eq!(before.fighters[on].now.boons[boon as usize], 0, "{policy} {talent:?}");
            }
        }
    });
}
