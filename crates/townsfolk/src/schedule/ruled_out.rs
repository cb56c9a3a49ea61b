//! The standing rules that each mind has found it cannot start, and need not try again yet.
//!
//! A mind wakes for one reason, and most of its rules have nothing to do with it. A rule stays ruled
//! out until a topic that it may read changes, or until a time. What a ruled-out rule did read is
//! always among the topics that its mind watches. Like sleep, this only spares work.
//!
//! One time serves for all of a mind's rules. On the hour it lets them all back in. At any other
//! moment it lets in only those with an `every`, which are the only ones ruled out until such times.

use super::topic;
use crate::id::{HOUR, NEVER};
use crate::world::push_lean;

/// Where a record has the watched topics that have changed.
const CHANGED: usize = 0;
/// Where it has the time at which rulings next lapse.
const UNTIL: usize = 1;
/// Where its bits begin, one for each of a plan's standing rules.
const BITS: usize = 2;

#[derive(Debug, Clone, Default)]
pub(crate) struct RuledOut {
    records: Vec<u64>,
    /// Words in a record; 0 until some plan has a rule that is costly to try.
    stride: usize,
}

/// One mind's share.
pub(crate) struct Record<'a>(&'a mut [u64]);

impl RuledOut {
    pub fn add_character(&mut self) {
        (0..self.stride).for_each(|_| push_lean(&mut self.records, 0));
    }

    pub fn is_kept(&self) -> bool {
        self.stride > 0
    }

    pub fn words_for(rules: usize) -> usize {
        BITS + rules.div_ceil(64)
    }

    /// Makes sure that everyone's record has so many words.
    pub fn make_room(&mut self, characters: usize, stride: usize) {
        if stride > self.stride {
            let mut records = vec![0; characters * stride];
            for (who, record) in (0..).zip(records.chunks_mut(stride)) {
                record[..self.stride].copy_from_slice(self.words(who));
            }
            *self = Self { records, stride };
        }
    }

    #[inline]
    pub fn words(&self, who: u32) -> &[u64] {
        &self.records[who as usize * self.stride..][..self.stride]
    }

    #[inline]
    pub fn words_mut(&mut self, who: u32) -> &mut [u64] {
        &mut self.records[who as usize * self.stride..][..self.stride]
    }

    /// Only for a character whose plan has had room made for it.
    #[inline]
    pub fn of(&mut self, who: u32) -> Record<'_> {
        Record(self.words_mut(who))
    }

    #[inline]
    pub fn note_change(&mut self, who: u32, topics: u64) {
        if self.stride > 0 {
            self.records[who as usize * self.stride + CHANGED] |= topics;
        }
    }

    /// Whether some rule is about to be let back in.
    #[inline]
    pub fn is_stale(&self, who: u32, now: u64) -> bool {
        matches!(*self.words(who), [changed, until, ..] if changed != 0 || until <= now)
    }

    /// Has a mind try every rule again.
    #[inline]
    pub fn forget(&mut self, who: u32) {
        if self.stride > 0 {
            self.records[who as usize * self.stride + UNTIL] = 0;
        }
    }
}

impl Record<'_> {
    /// The last time on the hour that is no later than this.
    #[inline]
    pub fn whole_hours(time: u64) -> u64 {
        if time == NEVER { NEVER } else { time - time % HOUR }
    }

    /// Lets back in the rules that may now start. `watched` is what those that are out read in
    /// earlier decisions, `read` is what this one has read, and `readers` gives the rules that may
    /// read a topic.
    #[inline]
    pub fn review<'r>(
        &mut self,
        now: u64,
        watched: &mut u64,
        read: u64,
        readers: impl Fn(u32) -> &'r [u64],
    ) {
        let mut changed = std::mem::take(&mut self.0[CHANGED]) & (*watched | read);
        *watched &= !changed;
        if self.0[UNTIL] <= now {
            let hour = self.0[UNTIL].next_multiple_of(HOUR);
            if hour <= now {
                self.0[BITS..].fill(0);
                (self.0[UNTIL], *watched) = (NEVER, 0);
                return;
            }
            (self.0[UNTIL], changed) = (hour, changed | topic::PERIOD);
        }
        while changed != 0 {
            let readers = readers(changed.trailing_zeros());
            self.0[BITS..].iter_mut().zip(readers).for_each(|(out, readers)| *out &= !readers);
            changed &= changed - 1;
        }
    }

    /// The first rule, from `rule` on, that is not ruled out.
    #[inline]
    pub fn first_in(&self, mut rule: usize) -> usize {
        while let Some(out) = self.0.get(BITS + rule / 64) {
            match !out >> (rule % 64) {
                0 => rule += 64 - rule % 64,
                open => return rule + open.trailing_zeros() as usize,
            }
        }
        rule
    }

    #[inline]
    pub fn rule_out(&mut self, rule: usize, until: u64) {
        self.0[BITS + rule / 64] |= 1 << (rule % 64);
        self.0[UNTIL] = self.0[UNTIL].min(until);
    }

    /// Keeps only the first so many rules, which the mind will watch for. Returns when they lapse.
    #[inline]
    pub fn keep_first(&mut self, mut rules: usize) -> u64 {
        let mut any = 0;
        for out in &mut self.0[BITS..] {
            *out &= !u64::MAX.unbounded_shl(rules.min(64) as u32);
            (any, rules) = (any | *out, rules.saturating_sub(64));
        }
        if any == 0 {
            self.0[UNTIL] = NEVER;
        }
        self.0[UNTIL]
    }
}
