//! What a wrong call returns. A call that returns an error has changed nothing.

use townsfolk_pack::name::{Named, closest};

use crate::{CharacterId, EventId, ItemId, PlaceId, QuestId, Time};

/// The result of a call on a world.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a call was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pack declares no such name.
    #[error("the pack has no {sort} `{name}`{}", hint(sort, suggestion.as_deref()))]
    UnknownName {
        /// What was looked for, such as "fact".
        sort: &'static str,
        /// The name that was given.
        name: Box<str>,
        /// A declared name that is close to it.
        suggestion: Option<Box<str>>,
    },
    /// No character was ever spawned with this id.
    #[error("{0} was never spawned")]
    UnknownCharacter(CharacterId),
    /// No place was added with this id.
    #[error("{0} was never added")]
    UnknownPlace(PlaceId),
    /// No item was added with this id, or it has been destroyed.
    #[error("{0} was never added, or has been destroyed")]
    UnknownItem(ItemId),
    /// Nobody remembers this event, so it is gone.
    #[error("{0} never happened, or everyone has forgotten it")]
    UnknownEvent(EventId),
    /// This quest ended long ago, or never was.
    #[error("{0} never existed, or is long over")]
    UnknownQuest(QuestId),
    /// The id is in use, or once was.
    #[error("the {0} id {1} has been used already; ids are never reused")]
    IdTaken(&'static str, u64),
    /// The character's state rules the call out.
    #[error("{0} is {1}")]
    NotActive(CharacterId, crate::Status),
    /// A value is not of the type that the pack declares.
    #[error("`{name}` must be {expected}")]
    WrongType {
        /// The fact or argument.
        name: Box<str>,
        /// What it takes.
        expected: &'static str,
    },
    /// A [`Fact`](crate::Fact) was looked up in another pack.
    #[error("this fact belongs to another pack; look it up again")]
    ForeignFact,
    /// Time may pause or jump, but not go back.
    #[error("time cannot go back from {} ms to {} ms", now.0, asked.0)]
    TimeWentBack {
        /// The world's time.
        now: Time,
        /// The time that was given.
        asked: Time,
    },
    /// A stated limit would be passed.
    #[error("past the limit of {0}")]
    Limit(&'static str),
    /// The speech or quest call makes no sense as things stand.
    #[error("{0}")]
    Impossible(&'static str),
    /// A pack bundle could not be used.
    #[error("{0}")]
    Save(Box<crate::SaveError>),
    /// The pack uses verbs that the host does not perform.
    #[error("the pack uses verbs that this game does not perform: {}", .0.join("; "))]
    UnsupportedVerbs(Box<[String]>),
}

fn hint(sort: &str, suggestion: Option<&str>) -> String {
    match (sort, suggestion) {
        (_, Some(near)) => format!("; did you mean `{near}`?"),
        ("word", None) => "; list it under `[word]`".into(),
        _ => String::new(),
    }
}

impl Error {
    #[cold]
    pub(crate) fn unknown<'a>(
        sort: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::UnknownName {
            sort,
            name: name.into(),
            suggestion: closest(name, known).map(Into::into),
        }
    }
}

pub(crate) fn find<T>(table: &Named<T>, sort: &'static str, name: &str) -> Result<u16> {
    table.find(name).ok_or_else(|| Error::unknown(sort, name, table.names()))
}
