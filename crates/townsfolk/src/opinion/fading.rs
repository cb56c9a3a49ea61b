//! What stored feelings have come to by now.

use townsfolk_pack::program::Program;

use crate::memory::{Held, Lore};

/// The hours for which fading is looked up instead of worked out: 170 days.
const TABULATED: u32 = 4096;

#[derive(Debug)]
pub(crate) struct Fading {
    /// What is left of each emotion in turn, after each number of hours.
    left: Vec<f32>,
    valences: Vec<f32>,
    half_lives: Vec<u32>,
}

#[inline(never)]
fn left_after(hours: u32, half_life: u32) -> f32 {
    if half_life == 0 { 1.0 } else { libm::exp2f(-(hours as f32) / half_life as f32) }
}

impl Fading {
    pub fn new(program: &Program) -> Self {
        let (valences, half_lives): (_, Vec<_>) =
            program.emotions.iter().map(|(_, it)| (it.valence, it.half_life)).unzip();
        let after = |hours| half_lives.iter().map(move |&half_life| left_after(hours, half_life));
        Self { left: (0..TABULATED).flat_map(after).collect(), valences, half_lives }
    }

    #[inline(always)]
    fn row(&self, hours: u32, emotions: usize) -> Option<&[f32]> {
        self.left.get(hours.min(TABULATED) as usize * emotions..)?.get(..emotions)
    }

    #[inline(always)]
    fn left(&self, emotion: usize, hours: u32) -> f32 {
        let row = self.row(hours, self.valences.len());
        row.map_or_else(|| left_after(hours, self.half_lives[emotion]), |row| row[emotion])
    }

    #[inline(always)]
    pub fn feeling(&self, stored: i16, held: Held, emotion: usize, hour: u32) -> f32 {
        let stored = f32::from(stored) / 100.0;
        match held.is(Held::TIED) && stored * self.valences[emotion] > 0.0 {
            true => stored,
            false => stored * self.left(emotion, hour.saturating_sub(held.faded_to())),
        }
    }

    #[inline]
    pub fn regard(&self, lore: &Lore, n: usize, hour: u32) -> f32 {
        let (held, emotions) = (lore.held()[n], self.valences.len());
        let each = self.valences.iter().zip(&lore.feelings(emotions)[n * emotions..]).enumerate();
        each.fold(0.0, |sum, (emotion, (valence, &stored))| {
            sum + valence * self.feeling(stored, held, emotion, hour)
        })
    }

    /// The last of the weakest opinions with no tie, if it is no stronger than `strength`.
    pub fn weakest(&self, lore: &Lore, hour: u32, strength: f32) -> Option<usize> {
        // With the count fixed, the inner loop is laid out flat.
        let least = match self.valences.len() {
            2 => self.least(lore, hour, 2),
            3 => self.least(lore, hour, 3),
            4 => self.least(lore, hour, 4),
            emotions => self.least(lore, hour, emotions),
        };
        let (hundredths, position) = (f32::from_bits((least >> 32) as u32), !(least as u32));
        (hundredths <= strength * 100.0).then_some(position as usize)
    }

    /// Sizes are never negative, so their bits are in order, and the least is found with no branch.
    #[inline(always)]
    fn least(&self, lore: &Lore, hour: u32, emotions: usize) -> u64 {
        let (feelings, mut least) = (lore.feelings(emotions), u64::MAX);
        for (n, held) in lore.held().iter().enumerate() {
            let (feelings, hours) =
                (&feelings[n * emotions..][..emotions], hour.saturating_sub(held.faded_to()));
            let size = match self.row(hours, emotions) {
                Some(row) => size(feelings, |emotion| row[emotion]),
                None => self.ancient_size(feelings, hours),
            };
            let key = u64::from(size.to_bits()) << 32 | u64::from(!(n as u32));
            least = least.min(if held.is(Held::TIED) { u64::MAX } else { key });
        }
        least
    }

    #[cold]
    fn ancient_size(&self, feelings: &[i16], hours: u32) -> f32 {
        size(feelings, |emotion| self.left(emotion, hours))
    }
}

/// How much is left of some feelings, in hundredths, whatever their sign.
#[inline(always)]
fn size(feelings: &[i16], left: impl Fn(usize) -> f32) -> f32 {
    let each = feelings.iter().enumerate();
    each.fold(0.0, |sum, (emotion, &stored)| sum + f32::from(stored).abs() * left(emotion))
}
