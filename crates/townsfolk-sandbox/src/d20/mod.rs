//! Rules for fights, in the manner of d20 games.
//!
//! This is the host's side of a fight, and knows nothing of minds: a [`Battle`] is told what each
//! fighter does, and works out what comes of it. Classes, spells and summoned creatures are read
//! from a pack's `[host]` tables into a [`Rulebook`].

mod action;
mod battle;
mod book;
mod dice;
mod ground;
mod power;
mod sheet;

pub use action::{Action, Deed, Incident};
pub use battle::{Battle, Fighter, Side, Standing};
pub use book::Rulebook;
pub(crate) use book::dice as read_dice;
pub(crate) use dice::die;
pub use dice::{Blow, Dice, blow, hit_chance};
pub use ground::{Hazard, Square};
pub use power::{Boon, Power, Save, Talent};
pub use sheet::{Build, Sheet, Weapon};
