//! Saving and loading after every step gives the same run as never saving.

use std::time::Duration;

use townsfolk::{QuestState, Time, World};
use townsfolk_sandbox::Game;
use townsfolk_sandbox::arena::{Arena, Fight};

use crate::village;

fn has_quest(game: &Game) -> bool {
    game.world().quests().any(|quest| quest.state == QuestState::Accepted)
}

fn has_brawl(game: &Game) -> bool {
    game.characters().any(|(_, who)| matches!(game.doing(who), Some("attack" | "slay")))
}

/// Runs on to where a brawl and a quest are both under way, and compares the steps from there.
fn compare(seed: u64, prepare: impl Fn(&mut Game)) {
    let (mut game, limit) = (village(seed, 30, 1), Time::days(200));
    while !(has_brawl(&game) && has_quest(&game)) {
        assert!(game.step(limit).unwrap(), "seed {seed} had no brawl during a quest");
    }
    prepare(&mut game);
    game.watch(true);
    let (mut twin, pack) = (game.clone(), game.world().pack().clone());
    for step in 0..200 {
        // Laying the map out again is most of a whole load, so mostly it is the minds alone.
        if step % 10 == 0 {
            twin = Game::load(&pack, &twin.save().unwrap(), None).unwrap().0;
        } else {
            *twin.world_mut() = World::restore(&pack, &twin.world().save()).unwrap().world;
        }
        twin.watch(true);
        let [seen, twin_seen] = [&mut game, &mut twin].map(|game| {
            game.step(limit).unwrap();
            (game.world().state_hash(), format!("{:?}", game.take_notices()))
        });
        assert_eq!(seen, twin_seen, "seed {seed} step {step}");
    }
    assert_eq!(twin.world().check_invariants(), Ok(()));
    assert!(game.save().unwrap() == twin.save().unwrap(), "seed {seed}");
}

#[test]
fn in_the_village_with_quests_and_brawls_under_way() {
    (0..6).for_each(|seed| compare(seed, |_| ()));
}

#[test]
fn under_a_budget_and_with_half_the_village_little_attended() {
    for seed in 6..10 {
        compare(seed, |game| {
            let (world, period) = (game.world_mut(), Duration::from_secs(45));
            world.set_budget(Some(2));
            for who in world.characters().step_by(2).collect::<Vec<_>>() {
                world.set_attention(who, period).unwrap();
            }
        });
    }
}

#[test]
fn in_mid_fight_between_parties() {
    let (arena, mut turns) = (Arena::builtin().unwrap(), 0);
    let policies = ["roles", "default"].map(|name| arena.policy(name).unwrap());
    for seed in 0..12 {
        let encounter = arena.mirror(seed, false).unwrap();
        let [mut fight, mut twin] = [(); 2].map(|()| {
            let mut fight = Fight::new(&arena, &encounter, policies, seed).unwrap();
            fight.muster().unwrap();
            fight
        });
        loop {
            twin.world = World::restore(twin.world.pack(), &twin.world.save()).unwrap().world;
            let turn = fight.turn().unwrap();
            assert_eq!(format!("{turn:?}"), format!("{:?}", twin.turn().unwrap()), "seed {seed}");
            assert_eq!(fight.world.state_hash(), twin.world.state_hash(), "seed {seed}");
            turns += 1;
            if turn.is_none() {
                break;
            }
        }
        assert_eq!(fight.ending(), twin.ending());
    }
    assert!(turns > 200, "only {turns} turns");
}
