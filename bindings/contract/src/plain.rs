//! Plain JSON to and from the engine's types.
//!
//! An id is a number or a string of digits, since JavaScript cannot hold all of them as numbers. A
//! value is whatever the pack declares for it, so `7` may be a number, a character or a place. It
//! may also say which: `{"character": 7}`.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::Value as Json;
use townsfolk::{
    CharacterId, EventId, Happening, Holder, ItemId, Line, PlaceId, Quest, QuestId, Subject,
    Ticket, Time, Value,
};
use townsfolk_pack::program::{Subject as Of, Type};

use crate::table::Argument;
use crate::{Kind, Result};

type Read<T> = std::result::Result<T, String>;

/// The largest whole number that JavaScript can tell from its neighbours.
const SAFE: u64 = (1 << 53) - 1;

/// Some languages write 7 as 7.0.
fn whole(json: &Json) -> Option<u64> {
    let exact = |n: &f64| n.fract() == 0.0 && (0.0..=SAFE as f64).contains(n);
    json.as_u64().or_else(|| Some(json.as_f64().filter(exact)? as u64))
}

fn id(json: &Json) -> Option<u64> {
    whole(json).or_else(|| json.as_str()?.parse().ok())
}

/// A bare id, or one that says that it is of this type.
fn id_of(json: &Json, ty: Type) -> Option<u64> {
    id(tagged(json).filter(|(said, _)| *said == ty).map_or(json, |(_, content)| content))
}

/// The end of "`name` must be ...".
fn instead(expected: &str, given: &Json) -> String {
    let given = given.to_string();
    let cut = given.floor_char_boundary(40);
    format!("{expected}, not {}{}", &given[..cut], if cut < given.len() { "..." } else { "" })
}

fn each_leaf(json: &mut Json, change: fn(&Json) -> Option<Json>) {
    match json {
        Json::Array(all) => all.iter_mut().for_each(|each| each_leaf(each, change)),
        Json::Object(all) => all.values_mut().for_each(|each| each_leaf(each, change)),
        leaf => change(leaf).into_iter().for_each(|changed| *leaf = changed),
    }
}

/// Rewrites a reply so that whole numbers from 2^53 up are strings, which JavaScript's
/// `JSON.parse` will not round. Every call takes them back in that form.
pub fn quote_large_integers(reply: String) -> String {
    let digits = SAFE.ilog10() as usize + 1;
    if !reply.as_bytes().split(|byte| !byte.is_ascii_digit()).any(|run| run.len() >= digits) {
        return reply;
    }
    let Ok(mut json) = serde_json::from_str(&reply) else { return reply };
    each_leaf(&mut json, |leaf| Some(leaf.as_u64().filter(|&n| n > SAFE)?.to_string().into()));
    json.to_string()
}

fn record<T: DeserializeOwned>(json: &Json) -> Option<T> {
    let mut json = json.clone();
    each_leaf(&mut json, |leaf| Some(id(leaf).filter(|&n| n > SAFE)?.into()));
    serde_json::from_value(json).ok()
}

macro_rules! arguments {
    ($($ty:ty: $word:literal, $expected:literal, $read:expr;)*) => {$(
        impl Argument for $ty {
            const TYPE: &str = $word;

            fn read(json: &Json) -> Read<Self> {
                let read: fn(&Json) -> Option<Self> = $read;
                read(json).ok_or_else(|| instead($expected, json))
            }
        }
    )*};
}

arguments! {
    bool: "flag", "true or false", |json| json.as_bool();
    i16: "integer", "a whole number from -32768 to 32767", |json| json.as_i64()?.try_into().ok();
    u32: "integer", "a whole number from 0 to 4294967295", |json| whole(json)?.try_into().ok();
    f32: "number", "a finite number", |json| Some(json.as_f64()? as f32).filter(|n| n.is_finite());
    String: "text", "text", |json| json.as_str().map(Into::into);
    Json: "value", "a value", |json| Some(json.clone());
    Time: "time", "a whole number of milliseconds, from 0", |json| id(json).map(Time);
    CharacterId: "character", "a character's id", |json| id_of(json, Type::Character).map(CharacterId);
    PlaceId: "place", "a place's id", |json| id_of(json, Type::Place).map(PlaceId);
    ItemId: "item", "an item's id", |json| id_of(json, Type::Item).map(ItemId);
    EventId: "event", "an event's id", |json| id_of(json, Type::Event).map(EventId);
    QuestId: "quest", "a quest's id", |json| id_of(json, Type::Quest).map(QuestId);
    Ticket: "ticket", "a ticket", |json| id(json).map(Ticket);
    Line: "Line", "a line, as a step gave it", record;
    Happening: "Happening", "a whole event, such as the call `event` gives", record;
    Quest: "Quest", "a whole quest, such as the call `quest` gives", record;
    About: "subject", "an id, \"world\", or one of {\"character\": id}, {\"place\": id} and {\"item\": id}",
        About::from_json;
    Holder: "holder", "a character's id, {\"character\": id}, {\"place\": id} or \"nowhere\"",
        holder;
}

impl<T: Argument> Argument for Option<T> {
    const TYPE: &str = T::TYPE;
    const SHAPE: &str = T::SHAPE;
    const OPTIONAL: bool = true;

