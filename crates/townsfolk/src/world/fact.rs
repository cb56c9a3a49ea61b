//! Facts and names: what the host says about its characters, places, items and world.

use std::borrow::Cow;

use prefetch_index::prefetch_index;
use serde::{Deserialize, Serialize};
use townsfolk_pack::program::{Fact, Facts, Known, Program, Subject as Of, Type, number};

use super::character::check_name;
use super::{Held, State, View, World, push_lean};
use crate::error::{Error, Result};
use crate::schedule::topic;
use crate::{CharacterId, Fact as Key, FactKey, ItemId, PlaceId, Value};

/// What a fact is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// A character.
    Character(CharacterId),
    /// A place.
    Place(PlaceId),
    /// An item.
    Item(ItemId),
    /// The world as a whole.
    World,
}

macro_rules! subjects {
    ($($variant:ident($id:ty)),*) => {$(
        impl From<$id> for Subject {
            #[inline]
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }
    )*};
}

subjects!(Character(CharacterId), Place(PlaceId), Item(ItemId));

impl State {
    #[inline]
    pub fn words(&self, of: Of, position: u32) -> &[u32] {
        let stride = self.strides[of as usize];
        &self.facts[of as usize][position as usize * stride..][..stride]
    }

    #[inline(always)]
    pub fn read(&self, fact: &Fact, position: u32) -> u32 {
        let row = position as usize * self.strides[fact.of as usize];
        fact.value_in(self.facts[fact.of as usize][row + usize::from(fact.offset)])
    }

    #[inline]
    pub fn words_mut(&mut self, of: Of, position: u32) -> &mut [u32] {
        let stride = self.strides[of as usize];
        &mut self.facts[of as usize][position as usize * stride..][..stride]
    }

    pub fn push_facts(&mut self, program: &Program, of: Of) {
        for &word in &program.defaults[of as usize] {
            push_lean(&mut self.facts[of as usize], word);
        }
    }

    #[inline]
    pub fn find_subject(&self, subject: Subject) -> Result<(Of, u32)> {
        Ok(match subject {
            Subject::Character(id) => (Of::Character, self.find_character(id)?),
            Subject::Place(id) => (Of::Place, self.find_place(id)?),
            Subject::Item(id) => (Of::Item, self.find_any_item(id)?),
            Subject::World => (Of::World, 0),
        })
    }

    pub(super) fn fact_changed(&mut self, place: u32, fact: u16, known: Known) {
        self.stir(place, topic::near(fact));
        if known == Known::All {
            self.broadcast(topic::far(fact));
        }
    }
}

impl<'a> View<'a> {
    /// The name of a subject's archetype or kind.
    pub fn kind_name(self, of: Of, position: u32) -> Option<&'a str> {
        let (state, program, n) = (self.state, self.program, position as usize);
        match of {
            Of::Character => {
                Some(program.archetypes.name(state.characters[n].archetype.checked_sub(1)?))
            }
            Of::Place => Some(program.places.name(state.places[n].kind.checked_sub(1)?)),
            Of::Item => Some(program.items.name(state.items[n].kind.checked_sub(1)?)),
            Of::World => None,
        }
    }

    pub fn name(self, of: Of, position: u32) -> Cow<'a, str> {
        let (state, program, n) = (self.state, self.program, position as usize);
        if let Some(name) = state.names.get(&(of as u8, position)) {
            return Cow::Borrowed(name);
        }
        match of {
            Of::Character if n == 0 => "nobody".into(),
            Of::Place if n == 0 => "nowhere".into(),
            Of::Item if n == 0 => "nothing".into(),
            Of::Place if state.places[n].kind != 0 => {
                program.places[state.places[n].kind - 1].name.as_str().into()
            }
            Of::Item if state.items[n].kind != 0 => {
                program.items[state.items[n].kind - 1].name.as_str().into()
            }
            Of::Character => state.id_of(position).to_string().into(),
            Of::Place => PlaceId(state.places[n].id).to_string().into(),
            Of::Item => ItemId(state.items[n].id).to_string().into(),
            Of::World => "the world".into(),
        }
    }

    #[cold]
    fn wrong_subject(self, fact: u16) -> Error {
        let expected = match self.program.facts[fact].of {
            Of::Character => "used on a character",
            Of::Place => "used on a place",
            Of::Item => "used on an item",
            Of::World => "used on the world",
        };
        Error::WrongType { name: self.program.facts.name(fact).into(), expected }
    }

    #[inline(always)]
    fn fact_of(self, of: Of, key: impl FactKey) -> Result<u16> {
        let fact = key.in_pack(&self.derived.pack)?.position;
        if self.program.facts[fact].of == of { Ok(fact) } else { Err(self.wrong_subject(fact)) }
    }

    /// A fact, and the bits of a value that it may take.
    #[inline(always)]
    fn check_fact(self, of: Of, key: impl FactKey, value: Value<'_>) -> Result<(Key, u32)> {
        let key = key.in_pack(&self.derived.pack)?;
        if let (Of::Character, Some(_), Value::Number(n)) = (of, key.private_number, value)
            && n.is_finite()
        {
            return Ok((key, number(n)));
        }
        let fact = self.fact_of(of, key)?;
        let declared = &self.program.facts[fact];
        let bits = self.import(value, declared.ty, || self.program.facts.name(fact))?;
        if declared.ty == Type::Word && bits != 0 {
            self.check_word(declared, bits)?;
        }
        Ok((key, bits))
    }

    fn check_word(self, declared: &Fact, word: u32) -> Result {
        if declared.words.is_empty() || declared.words.contains(&word) {
            return Ok(());
        }
        let words = &self.program.words;
        let allowed = declared.words.iter().map(|&word| words.name(word as u16));
        Err(Error::unknown("such value as", words.name(word as u16), allowed))
    }
}

