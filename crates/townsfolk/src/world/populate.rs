//! Puts a pack's own places, cast, items and backstory into a world.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use townsfolk_pack::name::Named;
use townsfolk_pack::program::{CastMember, Detail, Program, Subject as Of, Type};

use super::{Details, Held, World};
use crate::error::{Error, Result, find};
use crate::{CharacterId, EventId, Input, ItemId, PlaceId, Safeguards};

/// How to [`populate`](World::populate) a world.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct Population {
    first_id: u64,
    region: u32,
    at_most: Option<u32>,
    only: Option<Vec<String>>,
    characters: BTreeMap<String, u64>,
    places: BTreeMap<String, u64>,
}

impl Population {
    /// The whole cast, in region 0. Characters, places and items are each numbered from `first_id`.
    pub fn from_id(first_id: u64) -> Self {
        Self { first_id, ..Self::default() }
    }

    /// The region of its places. Give each copy of a town its own.
    pub fn region(self, region: u32) -> Self {
        Self { region, ..self }
    }

    /// Spawns only the first so many of the cast.
    pub fn at_most(self, most: usize) -> Self {
        Self { at_most: u32::try_from(most).ok(), ..self }
    }

    /// Spawns only these of the cast.
    pub fn only<'a>(self, keys: impl IntoIterator<Item = &'a str>) -> Self {
        Self { only: Some(keys.into_iter().map(Into::into).collect()), ..self }
    }

    /// Gives one cast member an id of your own.
    pub fn character(mut self, key: &str, id: CharacterId) -> Self {
        self.characters.insert(key.into(), id.0);
        self
    }

    /// Gives one place an id of your own.
    pub fn place(mut self, key: &str, id: PlaceId) -> Self {
        self.places.insert(key.into(), id.0);
        self
    }
}

/// What [`populate`](World::populate) made.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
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

/// The positions of what has been made so far, by position in the pack. 0 for cast left out.
struct Made {
    region: u32,
    cast: Vec<u32>,
    places: Vec<u32>,
    /// The first item of each kind.
    items: Vec<u32>,
}

fn carried<'a>(program: &'a Program, member: &'a CastMember) -> impl Iterator<Item = &'a u16> {
    let inherited = member.archetype.map_or(&[][..], |a| &program.archetypes[a].carries);
    inherited.iter().chain(&member.carries)
}

/// An id for each of `wanted`: the host's own, or else the next in turn.
fn ids<T>(
    table: &Named<T>,
    sort: &'static str,
    wanted: &[u16],
    first: u64,
    own: &BTreeMap<String, u64>,
) -> Result<Vec<u64>> {
    let own = own
        .iter()
        .map(|(key, &id)| Ok((find(table, sort, key)?, id)))
        .collect::<Result<BTreeMap<_, _>>>()?;
    Ok(wanted
        .iter()
        .map(|n| own.get(n).copied().unwrap_or(first.wrapping_add((*n).into())))
        .collect())
}

