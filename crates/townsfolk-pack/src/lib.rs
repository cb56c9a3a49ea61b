//! Turns pack text into a checked [`Program`].
//!
//! Games use this crate through `townsfolk::Pack`. Its own items serve the engine and the tools,
//! and may change in any version.
//!
//! The passes run in this order: [`source`] gathers the files of a pack and of those it builds on,
//! [`tree`] parses and merges them, and `check` resolves names, checks types and lowers plans. Each
//! pass carries on after a mistake, so that a writer sees them all at once. `warn` runs only when
//! [`Program::warnings`] is called.

mod check;
mod fluent;
pub mod limit;
pub mod mistake;
pub mod name;
mod posh;
pub mod program;
pub mod read;
#[cfg(feature = "schema")]
pub mod schema;
pub mod source;
mod syntax;
pub mod tree;
mod warn;

pub use check::{compile, formula};
pub use mistake::{Mistake, Mistakes};
pub use program::Program;
pub use source::Sources;
pub use syntax::duration;
