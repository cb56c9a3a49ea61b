//! A small reference game.

pub mod arena;
pub mod d20;
pub mod map;
