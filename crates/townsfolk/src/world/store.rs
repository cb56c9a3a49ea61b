//! Each event is stored once, for as long as anything refers to it.
//!
//! References are counted. An event whose count falls to zero is freed only by the sweep at the end
//! of a step, so a position that is held for less than a step needs no count. Positions are reused
//! and never affect a result: order and chance go by `serial`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use townsfolk_pack::program::{Detail, Program};

use super::{Peak, push_lean};
use crate::{Error, EventId, Result};

/// The details of an event, in the order of [`Detail`].
pub(crate) type Details = [u32; Detail::STORED];

#[derive(Debug, Clone, Default)]
pub(crate) struct Stored {
    pub details: Details,
    pub references: u32,
    /// 0 in a free position.
    pub serial: u64,
    /// The serial of the event that this is a version of, or its own.
    pub story: u64,
    pub time: u64,
    pub inventor: u32,
    pub kind: u16,
    /// The band of importance of its story, for forgetting.
    pub tier: u8,
    pub marks: u8,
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

fn hash(serial: u64) -> u64 {
    FxBuildHasher.hash_one(serial)
}

impl std::ops::Index<Detail> for Stored {
    type Output = u32;

    fn index(&self, detail: Detail) -> &u32 {
        &self.details[detail as usize]
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Events {
    pub stored: Vec<Stored>,
    /// The lowest is used first, so that the end of the table empties after a burst.
    free: BinaryHeap<Reverse<u32>>,
    /// Those whose count has been zero at some time in this step.
    doubtful: Vec<u32>,
    /// Positions, by the hash of their serial.
    positions: HashTable<u32>,
    /// The end of the positions that have been in use, and how many have been in doubt at once.
    peaks: [Peak; 2],
    pub last_serial: u64,
}

impl Default for Events {
    fn default() -> Self {
        let (free, doubtful, positions, peaks) = Default::default();
        Self { stored: vec![Stored::default()], free, doubtful, positions, peaks, last_serial: 0 }
    }
}

impl std::ops::Index<u32> for Events {
    type Output = Stored;

    #[inline]
    fn index(&self, event: u32) -> &Stored {
        &self.stored[event as usize]
    }
}

impl std::ops::IndexMut<u32> for Events {
    fn index_mut(&mut self, event: u32) -> &mut Stored {
        &mut self.stored[event as usize]
    }
}

impl Events {
    pub fn add(&mut self, program: &Program, kind: u16, details: Details, time: u64) -> u32 {
        self.last_serial += 1;
        let (serial, tier) = (self.last_serial, program.events[kind].importance.min(99) / 25);
        self.insert(Stored {
            details,
            serial,
            story: serial,
            time,
            kind,
            tier,
            ..Stored::default()
        })
    }

    pub fn insert(&mut self, stored: Stored) -> u32 {
        self.hold(stored[Detail::About]);
        let event = self.free.pop().map(|lowest| lowest.0).unwrap_or_else(|| {
            push_lean(&mut self.stored, Stored::default());
            self.stored.len() as u32 - 1
        });
        self.peaks[0].note(event as usize + 1);
        self[event] = stored;
        let hash_of = |&event: &u32| hash(self.stored[event as usize].serial);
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
        self.peaks[1].note(self.doubtful.len());
        while let Some(event) = self.doubtful.pop() {
            if self[event].references == 0 && self[event].serial != 0 {
                let freed = std::mem::take(&mut self[event]);
                if let Ok(entry) = self.positions.find_entry(hash(freed.serial), |&e| e == event) {
                    entry.remove();
                }
                self.release(freed[Detail::About]);
                self.free.push(Reverse(event));
            }
        }
    }

    /// Gives back the end of the table, if a burst has left it far longer than is needed.
    pub fn fit(&mut self) {
        self.peaks[1].fit(&mut self.doubtful);
        let used = self.stored.iter().rposition(|stored| stored.serial != 0).unwrap_or(0) + 1;
        self.peaks[0].note(used);
        if let Some(room) = self.peaks[0].fitting(self.stored.len()) {
            self.stored.truncate(room);
            self.stored.shrink_to_fit();
            self.free.retain(|event| (event.0 as usize) < room);
            self.free.shrink_to_fit();
            self.positions.shrink_to(room, |&event| hash(self.stored[event as usize].serial));
        }
    }
}
