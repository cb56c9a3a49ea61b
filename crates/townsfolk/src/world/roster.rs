//! Finds the position of a host id.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::{Error, Result, limit};

/// Many hosts count their ids up one by one. Those that run on from the first need no table.
#[derive(Debug, Clone, Default)]
pub(crate) struct Roster {
    first: u64,
    run: u32,
    others: FxHashMap<u64, u32>,
    /// Positions whose ids have been forgotten.
    pub vacant: BTreeSet<u32>,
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

    /// Gives a free id the first position that is not in use.
    pub fn add(&mut self, id: u64) -> u32 {
        let position = self.vacant.pop_first().unwrap_or(self.run + self.others.len() as u32 + 1);
        self.add_at(id, position);
        position
    }

    pub fn add_at(&mut self, id: u64, position: u32) {
        if self.run == 0 {
            self.first = id;
        }
        let runs_on =
            position == self.run + 1 && id.wrapping_sub(self.first) == u64::from(self.run);
        if self.others.is_empty() && runs_on {
            self.run += 1;
        } else {
            self.others.insert(id, position);
        }
    }

    /// Frees an id, and its position for the next to be added.
    pub fn forget(&mut self, id: u64) {
        let (first, run) = (self.first, std::mem::take(&mut self.run));
        self.others.extend((0..run).map(|n| (first.wrapping_add(n.into()), n + 1)));
        self.vacant.extend(self.others.remove(&id));
    }
}

/// Grows by a little instead of doubling: with a million NPCs, the slack is most of the budget.
pub(crate) fn push_lean<T>(list: &mut Vec<T>, value: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 32 + 4);
    }
    list.push(value);
}
