//! Sets of 32-bit values, ordered as the numbers that they would be. Flags and words are then tiny
//! numbers, so one sort of set serves every type.

use crate::program::{Math, number};

/// The rank of the largest number.
const MOST: i32 = f32::MAX.to_bits() as i32;

/// Neighbouring numbers have neighbouring ranks.
fn rank(bits: u32) -> i32 {
    let size = (bits & !(1 << 31)) as i32;
    if size as u32 == bits { size } else { -size }
}

fn unrank(rank: i32) -> f32 {
    f32::from_bits(rank.unsigned_abs()) * rank.signum() as f32
}

/// Stretches of ranks, ends included, in rising order.
#[derive(Clone, PartialEq)]
pub(super) struct Values(Vec<(i32, i32)>);

impl Values {
    pub fn any() -> Self {
        Self(vec![(-MOST, MOST)])
    }

    pub fn flags() -> Self {
        Self(vec![(0, 1)])
    }

    pub fn only(bits: u32) -> Self {
        Self(vec![(rank(bits), rank(bits))])
    }

    pub fn between(low: f32, high: f32) -> Self {
        Self(vec![(rank(number(low)), rank(number(high)))])
    }

    /// The whole numbers from 0 to just under `count`.
    pub fn counting(count: u8) -> Self {
        Self((0..count).map(|n| rank(number(n.into()))).map(|n| (n, n)).collect())
    }

    pub fn below(bits: u32) -> Self {
        Self(vec![(-MOST - 1, rank(bits) - 1)])
    }

    pub fn above(bits: u32) -> Self {
        Self(vec![(rank(bits) + 1, MOST + 1)])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_flag(&self) -> bool {
        self.0.iter().all(|&(low, high)| low >= 0 && high <= 1)
    }

    /// The least and the greatest.
    pub fn ends(&self) -> [f32; 2] {
        [self.0.first().map(|first| first.0), self.0.last().map(|last| last.1)]
            .map(|end| unrank(end.unwrap_or(0)))
    }

    /// Those that are among `others`; or, without `among`, those that are not. `others` is one
    /// stretch.
    pub fn keep(&self, others: &Self, among: bool) -> Self {
        let (from, to) = others.0[0];
        let inside = self.0.iter().map(|&(low, high)| (low.max(from), high.min(to)));
        let outside =
            |&(low, high): &(i32, i32)| [(low, high.min(from - 1)), (low.max(to + 1), high)];
        let real = |&(low, high): &(i32, i32)| low <= high;
        Self(match among {
            true => inside.filter(real).collect(),
            false => self.0.iter().flat_map(outside).filter(real).collect(),
        })
    }

    /// One stretch that covers both.
    pub fn or(&self, other: &Self) -> Self {
        let ([a, b], [c, d]) = (self.ends(), other.ends());
        Self::between(a.min(c), b.max(d))
    }

    /// One stretch that covers every result of a sum. Rounding never reorders two results, so the
    /// extremes come from the ends.
    pub fn calculate(&self, math: Math, right: &Self) -> Self {
        let ([a, b], [c, d]) = (self.ends(), right.ends());
        let work: fn(f32, f32) -> f32 = match math {
            Math::Add => |x, y| x + y,
            Math::Subtract => |x, y| x - y,
            Math::Multiply => |x, y| x * y,
            Math::Divide if c > 0.0 || d < 0.0 => |x, y| x / y,
            Math::Min => f32::min,
            Math::Max => f32::max,
            Math::Remainder => return Self::between(0.0, c.abs().max(d.abs())),
            _ => return Self::any(),
        };
        let ends = [work(a, c), work(a, d), work(b, c), work(b, d)];
        Self::between(
            ends.into_iter().fold(f32::MAX, f32::min),
            ends.into_iter().fold(f32::MIN, f32::max),
        )
    }
}
