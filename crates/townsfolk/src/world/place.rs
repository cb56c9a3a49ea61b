//! Places, and who is in them. The engine knows nothing of their shape.

use thin_vec::ThinVec;
use townsfolk_pack::program::{Detail, Occasion, Subject as Of, Type};

use super::character::check_name;
use super::{Sim, State, Status, World, push_lean};
use crate::error::{Error, Result, find};
use crate::schedule::topic;
use crate::{CharacterId, PlaceId, limit};

/// A place to [add](World::add_place): a room, a zone or a cell, as the game pleases.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Place<'a> {
    pub(crate) id: PlaceId,
    pub(crate) kind: Option<&'a str>,
    pub(crate) name: Option<&'a str>,
    pub(crate) region: u32,
}

impl<'a> Place<'a> {
    /// A place of no particular kind, in region 0.
    pub fn new(id: PlaceId) -> Self {
        Self { id, kind: None, name: None, region: 0 }
    }

    /// Gives it the name and facts of a place that the pack declares.
    pub fn kind(self, kind: &'a str) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// What text and explanations call it.
    pub fn name(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Its town or district. NPCs know the places of the region that they are in.
    pub fn region(self, region: u32) -> Self {
        Self { region, ..self }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Spot {
    pub id: u64,
    /// Its kind's position plus one; 0 for none.
    pub kind: u16,
    pub region: u32,
    pub living: Vec<u32>,
    pub bodies: Vec<u32>,
    pub items: ThinVec<u32>,
    pub exits: ThinVec<u32>,
    /// Topics that have changed here since the last step.
    pub changed: u64,
    /// Events that a crowd here has seen since the last step.
    pub crowd_events: u32,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Region {
    pub number: u32,
    pub places: Vec<u32>,
    /// The first place of each kind, by the kind's word.
    pub first_of_kind: rustc_hash::FxHashMap<u32, u32>,
}

impl State {
    pub fn find_place(&self, id: PlaceId) -> Result<u32> {
        self.rosters[Of::Place as usize].find(id.0).ok_or(Error::UnknownPlace(id))
    }

    pub fn place_id(&self, place: u32) -> Option<PlaceId> {
        (place != 0).then(|| PlaceId(self.places[place as usize].id))
    }

    /// The position of the region that the host calls `number`.
    pub fn region(&mut self, number: u32) -> u32 {
        *self.region_numbers.entry(number).or_insert_with(|| {
            self.regions.push(Region { number, ..Region::default() });
            self.regions.len() as u32 - 1
        })
    }

    /// The region that a character is in, or was last in.
    #[inline]
    pub fn region_of(&self, who: u32) -> u32 {
        match self.character(who) {
            person if person.place == 0 => person.seat,
            person => self.places[person.place as usize].region,
        }
    }

    /// Whether two characters are both active, and in one place.
    #[inline]
    pub fn together(&self, a: u32, b: u32) -> bool {
        let (a, b) = (self.character(a), self.character(b));
        a.place != 0 && a.place == b.place && b.status == Status::Active
    }

    /// Up to `most` of the others in a character's place. In a crowd, each notices different ones.
    pub fn company(&self, who: u32, most: usize) -> impl Iterator<Item = u32> {
        self.company_lists(who, most).into_iter().flatten().copied()
    }

    /// The same, as those seated after the character and those seated before.
    #[inline]
    pub fn company_lists(&self, who: u32, most: usize) -> [&[u32]; 2] {
        let person = self.character(who);
        let living = &self.places[person.place as usize].living;
        let (before, after) = living.split_at((person.seat as usize).min(living.len()));
        let after = after.strip_prefix(&[who]).unwrap_or(after);
        let after = &after[..after.len().min(most)];
        [after, &before[..before.len().min(most - after.len())]]
    }

    fn seats(&mut self, who: u32) -> Option<&mut Vec<u32>> {
        let person = &self.characters[who as usize];
        let place = &mut self.places[person.place as usize];
        match person.status {
            _ if person.place == 0 => None,
            Status::Active => Some(&mut place.living),
            Status::Dead => Some(&mut place.bodies),
            Status::Unloaded | Status::Removed => None,
        }
    }

    pub(super) fn unseat(&mut self, who: u32) {
        let (place, seat) = (self.character(who).place, self.character(who).seat);
        let Some(seats) = self.seats(who) else { return };
        seats.swap_remove(seat as usize);
        if let Some(&moved) = seats.get(seat as usize) {
            self.character_mut(moved).seat = seat;
        }
        self.character_mut(who).seat = 0;
        self.stir(place, topic::COMPANY);
    }

    pub fn seat(&mut self, who: u32, place: u32) {
        let seat = if place == 0 { self.region_of(who) } else { 0 };
        let person = self.character_mut(who);
        (person.place, person.seat) = (place, seat);
        let Some(seats) = self.seats(who) else { return };
        let seat = seats.len() as u32;
        seats.push(who);
        self.character_mut(who).seat = seat;
        self.stir(place, topic::COMPANY);
    }
}

impl Sim<'_> {
    pub fn move_character(&mut self, who: u32, place: u32) {
        if self.state.character(who).place == place {
            return;
        }
        self.state.unseat(who);
        self.state.seat(who, place);
        self.state.touch(who, topic::COMPANY | topic::PLACE);
        if self.derived.plans.meetings_matter && self.state.is_active(who) {
            let company: smallvec::SmallVec<[u32; limit::NOTICED]> =
                self.state.company(who, limit::NOTICED).collect();
            for other in company {
                for (seer, seen) in [(who, other), (other, who)] {
                    self.raise(
                        Occasion::Meeting,
                        &[seer],
                        &[(Detail::Actor, seen), (Detail::Target, seer)],
                    );
                }
            }
        }
    }
}

impl World {
    /// Adds a place.
    pub fn add_place(&mut self, place: Place<'_>) -> Result {
        self.log(|| crate::Input::AddPlace {
            id: place.id,
            kind: place.kind.map(Into::into),
            name: place.name.map(Into::into),
            region: place.region,
        });
        self.state.rosters[Of::Place as usize].check_free("place", place.id.0)?;
        check_name(place.name)?;
        let kind =
            place.kind.map(|kind| find(&self.view().program.places, "place", kind)).transpose()?;
        let position = self.push_place(place.id, kind, place.region);
        self.state.names.extend(place.name.map(|name| ((Of::Place as u8, position), name.into())));
        if let Some(kind) = kind {
            let facts = self.view().program.places[kind].facts.clone();
            self.start_facts(
                Of::Place,
                position,
                &facts,
                self.state.places[position as usize].region,
                &[],
            );
        }
        Ok(())
    }

    pub(crate) fn push_place(&mut self, id: PlaceId, kind: Option<u16>, region: u32) -> u32 {
        let (program, state) = (self.derived.pack.program(), &mut self.state);
        let (position, region) =
            (state.rosters[Of::Place as usize].add(id.0), state.region(region));
        push_lean(
            &mut state.places,
            Spot { id: id.0, kind: kind.map_or(0, |k| k + 1), region, ..Spot::default() },
        );
        state.push_facts(program, Of::Place);
        let region = &mut state.regions[region as usize];
        region.places.push(position);
        if let Some(kind) = kind {
            region.first_of_kind.entry(program.places[kind].word).or_insert(position);
        }
        state.broadcast(topic::GEOGRAPHY);
        position
    }

    /// Says whether one can go straight from one place to another. An exit leads one way.
    pub fn set_exit(&mut self, from: PlaceId, to: PlaceId, open: bool) -> Result {
        self.log(|| crate::Input::SetExit { from, to, open });
        let (from, to) = (self.state.find_place(from)?, self.state.find_place(to)?);
        let exits = &mut self.state.places[from as usize].exits;
        match (exits.iter().position(|&exit| exit == to), open) {
            (None, true) if exits.len() >= limit::SEARCHED => {
                return Err(Error::Limit("1,024 exits from a place"));
            }
            (None, true) => exits.push(to),
            (Some(at), false) => drop(exits.remove(at)),
            _ => {}
        }
        self.state.stir(from, topic::GEOGRAPHY);
        Ok(())
    }

    /// Says where a character now is. `None` is between places, where it meets nobody.
    pub fn set_place(&mut self, who: CharacterId, place: impl Into<Option<PlaceId>>) -> Result {
        let place = place.into();
        self.log(|| crate::Input::SetPlace { who, place });
        let who = self.state.find_present(who)?;
        let place = self.view().import(place.into(), Type::Place, || "place")?;
        self.sim().move_character(who, place);
        Ok(())
    }

    /// Where a character is.
    pub fn place_of(&self, who: CharacterId) -> Result<Option<PlaceId>> {
        Ok(self.state.place_id(self.state.character(self.state.find_character(who)?).place))
    }

    /// Every place, in the order that they were added.
    pub fn places(&self) -> impl Iterator<Item = PlaceId> {
        self.state.places[1..].iter().map(|place| PlaceId(place.id))
    }

    /// The places that one can go straight to from here.
    pub fn exits(&self, place: PlaceId) -> Result<impl Iterator<Item = PlaceId>> {
        let exits = &self.state.places[self.state.find_place(place)? as usize].exits;
        Ok(exits.iter().filter_map(|&exit| self.state.place_id(exit)))
    }

    /// Who is in a place: the active, then the dead.
    pub fn occupants(&self, place: PlaceId) -> Result<impl Iterator<Item = CharacterId>> {
        let place = &self.state.places[self.state.find_place(place)? as usize];
        Ok(place.living.iter().chain(&place.bodies).filter_map(|&who| self.state.character_id(who)))
    }
}
