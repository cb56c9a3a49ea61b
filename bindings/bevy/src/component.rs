//! Components that the engine is told of as they are inserted.
//!
//! They are immutable and observed, so that an event reported later in the same frame finds its
//! witnesses where they are, and so that those who stand still cost nothing.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use townsfolk::{Character, CharacterId, Error, Holder, ItemId, PlaceId, Status};

use crate::{Minds, Refused};

/// Makes an entity a character, called by its [`Name`].
///
/// If the world has the id already, from a save or `populate`, the entity becomes that character
/// and the rest of this is unused. Despawning only unloads a character: it keeps its grudges until
/// an entity has its id again. For death, call `kill` on [`Minds`].
#[derive(Component, Debug, Clone)]
#[component(immutable)]
pub struct Mind {
    id: CharacterId,
    archetype: Option<String>,
    gender: Option<String>,
    goals: Vec<String>,
}

impl Mind {
    /// A character with no archetype or goals, as a player is.
    pub fn new(id: CharacterId) -> Self {
        Self { id, archetype: None, gender: None, goals: Vec::new() }
    }

    /// Gives it an archetype's goals, facts and capacities.
    pub fn archetype(self, archetype: impl Into<String>) -> Self {
        Self { archetype: Some(archetype.into()), ..self }
    }

    /// Its grammatical gender in text.
    pub fn gender(self, gender: impl Into<String>) -> Self {
        Self { gender: Some(gender.into()), ..self }
    }

    /// Adds a goal.
    pub fn goal(mut self, goal: impl Into<String>) -> Self {
        self.goals.push(goal.into());
        self
    }

    /// Its lasting id.
    pub fn id(&self) -> CharacterId {
        self.id
    }
}

/// Makes an entity a place, called by its [`Name`], unless the world has the id already. Spawn it
/// before anyone is [`At`] it.
#[derive(Component, Debug, Clone)]
#[component(immutable)]
pub struct Place {
    id: PlaceId,
    kind: Option<String>,
    region: u32,
}

impl Place {
    /// A place of no particular kind, in region 0.
    pub fn new(id: PlaceId) -> Self {
        Self { id, kind: None, region: 0 }
    }

    /// Gives it the name and facts of a place that the pack declares.
    pub fn kind(self, kind: impl Into<String>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }

    /// Its town or district.
    pub fn region(self, region: u32) -> Self {
        Self { region, ..self }
    }

    /// Its lasting id.
    pub fn id(&self) -> PlaceId {
        self.id
    }
}

/// Makes an entity an item, unless the world has the id already. Despawning it tells the engine
/// nothing: call `destroy_item` on [`Minds`] if it is gone for good.
#[derive(Component, Debug, Clone)]
#[component(immutable)]
pub struct Item {
    id: ItemId,
    kind: String,
}

impl Item {
    /// An item of a kind that the pack declares.
    pub fn new(id: ItemId, kind: impl Into<String>) -> Self {
        Self { id, kind: kind.into() }
    }

    /// Its lasting id.
    pub fn id(&self) -> ItemId {
        self.id
    }
}

/// Where a [`Mind`] is. Insert another to move it; remove it while it is between places.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[component(immutable)]
pub struct At(pub PlaceId);

/// Who or what holds an [`Item`]. Insert another to move it.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[component(immutable)]
pub struct HeldBy(pub Holder);

#[derive(SystemParam)]
pub(crate) struct Engine<'w> {
    pub minds: ResMut<'w, Minds>,
    refusals: MessageWriter<'w, Refused>,
}

impl Engine<'_> {
    /// Makes a call on an entity's behalf, which has nobody to return an error to.
    pub fn tell(&mut self, entity: Entity, call: impl FnOnce(&mut Minds) -> townsfolk::Result) {
        if let Err(error) = call(&mut self.minds) {
            log::error!("townsfolk refused a component of {entity}: {error}");
            self.refusals.write(Refused { entity, error });
        }
    }

    /// False for a mind that was refused, or has yet to be seen.
    fn is_bound(&self, entity: Entity, mind: &Mind) -> bool {
        self.minds.entity(mind.id) == Some(entity)
    }
}

