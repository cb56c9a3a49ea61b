//! Errors as other languages see them: a lasting kind, and a message for people.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;

/// The result of a call.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a call was refused.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// What programs should test.
    pub kind: Kind,
    /// What people should read.
    pub message: String,
}

macro_rules! kinds {
    ($($(#[doc = $doc:literal])* $name:ident = $code:literal $word:literal,)*) => {
        /// The sorts of error. Their words and numbers never change.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
        pub enum Kind {
            $($(#[doc = $doc])* #[serde(rename = $word)] $name = $code,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name in JSON.
            pub fn word(self) -> &'static str {
                match self { $(Self::$name => $word,)* }
            }

            /// What it means.
            pub fn doc(self) -> &'static str {
                match self { $(Self::$name => concat!($($doc),*).trim(),)* }
            }
        }
    };
}

kinds! {
    /// There is no such call, or its arguments are malformed.
    BadCall = 1 "bad_call",
    /// The pack declares no such name.
    UnknownName = 2 "unknown_name",
    /// There is no character, place, item, event or quest with this id.
    UnknownId = 3 "unknown_id",
    /// The id is in use, or once was.
    IdTaken = 4 "id_taken",
    /// The character is dead, unloaded or removed.
    NotActive = 5 "not_active",
    /// A value is not of the type that the pack or the call declares.
    WrongType = 6 "wrong_type",
    /// Time cannot go back.
    TimeWentBack = 7 "time_went_back",
    /// A stated limit would be passed.
    Limit = 8 "limit",
    /// The call makes no sense as things stand.
    Impossible = 9 "impossible",
    /// A pack or a formula has mistakes, or uses verbs that the game does not perform.
    Pack = 10 "pack",
    /// A save, a recording or a pack bundle was refused.
    Save = 11 "save",
    /// The world or pack has been freed, or never existed.
    StaleHandle = 12 "stale_handle",
    /// A bug in townsfolk. The world refuses all further calls.
    Internal = 13 "internal",
}

impl Kind {
    /// An error of this kind.
    pub fn because(self, message: impl ToString) -> Error {
        Error { kind: self, message: message.to_string() }
    }
}

impl From<townsfolk::Error> for Error {
    fn from(error: townsfolk::Error) -> Self {
        use townsfolk::Error::*;
        let kind = match error {
            UnknownName { .. } => Kind::UnknownName,
            UnknownCharacter(_) | UnknownPlace(_) | UnknownItem(_) | UnknownEvent(_)
            | UnknownQuest(_) => Kind::UnknownId,
            IdTaken(..) => Kind::IdTaken,
            NotActive(..) => Kind::NotActive,
            WrongType { .. } => Kind::WrongType,
            TimeWentBack { .. } => Kind::TimeWentBack,
            Limit(_) => Kind::Limit,
            Save(_) => Kind::Save,
            UnsupportedVerbs(_) => Kind::Pack,
            _ => Kind::Impossible,
        };
        kind.because(error)
    }
}

impl From<townsfolk::SaveError> for Error {
    fn from(error: townsfolk::SaveError) -> Self {
        Kind::Save.because(error)
    }
}

impl From<townsfolk::Mistakes> for Error {
    fn from(mistakes: townsfolk::Mistakes) -> Self {
        Kind::Pack.because(mistakes)
    }
}

/// Turns a panic into an error of kind [`Kind::Internal`], on targets where panics unwind.
pub fn guard<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let said = panic.downcast_ref::<String>().map(String::as_str);
        let said = said.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(Kind::Internal.because(format!("a bug in townsfolk: {said}")))
    })
}
