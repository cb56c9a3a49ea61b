//! The host contract in a form that any language can reach. Every binding is a thin layer on this.
//!
//! A [`Session`] takes each of the [`CALLS`] by name, with JSON in and out. What a game does for
//! every NPC on every frame also has a flat form, with arrays and no JSON: see [`Session::step`].
//!
//! ```
//! use townsfolk_contract::{Session, pack};
//!
//! let mut session = Session::new(&pack::builtin("standard")?, 7)?;
//! session.call("spawn", r#"{"id": 1, "name": "Ann"}"#)?;
//! session.call("set_fact", r#"{"subject": 1, "fact": "coins", "value": 7}"#)?;
//! assert_eq!(session.call("fact", r#"{"subject": 1, "fact": "coins"}"#)?, "7.0");
//! # Ok::<(), townsfolk_contract::Error>(())
//! ```

mod batch;
mod calls;
mod error;
mod output;
pub mod pack;
mod perform;
mod plain;
mod records;
mod session;
mod table;
mod typed;

pub use batch::{ARGUMENTS, Batch, NOTHING};
pub use calls::{CALLS, DIRECT_CALLS};
pub use error::{Error, Kind, Result, guard};
pub use plain::quote_large_integers;
pub use records::{CHOICES, Cases, Field, RECORDS, Record, UNIONS};
pub use session::Session;
pub use table::{Call, Given, Parameter};
pub use townsfolk::Pack;

/// The version of townsfolk.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
