//! Archetypes, places, items, the cast and their backstory.

use std::collections::{BTreeMap, VecDeque};

use super::Compiler;
use crate::program::{Archetype, Backstory, CastMember, Detail, Facts, Subject, Type, number};
use crate::read::{Fields, Read};
use crate::tree::Entry;

impl Archetype {
    /// What a character has when the pack says nothing.
    pub const PLAIN: Self = Self {
        word: 0,
        goals: Vec::new(),
        facts: Vec::new(),
        carries: Vec::new(),
        short_term: 8,
        memories: 16,
        opinions: 16,
        quests: 2,
        notices: 32,
    };
}

fn shown_name(entry: &Entry, fields: &mut Fields<'_>) -> String {
    fields.text("name").map_or_else(|| entry.key.replace('_', " "), Into::into)
}

impl<'a> Compiler<'a> {
    pub(super) fn cast(&mut self) {
        self.archetypes();
        for (position, entry, mut fields) in self.declared("item", &self.program.items) {
            self.program.items[position].name = shown_name(entry, &mut fields);
            self.program.items[position].facts = self.starting_facts(&mut fields, Subject::Item);
        }
        for (position, entry, mut fields) in self.declared("place", &self.program.places) {
            let facts = self.starting_facts(&mut fields, Subject::Place);
            let exits = self.names_in(&mut fields, "exits", "place", &self.program.places);
            let items = self.names_in(&mut fields, "items", "item", &self.program.items);
            let place = &mut self.program.places[position];
            (place.name, place.facts) = (shown_name(entry, &mut fields), facts);
            (place.exits, place.items) = (exits, items);
        }
        for (position, entry, mut fields) in self.declared("cast", &self.program.cast) {
            self.program.cast[position] = self.member(entry, &mut fields);
        }
        for read in self.root_key("backstory").into_iter().flat_map(Read::list) {
            let story = self.backstory(&mut read.fields());
            self.program.backstory.extend(story);
        }
    }

    /// Reads each archetype after the one that it is like.
    fn archetypes(&mut self) {
        let mut followers = BTreeMap::<_, Vec<_>>::new();
        for (position, entry, mut fields) in self.declared("archetype", &self.program.archetypes) {
            let like =
                fields.get("like").and_then(|r| r.name_in("archetype", &self.program.archetypes));
            followers.entry(like).or_default().push((position, entry, fields));
        }
        let mut ready = VecDeque::from([None]);
        while let Some(like) = ready.pop_front() {
            for (position, _, mut fields) in followers.remove(&like).unwrap_or_default() {
                self.archetype(position, like, &mut fields);
                ready.push_back(Some(position));
            }
        }
        for (_, entry, fields) in followers.into_values().flatten() {
            self.report.error(entry.span, "following `like` from here goes round in a circle");
            fields.leave();
        }
    }

    fn archetype(&mut self, position: u16, like: Option<u16>, fields: &mut Fields<'a>) {
        let mut archetype =
            like.map_or(Archetype::PLAIN, |like| self.program.archetypes[like].clone());
        archetype.word = self.program.archetypes[position].word;
        let without = self.names_in(fields, "without", "goal", &self.program.goals);
        archetype.goals.retain(|goal| !without.contains(goal));
        archetype.goals.extend(self.names_in(fields, "goals", "goal", &self.program.goals));
        archetype.facts.extend(self.character_facts(fields));
        archetype.carries.extend(self.names_in(fields, "carries", "item", &self.program.items));
        for (key, capacity) in [
            ("short_term", &mut archetype.short_term),
            ("memories", &mut archetype.memories),
            ("opinions", &mut archetype.opinions),
            ("quests", &mut archetype.quests),
            ("notices", &mut archetype.notices),
        ] {
            *capacity = fields.whole(key, 1, 4096).map_or(*capacity, |n| n as u16);
        }
        self.program.archetypes[position] = archetype;
    }

