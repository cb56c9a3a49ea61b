//! All that the page can ask, as the JSON that it posts.

use serde::{Deserialize, Deserializer};
use townsfolk::{EventId, Time};

/// JSON for the page, or why there is none.
pub(crate) type Answered = Result<serde_json::Value, Box<dyn std::error::Error + Send + Sync>>;

/// A host's id. It travels as a string, because JavaScript would round a large number.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Id(pub u64);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    Status,
    Look(Look),
    Clock(Clock),
    #[cfg(feature = "sandbox")]
    Village(crate::village::Ask),
}

/// A question that any world can answer.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Look {
    People { search: String },
    Mind { who: Id },
    Source { file: String, line: u32 },
    Places { around: Option<Id> },
    Society { around: Option<Id> },
    Tales { search: String },
    Tale { event: EventId },
    Quests { search: String },
    Timeline { search: String, minor: bool, page: usize },
    Lately,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Clock {
    /// Game seconds for each real one; 0 pauses.
    Speed(u32),
    Seek(Time),
    /// Goes forward by so many milliseconds.
    Skip(u64),
}