impl World {
    /// Adds the places, cast and items that the pack declares, with their ties and feelings. The
    /// backstory is reported, and reaches its witnesses at the next step.
    pub fn populate(&mut self, population: Population) -> Result<Town> {
        self.log(|| Input::Populate(population.clone()));
        let (pack, first) = (self.pack().clone(), population.first_id);
        let program = pack.program();
        let mut members: Vec<u16> = match &population.only {
            Some(keys) => keys
                .iter()
                .map(|key| find(&program.cast, "cast member", key))
                .collect::<Result<_>>()?,
            None => (0..program.cast.len() as u16).collect(),
        };
        members.sort_unstable();
        members.dedup();
        members.truncate(population.at_most.map_or(usize::MAX, |most| most as usize));
        let kinds: Vec<u16> = (0..program.places.len() as u16).collect();
        let items = program.places.iter().map(|(_, place)| place.items.len()).sum::<usize>()
            + members.iter().map(|&n| carried(program, &program.cast[n]).count()).sum::<usize>();
        let all_ids = [
            ids(&program.cast, "cast member", &members, first, &population.characters)?,
            ids(&program.places, "place", &kinds, first, &population.places)?,
            (0..items as u64).map(|n| first.wrapping_add(n)).collect(),
        ];
        for (ids, &(sort, of)) in all_ids.iter().zip(Of::ALL) {
            let mut seen = FxHashSet::default();
            for &id in ids {
                self.state.rosters[of as usize].check_free(sort, id)?;
                if !seen.insert(id) {
                    return Err(Error::IdTaken(sort, id));
                }
            }
        }

        // Nothing can fail from here on.
        let [cast_ids, place_ids, item_ids] = all_ids;
        let mut town =
            Town { items: item_ids.into_iter().map(ItemId).collect(), ..Town::default() };
        let (cast, items) = (vec![0; program.cast.len()], vec![0; program.items.len()]);
        let mut made =
            Made { region: self.state.region(population.region), cast, places: Vec::new(), items };
        for (kind, id) in kinds.into_iter().zip(place_ids) {
            made.places.push(self.push_place(PlaceId(id), Some(kind), population.region));
            town.places.insert(program.places.name(kind).into(), PlaceId(id));
        }
        for (&n, id) in members.iter().zip(cast_ids) {
            let member = &program.cast[n];
            let at = member.at.map_or(0, |at| made.places[usize::from(at)]);
            let who = self.add_character(
                CharacterId(id),
                member.archetype,
                member.goals.clone(),
                member.gender,
                at,
            );
            if self.state.character(who).place == 0 {
                self.state.character_mut(who).seat = made.region;
            }
            self.state.names.insert((Of::Character as u8, who), member.name.as_str().into());
            town.cast.insert(program.cast.name(n).into(), CharacterId(id));
            made.cast[usize::from(n)] = who;
        }
        let mut stock = self.furnish(program, &made);
        for &n in &members {
            let who = made.cast[usize::from(n)];
            self.introduce(program, &program.cast[n], who, &made);
            stock.extend(carried(program, &program.cast[n]).map(|&item| (item, Held::By(who))));
        }
        for (&id, (kind, held)) in town.items.iter().zip(stock) {
            let item = self.push_item(id, kind + 1);
            self.start_facts(Of::Item, item, &program.items[kind].facts, made.region, &made.cast);
            self.state.put_item(item, held);
            if made.items[usize::from(kind)] == 0 {
                made.items[usize::from(kind)] = item;
            }
        }
        town.backstory = self.tell_backstory(program, &made);
        Ok(town)
    }

    /// Gives the places their facts and exits, and returns the items that lie in them.
    fn furnish(&mut self, program: &Program, made: &Made) -> Vec<(u16, Held)> {
        let mut stock = Vec::new();
        for ((_, declared), &place) in program.places.iter().zip(&made.places) {
            self.start_facts(Of::Place, place, &declared.facts, made.region, &made.cast);
            stock.extend(declared.items.iter().map(|&item| (item, Held::In(place))));
            for exit in declared.exits.iter().map(|&exit| made.places[usize::from(exit)]) {
                for (from, to) in [(place, exit), (exit, place)] {
                    let exits = &mut self.state.places[from as usize].exits;
                    if from != to && !exits.contains(&to) {
                        exits.push(to);
                    }
                }
            }
        }
        stock
    }

    /// Gives a cast member everything that may name the rest of the cast.
    fn introduce(&mut self, program: &Program, member: &CastMember, who: u32, made: &Made) {
        let inherited = member.archetype.map(|archetype| &program.archetypes[archetype].facts);
        for facts in inherited.into_iter().chain([&member.facts]) {
            self.start_facts(Of::Character, who, facts, made.region, &made.cast);
        }
        let mut sim = self.sim();
        let present = |other: u16| {
            Some(made.cast[usize::from(other)]).filter(|&other| other != 0 && other != who)
        };
        for &(other, tie) in &member.ties {
            present(other).into_iter().for_each(|other| sim.pin(who, other, tie));
        }
        for &(other, emotion, strength) in &member.feels {
            present(other)
                .into_iter()
                .for_each(|other| sim.set_feeling(who, other, emotion, strength));
        }
        let CastMember { never_a_target, never_leaves, opinion_floor, .. } = *member;
        sim.state.safeguard(who, Safeguards { never_a_target, never_leaves, opinion_floor });
    }

    fn tell_backstory(&mut self, program: &Program, made: &Made) -> Vec<EventId> {
        let mut told = Vec::new();
        for story in &program.backstory {
            let mut details = Details::default();
            let complete = story.details.iter().all(|&(detail, value)| {
                let table = match detail.ty() {
                    Type::Character => Some(&made.cast),
                    Type::Place => Some(&made.places),
                    Type::Item => Some(&made.items),
                    _ => None,
                };
                details[detail as usize] = table.map_or(value, |table| table[value as usize - 1]);
                table.is_none() || details[detail as usize] != 0
            });
            if complete {
                let seen_by = story.seen_by.iter().map(|&n| made.cast[usize::from(n)]);
                let felt =
                    program.events[story.kind].felt.then_some(details[Detail::Target as usize]);
                let knowers: Vec<_> =
                    seen_by.chain(felt).chain([details[Detail::Actor as usize]]).collect();
                let event = self.sim().show(story.kind, details, &knowers);
                self.state.events[event].set_secret(story.secret);
                told.extend(self.state.events.id(event));
            }
        }
        told
    }
}
