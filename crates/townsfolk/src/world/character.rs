//! Characters: their arrival, their states, and what the story forbids.

use std::fmt;

use serde::{Deserialize, Serialize};
use townsfolk_pack::program::{Archetype, Detail, Known, Occasion, Program, Subject as Of, Type};

use super::{Affairs, State, View, World, push_lean};
use crate::decide::Mind;
use crate::error::{Error, Result, find};
use crate::memory::Lore;
use crate::schedule::topic;
use crate::{CharacterId, ChronicleEntry, PlaceId, Time, limit};

/// Where a character stands with the world.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Alive and thinking.
    #[default]
    Active,
    /// Alive, but set aside with its mind intact. It perceives nothing.
    Unloaded,
    /// A body. Others learn of the death as they learn of anything.
    Dead,
    /// Gone from the game. Others may still remember it.
    Removed,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["active", "unloaded", "dead", "removed"][*self as usize])
    }
}

/// What the story forbids for one character.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Safeguards {
    /// No NPC starts a verb that `harms` them, and no hostile quest names them.
    pub never_a_target: bool,
    /// They start no verb that `leaves`, unless ordered to, and take no quest.
    pub never_leaves: bool,
    /// Nothing lowers their regard for anyone below this.
    pub opinion_floor: Option<f32>,
}

pub(crate) mod flag {
    pub const NEVER_A_TARGET: u8 = 1;
    pub const NEVER_LEAVES: u8 = 1 << 1;
    /// A script has taken the character over.
    pub const DIRECTED: u8 = 1 << 2;
}

/// A character to [`spawn`](World::spawn). With no goals it is a player, or an NPC that the host
/// moves by other means: it still perceives, remembers and forms opinions.
#[derive(Debug, Clone)]
#[must_use]
pub struct Character<'a> {
    pub(crate) id: CharacterId,
    pub(crate) archetype: Option<&'a str>,
    pub(crate) name: Option<&'a str>,
    pub(crate) gender: Option<&'a str>,
    pub(crate) goals: Vec<&'a str>,
    pub(crate) place: Option<PlaceId>,
}

impl<'a> Character<'a> {
    /// A character with no archetype, goals or place.
    pub fn new(id: CharacterId) -> Self {
        Self { id, archetype: None, name: None, gender: None, goals: Vec::new(), place: None }
    }

    /// Gives it an archetype's goals, facts and capacities.
    pub fn archetype(self, archetype: &'a str) -> Self {
        Self { archetype: Some(archetype), ..self }
    }

    /// What text and explanations call it.
    pub fn name(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Its grammatical gender in text: `male`, `female`, `other`, or a word of the pack's own.
    pub fn gender(self, gender: &'a str) -> Self {
        Self { gender: Some(gender), ..self }
    }

    /// Adds a goal.
    pub fn goal(mut self, goal: &'a str) -> Self {
        self.goals.push(goal);
        self
    }

    /// Where it starts.
    pub fn at(self, place: PlaceId) -> Self {
        Self { place: Some(place), ..self }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Person {
    pub mind: Mind,
    pub plan: u32,
    pub place: u32,
    /// Its position in its place's list or, between places, the region that it was last in.
    pub seat: u32,
    /// Its archetype's position plus one; 0 for none.
    pub archetype: u16,
    pub status: Status,
    pub flags: u8,
    pub lore: Lore,
    pub affairs: Option<Box<Affairs>>,
}

// Two cache lines, and an eighth of what a townsperson may take.
const _: () = assert!(size_of::<Person>() <= 128);

pub(super) fn check_name(name: Option<&str>) -> Result {
    match name.is_some_and(|name| name.len() > limit::TEXT) {
        true => Err(Error::Limit("256 bytes in a name")),
        false => Ok(()),
    }
}

impl State {
    #[inline]
    pub fn character(&self, who: u32) -> &Person {
        &self.characters[who as usize]
    }

    #[inline]
    pub fn character_mut(&mut self, who: u32) -> &mut Person {
        &mut self.characters[who as usize]
    }

    #[inline]
    pub fn is_active(&self, who: u32) -> bool {
        self.character(who).status == Status::Active
    }

    #[inline]
    pub fn id_of(&self, who: u32) -> CharacterId {
        CharacterId(self.rosters[Of::Character as usize].id(who))
    }

    #[inline]
    pub fn character_id(&self, who: u32) -> Option<CharacterId> {
        (who != 0).then(|| self.id_of(who))
    }

    /// Anyone who was ever spawned.
    #[inline]
    pub fn find_character(&self, id: CharacterId) -> Result<u32> {
        match self.rosters[Of::Character as usize].find(id.0) {
            Some(who) => Ok(who),
            None => Err(Error::UnknownCharacter(id)),
        }
    }

    #[inline]
    pub fn find_with(&self, id: CharacterId, allowed: impl Fn(Status) -> bool) -> Result<u32> {
        let who = self.find_character(id)?;
        let status = self.character(who).status;
        if allowed(status) { Ok(who) } else { Err(Error::NotActive(id, status)) }
    }

    /// Anyone who has not been removed.
    #[inline]
    pub fn find_present(&self, id: CharacterId) -> Result<u32> {
        self.find_with(id, |status| status != Status::Removed)
    }

    pub fn find_living(&self, id: CharacterId) -> Result<u32> {
        self.find_with(id, |status| matches!(status, Status::Active | Status::Unloaded))
    }

    #[inline]
    pub fn find_active(&self, id: CharacterId) -> Result<u32> {
        self.find_with(id, |status| status == Status::Active)
    }

    pub(super) fn safeguard(&mut self, who: u32, safeguards: Safeguards) {
        self.protected += u32::from(safeguards.never_a_target);
        self.protected -= u32::from(self.character(who).flags & flag::NEVER_A_TARGET != 0);
        let person = self.character_mut(who);
        person.flags = person.flags & flag::DIRECTED
            | (u8::from(safeguards.never_a_target) * flag::NEVER_A_TARGET)
            | (u8::from(safeguards.never_leaves) * flag::NEVER_LEAVES);
        self.affairs_mut(who).floor = safeguards.opinion_floor;
        self.tidy_affairs(who);
    }

    pub fn push_character(&mut self, person: Person) {
        self.protected += u32::from(person.flags & flag::NEVER_A_TARGET != 0);
        push_lean(&mut self.characters, person);
        self.schedule.wheel.add_character();
        self.schedule.ruled_out.add_character();
        self.schedule.awake.make_room(self.characters.len());
        self.schedule.urgent.make_room(self.characters.len());
    }
}

impl<'a> View<'a> {
    pub fn archetype(self, who: u32) -> &'a Archetype {
        self.state.character(who).archetype_in(self.program)
    }
}

impl<'a> super::Sim<'a> {
    pub fn archetype(&self, who: u32) -> &'a Archetype {
        self.state.character(who).archetype_in(self.program)
    }
}

impl Person {
    #[inline]
    pub fn archetype_in<'a>(&self, program: &'a Program) -> &'a Archetype {
        static PLAIN: Archetype = Archetype::PLAIN;
        self.archetype.checked_sub(1).map_or(&PLAIN, |archetype| &program.archetypes[archetype])
    }
}

