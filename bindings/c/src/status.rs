//! How errors reach C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};

use townsfolk_contract::{Kind, Result, guard};

use crate::memory::c_string;

/// How a call ended. These numbers never change.
#[repr(C)]
#[expect(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum TfStatus {
    /// It worked.
    TfOk = 0,
    /// There is no such call, its arguments are malformed, or a pointer is NULL.
    TfBadCall = 1,
    /// The pack declares no such name.
    TfUnknownName = 2,
    /// There is no character, place, item, event or quest with this id.
    TfUnknownId = 3,
    /// The id is in use, or once was.
    TfIdTaken = 4,
    /// The character is dead, unloaded or removed.
    TfNotActive = 5,
    /// A value is not of the type that the pack or the call declares.
    TfWrongType = 6,
    /// Time cannot go back.
    TfTimeWentBack = 7,
    /// A stated limit would be passed.
    TfLimit = 8,
    /// The call makes no sense as things stand.
    TfImpossible = 9,
    /// A pack or a formula has mistakes, or uses verbs that the game does not perform.
    TfBadPack = 10,
    /// A save, a recording or a pack bundle was refused.
    TfBadSave = 11,
    /// The world or pack has been freed, or never existed.
    TfStaleHandle = 12,
    /// A bug in townsfolk. The world refuses all further calls.
    TfInternal = 13,
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub(crate) fn status(work: impl FnOnce() -> Result) -> TfStatus {
    let Err(error) = guard(work) else { return TfStatus::TfOk };
    // A thread that is ending, as in an `atexit` handler, has nowhere to keep the message.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&error.message)));
    match error.kind {
        Kind::BadCall => TfStatus::TfBadCall,
        Kind::UnknownName => TfStatus::TfUnknownName,
        Kind::UnknownId => TfStatus::TfUnknownId,
        Kind::IdTaken => TfStatus::TfIdTaken,
        Kind::NotActive => TfStatus::TfNotActive,
        Kind::WrongType => TfStatus::TfWrongType,
        Kind::TimeWentBack => TfStatus::TfTimeWentBack,
        Kind::Limit => TfStatus::TfLimit,
        Kind::Impossible => TfStatus::TfImpossible,
        Kind::Pack => TfStatus::TfBadPack,
        Kind::Save => TfStatus::TfBadSave,
        Kind::StaleHandle => TfStatus::TfStaleHandle,
        Kind::Internal => TfStatus::TfInternal,
    }
}

/// Why this thread's latest failed call failed. It lasts until another fails, and is never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tf_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The version of the library, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn tf_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
