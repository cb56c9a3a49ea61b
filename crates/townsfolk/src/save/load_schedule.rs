//! Restores who sleeps until when.

use super::load::{Loader, Read, require};
use super::snapshot as saved;
use crate::id::NEVER;
use crate::schedule::{Sweep, Wheel};
use crate::world::Status;

impl Loader<'_> {
    /// With no schedule, everyone wakes.
    pub fn schedule(&mut self, saved: Option<saved::Schedule>) -> Read {
        let everyone = 1..=self.counts[0] as u32;
        let state = &mut self.world.state;
        // Building the world has woken some of it.
        for who in everyone.clone() {
            state.schedule.wheel.cancel(who);
            state.schedule.awake.remove(who);
            state.schedule.urgent.remove(who);
        }
        let Some(saved) = saved else {
            state.schedule.wheel.elapsed = state.now;
            for who in everyone {
                if state.is_active(who) {
                    state.wake(who);
                }
            }
            return Ok(());
        };
        require(
            saved.watches.len() == self.counts[0] && saved.elapsed <= state.now,
            "its schedule is malformed",
        )?;
        let mut records = saved.ruled_out.into_iter();
        for (who, watch) in everyone.clone().zip(saved.watches) {
            let person = state.character_mut(who);
            person.mind.watch = if person.status == Status::Active { watch } else { 0 };
            let words = self.world.derived.plans.get(person.plan).standing.record_words();
            state.schedule.ruled_out.words_mut(who)[..words]
                .fill_with(|| records.next().unwrap_or(0));
        }
        let schedule = &mut state.schedule;
        (schedule.wheel.elapsed, schedule.broadcast, schedule.watched) =
            (saved.elapsed, saved.broadcast, saved.watched);
        require(
            saved.sweeps.iter().all(|sweep| sweep.1 as usize <= self.counts[1]),
            "its schedule is malformed",
        )?;
        schedule.sweeps = saved.sweeps.map(|(topics, place, left)| Sweep { topics, place, left });
        for (who, due, bucket) in saved.timers {
            let free = everyone.contains(&who) && schedule.wheel.due(who) == NEVER;
            // The top level's later slots stand for times that do not fit in 64 bits.
            let fits = due != NEVER && usize::from(bucket) < Wheel::BUCKETS - 48;
            require(free && fits, "a timer is malformed")?;
            schedule.wheel.link(who, due, bucket.into());
        }
        for (set, (members, cursor)) in
            [&mut schedule.awake, &mut schedule.urgent].into_iter().zip(saved.awake)
        {
            require(
                members.iter().all(|who| everyone.contains(who)) && cursor <= everyone.end() + 1,
                "its schedule is malformed",
            )?;
            members.into_iter().for_each(|who| set.insert(who));
            set.cursor = cursor;
        }
        for (place, topics) in saved.stirred {
            require((1..=self.counts[1]).contains(&(place as usize)), "its schedule is malformed")?;
            state.places[place as usize].changed = topics;
            state.schedule.stirred.push(place);
        }
        Ok(())
    }
}
