//! The contract's calls, with JSON in, and JSON or a C value out.

use std::ffi::c_char;

use serde::de::DeserializeOwned;
use townsfolk_contract::{CALLS, Kind, NOTHING, Result};

use crate::handle::TfWorld;
use crate::memory::{TfBuffer, give, text};
use crate::status::{TfStatus, status};
use crate::world::buffered;

unsafe fn call(world: TfWorld, name: *const c_char, arguments: *const c_char) -> Result<String> {
    let arguments = if arguments.is_null() { "" } else { unsafe { text(arguments, "arguments")? } };
    world.with(|session| session.call(unsafe { text(name, "name")? }, arguments))
}

/// Makes a call only if it returns one of these types, so that a refusal changes nothing.
unsafe fn typed<T: DeserializeOwned>(
    world: TfWorld,
    name: *const c_char,
    arguments: *const c_char,
    types: &[&str],
) -> Result<T> {
    let called = unsafe { text(name, "name")? };
    let wrong =
        |found: &str| Kind::WrongType.because(format!("`{called}` gives {found}; use `tf_call`"));
    if let Some(call) = CALLS.iter().find(|call| call.name == called)
        && !types.contains(&call.returns.trim_end_matches('?'))
    {
        return Err(wrong(call.returns));
    }
    let reply = unsafe { call(world, name, arguments)? };
    serde_json::from_str(&reply).map_err(|_| wrong(&reply))
}

/// Makes any call of the host contract. `arguments` is a JSON object or NULL; the reply is JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_call(
    world: TfWorld,
    name: *const c_char,
    arguments: *const c_char,
    reply: *mut TfBuffer,
) -> TfStatus {
    unsafe { buffered(reply, || call(world, name, arguments)) }
}

/// The same for a call that gives text, which comes without quotes. Null comes as "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_call_text(
    world: TfWorld,
    name: *const c_char,
    arguments: *const c_char,
    reply: *mut TfBuffer,
) -> TfStatus {
    let types = &["text", "value", "Status"];
    unsafe {
        buffered(reply, || {
            typed(world, name, arguments, types).map(Option::<String>::unwrap_or_default)
        })
    }
}

/// The same for a call that gives a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_call_number(
    world: TfWorld,
    name: *const c_char,
    arguments: *const c_char,
    reply: *mut f64,
) -> TfStatus {
    let types = &["number", "integer", "value"];
    status(|| unsafe { typed(world, name, arguments, types).and_then(|n| give(reply, || n)) })
}

/// The same for a call that gives true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_call_flag(
    world: TfWorld,
    name: *const c_char,
    arguments: *const c_char,
    reply: *mut bool,
) -> TfStatus {
    let types = &["flag", "value"];
    status(|| unsafe { typed(world, name, arguments, types).and_then(|flag| give(reply, || flag)) })
}

/// The same for a call that gives an id or a time. Null comes as TF_NOTHING.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_call_id(
    world: TfWorld,
    name: *const c_char,
    arguments: *const c_char,
    reply: *mut u64,
) -> TfStatus {
    let types = &["character", "place", "event", "quest", "time", "value"];
    status(|| unsafe {
        let id: Option<u64> = typed(world, name, arguments, types)?;
        give(reply, || id.unwrap_or(NOTHING))
    })
}

/// Text as a JSON string, quotes included. Pass names and players' words through this before you
/// put them in arguments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_quote(plain: *const c_char, quoted: *mut TfBuffer) -> TfStatus {
    unsafe { buffered(quoted, || Ok(serde_json::Value::from(text(plain, "plain")?).to_string())) }
}
