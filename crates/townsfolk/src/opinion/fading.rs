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

/// The hours since an opinion was last faded.
#[inline(always)]
pub(super) fn age(held: Held, era: u32, hour: u32) -> u32 {
    hour.saturating_sub(era + held.faded_to())
}

#[inline]
pub(crate) fn hundredths(strength: f32) -> i16 {
    (strength * 100.0 + 0.5_f32.copysign(strength)) as i16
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

    /// What a feeling, stored in hundredths, comes to after so many hours.
    #[inline(always)]
    pub fn after(&self, hours: u32, stored: i16, tied: bool, emotion: usize) -> f32 {
        let stored = f32::from(stored) / 100.0;
        match tied && stored * self.valences[emotion] > 0.0 {
            true => stored,
            false => stored * self.left(emotion, hours),
        }
    }

    #[inline]
    pub fn feeling(&self, lore: &Lore, n: usize, emotion: usize, hour: u32) -> f32 {
        let (held, emotions) = (lore.held()[n], self.valences.len());
        let stored = lore.feelings(emotions)[n * emotions + emotion];
        self.after(age(held, lore.era(), hour), stored, held.is(Held::TIED), emotion)
    }

    /// Brings an opinion's stored feelings up to an hour. In a new era, it brings them all.
    pub fn settle(&self, lore: &mut Lore, n: usize, hour: u32) {
        let all = lore.era() != Lore::era_of(hour);
        let (those, emotions) =
            (if all { 0..lore.known().len() } else { n..n + 1 }, self.valences.len());
        for n in those.clone() {
            for emotion in 0..emotions {
                let now = hundredths(self.feeling(lore, n, emotion, hour));
                lore.feelings_mut(emotions)[n * emotions + emotion] = now;
            }
        }
        those.for_each(|n| lore.mark_faded(n, hour));
    }

    #[inline]
    pub fn regard(&self, lore: &Lore, n: usize, hour: u32) -> f32 {
        let (held, emotions) = (lore.held()[n], self.valences.len());
        let hours = age(held, lore.era(), hour);
        let each = self.valences.iter().zip(&lore.feelings(emotions)[n * emotions..]).enumerate();
        each.fold(0.0, |sum, (emotion, (valence, &stored))| {
            sum + valence * self.after(hours, stored, held.is(Held::TIED), emotion)
        })
    }

    /// The last of the weakest opinions with no tie, if it is no stronger than `strength`.
    pub fn weakest(&self, lore: &Lore, hour: u32, strength: f32) -> Option<usize> {
        // With the count fixed, the inner loop is laid out flat.
        let least = match self.valences.len() {
            1 => self.least_of::<1>(lore, hour),
            2 => self.least_of::<2>(lore, hour),
            3 => self.least_of::<3>(lore, hour),
            4 => self.least_of::<4>(lore, hour),
            5 => self.least_of::<5>(lore, hour),
            6 => self.least_of::<6>(lore, hour),
            _ => least(lore, hour, |n, hours| self.size_of(lore, n, hours)),
        };
        let (hundredths, position) = (f32::from_bits((least >> 32) as u32), !(least as u32));
        (hundredths <= strength * 100.0).then_some(position as usize)
    }

    fn least_of<const EMOTIONS: usize>(&self, lore: &Lore, hour: u32) -> u64 {
        let feelings = &lore.feelings(EMOTIONS).as_chunks::<EMOTIONS>().0[..lore.held().len()];
        let rows = self.left.as_chunks::<EMOTIONS>().0;
        least(lore, hour, |n, hours| match rows.get(hours as usize) {
            Some(row) => size(&feelings[n], |emotion| row[emotion]),
            None => self.size_of(lore, n, hours),
        })
    }

    #[cold]
    fn size_of(&self, lore: &Lore, n: usize, hours: u32) -> f32 {
        let emotions = self.valences.len();
        size(&lore.feelings(emotions)[n * emotions..][..emotions], |emotion| {
            self.left(emotion, hours)
        })
    }
}

/// The least size above the last position that has it. Sizes are never negative, so their bits are
/// in order, and this needs no branch.
#[inline(always)]
fn least(lore: &Lore, hour: u32, size: impl Fn(usize, u32) -> f32) -> u64 {
    let era = lore.era();
    lore.held().iter().enumerate().fold(u64::MAX, |least, (n, held)| {
        let size = size(n, age(*held, era, hour));
        let key = u64::from(size.to_bits()) << 32 | u64::from(!(n as u32));
        least.min(if held.is(Held::TIED) { u64::MAX } else { key })
    })
}

/// How much is left of some feelings, in hundredths, whatever their sign.
#[inline(always)]
fn size(feelings: &[i16], left: impl Fn(usize) -> f32) -> f32 {
    let each = feelings.iter().enumerate();
    each.map(|(emotion, &stored)| f32::from(stored).abs() * left(emotion))
        .reduce(|a, b| a + b)
        .unwrap_or(0.0)
}
