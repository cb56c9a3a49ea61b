//! The forms that a value takes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use crate::program::Type;

/// A table whose keys the writer chooses.
pub type Table<T> = BTreeMap<String, T>;

/// A list, or a lone value that stands for a list of one.
pub struct List<T>(PhantomData<T>);

impl<T: JsonSchema> JsonSchema for List<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("List_of_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        if T::inline_schema() {
            return Either::<T, Vec<T>>::json_schema(generator);
        }
        // Taplo checks what is under `else` but does not complete it. If it did, it would offer
        // every way of nesting steps and options as one dotted key.
        let entry = generator.subschema_for::<T>();
        let types = ["array", "object", "string"];
        json_schema!({ "type": types, "items": entry, "if": { "type": "array" }, "else": entry })
    }
}

/// One of two forms, which TOML writes as different types.
pub struct Either<A, B>(PhantomData<(A, B)>);

impl<A: JsonSchema, B: JsonSchema> JsonSchema for Either<A, B> {
    fn inline_schema() -> bool {
        A::inline_schema() && B::inline_schema()
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}_or_{}", A::schema_name(), B::schema_name()).into()
    }

    // Under `anyOf`, an editor can say only that no form fits. Each keyword applies to one type
    // only, so two schemas of different types can be merged instead.
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut forms = [A::json_schema(generator), B::json_schema(generator)];
        let mut types = Vec::new();
        for form in &forms {
            match form.get("type").filter(|_| form.get("enum").is_none()) {
                Some(Value::Array(several)) => types.extend(several.iter().cloned()),
                Some(one) => types.push(one.clone()),
                None => return json_schema!({ "anyOf": forms }),
            }
        }
        let mut merged = Schema::default();
        forms.iter_mut().for_each(|form| merged.ensure_object().append(form.ensure_object()));
        merged.insert("type".into(), types.into());
        merged
    }
}

/// Declares a type that is nothing but a small schema.
macro_rules! form {
    ($(#[$doc:meta])* $name:ident $(<$($bound:ident),*>)? = $schema:tt) => {
        $(#[$doc])*
        pub struct $name $(<$(const $bound: i64),*>)?;

        impl $(<$(const $bound: i64),*>)? JsonSchema for $name $(<$($bound),*>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                [stringify!($name).into() $($(, $bound.to_string())*)?].map(|part: String| part).join("_").into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

form! {
    /// A whole number within a range.
    Whole<MIN, MAX> = { "type": "integer", "minimum": MIN, "maximum": MAX }
}
form! {
    /// A number within a range.
    Number<MIN, MAX> = { "type": "number", "minimum": MIN, "maximum": MAX }
}
form! {
    /// Text such as `"1h 30m"`, or for a pace, `"3 decisions"`.
    Duration = { "type": "string", "pattern": r"^(\s*[0-9]+(\.[0-9]+)?[\s_-]*[A-Za-z]+)+\s*$" }
}
form! {
    /// An expression that gives a number, or a bare number.
    Amount = { "type": ["string", "number"] }
}
form! {
    /// An expression that gives true or false, or a bare flag.
    Test = { "type": ["string", "boolean"] }
}
form! {
    /// A flag, a number or a name.
    Literal = { "type": ["string", "number", "boolean"] }
}
form! {
    /// A type that a fact or an answer can have.
    Storable = { "type": "string", "enum": Vec::from_iter(Type::STORABLE.iter().map(|ty| ty.0)) }
}

/// Tests that must all hold.
pub type Condition = List<Test>;

/// The names of some declarations.
pub type Names = List<String>;
