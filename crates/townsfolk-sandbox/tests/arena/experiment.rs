//! The claims of docs/arena.md, on fewer fights. No policy was tuned on these seeds.

use townsfolk_sandbox::arena::{Encounter, Tally, Trial};

use crate::stage::{ARENA, encounter, policies};

fn run(encounter: Option<&Encounter>, heroes: &str, enemies: &str, fights: u32) -> Tally {
    ARENA
        .run(Trial { encounter, policies: policies(heroes, enemies), seed: 2 }, fights, || {})
        .unwrap()
}

#[test]
fn against_the_skeletons_default_nearly_always_loses_and_roles_do_clearly_better() {
    let paper = encounter(Encounter::PAPER);
    let [default, roles] = ["default", "roles"].map(|p| run(Some(&paper), p, "default", 600));
    assert!(default.win_interval()[1] < 0.1, "{default:?}");
    assert!(roles.win_interval()[0] > default.win_interval()[1], "{roles:?}");
}

#[test]
fn a_leader_beats_the_skeletons_more_often_than_not() {
    let leader = run(Some(&encounter(Encounter::PAPER)), "leader", "default", 60);
    assert!(leader.win_rate() >= 0.5, "{leader:?}");
}

#[test]
fn stronger_skeletons_win_more() {
    let wins = [-2, -1, 0].map(|levels| {
        let rung = ARENA.with_enemy_levels(encounter(Encounter::PAPER), levels);
        run(Some(&rung), "roles", "default", 150).wins
    });
    assert!(wins[0] > wins[1] && wins[1] > wins[2], "{wins:?}");
}

#[test]
fn a_mirror_favours_neither_side() {
    let [low, high] = run(None, "default", "default", 1500).win_interval();
    assert!(low < 0.5 && 0.5 < high);
}

#[test]
fn in_mirrors_solo_beats_default_and_a_leader_beats_them_all() {
    assert!(run(None, "solo", "default", 200).win_interval()[0] > 0.65);
    for (against, fights, bar) in [("default", 50, 0.85), ("roles", 50, 0.8), ("solo", 150, 0.55)] {
        let tally = run(None, "leader", against, fights);
        assert!(tally.win_rate() >= bar, "{against}: {tally:?}");
    }
}

#[test]
fn the_result_is_the_same_on_any_number_of_cores() {
    let on = |cores| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
        pool.install(|| run(None, "leader", "roles", 8))
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn the_interval_is_wilsons() {
    let mut tally = Tally::default();
    (tally.wins, tally.losses) = (81, 182);
    assert_eq!(tally.win_interval().map(|end| (end * 1e4).round()), [2553.0, 3662.0]);
}
