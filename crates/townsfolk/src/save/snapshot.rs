//! The world in a save, format 1. Fields and variants go by their order, so any change here needs a
//! new format version and a migration. The exceptions are [`Loose`] and [`Schedule`].
//!
//! Content is a [`Name`]: a position in `names`, where 0 is none. Characters, places and items are
//! positions in their lists, from 1. Events are serial numbers. Quests are ids. A [`Bits`] value is
//! one of those, a flag, or the bits of an `f32`, as its type says.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::decide::{Pause, Stage};
use crate::{Drops, Line, Quest, QuestState, Status, Ticket, party};

pub(super) type Name = u32;
pub(super) type Bits = u64;

/// Enums from elsewhere are saved as positions, which therefore must not move.
macro_rules! pinned {
    ($($sort:ident: $($variant:ident)*;)*) => {$(
        const _: () = {
            let (order, mut n) = ([$($sort::$variant),*], 0);
            while n < order.len() {
                assert!(order[n] as usize == n, "saves depend on this order: add variants last");
                n += 1;
            }
        };
    )*};
}

pinned! {
    Status: Active Unloaded Dead Removed;
    Stage: Ready Suspended Acting Waiting Failed;
    Pause: Every Pace Rule Node Attempts Heartbeat;
    QuestState: Offered Refused Accepted Completed Failed;
}

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot {
    pub seed: u64,
    pub now: u64,
    pub names: Vec<String>,
    pub emotions: Vec<Name>,
    pub places: Vec<Place>,
    pub characters: Vec<Character>,
    /// `None` is a vacant position.
    pub items: Vec<Option<Item>>,
    pub facts: Vec<Fact>,
    pub events: Vec<Event>,
    pub last_event: u64,
    pub quests: Vec<Errand>,
    pub last_quest: u32,
    pub pending: Vec<Pending>,
    pub tellings: u64,
    pub budget: Option<u32>,
    /// [`Loose`], in CBOR.
    pub loose: ByteBuf,
    /// The key of the pack and engine that it is good for, and [`Schedule`] in postcard.
    pub schedule: Option<(u64, ByteBuf)>,
}

/// What is small, and made of types that may grow. These go by the names of their fields, so one
/// may be added within a format as long as it has a `#[serde(default)]`.
#[derive(Serialize, Deserialize)]
pub(super) struct Loose {
    pub name: Option<Box<str>>,
    pub parties: party::Saved,
    pub drops: Drops,
    pub outputs: Vec<Queued>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Place {
    pub id: u64,
    pub kind: Name,
    pub name: Option<Box<str>>,
    pub region: u32,
    pub exits: Vec<u32>,
    pub crowd_events: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Character {
    pub id: u64,
    pub archetype: Name,
    pub name: Option<Box<str>>,
    pub gender: Name,
    pub status: Status,
    /// Never a target 1, never leaves 2, taken over 4.
    pub flags: u8,
    /// Its place, its order among those there, and its region.
    pub at: (u32, u32, u32),
    pub attention: u32,
    /// Goals beyond its archetype's, and goals of its archetype that it lacks.
    pub goals: (Vec<Name>, Vec<Name>),
    /// Its latest ticket, its count of turns, and when its action or wait runs out.
    pub clock: (u32, u32, Option<u64>),
    pub intentions: Vec<Intention>,
    pub rests: Vec<Rest>,
    pub social: Option<Social>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Intention {
    pub rule: Name,
    pub step: Name,
    pub stage: Stage,
    pub incumbent: bool,
    pub priority: i16,
    pub left: u32,
    /// Name, type and value.
    pub variables: Vec<(Name, Name, Bits)>,
    /// The register and serial of each event that it has done with but still keeps from being freed.
    pub spent: Vec<(u8, u64)>,
}

/// Its sort, rule, step, end, count and reason.
pub(super) type Rest = (Pause, Name, Name, u64, u32, Option<Box<str>>);

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Social {
    /// Event, source and belief.
    pub percepts: Vec<(u64, u32, f32)>,
    /// Event, source, fading hour, weight, marks, and how it moved regard for actor and target.
    pub memories: Vec<(u64, u32, u32, u8, u8, i8, i8)>,
    /// Of whom, the hour faded to, tie, and whether believed dead.
    pub opinions: Vec<(u32, u32, Name, bool)>,
    /// For each opinion, each of `emotions` in hundredths.
    pub feelings: Vec<i16>,
    pub speeches: Vec<u64>,
    pub quests: Vec<u32>,
    pub forgotten: [u64; 4],
    pub floor: Option<f32>,
    pub said: [(Name, u8); 4],
}

#[derive(Serialize, Deserialize)]
pub(super) struct Item {
    pub id: u64,
    pub kind: Name,
    pub name: Option<Box<str>>,
    pub held: Held,
    /// Its order among its holder's items.
    pub seat: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Held {
    By(u32),
    In(u32),
    Nowhere,
    Destroyed,
}

/// One fact of every subject that has it.
#[derive(Serialize, Deserialize)]
pub(super) struct Fact {
    pub name: Name,
    pub of: Name,
    pub ty: Name,
    pub values: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Event {
    pub serial: u64,
    pub kind: Name,
    pub time: u64,
    /// Actor, target, other, item, place, amount, word, about and quest.
    pub details: [Bits; 9],
    /// Its story's serial and band of importance, and whether that has other versions.
    pub story: (u64, u8, bool),
    pub inventor: u32,
    pub secret: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Errand {
    pub id: u32,
    pub kind: Name,
    /// The line that states its motive.
    pub line: Name,
    /// Which of the motives with that line, if any.
    pub motive: Option<u16>,
    /// Target, other, item, place, amount, word, cause, parent, giver, taker and reward.
    pub terms: [Bits; 11],
    pub state: QuestState,
    /// The step in hand; none if all are done.
    pub step: Name,
    pub count: u16,
    pub proof: u64,
    pub claimed: bool,
    pub passed_on: bool,
    pub deadline: u64,
    pub due: u64,
    pub ending: Option<(Name, u64)>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Pending {
    Event(u64, Vec<u32>),
    Death(u32),
    ForgetItems,
}

/// An output that the host has yet to be given.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Queued {
    Cancel(Ticket),
    Say(Box<Line>),
    Quest(Box<Quest>),
}

/// Who sleeps until when. This only spares work: under another pack or engine, it is not read
/// and all wake instead.
#[derive(Serialize, Deserialize)]
pub(super) struct Schedule {
    pub watches: Vec<u64>,
    /// The records of those whose plans keep one, end to end.
    pub ruled_out: Vec<u64>,
    /// Character, time and bucket.
    pub timers: Vec<(u32, u64, u16)>,
    pub elapsed: u64,
    /// The ordinary and the urgent, each with its cursor.
    pub awake: [(Vec<u32>, u32); 2],
    pub stirred: Vec<(u32, u64)>,
    /// Topics, place and how many are left, of the stir and the broadcast that a budget cut short.
    pub sweeps: [(u64, u32, u32); 2],
    pub broadcast: u64,
    pub watched: u64,
}
