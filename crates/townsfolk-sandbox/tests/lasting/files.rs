//! The game's own part of a save: old ones open, and forged or foreign ones do no harm.

use std::path::{Path, PathBuf};

use ciborium::Value;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use townsfolk::{Time, World};
use townsfolk_sandbox::Game;

use crate::village;

fn fixture(format: u8) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("tests/lasting/fixtures/format-{format}.save"))
}

const FIXTURE_TIME: Time = Time::hours(5 * 24 + 10);

#[test]
fn format_1_opens_whole_and_plays_on() {
    let save = std::fs::read(fixture(1)).unwrap();
    let (mut game, changes) = Game::load(&Game::pack_of(&save).unwrap(), &save, None).unwrap();
    assert!(changes.kept >= 8 && changes.changed.is_empty(), "{changes}");
    assert_eq!((game.world().now(), game.census().0), (FIXTURE_TIME, 12));
    let (key, bram) = game.characters().next().unwrap();
    assert!(key == "bram" && game.tile(bram).is_some());
    assert!(game.characters().any(|(_, who)| game.doing(who).is_some()));
    assert!(game.world().opinions(bram).unwrap().count() > 1);
    game.run_until(Time::days(7)).unwrap();
    assert_eq!(game.world().check_invariants(), Ok(()));
}

#[test]
#[ignore = "writes the fixture of a new format"]
fn the_present_format_gains_a_fixture_if_it_has_none() {
    let mut game = village(1, 12, 0);
    game.run_until(FIXTURE_TIME).unwrap();
    let save = game.save().unwrap();
    if !fixture(save[8]).exists() {
        std::fs::write(fixture(save[8]), save).unwrap();
    }
    format_1_opens_whole_and_plays_on();
}

fn attach(game: &Game, attachment: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(attachment, &mut bytes).unwrap();
    game.world().save_with(&bytes)
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(|value| numbers(value, found)),
        Value::Map(pairs) => pairs.iter_mut().for_each(|(_, value)| numbers(value, found)),
        Value::Integer(_) | Value::Null => found.push(value),
        _ => {}
    }
}

#[test]
fn a_forged_game_is_refused_or_runs_safely() {
    let (mut game, luck, mut ran) = (village(2, 5, 1), &mut Pcg32::seed_from_u64(1), 0);
    while game.characters().all(|(_, who)| game.doing(who) != Some("go_to")) {
        game.step(Time::MAX).unwrap();
    }
    let attached = World::attachment_of(&game.save().unwrap()).unwrap();
    let genuine: Value = ciborium::from_reader(&attached[..]).unwrap();
    let extremes = [0, 1, 3, 900, -1, i32::MAX.into(), i32::MIN.into(), i128::from(u64::MAX)];
    for _ in 0..250 {
        let (mut forged, mut found) = (genuine.clone(), Vec::new());
        numbers(&mut forged, &mut found);
        let at = luck.random_range(0..found.len());
        *found[at] = extremes[luck.random_range(0..extremes.len())].into();
        if let Ok((mut game, _)) = Game::load(game.world().pack(), &attach(&game, &forged), None) {
            ran +=
                usize::from(game.run_until(Time(game.world().now().0 + Time::hours(3).0)).is_ok());
        }
    }
    assert!(ran > 50, "only {ran} forgeries ran");
}

#[test]
fn a_newer_game_and_another_game_are_told_apart() {
    let game = village(1, 2, 0);
    let refusal = |save: &[u8]| Game::pack_of(save).unwrap_err().to_string();
    let newer =
        Value::Map(vec![("sandbox".into(), 2.into()), ("game".into(), "quite different".into())]);
    assert!(refusal(&attach(&game, &newer)).contains("newer townsfolk"));
    assert!(refusal(&game.world().save()).contains("another game"));
}
