//! Why a character does what it does, and feels what it feels.
//!
//! Everything here takes `&self`: looking rolls no new dice and refreshes no memory.

mod mind;
mod print;
mod social;

use serde::Serialize;
pub use social::{Memory, Opinion};

use crate::world::Sim;
use crate::{CharacterId, Output, Result, Time, World};

/// A character's state of mind. Printing it gives plain text.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// Whose.
    pub who: CharacterId,
    /// Their name.
    pub name: String,
    /// When.
    pub time: Time,
    /// Whether they are alive and loaded.
    pub status: crate::Status,
    /// Whether a script has taken them over.
    pub taken_over: bool,
    /// What they are doing and mean to get back to, highest first.
    pub intentions: Vec<Intention>,
    /// Every other strategy in their plan, highest first.
    pub passed_over: Vec<PassedOver>,
}

/// Where something is written in a pack: its file and line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Source {
    /// The file.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
}

/// A strategy in progress.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Intention {
    /// Its goal and strategy, such as `stay_alive.flee`.
    pub strategy: String,
    /// Its priority.
    pub priority: i16,
    /// Where the strategy is written.
    pub source: Source,
    /// How it stands.
    pub stage: Stage,
    /// The step that it is at, with the routines and options that lead there.
    pub step: String,
    /// Where that step is written.
    pub step_source: Source,
    /// The names that it has given to people and things, with their values.
    pub bindings: Vec<(String, String)>,
    /// Its conditions, as they now stand.
    pub because: Vec<Tested>,
}

/// Whether an intention is running or waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// It has control.
    Running,
    /// It was interrupted, and will resume.
    Suspended,
    /// It has yet to have its turn.
    Queued,
}

/// A condition, and what it came to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tested {
    /// As it is written.
    pub text: String,
    /// Where.
    pub source: Source,
    /// Whether it holds.
    pub holds: bool,
    /// The values that it rests on.
    pub values: Vec<(String, String)>,
    /// For a step that is barred by something other than a condition that fails: what.
    pub remark: Option<String>,
}

/// A strategy that is not running.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PassedOver {
    /// Its goal and strategy.
    pub strategy: String,
    /// Its priority.
    pub priority: i16,
    /// Where it is written.
    pub source: Source,
    /// What stands in its way.
    pub obstacle: Obstacle,
}

/// What keeps a strategy from running.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// A condition of its own does not hold.
    Condition(Tested),
    /// It applies, but each way through its body is barred by one of these.
    NothingToDo(Vec<Tested>),
    /// It waits for one of these events.
    AwaitsEvent(Vec<String>),
    /// It was set off by the latest event of its kind, which does not now meet this condition.
    IgnoredEvent(String, Tested),
    /// It ran lately, and its `every` or `pace` holds it back, until a time if that is known.
    Resting(Option<Time>),
    /// It failed, and is backing off until a time.
    BackingOff(Time, Option<String>),
    /// This strategy of the same goal scores higher.
    Outscored(String),
    /// It could run, but something at least as important has control.
    Outranked,
    /// It could run, and will be considered at the character's next decision.
    Ready,
}

impl World {
    /// What a character is doing and why, and why not everything else.
    pub fn why(&self, who: CharacterId) -> Result<Why> {
        Ok(self.view().why(self.state.find_character(who)?))
    }

    /// Keeps the state of mind behind each of the last `entries` actions started, by anyone. With 0,
    /// the default, nothing is kept and nothing is spent. History is not saved.
    pub fn keep_history(&mut self, entries: usize) {
        let history = &mut self.state.history;
        history.drain(..history.len().saturating_sub(entries));
        self.state.history_limit = entries;
    }

    /// The kept history of one character, oldest first.
    pub fn history(&self, who: CharacterId) -> impl DoubleEndedIterator<Item = &Why> {
        self.state.history.iter().filter(move |why| why.who == who)
    }
}

impl Sim<'_> {
    /// Adds to the history if the decision just made started an action.
    #[cold]
    pub fn note_history(&mut self, who: u32) {
        let person = self.state.character(who);
        let ticket = crate::Ticket::new(who, person.mind.serial);
        if matches!(self.state.outputs.last(), Some(Output::Start(intent)) if intent.ticket == ticket)
        {
            let why = self.view().why(who);
            if self.state.history.len() >= self.state.history_limit {
                self.state.history.pop_front();
            }
            self.state.history.push_back(why);
        }
    }
}
