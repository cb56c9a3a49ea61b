//! Delivering events to their witnesses.
//!
//! Who saw an event is settled when it is reported. What they make of it waits for the next step,
//! so that it does not matter whether the host sets facts before or after reporting.

use townsfolk_pack::program::{Detail, Occasion};

use super::{Details, Sim, State, Status, View, fetch};
use crate::{ChronicleEntry, Time, limit};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Pending {
    /// An event, and how many entries of `State::witnesses` are its own.
    Event(u32, u32),
    Death(u32),
    /// The table of items is filling up.
    ForgetItems,
    /// The world has been loaded, and the host knows nothing of the actions under way.
    Reissue,
}

impl View<'_> {
    /// Whether an event of this kind could make any difference to a character.
    fn matters_to(self, who: u32, kind: u16) -> bool {
        let declared = &self.program.events[kind];
        declared.importance > 0
            || declared.awaited
            || !declared.appraisals.is_empty()
            || self.plan(who).reacts_to(kind)
    }
}

impl State {
    /// Adds those in a place to the witnesses. A flood of events in a crowd would cost their
    /// product, so past a point each event reaches only a few, in turn.
    pub fn gather_bystanders(&mut self, place: u32) {
        let spot = &mut self.places[place as usize];
        if spot.living.len() > limit::CROWD {
            if spot.crowd_events == 0 {
                self.eventful.push(place);
            }
            spot.crowd_events += 1;
        }
        let full = self.witnesses.len() + spot.living.len() > limit::PENDING_WITNESSES / 2;
        if spot.living.len() <= limit::CROWD
            || (spot.crowd_events as usize <= limit::CROWD && !full)
        {
            return self.witnesses.extend(&spot.living);
        }
        // Fewer still as the queue fills, so that there is always room for those who took part.
        let few = if full { 0 } else { limit::CROWD };
        let (before, after) = spot
            .living
            .split_at((u64::from(spot.crowd_events) * 61 % spot.living.len() as u64) as usize);
        self.witnesses.extend(after.iter().chain(before).take(few));
        self.drops.witnesses += (spot.living.len() - few) as u64;
    }

    /// Queues an event for the witnesses that have been gathered from `first` on.
    pub fn queue(&mut self, event: u32, first: usize) {
        let gathered = &mut self.witnesses[first..];
        gathered.sort_unstable();
        let mut end = first;
        for n in first..self.witnesses.len() {
            let who = self.witnesses[n];
            if self.is_active(who) && (end == first || self.witnesses[end - 1] != who) {
                self.witnesses[end] = who;
                end += 1;
            }
        }
        self.witnesses.truncate(end);
        self.events.hold(event);
        self.pending.push(Pending::Event(event, (end - first) as u32));
    }
}

impl Sim<'_> {
    /// Stores a new event. It happens where its actor is, unless it says otherwise.
    pub fn store(&mut self, kind: u16, mut details: Details) -> u32 {
        if details[Detail::Place as usize] == 0 {
            details[Detail::Place as usize] =
                self.state.character(details[Detail::Actor as usize]).place;
        }
        self.state.events.add(self.program, kind, details, self.state.now)
    }

    /// Raises the pack's event for an occasion, if it has one and it matters to a witness.
    pub fn raise(&mut self, occasion: Occasion, witnesses: &[u32], given: &[(Detail, u32)]) {
        let Some(kind) = self.program.occasions[occasion as usize] else { return };
        if witnesses.iter().any(|&who| self.view().matters_to(who, kind)) {
            let mut details = Details::default();
            given.iter().for_each(|&(detail, value)| details[detail as usize] = value);
            self.show(kind, details, witnesses);
        }
    }

    /// Makes an event that only these perceive.
    pub fn show(&mut self, kind: u16, details: Details, witnesses: &[u32]) -> u32 {
        let (event, first) = (self.store(kind, details), self.state.witnesses.len());
        self.state.witnesses.extend(witnesses);
        self.state.queue(event, first);
        event
    }

    pub fn chronicle_event(&mut self, event: u32, witnesses: &[u32]) {
        let stored = &self.state.events[event];
        let (actor, time) = (stored[Detail::Actor], Time(self.state.now));
        if self.state.chronicle.is_some() && self.program.events[stored.kind].importance > 0 {
            let others = witnesses.iter().filter(|&&who| who != actor);
            let witnesses = others.filter_map(|&who| self.state.character_id(who)).collect();
            let entry = self.view().happening(event).map(|event| ChronicleEntry::Event {
                time,
                event,
                witnesses,
            });
            self.state.chronicle.get_or_insert_default().extend(entry);
        }
    }

    #[inline]
    fn deliver_event(&mut self, event: u32, witnesses: &[u32]) {
        self.state.events[event].time = self.state.now;
        self.chronicle_event(event, witnesses);
        witnesses.iter().take(fetch::FAR).for_each(|&who| self.state.fetch_person(who));
        for (n, &who) in witnesses.iter().enumerate() {
            witnesses.get(n + fetch::FAR).inspect(|&&later| self.state.fetch_person(later));
            witnesses.get(n + 1).inspect(|&&next| self.state.lore(next).fetch());
            // One who was active when it happened may have died of it since, and still knows.
            if self.state.character(who).status != Status::Removed {
                self.perceive(who, event);
            }
        }
        let kind = &self.program.events[self.state.events[event].kind];
        if kind.awaited && kind.importance == 0 {
            self.note_proofs(event, witnesses);
        }
        self.share_by_telepathy(event, witnesses);
        self.state.events.release(event);
    }

    /// Delivers what has been reported. Events that this raises wait for the next step.
    pub(super) fn deliver(&mut self) {
        if self.state.pending.is_empty() {
            return;
        }
        let mut pending = std::mem::take(&mut self.state.pending);
        let mut witnesses = std::mem::take(&mut self.state.witnesses);
        self.state.room.pending.note(pending.len());
        self.state.room.witnesses.note(witnesses.len());
        let mut rest = &witnesses[..];
        for entry in pending.drain(..) {
            match entry {
                Pending::Event(event, count) => {
                    let own;
                    (own, rest) = rest.split_at(count as usize);
                    self.deliver_event(event, own);
                }
                Pending::Death(who) => self.mourn(who),
                Pending::ForgetItems => self.forget_items(),
                Pending::Reissue => self.reissue_intents(),
            }
        }
        witnesses.clear();
        if self.state.pending.is_empty() {
            (self.state.pending, self.state.witnesses) = (pending, witnesses);
        }
    }
}
