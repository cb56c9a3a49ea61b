//! Dice, and the one blow that every fight is made of.

use std::str::FromStr;

use rand::Rng;

/// So many dice of so many sides, plus a number: `2d6+3`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Dice {
    /// How many are rolled.
    pub count: u8,
    /// The sides of each.
    pub sides: u8,
    /// What is added.
    pub plus: i32,
}

/// One die, from 1 to `sides`. It uses one draw, so it never changes with the `rand` crate.
pub(crate) fn die(sides: u32, luck: &mut impl Rng) -> i32 {
    ((u64::from(luck.next_u32()) * u64::from(sides)) >> 32) as i32 + 1
}

impl Dice {
    /// `count` dice of `sides` sides, plus `plus`.
    pub const fn new(count: u8, sides: u8, plus: i32) -> Self {
        Self { count, sides, plus }
    }

    /// The same dice with more added.
    pub(crate) fn plus(self, more: i32) -> Self {
        Self { plus: self.plus.saturating_add(more), ..self }
    }

    /// Rolls them.
    pub fn roll(self, luck: &mut impl Rng) -> i32 {
        (0..self.count).map(|_| die(self.sides.into(), luck)).sum::<i32>().saturating_add(self.plus)
    }

    /// The average roll.
    pub fn mean(self) -> f32 {
        f32::from(self.count) * (f32::from(self.sides) + 1.0) / 2.0 + self.plus as f32
    }
}

impl FromStr for Dice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text: String = text.to_lowercase().split_whitespace().collect();
        let parse = || {
            let (count, rest) = text.split_once('d')?;
            let (sides, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            let count = if count.is_empty() { 1 } else { count.parse().ok()? };
            let plus: i16 = if plus.is_empty() { 0 } else { plus.parse().ok()? };
            Some(Self::new(count, sides.parse().ok().filter(|&sides| sides > 0)?, plus.into()))
        };
        parse().ok_or("expected dice such as \"1d8\" or \"2d6+3\", at most 255 of 255 sides")
    }
}

/// How one blow went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Blow {
    /// What the d20 showed.
    pub roll: i32,
    /// At least 1 for a hit; 0 for a miss.
    pub damage: i32,
    /// Whether the damage was rolled twice.
    pub critical: bool,
}

/// Resolves one blow. It hits if a d20 plus `bonus` reaches `armour_class`; a 1 always misses and
/// a 20 always hits. A 20 followed by a second hit is critical.
pub fn blow(bonus: i32, armour_class: i32, damage: Dice, luck: &mut impl Rng) -> Blow {
    let hits = |roll: i32| roll == 20 || (roll > 1 && roll.saturating_add(bonus) >= armour_class);
    let roll = die(20, luck);
    if !hits(roll) {
        return Blow { roll, damage: 0, critical: false };
    }
    let critical = roll == 20 && hits(die(20, luck));
    let again = if critical { damage.roll(luck) } else { 0 };
    Blow { roll, damage: damage.roll(luck).saturating_add(again).max(1), critical }
}

/// The chance that [`blow`] hits.
pub fn hit_chance(bonus: i32, armour_class: i32) -> f32 {
    ((21.0 + bonus as f32 - armour_class as f32) / 20.0).clamp(0.05, 0.95)
}
