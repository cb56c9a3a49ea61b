//! Long-term memories: keeping them, using them and losing them.

use bytemuck::{Pod, Zeroable};
use townsfolk_pack::program::Detail;

use crate::schedule::topic;
use crate::world::{Sim, State, View};

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Memory {
    pub event: u32,
    /// The teller; 0 at first hand.
    pub source: u32,
    /// The hour from which it is forgotten, unless it is used before then.
    pub fades_at: u32,
    /// The event's importance, raised by how much it moved this character.
    pub weight: u8,
    /// The marks below, and in the low bits how often a listener knew it already.
    pub marks: u8,
    /// How far it moved regard for the event's actor, and for its target.
    pub moved: [i8; 2],
}

impl Memory {
    pub const STALE: u8 = 7;
    pub const SETTLED: u8 = 1 << 3;
    pub const REFUTED: u8 = 1 << 4;
    /// Its holder has answered for it, by naming a source or by being found out.
    pub const ANSWERED: u8 = 1 << 5;

    #[inline]
    pub fn is_believed(&self, hour: u32) -> bool {
        self.fades_at > hour && self.marks & Self::REFUTED == 0
    }

    pub fn settled(&self) -> bool {
        self.marks & Self::SETTLED != 0
    }

    /// What would be lost by forgetting it now.
    #[inline]
    fn worth(&self, hour: u32) -> u64 {
        u64::from(self.weight) * u64::from(self.fades_at.saturating_sub(hour))
    }
}

impl View<'_> {
    /// How far a memory moved its holder's regard for someone.
    pub fn moved_toward(self, memory: &Memory, toward: u32) -> i8 {
        let event = &self.state.events[memory.event];
        match toward {
            0 => 0,
            _ if event[Detail::Actor] == toward => memory.moved[0],
            _ if event[Detail::Target] == toward => memory.moved[1],
            _ => 0,
        }
    }

    /// The hour at which a memory of an event fades, if it is last used now.
    #[inline]
    fn fading_hour(self, event: u32) -> u32 {
        let lasts = self.program.events[self.state.events[event].kind].lasts;
        (self.state.now.div_ceil(crate::id::HOUR) as u32).saturating_add(lasts)
    }
}

impl State {
    #[inline]
    pub fn forget(&mut self, who: u32, n: usize) {
        let memory = self.lore_mut(who).remove_memory(n);
        self.let_go(who, memory.event);
    }

    /// Leaves a mark, or the story would be news again and move opinions a second time.
    #[inline]
    fn let_go(&mut self, who: u32, event: u32) {
        let (tier, story) = (self.events[event].tier, self.events[event].story);
        self.lore_mut(who).mark_forgotten(tier, story);
        self.events.release(event);
    }

    /// A memory that has not faded. Whoever changes it must say so to the schedule.
    #[inline]
    pub fn living_memory(&mut self, who: u32, event: u32) -> Option<&mut Memory> {
        let hour = (self.now / crate::id::HOUR) as u32;
        let mut memories = self.lore_mut(who).memories_mut().iter_mut().rev();
        memories.find(|memory| memory.event == event && memory.fades_at > hour)
    }
}

impl Sim<'_> {
    #[inline]
    pub fn remember(&mut self, who: u32, event: u32, source: u32, moved: [f32; 2]) {
        let view = self.view();
        let (hour, archetype) = (view.hour(), self.archetype(who));
        let importance = self.program.events[view.state.events[event].kind].importance;
        let weight = importance + (moved[0].abs().max(moved[1].abs()).min(100.0) / 2.0) as u8;
        // A move of less than one point still has a direction.
        let moved = moved.map(|n| if n == 0.0 { 0 } else { n.abs().max(1.0).copysign(n) as i8 });
        let new =
            Memory { event, source, fades_at: view.fading_hour(event), weight, marks: 0, moved };

        self.state.events.hold(event);
        let memories = self.state.lore(who).memories();
        // The weight of the oldest of those worth least, found without a branch. The new one is last.
        let key =
            |memory: &Memory, n: u64| memory.worth(hour) << 24 | n << 8 | u64::from(memory.weight);
        let keys = memories.iter().enumerate().map(|(n, memory)| key(memory, n as u64));
        let least = keys.fold(key(&new, memories.len() as u64), u64::min);
        if least >> 24 == 0 {
            for n in (0..memories.len()).rev() {
                if self.state.lore(who).memories()[n].fades_at <= hour {
                    self.state.forget(who, n);
                }
            }
        } else if memories.len() >= archetype.memories.into() {
            // Of those that weigh about the same, the oldest goes. Forgetting a fresh story would
            // move the mark past all the older ones that this character has yet to hear.
            let band = least as u8 / 25;
            match memories.iter().position(|memory| memory.weight / 25 == band) {
                Some(oldest) => self.state.forget(who, oldest),
                None => return self.state.let_go(who, event),
            }
        }
        self.state.lore_mut(who).push_memory(new, archetype, self.program.emotions.len());
        self.state.touch(who, topic::MEMORY);
    }

    #[inline]
    pub fn memory_mut(&mut self, who: u32, event: u32) -> Option<&mut Memory> {
        self.state.touch(who, topic::MEMORY);
        self.state.living_memory(who, event)
    }

    /// Using a memory starts its fading over, which changes nothing within the hour.
    #[inline]
    pub fn rehearse(&mut self, who: u32, event: u32) -> Option<&mut Memory> {
        let fades_at = self.view().fading_hour(event);
        let memory = self.state.living_memory(who, event)?;
        memory.fades_at = fades_at;
        Some(memory)
    }

    /// Marks a memory as dealt with, so that it motivates no more quests.
    pub fn settle(&mut self, who: u32, event: u32) {
        self.bring_to_mind(who, event);
        if let Some(memory) = self.memory_mut(who, event) {
            memory.marks |= Memory::SETTLED;
        }
    }

    /// Stops believing hearsay, and takes back what it did to the character's opinions.
    pub fn retract(&mut self, who: u32, event: u32) {
        self.bring_to_mind(who, event);
        let hearsay =
            |memory: &&mut Memory| memory.source != 0 && memory.marks & Memory::REFUTED == 0;
        let Some(memory) = self.memory_mut(who, event).filter(hearsay) else { return };
        memory.marks |= Memory::REFUTED;
        let (source, moved) = (memory.source, std::mem::take(&mut memory.moved));
        self.unappraise(who, event, source, moved);
        let stored = &self.state.events[event];
        if self.program.events[stored.kind].fatal {
            self.note_life(who, stored[Detail::Target], true);
        }
    }
}
