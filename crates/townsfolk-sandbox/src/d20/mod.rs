//! Rules for fights, in the manner of d20 games.

mod dice;

pub use dice::{Blow, Dice, blow, die, hit_chance};
