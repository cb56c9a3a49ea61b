//! A small reference game, built on the engine's public API alone.
//!
//! It owns what a real game would: the ground, movement, sight, items and the clock. What verbs do
//! is read from the pack, so a writer can try a new mechanic without any Rust.

pub mod arena;
pub mod chronicle;
pub mod d20;
mod game;
pub mod log;
pub mod map;
pub mod play;
pub mod scenario;
#[cfg(feature = "schema")]
pub mod schema;
mod watcher;

pub use game::{Game, GameError, Notice, Setup};
pub use watcher::Watcher;