    fn read(json: &Json) -> Read<Self> {
        if json.is_null() { Ok(None) } else { T::read(json).map(Some) }
    }
}

impl<T: Argument> Argument for Vec<T> {
    const TYPE: &str = T::TYPE;
    const SHAPE: &str = "list";

    fn read(json: &Json) -> Read<Self> {
        let Json::Array(all) = json else { return Err(instead("a list", json)) };
        let read = |each| T::read(each).map_err(|each| format!("a list, each {each}"));
        all.iter().map(read).collect()
    }
}

impl<T: Argument> Argument for BTreeMap<String, T> {
    const TYPE: &str = T::TYPE;
    const SHAPE: &str = "map";

    fn read(json: &Json) -> Read<Self> {
        let Json::Object(all) = json else { return Err(instead("an object", json)) };
        let read = |each| T::read(each).map_err(|each| format!("an object, each value {each}"));
        all.iter().map(|(name, each)| Ok((name.clone(), read(each)?))).collect()
    }
}

/// The type and content of an object such as `{"place": 3}`.
fn tagged(json: &Json) -> Option<(Type, &Json)> {
    let (tag, content) = json.as_object().filter(|object| object.len() == 1)?.iter().next()?;
    Some((Type::from_word(tag)?, content))
}

fn holder(json: &Json) -> Option<Holder> {
    match About::from_json(json).map(About::subject) {
        Some(Subject::Character(who)) => Some(Holder::Character(who)),
        Some(Subject::Place(place)) => Some(Holder::Place(place)),
        _ => (json == "nowhere").then_some(Holder::Nowhere),
    }
}

/// A subject, whose sort may be left to the fact that is named with it.
#[derive(Clone, Copy)]
pub(crate) enum About {
    Id(u64),
    Subject(Subject),
}

impl About {
    fn from_json(json: &Json) -> Option<Self> {
        Some(Self::Subject(match tagged(json) {
            Some((Type::Character, n)) => Subject::Character(CharacterId(id(n)?)),
            Some((Type::Place, n)) => Subject::Place(PlaceId(id(n)?)),
            Some((Type::Item, n)) => Subject::Item(ItemId(id(n)?)),
            _ if json == "world" => Subject::World,
            _ => return id(json).map(Self::Id),
        }))
    }

    /// A bare id is a character's.
    pub fn subject(self) -> Subject {
        self.of(Of::Character)
    }

    #[inline]
    pub fn of(self, sort: Of) -> Subject {
        match (self, sort) {
            (Self::Subject(subject), _) => subject,
            (Self::Id(id), Of::Place) => Subject::Place(PlaceId(id)),
            (Self::Id(id), Of::Item) => Subject::Item(ItemId(id)),
            (Self::Id(id), _) => Subject::Character(CharacterId(id)),
        }
    }
}

/// The value that an id stands for, if values of this type have ids.
#[inline]
pub(crate) fn reference(id: u64, ty: Type) -> Option<Value<'static>> {
    Some(match ty {
        Type::Character => CharacterId(id).into(),
        Type::Place => PlaceId(id).into(),
        Type::Item => ItemId(id).into(),
        Type::Event => EventId(id).into(),
        Type::Quest => QuestId(id).into(),
        Type::Flag | Type::Number | Type::Word => return None,
    })
}

/// The type that a value has where none is declared.
pub(crate) fn own_type(json: &Json) -> Type {
    match json {
        Json::Bool(_) => Type::Flag,
        Json::Number(_) => Type::Number,
        _ => tagged(json).map_or(Type::Word, |(ty, _)| ty),
    }
}

/// Reads a value as the type that is declared for it, unless it says its own. `name` is for errors.
pub(crate) fn value<'a>(json: &'a Json, declared: Type, name: &str) -> Result<Value<'a>> {
    let (ty, json) = tagged(json).unwrap_or((declared, json));
    let (value, expected) = match ty {
        _ if json.is_null() => return Ok(Value::Nothing),
        Type::Flag => (json.as_bool().map(Value::from), "true or false"),
        Type::Number => (json.as_f64().map(Value::from), "a finite number"),
        Type::Word => (json.as_str().map(Value::from), "a word"),
        _ => match id(json).and_then(|id| reference(id, ty)) {
            Some(value) => return Ok(value),
            None => (None, &*format!("the id of some {}", ty.word())),
        },
    };
    let wrong = || format!("`{name}` must be {}", instead(expected, json));
    value.ok_or_else(|| Kind::WrongType.because(wrong()))
}

/// A value that is written as null, a flag, a number, a word or a bare id.
pub(crate) struct Plain<'a>(pub Value<'a>);

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        match self.0 {
            Value::Nothing => to.serialize_none(),
            Value::Flag(flag) => to.serialize_bool(flag),
            Value::Number(n) => to.serialize_f32(n),
            Value::Word(word) => to.serialize_str(word),
            Value::Character(CharacterId(id))
            | Value::Place(PlaceId(id))
            | Value::Item(ItemId(id))
            | Value::Event(EventId(id))
            | Value::Quest(QuestId(id)) => to.serialize_u64(id),
        }
    }
}

/// Pairs that are written as an object, in their order.
pub(crate) struct Object<'a, T>(pub Vec<(&'a str, T)>);

impl<T: Serialize> Serialize for Object<'_, T> {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
