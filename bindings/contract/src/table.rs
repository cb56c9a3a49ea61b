//! How a call is declared once, and so both described and dispatched.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;

use crate::{Kind, Result, Session};

/// The arguments of a call, by name.
pub type Given = BTreeMap<String, Json>;

/// One call that [`Session::call`] takes.
#[derive(Debug, Serialize)]
pub struct Call {
    /// Its name.
    pub name: &'static str,
    /// What it does, in one paragraph.
    pub doc: &'static str,
    /// What it takes. Those that are needed come first.
    pub parameters: &'static [Parameter],
    /// The type of its reply: `nothing`, a type as for parameters, or the name of a record, choice
    /// or union. `T[]` is a list, `T{}` an object by name, and `T?` may be null.
    pub returns: &'static str,
    #[serde(skip)]
    pub(crate) run: fn(&mut Session, &Given) -> Result<String>,
}

/// One named argument of a call.
#[derive(Debug, Serialize)]
pub struct Parameter {
    /// Its name.
    pub name: &'static str,
    /// `flag`, `integer`, `number`, `text`, `time` (game milliseconds), `value` (as the pack
    /// declares), `subject`, `holder`; an id: `character`, `place`, `item`, `event`, `quest` or
    /// `ticket`; or a record that another call gave: `Line`, `Happening` or `Quest`.
    #[serde(rename = "type")]
    pub ty: &'static str,
    /// Whether it is one, a `list`, or a `map` by name.
    pub shape: &'static str,
    /// Whether it may be null or left out.
    pub optional: bool,
}

/// A type that can be a parameter.
pub(crate) trait Argument: Sized {
    const TYPE: &str;
    const SHAPE: &str = "one";
    const OPTIONAL: bool = false;

    /// The error says what was expected.
    fn read(json: &Json) -> std::result::Result<Self, String>;
}

pub(crate) fn take<T: Argument>(given: &Given, name: &str) -> Result<T> {
    match given.get(name) {
        None if !T::OPTIONAL => Err(Kind::BadCall.because(format!("`{name}` is missing"))),
        json => T::read(json.unwrap_or(&Json::Null))
            .map_err(|expected| Kind::WrongType.because(format!("`{name}` must be {expected}"))),
    }
}

pub(crate) fn reply(reply: &impl Serialize) -> Result<String> {
    serde_json::to_string(reply).map_err(|error| Kind::Internal.because(error))
}

macro_rules! calls {
    (|$session:ident| $(
        $(#[doc = $doc:literal])+
        $name:ident($($parameter:ident: $ty:ty),*) -> $returns:literal = $body:expr;
    )*) => {
        /// Every call, for bindings to generate or check their typed wrappers from.
        pub static CALLS: &[$crate::Call] = &[$($crate::Call {
            name: stringify!($name),
            doc: concat!($($doc),+).trim_ascii(),
            parameters: &[$($crate::Parameter {
                name: stringify!($parameter),
                ty: <$ty as $crate::table::Argument>::TYPE,
                shape: <$ty as $crate::table::Argument>::SHAPE,
                optional: <$ty as $crate::table::Argument>::OPTIONAL,
            }),*],
            returns: $returns,
            run: |$session, _given| {
                $(let $parameter: $ty = $crate::table::take(_given, stringify!($parameter))?;)*
                $crate::table::reply(&$body)
            },
        }),*];
    };
}
pub(crate) use calls;
