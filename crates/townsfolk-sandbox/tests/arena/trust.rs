//! Trust after ten fights, in random parties. Set TOWNSFOLK_PARTIES for more of them, and pass
//! `--nocapture` to see the counts.

use townsfolk::party::Member;
use townsfolk_sandbox::arena::{Encounter, Fight};
use townsfolk_sandbox::d20::Side;

use crate::stage::{ARENA, policies};

/// Random parties, each with the position of one hero.
fn parties() -> impl Iterator<Item = (u64, Encounter, usize)> {
    let count = std::env::var("TOWNSFOLK_PARTIES").map_or(40, |n| n.parse().unwrap());
    (0..count).map(|n| (n, ARENA.mirror(3 << 32 | n, false).unwrap(), n as usize % 4))
}

/// The party after ten fights under one of the policies that need no leader.
fn ten_fights(encounter: &Encounter, seed: u64, meddle: impl Fn(&mut Fight<'_>)) -> Vec<Member> {
    let policy = ["default", "roles", "solo"][seed as usize % 3];
    let fight = Fight::new(&ARENA, encounter, policies(policy, "default"), seed);
    let mut fight = fight.unwrap().watchful();
    for n in 0..10 {
        fight.again(seed * 10 + n).unwrap();
        fight.muster().unwrap();
        meddle(&mut fight);
        while fight.turn().unwrap().is_some() {
            meddle(&mut fight);
        }
        fight.world.review_fight(fight.id(0)).unwrap();
    }
    fight.world.party(fight.id(0)).unwrap()
}

fn rate(what: &str, outcomes: impl Iterator<Item = bool>) -> f64 {
    let outcomes: Vec<_> = outcomes.collect();
    let count = outcomes.iter().filter(|&&so| so).count();
    println!("{what}: {count} of {}", outcomes.len());
    count as f64 / outcomes.len() as f64
}

#[test]
fn one_who_holds_back_half_the_time_is_the_least_trusted() {
    let found = parties().map(|(seed, mut encounter, who)| {
        encounter.entrants[who].holds_back = 0.5;
        let party = ten_fights(&encounter, seed, |_| {});
        party.iter().filter(|member| member.trust <= party[who].trust).count() == 1
    });
    assert!(rate("shirker least trusted", found) >= 0.9);
}

#[test]
fn one_who_is_weak_is_not_distrusted() {
    let blamed = parties().map(|(seed, mut encounter, who)| {
        let novice = "hero = [{ class = \"commoner\", level = 2, hit_points = 40 }]";
        let novice = ARENA.parse_encounter(&format!("{novice}\nenemy = [{{ class = \"monk\" }}]"));
        encounter.entrants[who].sheet = novice.unwrap().entrants.remove(0).sheet;
        ten_fights(&encounter, seed, |_| {})[who].distrusted
    });
    assert!(rate("weak distrusted", blamed) < 0.05);
}

#[test]
fn one_who_is_held_fast_every_other_round_is_not_distrusted() {
    let blamed = parties().map(|(seed, encounter, who)| {
        let hold = |fight: &mut Fight<'_>| {
            fight.battle.fighters[who].now.held = (fight.battle.round % 2) as u8;
        };
        ten_fights(&encounter, seed, hold)[who].distrusted
    });
    assert!(rate("disabled distrusted", blamed) < 0.05);
}

#[test]
fn even_the_unluckiest_in_an_honest_party_is_not_distrusted() {
    let blamed = parties().map(|(seed, encounter, _)| {
        ten_fights(&encounter, seed, |_| {}).iter().any(|member| member.distrusted)
    });
    assert!(rate("honest parties with anyone distrusted", blamed) < 0.05);
}

#[test]
fn under_a_leader_a_shirker_is_found_out_and_thought_ill_of() {
    let mut paper = ARENA.with_enemy_levels(ARENA.parse_encounter(Encounter::PAPER).unwrap(), -3);
    paper.entrants[0].holds_back = 0.5;
    let mut fight =
        Fight::new(&ARENA, &paper, policies("leader", "default"), 1).unwrap().watchful();
    for seed in 0..10 {
        fight.play().unwrap();
        fight.again(seed).unwrap();
    }
    let party = fight.world.party(fight.id(0)).unwrap();
    assert_eq!(
        party.iter().map(|m| m.distrusted).collect::<Vec<_>>(),
        [true, false, false, false, false]
    );
    let regard = |of| fight.world.reputation(fight.id(of), fight.members(Side::Heroes)).unwrap();
    assert!(regard(0) < 0.0 && regard(2) > 0.0);
}
