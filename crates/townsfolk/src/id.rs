//! Ids and time, as the host sees them.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $word:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u64);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, concat!($word, " {}"), self.0)
            }
        }
    )*};
}

ids! {
    /// The host's own lasting id for a character. It is never given to another.
    CharacterId "character",
    /// The host's own lasting id for a place.
    PlaceId "place",
    /// The host's own lasting id for an item. It is never given to another.
    ItemId "item",
    /// An event. The engine numbers them in order, from 1.
    EventId "event",
    /// A quest. The engine numbers them in order, from 1.
    QuestId "quest",
    /// One action that the engine asked for. It ends exactly once: by the host's answer, or by a
    /// cancel.
    Ticket "ticket",
}

impl Ticket {
    pub(crate) fn new(who: u32, serial: u32) -> Self {
        Self(u64::from(who) << 32 | u64::from(serial))
    }

    pub(crate) fn parts(self) -> (u32, u32) {
        ((self.0 >> 32) as u32, self.0 as u32)
    }
}

pub(crate) const SECOND: u64 = 1000;
pub(crate) const MINUTE: u64 = 60 * SECOND;
pub(crate) const HOUR: u64 = 60 * MINUTE;
pub(crate) const DAY: u64 = 24 * HOUR;
/// A time that never comes.
pub(crate) const NEVER: u64 = u64::MAX;

/// Game milliseconds since midnight before day 1.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Time(pub u64);

impl Time {
    /// The latest time that a world can reach: 100,000 years.
    pub const MAX: Self = Self(100_000 * 365 * DAY);

    /// So many seconds from the start.
    pub const fn seconds(n: u64) -> Self {
        Self(n.saturating_mul(SECOND))
    }

    /// So many minutes from the start.
    pub const fn minutes(n: u64) -> Self {
        Self(n.saturating_mul(MINUTE))
    }

    /// So many hours from the start.
    pub const fn hours(n: u64) -> Self {
        Self(n.saturating_mul(HOUR))
    }

    /// So many days from the start.
    pub const fn days(n: u64) -> Self {
        Self(n.saturating_mul(DAY))
    }

    /// The day, from 1.
    pub const fn day(self) -> u64 {
        self.0 / DAY + 1
    }

    /// The hour of the day, from 0 to 23.
    pub const fn hour(self) -> u64 {
        self.0 % DAY / HOUR
    }

    /// The minute of the hour.
    pub const fn minute(self) -> u64 {
        self.0 % HOUR / MINUTE
    }
}

pub(crate) fn milliseconds(duration: Duration) -> u64 {
    duration.as_millis().min(Time::MAX.0.into()) as u64
}

/// Milliseconds from a pack's number of seconds.
pub(crate) fn from_seconds(bits: u32) -> u64 {
    ((f64::from(f32::from_bits(bits)) * 1e3 + 0.5) as u64).min(Time::MAX.0)
}

impl std::ops::Add<Duration> for Time {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(milliseconds(duration)))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "day {}, {:02}:{:02}", self.day(), self.hour(), self.minute())?;
        match self.0 % MINUTE / SECOND {
            0 => Ok(()),
            second => write!(f, ":{second:02}"),
        }
    }
}
