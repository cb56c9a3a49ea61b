//! Many fights, counted.

use rayon::prelude::*;
use townsfolk::{Error, Result};

use super::{Arena, Encounter, Ending, Fight, Policy};
use crate::d20::Side;

/// A series of fights to run.
#[derive(Debug, Clone, Copy)]
pub struct Trial<'a> {
    /// What is fought; `None` for a fresh [`mirror`](Arena::mirror) each time.
    pub encounter: Option<&'a Encounter>,
    /// The heroes' policy, and the enemies'.
    pub policies: [&'a Policy; 2],
    /// Two series with different seeds share no fight.
    pub seed: u32,
}

impl Trial<'_> {
    /// The seed of one of its fights.
    pub fn seed_of(self, number: u32) -> u64 {
        u64::from(self.seed) << 32 | u64::from(number)
    }
}

/// What came of a series, from the heroes' side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// Fights won.
    pub wins: u64,
    /// Fights lost.
    pub losses: u64,
    /// Fights that ran out of rounds, or that nobody survived.
    pub draws: u64,
    survivors: u64,
    deaths_in_wins: u64,
    rounds: u64,
}

impl From<Ending> for Tally {
    fn from(ending: Ending) -> Self {
        let [wins, losses, draws] =
            [Some(Side::Heroes), Some(Side::Enemies), None].map(|w| u64::from(ending.winner == w));
        let (survivors, rounds) = (ending.survivors.into(), ending.rounds.into());
        Self {
            wins,
            losses,
            draws,
            survivors,
            rounds,
            deaths_in_wins: wins * u64::from(ending.deaths),
        }
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
            survivors: self.survivors + other.survivors,
            deaths_in_wins: self.deaths_in_wins + other.deaths_in_wins,
            rounds: self.rounds + other.rounds,
        }
    }
}

impl Tally {
    /// How many were fought.
    pub fn fights(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    fn per_fight(&self, total: u64) -> f64 {
        total as f64 / self.fights().max(1) as f64
    }

    /// The fraction won.
    pub fn win_rate(&self) -> f64 {
        self.per_fight(self.wins)
    }

    /// Wilson's 95% interval around that.
    pub fn win_interval(&self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let (n, wins) = (self.fights() as f64, self.wins as f64);
        let spread = Z * (wins * (1.0 - self.win_rate()) + Z * Z / 4.0).sqrt();
        [-spread, spread].map(|off| ((wins + Z * Z / 2.0 + off) / (n + Z * Z)).clamp(0.0, 1.0))
    }

    /// Heroes left standing, over all fights.
    pub fn mean_survivors(&self) -> f64 {
        self.per_fight(self.survivors)
    }

    /// How long a fight lasts.
    pub fn mean_rounds(&self) -> f64 {
        self.per_fight(self.rounds)
    }

    /// Heroes lost in a fight that is won; `None` if none was.
    pub fn deaths_per_win(&self) -> Option<f64> {
        (self.wins > 0).then(|| self.deaths_in_wins as f64 / self.wins as f64)
    }
}

impl Arena {
    /// Sets up one fight of a series, counting from 0, and hands it to `play`.
    pub fn with_fight<T>(
        &self,
        trial: Trial<'_>,
        number: u32,
        play: impl FnOnce(Fight<'_>) -> Result<T>,
    ) -> Result<T> {
        let seed = trial.seed_of(number);
        let drawn;
        let encounter = match trial.encounter {
            Some(encounter) => encounter,
            None => {
                drawn = self.mirror(seed, number % 2 == 1);
                drawn
                    .as_ref()
                    .ok_or(Error::Impossible("the pack has no [host.mirror] to draw from"))?
            }
        };
        play(Fight::new(self, encounter, trial.policies, seed)?)
    }

    /// Runs a series on all cores, and calls `progress` after each fight. The result is the same
    /// on any number of cores.
    pub fn run(&self, trial: Trial<'_>, fights: u32, progress: impl Fn() + Sync) -> Result<Tally> {
        let each = (0..fights).into_par_iter().map(|number| {
            let ending = self.with_fight(trial, number, |mut fight| fight.play());
            progress();
            ending.map(Tally::from)
        });
        each.try_reduce(Tally::default, |a, b| Ok(a + b))
    }
}