impl World {
    /// Tells the engine a fact. Traits and faction memberships are facts too. Setting a fact to the
    /// value that it has costs next to nothing, and wakes nobody.
    #[inline]
    pub fn set_fact<'v>(
        &mut self,
        subject: impl Into<Subject>,
        fact: impl FactKey,
        value: impl Into<Value<'v>>,
    ) -> Result {
        let subject = subject.into();
        let (of, position) = self.state.find_subject(subject)?;
        let (fact, bits) = self.view().check_fact(of, fact, value.into())?;
        if self.tape.is_some() {
            self.log_facts(subject, &[(fact, bits)]);
        }
        self.write_fact(of, position, fact.position, bits);
        Ok(())
    }

    /// Sets several facts of one subject, which is quicker than one by one. If any is wrong, none
    /// is set.
    #[inline]
    pub fn set_facts<'v>(
        &mut self,
        subject: impl Into<Subject>,
        facts: impl IntoIterator<Item = (impl FactKey, impl Into<Value<'v>>)>,
    ) -> Result {
        let subject = subject.into();
        let (view, (of, position)) = (self.view(), self.state.find_subject(subject)?);
        // In a large world, the wait for memory then overlaps with the checks.
        let words = self.state.words(of, position);
        prefetch_index(words, 0);
        prefetch_index(words, words.len() - 1);
        if of == Of::Character {
            prefetch_index(std::slice::from_ref(&self.state.character(position).mind.watch), 0);
        }
        // A small vector would ask at every push whether it has outgrown itself.
        let (mut few, mut many, mut count) = ([(Key::BLANK, 0); 8], Vec::new(), 0);
        for (fact, value) in facts {
            let one = view.check_fact(of, fact, value.into())?;
            match few.get_mut(count) {
                Some(room) => *room = one,
                None => many.push(one),
            }
            count += 1;
        }
        let checked = few.get(..count).unwrap_or_else(|| {
            many.splice(..0, few);
            &many
        });
        if self.tape.is_some() {
            self.log_facts(subject, checked);
        }
        // Private numbers concern nobody else, so one wake-up does for them all.
        let (words, mut changed, mut others) = (self.state.words_mut(of, position), 0, false);
        for &(fact, bits) in checked {
            match fact.private_number {
                Some(word) => {
                    let old = std::mem::replace(&mut words[usize::from(word.get() - 1)], bits);
                    changed |= u64::from(old != bits) * topic::own(fact.position);
                }
                None => others = true,
            }
        }
        if changed != 0 {
            self.state.touch(position, changed);
        }
        if others {
            for &(fact, bits) in checked.iter().filter(|(fact, _)| fact.private_number.is_none()) {
                self.write_fact(of, position, fact.position, bits);
            }
        }
        Ok(())
    }

    #[cold]
    fn log_facts(&mut self, subject: Subject, facts: &[(Key, u32)]) {
        for &(Key { position: fact, .. }, bits) in facts {
            let (view, declared) = (self.view(), &self.view().program.facts);
            let (fact, value) =
                (declared.name(fact).into(), view.value(bits, declared[fact].ty).into());
            self.log(|| crate::Input::SetFact { subject, fact, value });
        }
    }

    #[inline(always)]
    fn write_fact(&mut self, of: Of, position: u32, fact: u16, bits: u32) {
        if self.derived.pack.program().facts[fact].write(self.state.words_mut(of, position), bits) {
            self.announce_fact(of, position, fact, bits);
        }
    }

    fn announce_fact(&mut self, of: Of, position: u32, fact: u16, bits: u32) {
        let mut sim = self.sim();
        let declared = &sim.program.facts[fact];
        match of {
            Of::Character => sim.character_fact_changed(position, fact, declared.known),
            Of::Place => sim.state.fact_changed(position, fact, declared.known),
            Of::World => sim.state.fact_changed(0, fact, declared.known),
            Of::Item => {
                if let Held::By(who) = sim.state.items[position as usize].held {
                    sim.state.touch(who, topic::near(fact));
                }
                sim.state.fact_changed(sim.state.place_of_item(position), fact, declared.known);
            }
        }
        if let Some(faction) = declared.faction {
            self.membership_changed(position, faction, bits != 0);
        }
    }

    /// Sets the facts that the pack gives something at its start. A place that they name is the
    /// one of that kind in `region`; a cast member is looked up in `cast`.
    pub(crate) fn start_facts(
        &mut self,
        of: Of,
        position: u32,
        facts: &Facts,
        region: u32,
        cast: &[u32],
    ) {
        for &(fact, value) in facts {
            let (program, region) = (self.view().program, &self.state.regions[region as usize]);
            let bits = match program.facts[fact].ty {
                Type::Place => {
                    region.first_of_kind.get(&program.places[value as u16 - 1].word).copied()
                }
                Type::Character => cast.get(value as usize - 1).copied(),
                _ => Some(value),
            };
            self.write_fact(of, position, fact, bits.unwrap_or(0));
        }
    }

    /// A fact as it stands.
    pub fn fact(&self, subject: impl Into<Subject>, fact: impl FactKey) -> Result<Value<'_>> {
        let (view, (of, position)) = (self.view(), self.state.find_subject(subject.into())?);
        let declared = &view.program.facts[view.fact_of(of, fact)?];
        Ok(view.value(declared.read(view.state.words(of, position)), declared.ty))
    }

    /// Every fact of a subject, by name.
    pub fn facts(
        &self,
        subject: impl Into<Subject>,
    ) -> Result<impl Iterator<Item = (&str, Value<'_>)>> {
        let (view, (of, position)) = (self.view(), self.state.find_subject(subject.into())?);
        let own = view.program.facts.iter().filter(move |(_, fact)| fact.of == of);
        Ok(own.map(move |(n, fact)| {
            (
                view.program.facts.name(n),
                view.value(fact.read(view.state.words(of, position)), fact.ty),
            )
        }))
    }

    /// What text calls a character, place or item. One that is unknown is called by its id.
    pub fn name_of(&self, subject: impl Into<Subject>) -> Cow<'_, str> {
        let subject = subject.into();
        match (self.state.find_subject(subject), subject) {
            (Ok((of, position)), _) => self.view().name(of, position),
            (_, Subject::Character(id)) => id.to_string().into(),
            (_, Subject::Place(id)) => id.to_string().into(),
            (_, Subject::Item(id)) => id.to_string().into(),
            (_, Subject::World) => "the world".into(),
        }
    }

    /// Changes what text calls a character, place or item.
    pub fn rename(&mut self, subject: impl Into<Subject>, name: &str) -> Result {
        let subject = subject.into();
        self.log(|| crate::Input::Rename { subject, name: name.into() });
        let (of, position) = self.state.find_subject(subject)?;
        check_name(Some(name))?;
        self.state.names.insert((of as u8, position), name.into());
        Ok(())
    }

    /// A character's archetype, or the kind of a place or item.
    pub fn kind_of(&self, subject: impl Into<Subject>) -> Result<Option<&str>> {
        let (of, position) = self.state.find_subject(subject.into())?;
        Ok(self.view().kind_name(of, position))
    }
}