    fn starting_facts(&mut self, fields: &mut Fields<'a>, of: Subject) -> Facts {
        let mut facts = Vec::new();
        for (entry, read) in fields.entries("facts") {
            let Some(fact) = self.report.find(entry.span, "fact", &entry.key, &self.program.facts)
            else {
                continue;
            };
            if self.program.facts[fact].of != of {
                self.report.error(entry.span, format!("this is not a fact of each {}", of.word()));
            }
            facts.extend(self.fact_literal(fact, read).map(|value| (fact, value)));
        }
        facts
    }

    fn character_facts(&mut self, fields: &mut Fields<'a>) -> Facts {
        let mut facts = Vec::new();
        for (key, section) in [("traits", "trait"), ("factions", "faction")] {
            for read in fields.list(key) {
                let Some(name) = read.text() else { continue };
                let known = |&fact: &u16| self.declares(section, self.program.facts.name(fact));
                match self.program.facts.find(name).filter(known) {
                    Some(fact) if self.program.facts[fact].ty == Type::Number => {
                        facts.push((fact, number(100.0)));
                    }
                    Some(fact) => facts.push((fact, 1)),
                    None => self.report.unknown(
                        read.span(),
                        section,
                        name,
                        self.section(section).iter().map(|(entry, _)| &*entry.key),
                    ),
                }
            }
        }
        facts.extend(self.starting_facts(fields, Subject::Character));
        facts
    }

    fn member(&mut self, entry: &Entry, fields: &mut Fields<'a>) -> CastMember {
        let (mut ties, mut feels) = (Vec::new(), Vec::new());
        for (other, read) in fields.entries("ties") {
            let other = self.report.find(other.span, "cast member", &other.key, &self.program.cast);
            ties.extend(other.zip(self.literal(read, Type::Word)));
        }
        for (other, read) in fields.entries("feels") {
            let other = self.report.find(other.span, "cast member", &other.key, &self.program.cast);
            for (emotion, read) in read.entries() {
                let emotions = &self.program.emotions;
                if let Some(emotion) =
                    self.report.find(emotion.span, "emotion", &emotion.key, emotions)
                    && let Some(strength) = read.number(emotions[emotion].min.into(), 100.0)
                {
                    feels.extend(other.map(|other| (other, emotion, strength as f32)));
                }
            }
        }
        CastMember {
            name: fields.text("name").unwrap_or(&entry.key).into(),
            gender: fields
                .get("gender")
                .and_then(|read| self.literal(read, Type::Word))
                .unwrap_or(0),
            facts: self.character_facts(fields),
            archetype: fields
                .get("archetype")
                .and_then(|r| r.name_in("archetype", &self.program.archetypes)),
            goals: self.names_in(fields, "goals", "goal", &self.program.goals),
            at: fields.get("at").and_then(|read| read.name_in("place", &self.program.places)),
            carries: self.names_in(fields, "carries", "item", &self.program.items),
            ties,
            feels,
            never_a_target: fields.flag("never_a_target"),
            never_leaves: fields.flag("never_leaves"),
            opinion_floor: fields
                .get("opinion_floor")
                .and_then(|r| r.number(-1e4, 1e4))
                .map(|n| n as f32),
        }
    }

    fn backstory(&mut self, fields: &mut Fields<'a>) -> Option<Backstory> {
        fields.text("name");
        fields.need("actor");
        let mut details = Vec::new();
        for &(key, detail) in &Detail::ALL[..Detail::About as usize] {
            let value = fields.get(key).and_then(|read| match detail {
                Detail::Item => {
                    read.name_in("item", &self.program.items).map(|item| u32::from(item) + 1)
                }
                _ => self.literal(read, detail.ty()),
            });
            details.extend(value.map(|value| (detail, value)));
        }
        let seen_by = self.names_in(fields, "seen_by", "cast member", &self.program.cast);
        let secret = fields.flag("secret");
        let kind = fields.need("event")?.name_in("event", &self.program.events)?;
        Some(Backstory { kind, details, seen_by, secret })
    }
}
