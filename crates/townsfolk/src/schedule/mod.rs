//! Who must think, and when.
//!
//! Deciding is idempotent: a mind that thinks again, with nothing changed, does nothing. So waking
//! too often is only a cost, and the one duty here is never to wake too seldom. Each decision
//! leaves behind the topics that it read and the first time at which its answer could differ.

mod awake;
mod ruled_out;
mod sweep;
pub(crate) mod topic;
mod wheel;

use std::time::Duration;

pub(crate) use awake::Awake;
pub(crate) use ruled_out::{Record, RuledOut};
pub(crate) use sweep::Sweep;
pub(crate) use wheel::Wheel;

use crate::id::{NEVER, milliseconds};
use crate::world::{Seldom, State, Status};
use crate::{CharacterId, Result, Time, World, dice};

#[derive(Debug, Clone, Default)]
pub(crate) struct Schedule {
    pub wheel: Wheel,
    pub awake: Awake,
    pub urgent: Awake,
    /// Places in which something changed; each holds its own topics.
    pub stirred: Vec<u32>,
    /// Topics that changed for everyone.
    pub broadcast: u64,
    /// What a budget has left undone of one place, and of one broadcast.
    pub sweeps: [Sweep; 2],
    /// Every topic that anyone has watched, so that a broadcast nobody waits for is free.
    pub watched: u64,
    /// The most decisions in a step.
    pub budget: Option<u32>,
    /// Those who think in this step.
    pub thinkers: Vec<u32>,
    pub ruled_out: RuledOut,
    /// Milliseconds between each character's decisions; 0 for full attention.
    pub attention: Seldom<u32>,
}

impl State {
    /// The first moment, at or after `time`, at which a character is attended to.
    fn attended_at(&self, who: u32, time: u64) -> u64 {
        match u64::from(self.schedule.attention.get(who)) {
            0 => time,
            // Each has a phase of its own, so that a distant town does not think all at once.
            period => {
                let phase = dice::mix(self.seed, who.into()) % period;
                time.saturating_add((phase + period - time % period) % period)
            }
        }
    }

    /// Has a character think, after a change that may bear on any of its rules.
    pub fn wake(&mut self, who: u32) {
        self.schedule.ruled_out.forget(who);
        self.rouse(who);
    }

    /// Has a character think, with nothing changed but its own intentions and its count of turns.
    #[inline(always)]
    pub fn rouse(&mut self, who: u32) {
        if self.schedule.attention.get(who) == 0 {
            self.schedule.awake.insert(who);
        } else {
            self.wake_at(who, self.now + 1);
        }
    }

    pub fn wake_urgently(&mut self, who: u32) {
        self.schedule.urgent.insert(who);
    }

    /// A timer is only ever brought forward: one that fires early costs a single decision.
    #[inline]
    pub fn wake_at(&mut self, who: u32, time: u64) {
        if time < self.schedule.wheel.due(who) {
            self.set_timer(who, time);
        }
    }

    #[inline(never)]
    fn set_timer(&mut self, who: u32, time: u64) {
        let time = self.attended_at(who, time);
        self.schedule.wheel.no_later_than(who, time);
    }

    /// Wakes a character if its last decision read any of these topics.
    #[inline(always)]
    pub fn touch(&mut self, who: u32, topics: u64) {
        if self.character(who).mind.watch & topics != 0 {
            self.notify(who, topics);
        }
    }

    #[inline]
    fn notify(&mut self, who: u32, topics: u64) {
        self.schedule.ruled_out.note_change(who, topics);
        self.rouse(who);
    }

    /// The same for everyone in a place, once, at the next step.
    pub fn stir(&mut self, place: u32, topics: u64) {
        if place != 0 && topics & self.schedule.watched != 0 {
            let changed = &mut self.places[place as usize].changed;
            if *changed == 0 {
                self.schedule.stirred.push(place);
            }
            *changed |= topics;
        }
    }

    pub fn broadcast(&mut self, topics: u64) {
        self.schedule.broadcast |= topics & self.schedule.watched;
    }

    /// Fills `schedule.thinkers` with those whose turn it is.
    pub fn gather_thinkers(&mut self) {
        let budget = self.schedule.budget.map_or(usize::MAX, |budget| budget as usize);
        // Waking someone costs far less than their decision.
        let work = budget.saturating_mul(2);
        self.sweep(work);
        let Schedule { wheel, awake, urgent, thinkers, .. } = &mut self.schedule;
        wheel.advance(self.now, work, |who| awake.insert(who));
        thinkers.clear();
        // A quarter of the budget is kept for the rest, so that emergencies starve nobody. Chance
        // rounds it, so that this holds of the smallest budgets too.
        let kept = budget.saturating_add((dice::mix(self.seed, self.now) % 4) as usize) / 4;
        urgent.take(budget - awake.len().min(kept), thinkers);
        thinkers.iter().for_each(|&who| awake.remove(who));
        awake.take(budget - thinkers.len(), thinkers);
        // The order of a step never depends on why anyone woke.
        if !thinkers.is_sorted() {
            thinkers.sort_unstable();
        }
        self.tell_thinkers();
    }
}

impl World {
    /// When the world next has something to do, if nothing is reported before then. A host with no
    /// frame loop can sleep until this time. It may be early, and is never late.
    pub fn next_due(&self) -> Option<Time> {
        let (state, schedule) = (&self.state, &self.state.schedule);
        let busy = schedule.awake.len() + schedule.urgent.len() + schedule.stirred.len() > 0
            || schedule.broadcast != 0
            || schedule.sweeps.iter().any(|sweep| sweep.left > 0)
            || !state.pending.is_empty()
            || !state.outputs.is_empty()
            || state.parties.is_busy();
        let due =
            if busy { state.now } else { schedule.wheel.next_due().min(state.quests.next_due()) };
        // Never the present moment, or two who answer each other could stop the host's clock.
        (due != NEVER).then(|| Time(due.max(state.now + 1)))
    }

    /// Limits how many characters decide in one step. The rest go first in the next, in turn.
    pub fn set_budget(&mut self, decisions: Option<u32>) {
        self.log(|| crate::Input::SetBudget { decisions });
        self.state.schedule.budget = decisions.map(|decisions| decisions.max(1));
    }

    /// Has a character think at most once in `period`, unless an urgent event befalls it. Zero, the
    /// default, is full attention. The longest period is 49 days.
    pub fn set_attention(&mut self, who: CharacterId, period: Duration) -> Result {
        self.log(|| crate::Input::SetAttention { who, period: milliseconds(period) });
        let who = self.state.find_present(who)?;
        self.state.schedule.attention.set(who, milliseconds(period).min(u32::MAX.into()) as u32);
        if self.state.character(who).status == Status::Active {
            self.state.wake(who);
        }
        Ok(())
    }

    /// Has everyone think in the next step. Since nobody sleeps through a change, this alters
    /// nothing but the cost; the tests use it to check just that.
    #[doc(hidden)]
    pub fn wake_everyone(&mut self) {
        (1..self.state.characters.len() as u32).for_each(|who| self.state.wake(who));
    }
}
