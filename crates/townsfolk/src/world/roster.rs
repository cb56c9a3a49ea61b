//! Finds the position of a host id.

use rustc_hash::FxHashMap;

use crate::{Error, Result, limit};

/// Many hosts count their ids up one by one. Those that run on from the first need no table.
#[derive(Debug, Clone, Default)]
pub(crate) struct Roster {
    first: u64,
    run: u32,
    others: FxHashMap<u64, u32>,
}

impl Roster {
    #[inline]
    pub fn find(&self, id: u64) -> Option<u32> {
        match id.wrapping_sub(self.first) {
            offset if offset < self.run.into() => Some(offset as u32 + 1),
            _ => self.others.get(&id).copied(),
        }
    }

    pub fn check_free(&self, sort: &'static str, id: u64) -> Result {
        if self.find(id).is_some() {
            Err(Error::IdTaken(sort, id))
        } else if self.run as usize + self.others.len() >= limit::IDS {
            Err(Error::Limit("268,435,456 ids of one sort"))
        } else {
            Ok(())
        }
    }

    /// Gives a free id the next position.
    pub fn add(&mut self, id: u64) -> u32 {
        if self.run == 0 {
            self.first = id;
        }
        let position = self.run + self.others.len() as u32 + 1;
        if self.others.is_empty() && id.wrapping_sub(self.first) == self.run.into() {
            self.run += 1;
        } else {
            self.others.insert(id, position);
        }
        position
    }
}

/// Grows by a little instead of doubling: with a million NPCs, the slack is most of the budget.
pub(crate) fn push_lean<T>(list: &mut Vec<T>, value: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 32 + 4);
    }
    list.push(value);
}
