//! What became of a saved world's contents under an edited pack.

use std::fmt;

use serde::Serialize;

use crate::QuestId;

/// What a patch did to something in a save.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// It is kept, under this new name.
    Renamed(String),
    /// Its step is gone or its type has changed, so it starts over.
    Restarted,
    /// The pack no longer has it, or no longer has room for it.
    Dropped,
}

/// One name that the save used and the pack has changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What it names, such as `fact` or `strategy`.
    pub sort: &'static str,
    /// The name in the save.
    pub name: String,
    /// What became of it.
    pub fate: Fate,
    /// How many times the save used it.
    pub count: u64,
}

/// What loading kept, restarted or dropped. Printing it gives plain text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// How many intentions kept their progress.
    pub kept: u64,
    /// Everything that did not carry over as it was.
    pub changed: Vec<Change>,
    /// Live quests whose kind is gone. Take them out of any journal.
    pub lost_quests: Vec<QuestId>,
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "intentions kept: {}", self.kept)?;
        for Change { sort, name, fate, count } in &self.changed {
            match fate {
                Fate::Renamed(new) => write!(f, "\nrenamed: {sort} `{name}` is now `{new}`")?,
                Fate::Restarted => write!(f, "\nrestarted: {sort} `{name}` ({count})")?,
                Fate::Dropped => write!(f, "\ndropped: {sort} `{name}` ({count})")?,
            }
        }
        Ok(())
    }
}
