//! Each event is stored once, for as long as anything refers to it.
//!
//! References are counted. An event whose count falls to zero is freed only by the sweep at the end
//! of a step, so a position that is held for less than a step needs no count. Positions are reused
//! and never affect a result: order and chance go by `serial`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::slice::from_ref;

use hashbrown::HashTable;
use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;
use townsfolk_pack::program::{Detail, Program};

use super::{Peak, push_lean};
use crate::{Error, EventId, Result};

/// The details of an event, in the order of [`Detail`].
pub(crate) type Details = [u32; Detail::STORED];

/// What is read most comes first, so that it shares a cache line.
#[derive(Debug, Clone, Default)]
#[repr(C)]
pub(crate) struct Stored {
    pub kind: u16,
    /// The band of importance of its story, for forgetting.
    pub tier: u8,
    pub marks: u8,
    pub details: Details,
    pub references: u32,
    pub inventor: u32,
    /// 0 in a free position.
    pub serial: u64,
    /// The serial of the event that this is a version of, or its own.
    pub story: u64,
    pub time: u64,
}

impl Stored {
    const RETOLD: u8 = 1;
    const SECRET: u8 = 2;

    /// Whether its story has more than one version.
    #[inline]
    pub fn is_retold(&self) -> bool {
        self.marks & Self::RETOLD != 0
    }

    pub fn set_retold(&mut self, retold: bool) {
        self.marks = self.marks & !Self::RETOLD | (u8::from(retold) * Self::RETOLD);
    }

    #[inline]
    pub fn is_secret(&self) -> bool {
        self.marks & Self::SECRET != 0
    }

    pub fn set_secret(&mut self, secret: bool) {
        self.marks = self.marks & !Self::SECRET | (u8::from(secret) * Self::SECRET);
    }
}

#[inline]
pub(super) fn hash(id: u64) -> u64 {
    FxBuildHasher.hash_one(id)
}

impl std::ops::Index<Detail> for Stored {
    type Output = u32;

    fn index(&self, detail: Detail) -> &u32 {
        &self.details[detail as usize]
    }
}

#[derive(Debug, Clone, Default)]
struct Table {
    stored: Vec<Stored>,
    /// The lowest is used first, so that the end empties after a burst.
    free: BinaryHeap<Reverse<u32>>,
    /// How many have been in use at once.
    peak: Peak,
}

/// Even positions are for events that can be remembered. The rest, mostly speech, come and go at a
/// far higher rate; in a table of their own they stay in the cache, and a burst of them can be given
/// back whole.
#[derive(Debug, Clone)]
pub(crate) struct Events {
    tables: [Table; 2],
    /// Those whose count has been zero at some time in this step.
    doubtful: Vec<u32>,
    most_doubtful: Peak,
    /// Positions, by the hash of their serial.
    positions: HashTable<u32>,
    pub last_serial: u64,
}

impl Default for Events {
    fn default() -> Self {
        let (doubtful, most_doubtful, positions) = Default::default();
        let tables =
            [Table { stored: vec![Stored::default()], ..Table::default() }, Table::default()];
        Self { tables, doubtful, most_doubtful, positions, last_serial: 0 }
    }
}

#[inline]
fn at(tables: &[Table; 2], event: u32) -> &Stored {
    &tables[event as usize % 2].stored[event as usize / 2]
}

impl std::ops::Index<u32> for Events {
    type Output = Stored;

    #[inline]
    fn index(&self, event: u32) -> &Stored {
        at(&self.tables, event)
    }
}

impl std::ops::IndexMut<u32> for Events {
    #[inline]
    fn index_mut(&mut self, event: u32) -> &mut Stored {
        &mut self.tables[event as usize % 2].stored[event as usize / 2]
    }
}

