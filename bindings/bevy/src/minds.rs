//! The engine's world as a resource.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::{Entity, Resource};
use rustc_hash::FxHashMap;
use townsfolk::{Changes, CharacterId, Line, Loaded, Pack, SaveError, Text, World};

/// The [`World`] of minds, which this dereferences to. The plug-in moves its clock, so do not call
/// `advance_to` yourself.
#[derive(Resource)]
pub struct Minds {
    world: World,
    text: Text,
    language: Option<String>,
    pub(crate) entities: FxHashMap<CharacterId, Entity>,
}

impl Minds {
    pub(crate) fn new(world: World) -> Self {
        Self {
            text: Text::new(world.pack()),
            world,
            language: None,
            entities: FxHashMap::default(),
        }
    }

    /// The entity whose [`Mind`](crate::Mind) has this id.
    pub fn entity(&self, who: CharacterId) -> Option<Entity> {
        self.entities.get(&who).copied()
    }

    /// What a speaker says.
    pub fn render(&self, line: &Line) -> String {
        self.text.render(&self.world, line)
    }

    /// The pack's text in the present language, for events and quests.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// Chooses the language of text, such as `"fr"`.
    pub fn set_language(&mut self, language: &str) -> townsfolk::Result {
        self.text = Text::in_language(self.pack(), language)?;
        self.language = Some(language.into());
        Ok(())
    }

    /// Replaces the world with a save from [`World::save`]. Entities stay bound to their ids, and
    /// actions that were under way start again as resumed. First despawn any that the save lacks.
    pub fn load(&mut self, save: &[u8]) -> Result<Changes, SaveError> {
        Ok(self.adopt(World::load(self.pack(), save)?))
    }

    /// [`load`](Self::load) for a game whose own save holds the actions under way: none is started
    /// again.
    pub fn restore(&mut self, save: &[u8]) -> Result<Changes, SaveError> {
        Ok(self.adopt(World::restore(self.pack(), save)?))
    }

    fn adopt(&mut self, loaded: Loaded) -> Changes {
        self.world = loaded.world;
        loaded.changes
    }

    /// Moves the world and its text onto an edited pack. If that lacks the present language, text
    /// is in its main one.
    pub fn switch_pack(&mut self, pack: &Pack) -> Result<Changes, SaveError> {
        let changes = self.world.switch_pack(pack)?;
        let chosen =
            self.language.as_ref().and_then(|language| Text::in_language(pack, language).ok());
        self.text = chosen.unwrap_or_else(|| Text::new(pack));
        Ok(changes)
    }
}

impl Deref for Minds {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Minds {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
