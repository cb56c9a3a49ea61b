//! Small staged fights.

use std::sync::LazyLock;

use townsfolk_sandbox::arena::{Arena, Encounter, Fight, Policy};
use townsfolk_sandbox::d20::Action;

pub static ARENA: LazyLock<Arena> = LazyLock::new(|| Arena::builtin().unwrap());
pub const POLICIES: [&str; 4] = ["default", "roles", "solo", "leader"];

pub fn policies(heroes: &str, enemies: &str) -> [&'static Policy; 2] {
    [heroes, enemies].map(|name| ARENA.policy(name).unwrap())
}

pub fn encounter(text: &str) -> Encounter {
    ARENA.parse_encounter(text).unwrap()
}

/// A fight against `default` enemies, with everyone ready.
pub fn mustered<'a>(encounter: &'a Encounter, policy: &str, seed: u64) -> Fight<'a> {
    let mut fight = Fight::new(&ARENA, encounter, policies(policy, "default"), seed).unwrap();
    fight.muster().unwrap();
    fight
}

/// What a fighter does first, when all the others have lost their turns until then.
pub fn first_action(fight: &mut Fight<'_>, who: usize) -> Action {
    while fight.battle.clone().next_turn(100) != Some(who) {
        fight.battle.next_turn(100).expect("the fight goes on");
    }
    fight.turn().unwrap().unwrap().1
}

/// Every turn that is left.
pub fn turns(fight: &mut Fight<'_>) -> Vec<(usize, Action)> {
    std::iter::from_fn(|| fight.turn().unwrap()).collect()
}
