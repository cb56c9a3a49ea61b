//! The world as the engine knows it, and the host's calls on it.
//!
//! Characters, places, items and events are known inside by position. Position 0 of each table is
//! a blank that stands for "nothing".

mod affairs;
mod character;
mod deliver;
mod event;
mod fact;
pub(crate) mod fetch;
mod item;
mod outputs;
mod place;
mod populate;
mod room;
mod roster;
mod step;
mod store;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use affairs::Affairs;
pub use character::{Character, Safeguards, Status};
pub(crate) use character::{Person, flag};
pub(crate) use deliver::Pending;
pub use event::{Event, Happening};
pub use fact::Subject;
pub use item::Holder;
pub(crate) use item::{Held, Thing};
use outputs::Outputs;
pub use place::Place;
pub(crate) use place::{Region, Spot};
pub use populate::{Population, Town};
pub(crate) use room::{Peak, Room};
pub(crate) use roster::{Roster, Seldom, push_lean};
use rustc_hash::FxHashMap;
pub(crate) use step::Message;
pub(crate) use store::{Details, Events, Stored};
use townsfolk_pack::program::Program;

use crate::decide::Plans;
use crate::pack::Tables;
use crate::party::Parties;
use crate::quest::Quests;
use crate::schedule::Schedule;
use crate::{ChronicleEntry, Drops, Pack, Time, Why};

/// The minds of one game's characters.
///
/// The host reports what happens, calls [`advance_to`](Self::advance_to), and acts on what comes
/// back. A world does no I/O, reads no clock and starts no thread.
///
/// Start with [`new`](Self::new), [`spawn`](Self::spawn), [`report`](Self::report) and
/// [`finish`](Self::finish). [The crate's page](crate#where-to-look) sorts the other calls by task.
#[derive(Debug, Clone)]
pub struct World {
    pub(crate) derived: Derived,
    pub(crate) state: State,
    pub(crate) tape: Option<Box<crate::save::Tape>>,
}

/// What follows from the pack, and so is never saved.
#[derive(Debug, Clone)]
pub(crate) struct Derived {
    pub pack: Arc<Pack>,
    pub plans: Plans,
    pub tables: Arc<Tables>,
}

/// Everything that changes. It is all plain data.
#[derive(Debug, Clone, Default)]
pub(crate) struct State {
    pub seed: u64,
    pub now: u64,
    pub characters: Vec<Person>,
    /// What stands for the affairs of those who have none.
    pub no_affairs: Affairs,
    /// Each character's, as a word.
    pub genders: Seldom<u16>,
    /// How many are never to be a target.
    pub protected: u32,
    pub places: Vec<Spot>,
    pub items: Vec<Thing>,
    /// Host ids to positions, for characters, places and items.
    pub rosters: [Roster; 3],
    /// The fact words of every character, place and item, and of the world.
    pub facts: [Vec<u32>; 4],
    /// How many words each of those has.
    pub strides: [usize; 4],
    /// Names given by the host, by sort of subject and position.
    pub names: FxHashMap<(u8, u32), Box<str>>,
    pub regions: Vec<Region>,
    pub region_numbers: FxHashMap<u32, u32>,
    /// The members of each faction that has telepathy.
    pub telepaths: Vec<Vec<u32>>,
    pub events: Events,
    pub quests: Quests,
    pub parties: Parties,
    pub schedule: Schedule,
    /// Reported events, and their witnesses end to end.
    pub pending: Vec<Pending>,
    pub witnesses: Vec<u32>,
    /// Places whose count of events in this step is not zero.
    pub eventful: Vec<u32>,
    /// What minds have done to one another in this step.
    pub outbox: Vec<Message>,
    pub outputs: Outputs,
    pub room: Room,
    pub drops: Drops,
    /// How many tellings the host has asked for, which keys their rolls.
    pub tellings: u64,
    pub chronicle: Option<Vec<ChronicleEntry>>,
    pub history: VecDeque<Why>,
    pub history_limit: usize,
}

/// A world that is being read.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub program: &'a Program,
    pub derived: &'a Derived,
    pub state: &'a State,
}

/// A world that is being changed, with its pack still free to borrow.
pub(crate) struct Sim<'a> {
    pub program: &'a Program,
    pub derived: &'a Derived,
    pub state: &'a mut State,
}

impl Sim<'_> {
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { program: self.program, derived: self.derived, state: self.state }
    }

    pub fn chronicle(&mut self, make: impl FnOnce(View<'_>) -> ChronicleEntry) {
        if self.state.chronicle.is_some() {
            let record = make(self.view());
            self.state.chronicle.get_or_insert_default().push(record);
        }
    }
}

impl World {
    /// An empty world at time 0. The same pack, seed and calls always give the same outputs.
    pub fn new(pack: &Pack, seed: u64) -> Self {
        let program = pack.program();
        let mut state = State {
            seed,
            places: vec![Spot::default()],
            items: vec![Thing::default()],
            facts: program.defaults.clone(),
            strides: program.defaults.each_ref().map(Vec::len),
            telepaths: vec![Vec::new(); program.factions.len()],
            ..State::default()
        };
        state.region(0);
        state.push_character(Person { status: Status::Removed, ..Person::default() });
        let pack = Arc::new(pack.clone());
        let derived = Derived { plans: Plans::new(program), tables: pack.tables().clone(), pack };
        Self { derived, state, tape: None }
    }

    /// The pack that it runs.
    pub fn pack(&self) -> &Pack {
        &self.derived.pack
    }

    /// The time of the latest step.
    pub fn now(&self) -> Time {
        Time(self.state.now)
    }

    /// How much work has been shed to keep queues bounded.
    pub fn drops(&self) -> Drops {
        self.state.drops
    }

    /// Starts or stops a chronicle of who did and learned what. It grows until it is taken.
    pub fn keep_chronicle(&mut self, keep: bool) {
        self.state.chronicle = keep.then(|| self.state.chronicle.take().unwrap_or_default());
    }

    /// What the chronicle has gained since the last call, in order.
    pub fn take_chronicle(&mut self) -> Vec<ChronicleEntry> {
        self.state.chronicle.as_mut().map(std::mem::take).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        View { program: self.derived.pack.program(), derived: &self.derived, state: &self.state }
    }

    #[inline]
    pub(crate) fn sim(&mut self) -> Sim<'_> {
        Sim { program: self.derived.pack.program(), derived: &self.derived, state: &mut self.state }
    }
}
