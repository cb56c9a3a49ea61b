//! Tells a place, or the whole world, that something has changed, a slice at a time.
//!
//! A sweep counts down. Whoever leaves a place gives their seat to the last in its list, so nobody
//! can slip from the part that is still to come into the part that is done.

use serde::{Deserialize, Serialize};

use super::Schedule;
use crate::world::State;

/// A sweep that a budget has cut short.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sweep {
    pub topics: u64,
    /// 0 for everyone. Any other must be a place that exists.
    pub place: u32,
    /// How many, from the front of the list, have yet to be told.
    pub left: u32,
}

impl State {
    /// Wakes those who watch what has changed, looking at no more than `work` for stirred places
    /// and as many again for a broadcast. Places go in the order that they were stirred.
    pub(super) fn sweep(&mut self, work: usize) {
        let [mut local, mut global] = self.schedule.sweeps;
        let (mut left, mut begun) = (work, 0);
        loop {
            left -= self.go_on(&mut local, left);
            let Some(&place) = self.schedule.stirred.get(begun).filter(|_| left > 0) else { break };
            let spot = &mut self.places[place as usize];
            let topics = std::mem::take(&mut spot.changed);
            local = Sweep { topics, place, left: spot.living.len() as u32 };
            (left, begun) = (left - 1, begun + 1);
        }
        self.schedule.stirred.drain(..begun);

        let left = work - self.go_on(&mut global, work);
        if global.left == 0 && self.schedule.broadcast != 0 {
            let topics = std::mem::take(&mut self.schedule.broadcast);
            global = Sweep { topics, place: 0, left: self.characters.len() as u32 };
            self.go_on(&mut global, left);
        }
        let unfinished = |sweep: Sweep| if sweep.left > 0 { sweep } else { Sweep::default() };
        self.schedule.sweeps = [local, global].map(unfinished);
    }

    /// Those who think before a sweep has reached them must still see what it brings.
    pub(super) fn tell_thinkers(&mut self) {
        let Schedule { sweeps, broadcast, stirred, thinkers, ruled_out, .. } = &mut self.schedule;
        let topics = sweeps[0].topics | sweeps[1].topics | *broadcast;
        if topics != 0 || !stirred.is_empty() {
            for &who in &*thinkers {
                let place = &self.places[self.characters[who as usize].place as usize];
                ruled_out.note_change(who, topics | place.changed);
            }
        }
    }

    /// Returns how much of `work` it used.
    fn go_on(&mut self, sweep: &mut Sweep, work: usize) -> usize {
        let Sweep { topics, place, left } = *sweep;
        let living = |state: &Self| state.places[place as usize].living.len();
        let to = (left as usize).min(if place == 0 { self.characters.len() } else { living(self) });
        let from = to.saturating_sub(work);
        for n in from..to {
            let who = if place == 0 { n as u32 } else { self.places[place as usize].living[n] };
            self.touch(who, topics);
        }
        sweep.left = from as u32;
        to - from
    }
}
