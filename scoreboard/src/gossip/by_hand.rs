//! Gossip as a game would write it for itself: fixed arrays, fixed rules and no checks.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{CAPACITY, KINDS};

const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Memory {
    /// Counts from 1, in the order that events happened.
    event: u32,
    source: u32,
    weight: u8,
}

#[derive(Clone, Copy, Default)]
struct Opinion {
    of: u32,
    feelings: [i16; 2],
}

#[derive(Clone, Default)]
struct Mind {
    /// Oldest first.
    memories: [Memory; CAPACITY],
    opinions: [Opinion; CAPACITY],
    /// The latest event that has been forgotten. Nothing as old is news.
    forgotten: u32,
}

pub struct ByHand {
    minds: Vec<Mind>,
    /// The kind and actor of each event.
    events: Vec<(u8, u32)>,
    random: Pcg64Mcg,
}

impl ByHand {
    pub fn new(count: u32) -> Self {
        let minds = vec![Mind::default(); count as usize];
        Self { minds, events: vec![(0, NOBODY)], random: Pcg64Mcg::seed_from_u64(2) }
    }

    pub fn len(&self) -> u32 {
        self.minds.len() as u32
    }

    pub fn witness(&mut self, kind: u8, actor: u32, witnesses: &[u32]) {
        self.events.push((kind, actor));
        for &who in witnesses.iter().chain([&actor]) {
            self.learn(who, self.events.len() as u32 - 1, NOBODY);
        }
    }

    /// Tells the memory that is best by weight, freshness and luck. True if it was news.
    pub fn tell(&mut self, teller: u32, listener: u32) -> bool {
        let (mut luck, mut best) = (self.random.next_u64(), (0, 0));
        for (rank, memory) in (4..).zip(&self.minds[teller as usize].memories) {
            luck = luck.rotate_left(7);
            let score = u32::from(memory.weight) * rank * (32 + (luck as u32 & 63));
            if score > best.0 && memory.source != listener {
                best = (score, memory.event);
            }
        }
        let mind = &self.minds[listener as usize];
        let news = best.1 > mind.forgotten && mind.memories.iter().all(|m| m.event != best.1);
        if news {
            self.learn(listener, best.1, teller);
        }
        news
    }

    fn learn(&mut self, who: u32, event: u32, source: u32) {
        let (mind, (kind, actor)) = (&mut self.minds[who as usize], self.events[event as usize]);
        let (_, importance, feel) = KINDS[usize::from(kind)];
        let (size, opinions) = (feel[0] + feel[1], &mut mind.opinions);
        let strength = |opinion: &Opinion| opinion.feelings[0] + opinion.feelings[1];
        let held = opinions.iter().position(|opinion| opinion.of == actor).or_else(|| {
            let weakest = (0..CAPACITY).min_by_key(|&n| strength(&opinions[n]));
            let weakest = weakest.filter(|&n| who != actor && strength(&opinions[n]) <= size)?;
            opinions[weakest] = Opinion { of: actor, feelings: [0; 2] };
            Some(weakest)
        });
        if let Some(n) = held {
            let feelings = &mut opinions[n].feelings;
            *feelings = [0, 1].map(|emotion| (feelings[emotion] + feel[emotion]).min(100));
        }

        let weight = importance + held.map_or(0, |_| size as u8 / 2);
        // The oldest in the lowest band of weight goes.
        let least = (0..CAPACITY).min_by_key(|&n| mind.memories[n].weight / 25).unwrap_or(0);
        let mut lost = event;
        if mind.memories[least].weight / 25 <= weight / 25 {
            lost = mind.memories[least].event;
            mind.memories.copy_within(least + 1.., least);
            mind.memories[CAPACITY - 1] = Memory { event, source, weight };
        }
        mind.forgotten = mind.forgotten.max(lost);
    }
}
