//! townsfolk as a Bevy plug-in: components in, messages out.
//!
//! Give entities a [`Mind`], [`Place`] or [`Item`], keep [`At`] and [`HeldBy`] current, and name
//! your own components as facts with [`AddFact`]. Read [`Action`], [`Say`] and [`QuestChange`].
//! Everything else, such as reporting events and saving, is a call on the [`Minds`] resource.

mod component;
mod fact;
mod minds;
mod think;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
pub use component::{At, HeldBy, Item, Mind, Place};
pub use fact::AddFact;
pub use minds::Minds;
pub use think::{Action, GameClock, QuestChange, Refused, Say};
pub use townsfolk;
use townsfolk::Pack;

/// Runs one world of minds. It needs Bevy's `TimePlugin`, which `MinimalPlugins` includes.
pub struct TownsfolkPlugin {
    pack: Pack,
    seed: u64,
    schedule: InternedScheduleLabel,
}

/// The plug-in's systems, in their order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TownsfolkSystems {
    /// Components that have changed become facts.
    Facts,
    /// The clock moves on, minds decide, and messages are written.
    Think,
}

#[derive(Resource)]
struct Thinking(InternedScheduleLabel);

impl TownsfolkPlugin {
    /// An empty world that thinks in `PostUpdate`, after the game's own systems.
    pub fn new(pack: Pack, seed: u64) -> Self {
        Self { pack, seed, schedule: PostUpdate.intern() }
    }

    /// Thinks in another schedule. In `FixedUpdate`, steps fall at the same game times on every run.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }
}

impl Plugin for TownsfolkPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Minds::new(townsfolk::World::new(&self.pack, self.seed)))
            .insert_resource(Thinking(self.schedule))
            .init_resource::<GameClock>()
            .add_message::<Action>()
            .add_message::<Say>()
            .add_message::<QuestChange>()
            .add_message::<Refused>()
            .configure_sets(
                self.schedule,
                (TownsfolkSystems::Facts, TownsfolkSystems::Think).chain(),
            )
            .add_systems(self.schedule, think::think.in_set(TownsfolkSystems::Think));
        component::observe(app);
    }
}