impl World {
    /// Brings a character into the world.
    pub fn spawn(&mut self, character: Character<'_>) -> Result {
        self.log(|| crate::Input::Spawn {
            id: character.id,
            archetype: character.archetype.map(Into::into),
            name: character.name.map(Into::into),
            gender: character.gender.map(Into::into),
            goals: character.goals.iter().map(|&goal| goal.into()).collect(),
            at: character.place,
        });
        let (view, Character { id, name, .. }) = (self.view(), &character);
        view.state.rosters[Of::Character as usize].check_free("character", id.0)?;
        check_name(*name)?;
        let archetype = character.archetype.map(|a| find(&view.program.archetypes, "archetype", a));
        let goals = character.goals.iter().map(|goal| find(&view.program.goals, "goal", goal));
        let (archetype, goals) = (archetype.transpose()?, goals.collect::<Result<Vec<_>>>()?);
        let gender = view.import(character.gender.into(), Type::Word, || "gender")?;
        let place = view.import(character.place.into(), Type::Place, || "place")?;
        let who = self.add_character(*id, archetype, goals, gender, place);
        self.state.names.extend(name.map(|name| ((Of::Character as u8, who), name.into())));
        Ok(())
    }

    pub(super) fn add_character(
        &mut self,
        id: CharacterId,
        archetype: Option<u16>,
        mut goals: Vec<u16>,
        gender: u32,
        place: u32,
    ) -> u32 {
        let who = self.state.rosters[Of::Character as usize].add(id.0);
        let archetype = archetype.map_or(0, |a| a + 1);
        let region = self.state.places[place as usize].region;
        self.state.push_character(Person { archetype, seat: region, ..Person::default() });
        self.state.genders.set(who, gender as u16);
        self.state.push_facts(self.derived.pack.program(), Of::Character);
        let view = self.view();
        let facts = view.archetype(who).facts.clone();
        goals.extend(&view.archetype(who).goals);
        self.replan(who, goals);
        self.start_facts(Of::Character, who, &facts, region, &[]);
        let mut sim = self.sim();
        sim.raise(Occasion::Spawn, &[who], &[(Detail::Actor, who)]);
        sim.move_character(who, place);
        who
    }

    /// Where a character stands with the world; `None` if it was never spawned.
    pub fn status(&self, who: CharacterId) -> Option<Status> {
        self.state.find_character(who).ok().map(|who| self.state.character(who).status)
    }

    /// A character's grammatical gender.
    pub fn gender_of(&self, who: CharacterId) -> Result<Option<&str>> {
        let gender = self.state.genders.get(self.state.find_character(who)?);
        Ok(self.view().value(gender.into(), Type::Word).word())
    }

    /// Everyone who has not been removed, in the order that they were spawned.
    pub fn characters(&self) -> impl Iterator<Item = CharacterId> {
        let present = (0..)
            .zip(&self.state.characters)
            .filter(|(_, person)| person.status != Status::Removed);
        present.map(|(who, _)| self.state.id_of(who))
    }

