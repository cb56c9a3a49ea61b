//! Items, and who or what holds them.

use serde::{Deserialize, Serialize};
use townsfolk_pack::program::{Detail, Occasion, Subject as Of};

use super::{Sim, State, Status, World, push_lean};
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

impl State {
    /// Any item that ever existed, since events go on naming those that are destroyed.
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
                self.character_mut(who).carried.push(item);
                self.touch(who, topic::CARRIED);
                self.character(who).carried.len() - 1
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
                let carried = &mut state.character_mut(who).carried;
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
        push_lean(&mut self.state.items, Thing { id: id.0, kind, ..Thing::default() });
        self.state.push_facts(self.derived.pack.program(), Of::Item);
        self.state.rosters[Of::Item as usize].add(id.0)
    }

    /// Says who or what now holds an item.
    pub fn move_item(&mut self, item: ItemId, holder: impl Into<Holder>) -> Result {
        let holder = holder.into();
        self.log(|| crate::Input::MoveItem { item, holder });
        let (item, held) = (self.state.find_item(item)?, self.state.find_holder(holder)?);
        self.sim().move_item(item, held);
        Ok(())
    }

    /// Says that an item no longer exists. Only those who learn of it know.
    pub fn destroy_item(&mut self, item: ItemId) -> Result {
        self.log(|| crate::Input::DestroyItem { item });
        let item = self.state.find_item(item)?;
        self.sim().move_item(item, Held::Destroyed);
        Ok(())
    }

    /// Who or what holds an item.
    pub fn holder_of(&self, item: ItemId) -> Result<Holder> {
        Ok(match self.state.items[self.state.find_item(item)? as usize].held {
            Held::By(who) => CharacterId(self.state.character(who).id).into(),
            Held::In(place) => PlaceId(self.state.places[place as usize].id).into(),
            Held::Nowhere | Held::Destroyed => Holder::Nowhere,
        })
    }

    /// What a character carries, or what lies in a place.
    pub fn items_of(&self, holder: impl Into<Holder>) -> Result<impl Iterator<Item = ItemId>> {
        let items: &[u32] = match self.state.find_holder(holder.into())? {
            Held::By(who) => &self.state.character(who).carried,
            Held::In(place) => &self.state.places[place as usize].items,
            Held::Nowhere | Held::Destroyed => &[],
        };
        Ok(items.iter().filter_map(|&item| self.state.item_id(item)))
    }
}
