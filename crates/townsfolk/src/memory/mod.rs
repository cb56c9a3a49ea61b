//! Short-term and long-term memory, after Grey and Bryson.
//!
//! What a character perceives waits in short-term memory until its plan finds time to reflect.
//! Reflecting appraises each percept, newest first, and keeps the important ones. A memory fades
//! unless it is used, and leaves the feeling behind.
//!
//! A story is appraised at most once by each character. While it is remembered, the memory says so.
//! After that, a mark for its band of importance does: nothing as old as a forgotten story of that
//! band is taken in again. There is a mark for each band so that trivia never shuts out a murder.

mod long_term;
mod lore;

use std::mem::take;

use townsfolk_pack::program::Detail;

use crate::schedule::topic;
use crate::world::{Affairs, Message, Sim, State, View};
use crate::{ChronicleEntry, EventId, Time};
pub(crate) use long_term::Memory;
pub(crate) use lore::{Held, Lore, Said};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Percept {
    pub event: u32,
    /// The teller; 0 at first hand.
    pub source: u32,
    /// From 0 to 1.
    pub belief: f32,
}

impl State {
    #[inline]
    pub fn lore(&self, who: u32) -> &Lore {
        &self.character(who).lore
    }

    #[inline]
    pub fn lore_mut(&mut self, who: u32) -> &mut Lore {
        &mut self.character_mut(who).lore
    }
}

impl View<'_> {
    /// The version of an event's story that a character holds, and who told them.
    #[inline]
    pub fn version_known(self, who: u32, event: u32) -> Option<(u32, u32)> {
        let (lore, events) = (self.state.lore(who), &self.state.events);
        let fresh =
            self.state.affairs(who).percepts.iter().map(|percept| (percept.event, percept.source));
        let mut held =
            lore.memories().iter().map(|memory| (memory.event, memory.source)).chain(fresh);
        match events[event].is_retold() {
            true => held.find(|&(other, _)| events[other].story == events[event].story),
            false => held.find(|&(other, _)| other == event),
        }
    }
}

impl Sim<'_> {
    /// A character witnesses an event.
    pub fn perceive(&mut self, who: u32, event: u32) {
        self.take_in(who, Percept { event, source: 0, belief: 1.0 });
        self.trigger(who, event, false);
    }

    #[inline]
    pub fn take_in(&mut self, who: u32, percept: Percept) {
        let kind = &self.program.events[self.state.events[percept.event].kind];
        if kind.importance > 0 || kind.awaited || kind.fatal || !kind.appraisals.is_empty() {
            match self.view().plan(who).reflects {
                true => self.hold_for_later(who, percept),
                false => self.learn(who, percept),
            }
        }
        if kind.awaited {
            self.note_for_quests(who, percept.event);
        }
    }

    fn hold_for_later(&mut self, who: u32, percept: Percept) {
        let capacity = usize::from(self.view().archetype(who).short_term);
        self.state.events.hold(percept.event);
        let percepts = &mut self.state.affairs_mut(who).percepts;
        percepts.push(percept);
        if percepts.len() > capacity {
            let oldest = percepts.remove(0);
            let event = &self.state.events[oldest.event];
            // Nobody is too busy to notice what they did, or what was done to them.
            if oldest.source == 0 && [event[Detail::Actor], event[Detail::Target]].contains(&who) {
                self.learn(who, oldest);
            } else {
                self.state.drops.perceptions += 1;
            }
            self.state.events.release(oldest.event);
        }
        self.state.touch(who, topic::PERCEPT);
    }

    pub fn reflect(&mut self, who: u32) {
        while !self.state.affairs(who).percepts.is_empty() {
            self.reflect_on(who, self.state.affairs(who).percepts.len() - 1);
        }
    }

    fn reflect_on(&mut self, who: u32, position: usize) {
        let percept = self.state.affairs_mut(who).percepts.remove(position);
        self.learn(who, percept);
        self.state.events.release(percept.event);
        self.state.touch(who, topic::PERCEPT);
    }

    /// Appraises one event now, if it is waiting, because the character needs it in mind.
    pub fn bring_to_mind(&mut self, who: u32, event: u32) {
        if let Some(position) =
            self.state.affairs(who).percepts.iter().position(|p| p.event == event)
        {
            self.reflect_on(who, position);
        }
    }

    #[inline]
    fn learn(&mut self, who: u32, percept: Percept) {
        let Percept { event, source, belief } = percept;
        let stored = &self.state.events[event];
        let kind = &self.program.events[stored.kind];
        let (actor, target, about) =
            (stored[Detail::Actor], stored[Detail::Target], stored[Detail::About]);
        // The oldest memory is the likeliest to make way, and its event loads meanwhile.
        let oldest = self.state.lore(who).memories().first();
        self.state.events.fetch(oldest.map_or(0, |memory| memory.event));
        let moved = self.appraise(who, event, source, belief);
        if source == 0 && self.state.is_active(actor) {
            self.note_life(who, actor, true);
        }
        if kind.fatal {
            self.note_life(who, target, false);
        }
        if kind.refutes && about != 0 {
            self.retract(who, about);
        }
        if kind.importance > 0 {
            self.remember(who, event, source, moved);
            self.chronicle_learning(who, event, source, moved[0]);
        }
        if kind.awaited {
            self.state.outbox.push(Message::Learn { who, event });
        }
    }

    #[inline]
    pub fn chronicle_learning(&mut self, who: u32, event: u32, source: u32, moved: f32) {
        self.chronicle(|view| ChronicleEntry::Learned {
            time: Time(view.state.now),
            who: view.state.id_of(who),
            event: EventId(view.state.events[event].serial),
            from: view.state.character_id(source),
            moved,
        });
    }

    /// Lets go of everything that a character knew. Quests that still name it let go by themselves.
    pub fn forget_everything(&mut self, who: u32) {
        let (lore, affairs) = (take(self.state.lore_mut(who)), self.state.affairs_mut(who));
        let blank = Affairs { carried: take(&mut affairs.carried), ..Affairs::default() };
        let Affairs { percepts, speeches, .. } = std::mem::replace(affairs, blank);
        let (percepts, memories) =
            (percepts.iter().map(|p| p.event), lore.memories().iter().map(|m| m.event));
        percepts.chain(memories).chain(speeches).for_each(|event| self.state.events.release(event));
        self.state.tidy_affairs(who);
    }
}
