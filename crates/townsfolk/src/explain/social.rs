//! What a character remembers, who told them, and what they make of others.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;
use townsfolk_pack::program::{Subject, Type};

use crate::believe::Thought;
use crate::id::HOUR;
use crate::memory;
use crate::world::View;
use crate::{CharacterId, EventId, Happening, Result, Time, World};

/// A long-term memory.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Memory {
    /// What is remembered.
    pub event: Happening,
    /// The same in a few plain words, for logs. [`Text`](crate::Text) gives a proper sentence.
    pub summary: String,
    /// Who told of it; `None` at first hand.
    pub source: Option<CharacterId>,
    /// That teller's name.
    pub source_name: Option<String>,
    /// How much it matters to this character, up to 150.
    pub weight: u8,
    /// When it will be forgotten, unless it is used.
    pub fades: Time,
    /// Whether a quest has dealt with it.
    pub settled: bool,
    /// Whether the character has learned that it is false.
    pub refuted: bool,
}

/// What one character thinks of another. Printing it gives plain text.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opinion {
    /// Whom it is of.
    pub of: CharacterId,
    /// Their name.
    pub name: String,
    /// What they are to its holder, such as `sister`.
    pub tie: Option<Arc<str>>,
    /// Whether they are believed dead.
    pub believed_dead: bool,
    /// Good feelings less bad ones.
    pub regard: f32,
    /// Each emotion and its strength.
    pub feelings: Vec<(Arc<str>, f32)>,
    /// The memories that moved it and by how much, greatest first. With none, only the feeling is left.
    pub causes: Vec<(i8, Memory)>,
}

impl View<'_> {
    fn recollection(self, memory: &memory::Memory) -> Option<Memory> {
        Some(Memory {
            event: self.happening(memory.event).filter(|_| memory.fades_at > self.hour())?,
            summary: self.show(memory.event, Type::Event),
            source: self.state.character_id(memory.source),
            source_name: (memory.source != 0).then(|| self.show(memory.source, Type::Character)),
            weight: memory.weight,
            fades: Time(u64::from(memory.fades_at) * HOUR),
            settled: memory.settled(),
            refuted: memory.marks & memory::Memory::REFUTED != 0,
        })
    }

    fn opinion(self, who: u32, of: u32) -> Opinion {
        let (lore, emotions) = (self.state.lore(who), &self.program.emotions);
        let n = lore.opinion_of(of);
        let moving = lore
            .memories()
            .iter()
            .map(|memory| (self.moved_toward(memory, of), memory))
            .filter(|(moved, _)| *moved != 0);
        let mut causes: Vec<_> = moving
            .filter_map(|(moved, memory)| Some((moved, self.recollection(memory)?)))
            .collect();
        causes.sort_by_key(|(moved, _)| std::cmp::Reverse(moved.unsigned_abs()));
        Opinion {
            of: self.state.id_of(of),
            name: self.name(Subject::Character, of).into_owned(),
            tie: self.word(self.state.affairs(who).tie_with(of)),
            believed_dead: n.is_some_and(|n| lore.held()[n].is(crate::memory::Held::DEAD)),
            regard: n.map_or(0.0, |n| self.regard(who, n)),
            feelings: emotions
                .iter()
                .map(|(e, _)| (emotions.shared_name(e), n.map_or(0.0, |n| self.feeling(who, n, e))))
                .collect(),
            causes,
        }
    }
}

impl World {
    /// What `who` thinks of `other`, and why.
    pub fn opinion(&self, who: CharacterId, other: CharacterId) -> Result<Opinion> {
        Ok(self.view().opinion(self.state.find_character(who)?, self.state.find_character(other)?))
    }

    /// Every opinion that a character holds.
    pub fn opinions(&self, who: CharacterId) -> Result<impl Iterator<Item = Opinion>> {
        let who = self.state.find_character(who)?;
        Ok(self.state.lore(who).known().iter().map(move |&of| self.view().opinion(who, of)))
    }

    /// A character's long-term memories, in the order that it learned them.
    pub fn memories(&self, who: CharacterId) -> Result<impl Iterator<Item = Memory>> {
        let who = self.state.find_character(who)?;
        Ok(self
            .state
            .lore(who)
            .memories()
            .iter()
            .filter_map(|memory| self.view().recollection(memory)))
    }

    /// Whether a character has an event in mind and believes it.
    pub fn knows(&self, who: CharacterId, event: EventId) -> Result<bool> {
        let thought = &mut Thought::new(self.state.find_character(who)?, 0);
        Ok(self
            .state
            .events
            .find(event)
            .is_ok_and(|event| self.view().source_of(thought, event).is_some()))
    }

    /// Who told a character of an event, who told them, and so on back, as far as they remember.
    pub fn tellers(&self, who: CharacterId, event: EventId) -> Result<Vec<CharacterId>> {
        let (mut who, event) = (self.state.find_character(who)?, self.state.events.find(event)?);
        let (mut chain, mut met) = (Vec::new(), FxHashSet::default());
        while let Some((_, source)) = self.view().version_known(who, event)
            && let Some(teller) = self.state.character_id(source).filter(|_| met.insert(source))
        {
            chain.push(teller);
            who = source;
        }
        Ok(chain)
    }
}