pub(crate) fn observe(app: &mut App) {
    app.add_observer(bind)
        .add_observer(unbind)
        .add_observer(arrive)
        .add_observer(leave)
        .add_observer(add_place)
        .add_observer(put_item);
}

fn bind(on: On<Insert<Mind>>, all: Query<(&Mind, Option<&Name>, Option<&At>)>, mut engine: Engine) {
    let Ok((mind, name, at)) = all.get(on.entity) else { return };
    engine.tell(on.entity, |minds| {
        let taken = Error::IdTaken("character", mind.id.0);
        match minds.status(mind.id) {
            _ if minds.entity(mind.id).is_some() => return Err(taken),
            Some(Status::Removed) => return Err(taken),
            Some(Status::Unloaded) => minds.reload(mind.id)?,
            Some(Status::Active | Status::Dead) => {}
            None => {
                let new = mind
                    .goals
                    .iter()
                    .map(String::as_str)
                    .fold(Character::new(mind.id), Character::goal);
                let new = mind.archetype.as_deref().into_iter().fold(new, Character::archetype);
                let new = mind.gender.as_deref().into_iter().fold(new, Character::gender);
                let new = name.map(Name::as_str).into_iter().fold(new, Character::name);
                minds.spawn(at.iter().fold(new, |new, at| new.at(at.0)))?;
            }
        }
        minds.entities.insert(mind.id, on.entity);
        at.map_or(Ok(()), |at| minds.set_place(mind.id, at.0))
    });
}

fn unbind(on: On<Discard<Mind>>, all: Query<&Mind>, mut engine: Engine) {
    if let Ok(mind) = all.get(on.entity)
        && engine.is_bound(on.entity, mind)
    {
        engine.minds.entities.remove(&mind.id);
        if engine.minds.status(mind.id) == Some(Status::Active) {
            engine.tell(on.entity, |minds| minds.unload(mind.id));
        }
    }
}

fn arrive(on: On<Insert<At>>, all: Query<(&Mind, &At)>, mut engine: Engine) {
    if let Ok((mind, at)) = all.get(on.entity)
        && engine.is_bound(on.entity, mind)
    {
        engine.tell(on.entity, |minds| minds.set_place(mind.id, at.0));
    }
}

/// On a despawn the mind has been unbound by now, so it keeps its place for its return.
fn leave(on: On<Remove<At>>, all: Query<&Mind>, mut engine: Engine) {
    if let Ok(mind) = all.get(on.entity)
        && engine.is_bound(on.entity, mind)
    {
        engine.tell(on.entity, |minds| minds.set_place(mind.id, None));
    }
}

fn add_place(on: On<Insert<Place>>, all: Query<(&Place, Option<&Name>)>, mut engine: Engine) {
    if let Ok((place, name)) = all.get(on.entity)
        && engine.minds.kind_of(place.id).is_err()
    {
        let new = townsfolk::Place::new(place.id).region(place.region);
        let new = place.kind.as_deref().into_iter().fold(new, townsfolk::Place::kind);
        let new = name.map(Name::as_str).into_iter().fold(new, townsfolk::Place::name);
        engine.tell(on.entity, |minds| minds.add_place(new));
    }
}

fn put_item(
    on: On<Insert<(Item, HeldBy)>>,
    all: Query<(&Item, Option<&HeldBy>)>,
    mut engine: Engine,
) {
    let Ok((item, held)) = all.get(on.entity) else { return };
    engine.tell(on.entity, |minds| match minds.holder_of(item.id) {
        Ok(_) => held.map_or(Ok(()), |held| minds.move_item(item.id, held.0)),
        Err(_) => minds.add_item(item.id, &item.kind, held.map_or(Holder::Nowhere, |held| held.0)),
    });
}
