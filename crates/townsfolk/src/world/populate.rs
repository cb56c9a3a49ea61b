//! Puts a pack's own places, cast, items and backstory into a world.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use townsfolk_pack::program::{Detail, Subject as Of, Type};

use super::{Details, Held, World};
use crate::error::{Error, Result, find};
use crate::{CharacterId, EventId, ItemId, Pack, PlaceId, Safeguards};

/// How to [`populate`](World::populate) a world.
#[derive(Debug, Clone)]
#[must_use]
pub struct Population<'a> {
    first_id: u64,
    region: u32,
    most: usize,
    characters: Vec<(&'a str, u64)>,
    places: Vec<(&'a str, u64)>,
}

impl<'a> Population<'a> {
    /// The whole cast, in region 0. Characters, places and items are each numbered from `first_id`.
    pub fn from_id(first_id: u64) -> Self {
        Self { first_id, region: 0, most: usize::MAX, characters: Vec::new(), places: Vec::new() }
    }

    /// The region of its places. Give each copy of a town its own.
    pub fn region(self, region: u32) -> Self {
        Self { region, ..self }
    }

    /// Spawns only the first so many of the cast.
    pub fn at_most(self, most: usize) -> Self {
        Self { most, ..self }
    }

    /// Gives one cast member an id of your own.
    pub fn character(mut self, key: &'a str, id: CharacterId) -> Self {
        self.characters.push((key, id.0));
        self
    }

    /// Gives one place an id of your own.
    pub fn place(mut self, key: &'a str, id: PlaceId) -> Self {
        self.places.push((key, id.0));
        self
    }
}

/// What [`populate`](World::populate) made.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Town {
    /// The cast, by their keys in the pack.
    pub cast: BTreeMap<String, CharacterId>,
    /// The places, by their keys in the pack.
    pub places: BTreeMap<String, PlaceId>,
    /// The items.
    pub items: Vec<ItemId>,
    /// The backstory, in the pack's order, less any whose people were left out.
    pub backstory: Vec<EventId>,
}