    /// Says that a character has died. Its action is cancelled and its mind is freed. Nobody learns
    /// of it from this call: [`report`](Self::report) the killing too.
    pub fn kill(&mut self, id: CharacterId) -> Result {
        self.log(|| crate::Input::Kill { who: id });
        let who = self.state.find_living(id)?;
        // The death takes effect now, but is told at the next step, after the blow that caused it.
        self.state.pending.push(super::Pending::Death(who));
        let mut sim = self.sim();
        sim.raise(Occasion::Death, &[who], &[(Detail::Actor, who)]);
        sim.clear_mind(who);
        sim.set_status(who, Status::Dead);
        Ok(())
    }

    /// Brings a dead character back. An NPC remembers nothing of its former life; a player does.
    pub fn revive(&mut self, id: CharacterId) -> Result {
        self.log(|| crate::Input::Revive { who: id });
        let who = self.state.find_with(id, |status| status == Status::Dead)?;
        self.sim().set_status(who, Status::Active);
        Ok(())
    }

    /// Sets a character aside, as when its part of the map is unloaded or its player logs out. Its
    /// action is cancelled, and resumed by [`reload`](Self::reload).
    pub fn unload(&mut self, id: CharacterId) -> Result {
        self.log(|| crate::Input::Unload { who: id });
        let who = self.state.find_active(id)?;
        let mut sim = self.sim();
        sim.interrupt_all(who);
        sim.set_status(who, Status::Unloaded);
        Ok(())
    }

    /// Brings back a character that was unloaded, in the place where it was.
    pub fn reload(&mut self, id: CharacterId) -> Result {
        self.log(|| crate::Input::Reload { who: id });
        let who = self.state.find_with(id, |status| status == Status::Unloaded)?;
        self.sim().set_status(who, Status::Active);
        Ok(())
    }

    /// Takes a character out of the game for good. Quests that need it end, and what it carries is
    /// left nowhere.
    pub fn remove(&mut self, id: CharacterId) -> Result {
        self.log(|| crate::Input::Remove { who: id });
        let who = self.state.find_present(id)?;
        let mut sim = self.sim();
        sim.clear_mind(who);
        sim.move_character(who, 0);
        sim.set_status(who, Status::Removed);
        sim.end_quests_needing(who);
        sim.forget_everything(who);
        while let Some(&item) = sim.state.affairs(who).carried.last() {
            sim.move_item(item, super::Held::Nowhere);
        }
        sim.state.tidy_affairs(who);
        Ok(())
    }

    /// What the story forbids for a character.
    pub fn safeguards(&self, who: CharacterId) -> Result<Safeguards> {
        let person = self.state.character(self.state.find_present(who)?);
        Ok(Safeguards {
            never_a_target: person.flags & flag::NEVER_A_TARGET != 0,
            never_leaves: person.flags & flag::NEVER_LEAVES != 0,
            opinion_floor: person.affairs.as_ref().and_then(|affairs| affairs.floor),
        })
    }

    /// Changes what the story forbids for a character, with effect from the next step.
    pub fn set_safeguards(&mut self, who: CharacterId, safeguards: Safeguards) -> Result {
        self.log(|| crate::Input::SetSafeguards { who, safeguards });
        let who = self.state.find_present(who)?;
        let floor = safeguards.opinion_floor;
        self.view().import(floor.unwrap_or(0.0).into(), Type::Number, || "opinion_floor")?;
        self.state.safeguard(who, safeguards);
        self.state.broadcast(topic::STORY);
        if safeguards.never_a_target {
            self.sim().end_quests_against(who);
        }
        Ok(())
    }
}

impl super::Sim<'_> {
    fn set_status(&mut self, who: u32, status: Status) {
        let place = self.state.character(who).place;
        self.state.unseat(who);
        self.state.character_mut(who).status = status;
        self.state.seat(who, place);
        let schedule = &mut self.state.schedule;
        schedule.wheel.cancel(who);
        schedule.awake.remove(who);
        schedule.urgent.remove(who);
        schedule.ruled_out.forget(who);
        self.state.character_mut(who).mind.watch = 0;
        self.party_status_changed(who);
        if status == Status::Active {
            self.state.wake(who);
        }
    }

    /// The rest of a death, once the events before it have been delivered.
    pub(super) fn mourn(&mut self, who: u32) {
        self.reflect(who);
        let (time, id) = (Time(self.state.now), self.state.id_of(who));
        self.chronicle(|_| ChronicleEntry::Died { time, who: id });
        self.end_quests_of_the_dead(who);
        if !self.view().is_player(who) && !self.state.is_active(who) {
            self.forget_everything(who);
        }
    }

    /// Wakes whoever may have read a fact that has changed.
    #[inline]
    pub(super) fn character_fact_changed(&mut self, who: u32, fact: u16, known: Known) {
        self.state.touch(who, topic::own(fact));
        if known != Known::Own {
            self.state.fact_changed(self.state.character(who).place, fact, known);
        }
    }
}
