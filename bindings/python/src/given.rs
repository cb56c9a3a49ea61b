//! Python's values as the contract's.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString};
use serde_json::{Number, Value as Json};
use townsfolk_contract::{Given, Kind};

/// Deeper than any record, so only a list that holds itself gets this far.
const DEPTH: usize = 32;

/// The arguments of a call.
pub(crate) fn given(arguments: &Bound<'_, PyDict>) -> PyResult<Given> {
    let read = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let name: String = name.extract()?;
        let value = json(&value, &name, 0)?;
        Ok((name, value))
    };
    arguments.iter().map(read).collect()
}

fn json(value: &Bound<'_, PyAny>, name: &str, depth: usize) -> PyResult<Json> {
    let wrong = |expected: &str| {
        let message = format!("`{name}` must be {expected}, not {value:?}");
        crate::raise(value.py(), Kind::WrongType.because(message))
    };
    let within = |part: &Bound<'_, PyAny>| json(part, name, depth + 1);
    if depth > DEPTH {
        Err(wrong("plain data"))
    } else if value.is_none() {
        Ok(Json::Null)
    } else if let Ok(flag) = value.cast::<PyBool>() {
        Ok(flag.is_true().into())
    } else if value.is_instance_of::<PyInt>() {
        let whole = value.extract::<u64>().map(Json::from);
        whole
            .or_else(|_| value.extract::<i64>().map(Json::from))
            .map_err(|_| wrong("within 64 bits"))
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_str().map(Json::from).map_err(|_| wrong("valid Unicode"))
    } else if let Ok(number) = value.cast::<PyFloat>() {
        Number::from_f64(number.value()).map(Json::from).ok_or_else(|| wrong("a finite number"))
    } else if let Ok(list) = value.cast::<PyList>() {
        list.iter().map(|entry| within(&entry)).collect()
    } else if let Ok(dict) = value.cast::<PyDict>() {
        // Reading a value can run the caller's code, which might change the dict.
        let field = |(key, value): (Bound<'_, PyAny>, _)| Ok((key.to_string(), within(&value)?));
        dict.copy()?.iter().map(field).collect()
    } else {
        let plain = value.py().import("townsfolk.values")?.call_method1("plain", (value,))?;
        if plain.is_none() { Err(wrong("plain data")) } else { within(&plain) }
    }
}
