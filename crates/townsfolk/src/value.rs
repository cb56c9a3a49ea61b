//! Values as the host gives and receives them, and their 32-bit form within the engine.

use serde::Serialize;
use townsfolk_pack::program::{Program, Type, number};

use crate::error::{Error, Result, find};
use crate::world::View;
use crate::{CharacterId, EventId, ItemId, PlaceId, QuestId};

/// The value of a fact or an argument.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Value<'a> {
    /// Nobody, nowhere, no word.
    Nothing,
    /// True or false.
    Flag(bool),
    /// A finite number. Whole numbers are exact up to 16,777,216.
    Number(f32),
    /// A word that the pack mentions.
    Word(&'a str),
    /// A character.
    Character(CharacterId),
    /// A place.
    Place(PlaceId),
    /// An item.
    Item(ItemId),
    /// An event.
    Event(EventId),
    /// A quest.
    Quest(QuestId),
}

macro_rules! conversions {
    ($($variant:ident($ty:ty) $read:ident,)*) => {$(
        impl<'a> From<$ty> for Value<'a> {
            #[inline]
            fn from(value: $ty) -> Self {
                Self::$variant(value)
            }
        }

        impl<'a> Value<'a> {
            #[doc = concat!("The value, if it is a [`Value::", stringify!($variant), "`].")]
            pub fn $read(self) -> Option<$ty> {
                if let Self::$variant(value) = self { Some(value) } else { None }
            }
        }
    )*};
}

conversions! {
    Flag(bool) flag,
    Number(f32) number,
    Word(&'a str) word,
    Character(CharacterId) character,
    Place(PlaceId) place,
    Item(ItemId) item,
    Event(EventId) event,
    Quest(QuestId) quest,
}

macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl From<$ty> for Value<'_> {
            #[inline]
            fn from(n: $ty) -> Self {
                Self::Number(n as f32)
            }
        }
    )*};
}

numbers!(u8, i32, u32, f64);

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

/// A value that no longer depends on the world's tables: a host id, or the bits of anything else.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Exported(pub Option<u64>);

impl Exported {
    pub fn typed(self, ty: Type, program: &Program) -> Value<'_> {
        match (ty, self.0) {
            (Type::Flag, bits) => Value::Flag(bits.is_some()),
            (Type::Number, bits) => Value::Number(f32::from_bits(bits.unwrap_or(0) as u32)),
            (_, None) => Value::Nothing,
            (Type::Word, Some(word)) => Value::Word(program.words.name(word as u16)),
            (Type::Character, Some(id)) => Value::Character(CharacterId(id)),
            (Type::Place, Some(id)) => Value::Place(PlaceId(id)),
            (Type::Item, Some(id)) => Value::Item(ItemId(id)),
            (Type::Event, Some(id)) => Value::Event(EventId(id)),
            (Type::Quest, Some(id)) => Value::Quest(QuestId(id)),
        }
    }
}

impl<'a> View<'a> {
    pub fn export(self, bits: u32, ty: Type) -> Exported {
        let state = self.state;
        Exported((bits != 0).then(|| match ty {
            Type::Flag | Type::Number | Type::Word | Type::Quest => bits.into(),
            Type::Character => state.id_of(bits).0,
            Type::Place => state.places[bits as usize].id,
            Type::Item => state.items[bits as usize].id,
            Type::Event => state.events[bits].serial,
        }))
    }

    pub fn value(self, bits: u32, ty: Type) -> Value<'a> {
        self.export(bits, ty).typed(ty, self.program)
    }

    /// The bits of a value that must be of type `ty`. `name` is for the error.
    #[inline(always)]
    pub fn import<'n>(
        self,
        value: Value<'_>,
        ty: Type,
        name: impl FnOnce() -> &'n str,
    ) -> Result<u32> {
        match (value, ty) {
            (Value::Number(n), Type::Number) if n.is_finite() => Ok(number(n)),
            (Value::Flag(flag), Type::Flag) => Ok(flag.into()),
            _ => self.import_other(value, ty, name()),
        }
    }

    fn import_other(self, value: Value<'_>, ty: Type, name: &str) -> Result<u32> {
        let state = self.state;
        let expected = match (value, ty) {
            (Value::Word(word), Type::Word) => {
                return find(&self.program.words, "word", word).map(u32::from);
            }
            (Value::Character(id), Type::Character) => return state.find_character(id),
            (Value::Place(id), Type::Place) => return state.find_place(id),
            (Value::Item(id), Type::Item) => return state.find_any_item(id),
            (Value::Event(id), Type::Event) => return state.events.find(id),
            (Value::Quest(id), Type::Quest) => return state.quests.find(id),
            (_, Type::Flag) => "true or false",
            (_, Type::Number) => "a finite number",
            (Value::Nothing, _) => return Ok(0),
            (_, Type::Word) => "a word",
            (_, Type::Character) => "a character",
            (_, Type::Place) => "a place",
            (_, Type::Item) => "an item",
            (_, Type::Event) => "an event",
            (_, Type::Quest) => "a quest",
        };
        Err(Error::WrongType { name: name.into(), expected })
    }
}
