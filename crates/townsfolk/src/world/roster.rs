//! Finds the position of a host id, and the id at a position.

use std::collections::BTreeSet;

use hashbrown::HashTable;

use super::store::hash;
use crate::{Error, Result, limit};

/// Many hosts count their ids up one by one. Those that run on from the first need no table.
#[derive(Debug, Clone, Default)]
pub(crate) struct Roster {
    first: u64,
    run: u32,
    /// The ids at the positions after the run.
    ids: Vec<u64>,
    /// Places in `ids`, by the hash of what is there.
    others: HashTable<u32>,
    /// Positions whose ids have been forgotten.
    pub vacant: BTreeSet<u32>,
}

impl Roster {
    #[inline]
    pub fn find(&self, id: u64) -> Option<u32> {
        match id.wrapping_sub(self.first) {
            offset if offset < self.run.into() => Some(offset as u32 + 1),
            _ => self
                .others
                .find(hash(id), |&n| self.ids[n as usize] == id)
                .map(|n| self.run + n + 1),
        }
    }

    /// 0 for the blank position.
    #[inline]
    pub fn id(&self, position: u32) -> u64 {
        match position.wrapping_sub(1) {
            offset if offset < self.run => self.first.wrapping_add(offset.into()),
            offset => self.ids.get((offset - self.run) as usize).copied().unwrap_or(0),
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
        if self.ids.is_empty() && runs_on {
            self.run += 1;
        } else {
            self.list(id, position - self.run - 1);
        }
    }

    fn list(&mut self, id: u64, n: u32) {
        while self.ids.len() <= n as usize {
            push_lean(&mut self.ids, 0);
        }
        self.ids[n as usize] = id;
        self.others.insert_unique(hash(id), n, |&n| hash(self.ids[n as usize]));
    }

    /// Frees an id, and its position for the next to be added.
    pub fn forget(&mut self, id: u64) {
        if self.run > 0 {
            let listed = self.others.iter().map(|n| self.run + n + 1);
            let all: Vec<_> =
                (1..=self.run).chain(listed).map(|at| (self.id(at), at - 1)).collect();
            (self.run, self.ids, self.others) = Default::default();
            all.into_iter().for_each(|(id, n)| self.list(id, n));
        }
        if let Ok(entry) = self.others.find_entry(hash(id), |&n| self.ids[n as usize] == id) {
            self.vacant.insert(entry.remove().0 + 1);
        }
    }
}

/// A value for each character, which takes no room until some character's is not the default.
#[derive(Debug, Clone, Default)]
pub(crate) struct Seldom<T>(Vec<T>);

impl<T: Copy + Default + PartialEq> Seldom<T> {
    #[inline]
    pub fn get(&self, who: u32) -> T {
        self.0.get(who as usize).copied().unwrap_or_default()
    }

    pub fn set(&mut self, who: u32, value: T) {
        if self.get(who) != value {
            (self.0.len()..=who as usize).for_each(|_| push_lean(&mut self.0, T::default()));
            self.0[who as usize] = value;
        }
    }
}

/// Grows by a little instead of doubling: with a million NPCs, the slack is most of the budget.
pub(crate) fn push_lean<T>(list: &mut Vec<T>, value: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 32 + 4);
    }
    list.push(value);
}
