//! Has the processor start loading what a step will soon need.
//!
//! A large world outgrows the caches, and waiting for each mind in turn would cost as much as
//! deciding. A character is fetched well ahead, and what it points to once it has arrived. None of
//! this changes anything.

use std::mem::offset_of;
use std::slice::from_ref;

use prefetch_index::prefetch_index;
use townsfolk_pack::program::{Detail, Subject};

use super::{Message, Person, State};

/// How far ahead in a list characters are fetched, and how far what they point to.
pub(crate) const FAR: usize = 16;
pub(crate) const NEAR: usize = 4;
/// A world with no more characters than this stays in the cache.
const CACHED: usize = 256;

impl State {
    pub fn outgrows_cache(&self) -> bool {
        self.characters.len() > CACHED
    }

    #[inline(always)]
    pub fn fetch_person(&self, who: u32) {
        let Some(person) = self.characters.get(who as usize) else { return };
        for byte in [0, 64, size_of::<Person>() - 1] {
            prefetch_index(from_ref(&person.flags), byte.wrapping_sub(offset_of!(Person, flags)));
        }
    }

    /// What stands beside a character in other tables.
    #[inline(always)]
    pub fn fetch_rows(&self, who: u32) {
        let facts = self.words(Subject::Character, who);
        prefetch_index(facts, 0);
        prefetch_index(facts, facts.len().wrapping_sub(1));
        prefetch_index(self.schedule.ruled_out.words(who), 1);
        self.schedule.wheel.fetch(who);
    }

    #[inline(always)]
    pub fn fetch_for_thinking(&self, who: u32) {
        let person = self.character(who);
        prefetch_index(&person.mind.rests, usize::MAX);
        prefetch_index(&person.mind.rests, 2);
        prefetch_index(&person.mind.intentions, 1);
        prefetch_index(&self.places, person.place as usize);
        person.affairs.iter().for_each(|affairs| prefetch_index(from_ref(&**affairs), 0));
        // One who only carries on will not look back.
        if self.schedule.ruled_out.is_stale(who, self.now) {
            person.lore.fetch();
        }
    }

    /// For the messages that follow the `n`th.
    #[inline(always)]
    pub(super) fn fetch_for_messages(&self, n: usize) {
        let parties = |ahead| match self.outbox.get(n + ahead) {
            Some(Message::Speak(_, details, _)) => {
                [details[Detail::Actor as usize], details[Detail::Target as usize]]
            }
            Some(&Message::Hear { who, speech }) => {
                self.events.fetch(speech);
                [who, 0]
            }
            _ => [0; 2],
        };
        parties(FAR / 2).into_iter().for_each(|who| self.fetch_person(who));
        self.lore(parties(NEAR / 2)[0]).fetch();
    }
}
