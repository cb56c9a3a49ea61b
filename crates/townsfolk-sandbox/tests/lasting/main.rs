//! Whole games last: saved at every step, forged, edited while they run, and left for years.

mod editing;
mod files;
mod resuming;
mod years;

use townsfolk::{Pack, Time};
use townsfolk_sandbox::{Game, Setup};

/// The village with so many of its people, after so many days.
fn village(seed: u64, npcs: usize, days: u64) -> Game {
    static PACK: std::sync::LazyLock<Pack> =
        std::sync::LazyLock::new(|| Pack::builtin("village").unwrap());
    let mut game = Game::new(&PACK, &Setup { seed, npcs: Some(npcs), ..Setup::default() }).unwrap();
    game.run_until(Time::days(days)).unwrap();
    game
}
