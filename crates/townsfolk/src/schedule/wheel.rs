//! A hierarchical timing wheel with one timer for each character.
//!
//! A timer sits at the level of the highest six-bit digit in which its time differs from
//! `elapsed`. Buckets are linked lists through the characters, so the wheel never allocates.

use crate::id::NEVER;

const LEVELS: usize = 11;
/// Marks a `previous` that is a bucket rather than a character.
const HEAD: u32 = 1 << 31;

#[derive(Debug, Clone, Copy)]
struct Link {
    next: u32,
    previous: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Wheel {
    due: Vec<u64>,
    links: Vec<Link>,
    heads: Box<[u32; LEVELS * 64]>,
    occupied: [u64; LEVELS],
    pub elapsed: u64,
}

impl Default for Wheel {
    fn default() -> Self {
        let heads = Box::new([0; LEVELS * 64]);
        Self { due: Vec::new(), links: Vec::new(), heads, occupied: [0; LEVELS], elapsed: 0 }
    }
}

impl Wheel {
    pub const BUCKETS: usize = LEVELS * 64;

    pub fn add_character(&mut self) {
        crate::world::push_lean(&mut self.due, NEVER);
        crate::world::push_lean(&mut self.links, Link { next: 0, previous: 0 });
    }

    #[inline]
    pub fn due(&self, who: u32) -> u64 {
        self.due[who as usize]
    }

    #[inline(always)]
    pub fn fetch(&self, who: u32) {
        prefetch_index::prefetch_index(&self.due, who as usize);
    }

    pub fn no_later_than(&mut self, who: u32, time: u64) {
        if time < self.due(who) {
            self.cancel(who);
            self.place(who, time);
        }
    }

    fn place(&mut self, who: u32, time: u64) {
        let at = time.max(self.elapsed);
        let level = ((at ^ self.elapsed) | 63).ilog2() as usize / 6;
        self.link(who, time, level * 64 + (at >> (level * 6) & 63) as usize);
    }

    pub fn link(&mut self, who: u32, time: u64, bucket: usize) {
        let next = std::mem::replace(&mut self.heads[bucket], who);
        self.due[who as usize] = time;
        self.links[who as usize] = Link { next, previous: HEAD | bucket as u32 };
        self.links[next as usize].previous = who;
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
    }

    pub fn cancel(&mut self, who: u32) {
        if std::mem::replace(&mut self.due[who as usize], NEVER) == NEVER {
            return;
        }
        let Link { next, previous } = self.links[who as usize];
        self.links[next as usize].previous = previous;
        if previous & HEAD == 0 {
            self.links[previous as usize].next = next;
            return;
        }
        let bucket = (previous & !HEAD) as usize;
        self.heads[bucket] = next;
        if next == 0 {
            self.occupied[bucket / 64] &= !(1 << (bucket % 64));
        }
    }

    /// The occupied bucket that starts first, and its start.
    fn first(&self) -> Option<(u64, usize)> {
        let levels = self.occupied.iter().enumerate().filter(|(_, slots)| **slots != 0);
        let starts = levels.map(|(level, slots)| {
            let (shift, slot) = (level * 6, slots.trailing_zeros());
            let above = (self.elapsed >> shift) & !63;
            ((above | u64::from(slot)) << shift, level * 64 + slot as usize)
        });
        starts.min()
    }

    pub fn next_due(&self) -> u64 {
        self.first().map_or(NEVER, |(start, bucket)| match self.heads[bucket] {
            // A lone timer's own time spares the host a step for each level that it falls through.
            only if self.links[only as usize].next == 0 && start > self.elapsed => self.due(only),
            _ => start,
        })
    }

    /// Fires the timers that are due, touching at most `work` of them.
    pub fn advance(&mut self, now: u64, mut work: usize, mut fire: impl FnMut(u32)) {
        while let Some((start, bucket)) = self.first().filter(|(start, _)| *start <= now) {
            self.elapsed = self.elapsed.max(start);
            while let who @ 1.. = self.heads[bucket] {
                let Some(left) = work.checked_sub(1) else { return };
                work = left;
                let due = self.due(who);
                self.cancel(who);
                if due <= now { fire(who) } else { self.place(who, due) }
            }
        }
        self.elapsed = now;
    }

    /// Every timer as (character, bucket), in the order that `link` must be called to restore them.
    pub fn timers(&self) -> Vec<(u32, usize)> {
        let mut timers = Vec::new();
        for (bucket, &head) in self.heads.iter().enumerate() {
            let chain =
                std::iter::successors(Some(head), |&who| Some(self.links[who as usize].next));
            timers.extend(chain.take_while(|&who| who != 0).map(|who| (who, bucket)));
        }
        timers.reverse();
        timers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::mix;

    #[test]
    fn every_timer_fires_at_the_first_step_that_reaches_it() {
        let mut wheel = Wheel::default();
        (0..=50).for_each(|_| wheel.add_character());
        let (mut expected, mut now) = ([NEVER; 51], 0);
        for n in 0..20_000 {
            let (who, span) =
                (mix(n, 1) % 50 + 1, |key| mix(n, key) % (1 << (mix(n, key + 1) % 34)));
            let due = now + 1 + span(2);
            wheel.no_later_than(who as u32, due);
            expected[who as usize] = expected[who as usize].min(due);
            assert!(wheel.next_due() <= *expected.iter().min().unwrap());
            now += span(4) / 64;
            wheel.advance(now, usize::MAX, |who| {
                assert!(std::mem::replace(&mut expected[who as usize], NEVER) <= now);
            });
            assert!(expected.iter().all(|&due| due > now));
        }
    }
}