impl World {
    /// Adds the places, cast and items that the pack declares, with their ties and feelings. The
    /// backstory is reported, and reaches its witnesses at the next step.
    pub fn populate(&mut self, population: Population<'_>) -> Result<Town> {
        self.log(|| crate::Input::Populate {
            first_id: population.first_id,
            region: population.region,
            at_most: u32::try_from(population.most).ok().filter(|&most| most < u32::MAX),
            characters: population
                .characters
                .iter()
                .map(|&(key, id)| (key.into(), CharacterId(id)))
                .collect(),
            places: population.places.iter().map(|&(key, id)| (key.into(), PlaceId(id))).collect(),
        });
        let (pack, mut town) = (self.pack().clone(), Town::default());
        let program = pack.program();
        let members: Vec<_> =
            program.cast.iter().map(|(_, member)| member).take(population.most).collect();
        let carried = |n: usize| {
            let inherited =
                members[n].archetype.map_or(&[][..], |a| &program.archetypes[a].carries);
            inherited.iter().chain(&members[n].carries)
        };
        let items = program.places.iter().map(|(_, place)| place.items.len()).sum::<usize>()
            + (0..members.len()).map(|n| carried(n).count()).sum::<usize>();
        let chosen = |given: &[(&str, u64)], find: &dyn Fn(&str) -> Result<u16>| {
            given.iter().map(|&(key, id)| Ok((find(key)?.into(), id))).collect::<Result<Vec<_>>>()
        };
        let own_cast =
            chosen(&population.characters, &|key| find(&program.cast, "cast member", key))?;
        let own_places = chosen(&population.places, &|key| find(&program.places, "place", key))?;
        let cast_ids = self.allot(Of::Character, members.len(), population.first_id, &own_cast)?;
        let place_ids =
            self.allot(Of::Place, program.places.len(), population.first_id, &own_places)?;
        town.items = self
            .allot(Of::Item, items, population.first_id, &[])?
            .into_iter()
            .map(ItemId)
            .collect();

        let mut places = Vec::new();
        for ((kind, _), id) in program.places.iter().zip(place_ids) {
            places.push(self.push_place(PlaceId(id), Some(kind), population.region));
            town.places.insert(program.places.name(kind).into(), PlaceId(id));
        }
        let mut cast = Vec::new();
        for (n, (member, id)) in members.iter().zip(cast_ids).enumerate() {
            let at = places.get(member.at.map_or(0, usize::from)).copied().unwrap_or(0);
            let who = self.add_character(
                CharacterId(id),
                member.archetype,
                member.goals.clone(),
                member.gender,
                at,
            );
            self.state.names.insert((Of::Character as u8, who), member.name.as_str().into());
            town.cast.insert(program.cast.name(n as u16).into(), CharacterId(id));
            cast.push(who);
        }

        let region = self.state.region(population.region);
        let mut stock = Vec::new();
        for (kind, declared) in program.places.iter() {
            let place = places[usize::from(kind)];
            self.start_facts(Of::Place, place, &declared.facts, region, &cast);
            stock.extend(declared.items.iter().map(|&item| (item, Held::In(place))));
            for exit in declared.exits.iter().map(|&exit| places[usize::from(exit)]) {
                for (from, to) in [(place, exit), (exit, place)] {
                    let exits = &mut self.state.places[from as usize].exits;
                    if from != to && !exits.contains(&to) {
                        exits.push(to);
                    }
                }
            }
        }
        for (n, &who) in cast.iter().enumerate() {
            self.introduce(&pack, n as u16, &cast, region)?;
            stock.extend(carried(n).map(|&item| (item, Held::By(who))));
        }
        let mut first_of_kind = BTreeMap::new();
        for (&id, (kind, held)) in town.items.iter().zip(stock) {
            let item = self.push_item(id, kind + 1);
            self.start_facts(Of::Item, item, &program.items[kind].facts, region, &cast);
            self.state.put_item(item, held);
            first_of_kind.entry(u32::from(kind) + 1).or_insert(item);
        }

        for story in &program.backstory {
            let mut details = Details::default();
            let complete = story.details.iter().all(|&(detail, value)| {
                let found = match detail.ty() {
                    Type::Character => cast.get(value as usize - 1),
                    Type::Place => places.get(value as usize - 1),
                    Type::Item => first_of_kind.get(&value),
                    _ => Some(&value),
                };
                found.map(|&found| details[detail as usize] = found).is_some()
            });
            if complete {
                let seen_by =
                    story.seen_by.iter().filter_map(|&n| cast.get(usize::from(n)).copied());
                let felt =
                    program.events[story.kind].felt.then_some(details[Detail::Target as usize]);
                let knowers: Vec<_> =
                    seen_by.chain(felt).chain([details[Detail::Actor as usize]]).collect();
                self.sim().show(story.kind, details, &knowers);
                let id = EventId(self.state.events.last_serial);
                self.set_secret(id, story.secret)?;
                town.backstory.push(id);
            }
        }
        Ok(town)
    }

    /// Ids for `count` new things, all checked before any is used.
    fn allot(&self, of: Of, count: usize, first: u64, chosen: &[(usize, u64)]) -> Result<Vec<u64>> {
        let mut ids: Vec<u64> = (0..count as u64).map(|n| first.wrapping_add(n)).collect();
        for &(position, id) in chosen.iter().filter(|(position, _)| *position < count) {
            ids[position] = id;
        }
        let mut seen = FxHashSet::default();
        for &id in &ids {
            self.state.rosters[of as usize].check_free(of.word(), id)?;
            if !seen.insert(id) {
                return Err(Error::IdTaken(of.word(), id));
            }
        }
        Ok(ids)
    }

    /// Gives a cast member everything that may name the rest of the cast.
    fn introduce(&mut self, pack: &Pack, member: u16, cast: &[u32], region: u32) -> Result {
        let (program, who) = (pack.program(), cast[usize::from(member)]);
        let member = &program.cast[member];
        if let Some(archetype) = member.archetype {
            self.start_facts(
                Of::Character,
                who,
                &program.archetypes[archetype].facts,
                region,
                cast,
            );
        }
        self.start_facts(Of::Character, who, &member.facts, region, cast);
        let present =
            |other: u16| cast.get(usize::from(other)).copied().filter(|&other| other != who);
        for &(other, tie) in &member.ties {
            present(other).map(|other| self.sim().pin(who, other, tie));
        }
        for &(other, emotion, strength) in &member.feels {
            present(other).map(|other| self.sim().set_feeling(who, other, emotion, strength));
        }
        let (never_a_target, never_leaves) = (member.never_a_target, member.never_leaves);
        match (Safeguards { never_a_target, never_leaves, opinion_floor: member.opinion_floor }) {
            none if none == Safeguards::default() => Ok(()),
            some => self.set_safeguards(CharacterId(self.state.character(who).id), some),
        }
    }
}
