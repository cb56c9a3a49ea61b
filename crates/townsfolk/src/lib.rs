//! Minds for the characters of RPGs and MUDs.
//!
//! Your game owns the world; townsfolk owns the minds. You tell a [`World`] the time, facts, who is
//! where, what happened before whom, and how actions ended. It gives back actions to start and
//! cancel, speech, and quest changes. What characters want and feel is written in a [`Pack`].
//!
//! ```
//! use townsfolk::{Character, CharacterId, Event, Pack, Time, World};
//!
//! let mut world = World::new(&Pack::builtin("standard")?, 7);
//! let [thief, baker, widow] = [1, 2, 3].map(CharacterId);
//! for id in [thief, baker, widow] {
//!     world.spawn(Character::new(id))?;
//! }
//! world.report(Event::new("steal", thief).target(baker).seen_by([widow]))?;
//! world.advance_to(Time::seconds(1))?;
//! assert_eq!(world.regard(baker, thief)?, 0.0);
//!
//! world.tell(widow, baker)?;
//! assert!(world.regard(baker, thief)? < 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! | To | Start from |
//! |---|---|
//! | Read content | [`Pack::load`], [`Pack::builtin`] |
//! | Fill a world | [`World::spawn`], [`World::add_place`], [`World::add_item`], or [`World::populate`] for the pack's own |
//! | Say what is so, and what happened | [`World::set_fact`], [`World::set_place`], [`World::report`] |
//! | Let characters think, and act for them | [`World::advance_to`], [`Output`], [`World::finish`] |
//! | Speak for a player | [`World::speak`], [`World::offer`] |
//! | Put speech and quests into words | [`Text`] |
//! | Read minds | [`World::why`], [`World::opinion`], [`World::memories`], [`World::evaluate`] |
//! | Direct a scene | [`World::order`], [`World::take_over`], [`World::set_safeguards`] |
//! | Fight as a team | [`party`] |
//! | Run a crowd | [`World::set_budget`], [`World::set_attention`], [`World::unload`], [`limit`] |
//! | Save, patch and replay | [`World::save`], [`World::load`], [`World::switch_pack`], [`World::record`] |
//! | Let the pack say what verbs do | [`Pack::perform`] |
//!
//! [`Event`], [`Character`], [`Place`], [`Order`] and [`Request`] are what you hand in. [`Happening`],
//! [`Quest`], [`Line`], [`Memory`] and [`Opinion`] are what you read back. [`Input`] is any call as
//! data, which only recordings and bindings need.

mod believe;
mod decide;
mod dice;
mod effect;
mod error;
mod explain;
mod faction;
mod id;
mod input;
mod invariants;
pub mod limit;
mod memory;
mod opinion;
mod output;
mod pack;
pub mod party;
mod quest;
mod save;
mod schedule;
mod talk;
mod text;
mod value;
mod world;

pub use decide::Order;
pub use effect::{Effect, Formula, Performance};
pub use error::{Error, Result};
pub use explain::{Intention, Memory, Obstacle, Opinion, PassedOver, Source, Stage, Tested, Why};
pub use id::{CharacterId, EventId, ItemId, PlaceId, QuestId, Ticket, Time};
pub use input::{Input, OwnedEvent, OwnedValue, Reply};
pub use output::{ChronicleEntry, Drops, Intent, Outcome, Output};
pub use pack::{Fact, FactKey, Pack};
pub use quest::{Quest, QuestState, Reason, Request};
pub use save::{Change, Changes, Fate, FileKind, Loaded, Recording, SaveError};
pub use talk::{Line, Telling};
pub use text::Text;
pub use townsfolk_pack::{Mistake, Mistakes};
pub use value::Value;
pub use world::{
    Character, Event, Happening, Holder, Place, Population, Safeguards, Status, Subject, Town,
    World,
};
