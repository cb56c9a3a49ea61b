//! The game's own components as facts.

use bevy_app::App;
use bevy_ecs::prelude::*;
use townsfolk::{Subject, Value};

use crate::component::Engine;
use crate::{Item, Mind, Minds, Place, Thinking, TownsfolkSystems};

type Identity = AnyOf<(&'static Mind, &'static Place, &'static Item)>;
type Fresh<C> = Or<(Changed<C>, Changed<Mind>, Changed<Place>, Changed<Item>)>;

/// Adds [`add_fact`](Self::add_fact) to [`App`].
pub trait AddFact {
    /// Keeps a fact equal to what `read` makes of a component, on every [`Mind`], [`Place`] or
    /// [`Item`] that has one. Removing the component leaves the fact as it was.
    ///
    /// # Panics
    ///
    /// If the plug-in has not been added yet, or its pack has no such fact.
    fn add_fact<C: Component>(
        &mut self,
        fact: &'static str,
        read: fn(&C) -> Value<'_>,
    ) -> &mut Self;
}

impl AddFact for App {
    #[track_caller]
    fn add_fact<C: Component>(
        &mut self,
        fact: &'static str,
        read: fn(&C) -> Value<'_>,
    ) -> &mut Self {
        let schedule =
            self.world().get_resource::<Thinking>().expect("add TownsfolkPlugin first").0;
        if let Err(error) = self.world().resource::<Minds>().pack().fact(fact) {
            panic!("{error}");
        }
        let mirror = move |changed: Query<(Entity, &C, Identity), Fresh<C>>, mut engine: Engine| {
            // The pack may have been switched since the last frame.
            let key = engine.minds.pack().fact(fact);
            for (entity, component, (mind, place, item)) in &changed {
                let subject = (mind.map(|mind| Subject::from(mind.id())))
                    .or(place.map(|place| place.id().into()))
                    .or(item.map(|item| item.id().into()))
                    .unwrap_or(Subject::World);
                engine.tell(entity, |minds| minds.set_fact(subject, key.clone()?, read(component)));
            }
        };
        self.add_systems(schedule, mirror.in_set(TownsfolkSystems::Facts))
    }
}
