//! Items, and who or what holds them.
//!
//! A destroyed item keeps its position while any event, quest, fact or intention names it. After
//! that it is forgotten and the position is used again, so a world that makes and eats bread for
//! years does not grow.

use serde::{Deserialize, Serialize};
use townsfolk_pack::program::{Detail, Occasion, Subject as Of, Term, Type};

use super::{Pending, Sim, State, Status, World, push_lean};
use crate::error::{Error, Result, find};
use crate::schedule::topic;
use crate::{CharacterId, ItemId, PlaceId};

/// Where an item is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    /// Carried.
    Character(CharacterId),
    /// Lying in a place.
    Place(PlaceId),
    /// Out of everyone's reach.
    Nowhere,
}

impl From<CharacterId> for Holder {
    fn from(who: CharacterId) -> Self {
        Self::Character(who)
    }
}

impl From<PlaceId> for Holder {
    fn from(place: PlaceId) -> Self {
        Self::Place(place)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Held {
    By(u32),
    In(u32),
    #[default]
    Nowhere,
    Destroyed,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Thing {
    pub id: u64,
    /// Its kind's position plus one; 0 for none.
    pub kind: u16,
    pub held: Held,
    /// Its position in its holder's list.
    pub seat: u32,
}

impl Thing {
    pub const VACANT: Self = Self { id: 0, kind: 0, held: Held::Destroyed, seat: 0 };
}

impl State {
    /// Destroyed items too, since events go on naming them.
    pub fn find_any_item(&self, id: ItemId) -> Result<u32> {
        self.rosters[Of::Item as usize].find(id.0).ok_or(Error::UnknownItem(id))
    }

    pub fn find_item(&self, id: ItemId) -> Result<u32> {
        let item = self.find_any_item(id)?;
        if self.items[item as usize].held == Held::Destroyed {
            Err(Error::UnknownItem(id))
        } else {
            Ok(item)
        }
    }

    pub fn item_id(&self, item: u32) -> Option<ItemId> {
        (item != 0).then(|| ItemId(self.items[item as usize].id))
    }

    /// The place in which an item can be seen.
    pub fn place_of_item(&self, item: u32) -> u32 {
        match self.items[item as usize].held {
            Held::By(who) if self.character(who).status != Status::Unloaded => {
                self.character(who).place
            }
            Held::In(place) => place,
            _ => 0,
        }
    }

    fn find_holder(&self, holder: Holder) -> Result<Held> {
        Ok(match holder {
            Holder::Character(who) => Held::By(self.find_present(who)?),
            Holder::Place(place) => Held::In(self.find_place(place)?),
            Holder::Nowhere => Held::Nowhere,
        })
    }

    pub fn put_item(&mut self, item: u32, held: Held) {
        let seat = match held {
            Held::By(who) => {
                self.affairs_mut(who).carried.push(item);
                self.touch(who, topic::CARRIED);
                self.affairs(who).carried.len() - 1
            }
            Held::In(place) => {
                self.places[place as usize].items.push(item);
                self.places[place as usize].items.len() - 1
            }
            Held::Nowhere | Held::Destroyed => 0,
        };
        (self.items[item as usize].held, self.items[item as usize].seat) = (held, seat as u32);
        self.stir(self.place_of_item(item), topic::COMPANY);
    }
}

impl Sim<'_> {
    pub fn move_item(&mut self, item: u32, to: Held) {
        let state = &mut *self.state;
        let Thing { held, seat, .. } = state.items[item as usize];
        if held == to {
            return;
        }
        state.stir(state.place_of_item(item), topic::COMPANY);
        let (moved, former) = match held {
            Held::By(who) => {
                state.touch(who, topic::CARRIED);
                let carried = &mut state.affairs_mut(who).carried;
                carried.swap_remove(seat as usize);
                (carried.get(seat as usize).copied(), who)
            }
            Held::In(place) => {
                let items = &mut state.places[place as usize].items;
                items.swap_remove(seat as usize);
                (items.get(seat as usize).copied(), 0)
            }
            Held::Nowhere | Held::Destroyed => (None, 0),
        };
        if let Some(moved) = moved {
            state.items[moved as usize].seat = seat;
        }
        state.put_item(item, to);
        if let Held::By(who) = to {
            self.raise(
                Occasion::Gain,
                &[who],
                &[(Detail::Actor, who), (Detail::Item, item), (Detail::Other, former)],
            );
        }
    }

    /// Which items something still names.
    fn named_items(&self) -> Vec<bool> {
        let (state, program) = (&*self.state, self.program);
        let mut named = vec![false; state.items.len()];
        let mut name = |item: u32| named[item as usize] = true;
        state.events.iter().for_each(|(_, stored)| name(stored[Detail::Item]));
        let errands = state.quests.ids().into_iter().filter_map(|id| state.quests.get(id));
        errands.for_each(|errand| name(errand[Term::Item]));
        for (_, fact) in program.facts.iter().filter(|(_, fact)| fact.ty == Type::Item) {
            let rows = state.facts[fact.of as usize].chunks(state.strides[fact.of as usize]);
            rows.for_each(|words| name(fact.read(words)));
        }
        for intention in state.characters.iter().flat_map(|person| &person.mind.intentions) {
            let live = program.origins[intention.node as usize].variables.iter();
            live.filter(|variable| variable.ty == Type::Item)
                .for_each(|variable| name(intention.variables[usize::from(variable.register)]));
        }
        named
    }

    /// Forgets the destroyed items that nothing names, if that leaves a quarter of the table free.
    /// Less would bring the next search too soon.
    pub(super) fn forget_items(&mut self) {
        let (named, state) = (self.named_items(), &mut *self.state);
        let unused =
            |&n: &u32| state.items[n as usize].held == Held::Destroyed && !named[n as usize];
        let unused: Vec<u32> = (1..state.items.len() as u32).filter(unused).collect();
        if unused.len() < state.items.len() / 4 {
            return;
        }
        for item in unused {
            let roster = &mut state.rosters[Of::Item as usize];
            if !roster.vacant.contains(&item) {
                roster.forget(std::mem::replace(&mut state.items[item as usize], Thing::VACANT).id);
                state.names.remove(&(Of::Item as u8, item));
                state.words_mut(Of::Item, item).fill(0);
            }
        }
    }
}

impl World {
    /// Adds an item of a kind that the pack declares.
    pub fn add_item(&mut self, id: ItemId, kind: &str, holder: impl Into<Holder>) -> Result {
        let holder = holder.into();
        self.log(|| crate::Input::AddItem { id, kind: kind.into(), holder });
        self.state.rosters[Of::Item as usize].check_free("item", id.0)?;
        let kind = find(&self.view().program.items, "item", kind)?;
        let held = self.state.find_holder(holder)?;
        let item = self.push_item(id, kind + 1);
        let facts = self.view().program.items[kind].facts.clone();
        self.start_facts(Of::Item, item, &facts, 0, &[]);
        self.sim().move_item(item, held);
        Ok(())
    }

    pub(crate) fn push_item(&mut self, id: ItemId, kind: u16) -> u32 {
        let (program, state) = (self.derived.pack.program(), &mut self.state);
        let (roster, length) = (&mut state.rosters[Of::Item as usize], state.items.len());
        let item = roster.add(id.0);
        let runs_short = match item as usize == length {
            true => length.is_power_of_two(),
            false => roster.vacant.len() == length / 8,
        };
        // The search looks at the whole world, so a table that is small beside it is left alone.
        if runs_short && length >= (state.characters.len() / 4).max(128) {
            state.pending.push(Pending::ForgetItems);
        }
        let thing = Thing { id: id.0, kind, ..Thing::default() };
        if item as usize == length {
            push_lean(&mut state.items, thing);
            state.push_facts(program, Of::Item);
        } else {
            state.items[item as usize] = thing;
            state.words_mut(Of::Item, item).copy_from_slice(&program.defaults[Of::Item as usize]);
        }
        item
    }

    /// Says who or what now holds an item.
    pub fn move_item(&mut self, item: ItemId, holder: impl Into<Holder>) -> Result {
        let holder = holder.into();
        self.log(|| crate::Input::MoveItem { item, holder });
        let (item, held) = (self.state.find_item(item)?, self.state.find_holder(holder)?);
        self.sim().move_item(item, held);
        Ok(())
    }

    /// Says that an item no longer exists. Only those who learn of it know. Its id is good for
    /// reports until the next step, and after that for as long as anybody remembers the item.
    pub fn destroy_item(&mut self, item: ItemId) -> Result {
        self.log(|| crate::Input::DestroyItem { item });
        let item = self.state.find_item(item)?;
        self.sim().move_item(item, Held::Destroyed);
        Ok(())
    }

    /// Who or what holds an item.
    pub fn holder_of(&self, item: ItemId) -> Result<Holder> {
        Ok(match self.state.items[self.state.find_item(item)? as usize].held {
            Held::By(who) => self.state.id_of(who).into(),
            Held::In(place) => PlaceId(self.state.places[place as usize].id).into(),
            Held::Nowhere | Held::Destroyed => Holder::Nowhere,
        })
    }

    /// What a character carries, or what lies in a place.
    pub fn items_of(&self, holder: impl Into<Holder>) -> Result<impl Iterator<Item = ItemId>> {
        let items: &[u32] = match self.state.find_holder(holder.into())? {
            Held::By(who) => &self.state.affairs(who).carried,
            Held::In(place) => &self.state.places[place as usize].items,
            Held::Nowhere | Held::Destroyed => &[],
        };
        Ok(items.iter().filter_map(|&item| self.state.item_id(item)))
    }
}