impl Events {
    /// Every event that has not been freed, with its position.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Stored)> {
        let each =
            (0..).zip(&self.tables).flat_map(|(odd, table)| (odd..).step_by(2).zip(&table.stored));
        each.filter(|(_, stored)| stored.serial != 0)
    }

    #[inline]
    pub fn add(&mut self, program: &Program, kind: u16, details: Details, time: u64) -> u32 {
        self.last_serial += 1;
        let (serial, tier) = (self.last_serial, program.events[kind].importance.min(99) / 25);
        self.insert(
            program,
            Stored { details, serial, story: serial, time, kind, tier, ..Stored::default() },
        )
    }

    #[inline]
    pub fn insert(&mut self, program: &Program, stored: Stored) -> u32 {
        self.hold(stored[Detail::About]);
        let odd = u32::from(program.events[stored.kind].importance == 0);
        let table = &mut self.tables[odd as usize];
        let event = table.free.pop().map(|lowest| lowest.0).unwrap_or_else(|| {
            push_lean(&mut table.stored, Stored::default());
            (table.stored.len() as u32 - 1) * 2 + odd
        });
        table.peak.note(table.stored.len() - table.free.len());
        self[event] = stored;
        let hash_of = |&event: &u32| hash(at(&self.tables, event).serial);
        self.positions.insert_unique(hash_of(&event), event, hash_of);
        self.doubtful.push(event);
        event
    }

    pub fn find(&self, id: EventId) -> Result<u32> {
        self.positions
            .find(hash(id.0), |&event| self[event].serial == id.0)
            .copied()
            .ok_or(Error::UnknownEvent(id))
    }

    #[inline]
    pub fn fetch(&self, event: u32) {
        let stored = &self.tables[event as usize % 2].stored;
        if let Some(stored) = stored.get(event as usize / 2) {
            prefetch_index(from_ref(stored), 0);
            prefetch_index(from_ref(&stored.time), 0);
        }
    }

    pub fn id(&self, event: u32) -> Option<EventId> {
        (event != 0).then(|| EventId(self[event].serial))
    }

    #[inline]
    pub fn hold(&mut self, event: u32) {
        self[event].references += u32::from(event != 0);
    }

    #[inline]
    pub fn release(&mut self, event: u32) {
        if event != 0 {
            self[event].references -= 1;
            if self[event].references == 0 {
                self.doubtful.push(event);
            }
        }
    }

    /// Makes `slot` refer to `event` instead of what it did.
    pub fn replace(&mut self, slot: &mut u32, event: u32) {
        self.hold(event);
        self.release(std::mem::replace(slot, event));
    }

    #[inline]
    pub fn sweep(&mut self) {
        self.most_doubtful.note(self.doubtful.len());
        while let Some(event) = self.doubtful.pop() {
            if self[event].references == 0 && self[event].serial != 0 {
                let freed = std::mem::take(&mut self[event]);
                if let Ok(entry) = self.positions.find_entry(hash(freed.serial), |&e| e == event) {
                    entry.remove();
                }
                self.release(freed[Detail::About]);
                self.tables[event as usize % 2].free.push(Reverse(event));
            }
        }
    }

    /// Gives back the end of a table that a burst has left far longer than is needed.
    pub fn fit(&mut self) {
        self.most_doubtful.fit(&mut self.doubtful);
        for table in &mut self.tables {
            table.peak.note(table.stored.len() - table.free.len());
            let Some(room) = table.peak.fitting(table.stored.len()) else { continue };
            let used =
                table.stored.iter().rposition(|stored| stored.serial != 0).map_or(1, |n| n + 1);
            table.stored.truncate(room.max(used));
            table.stored.shrink_to_fit();
            table.free.retain(|event| event.0 as usize / 2 < table.stored.len());
            table.free.shrink_to(table.stored.len());
        }
        let room = self.tables.iter().map(|table| table.stored.len()).sum();
        if self.positions.capacity() > 3 * room + 64 {
            self.positions.shrink_to(room, |&event| hash(at(&self.tables, event).serial));
        }
    }
}
