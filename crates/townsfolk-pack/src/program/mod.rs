//! A checked pack, in the form that the engine runs. It is immutable and shared by every mind.
//!
//! Every value is 32 bits. Zero is false, the number 0, and "nothing" of every other type, so a
//! missing value needs no special case.

mod content;
mod expr;
mod party;
mod plan;
mod quest;

pub use content::*;
pub use expr::*;
pub use party::*;
pub use plan::*;
pub use quest::*;

use std::sync::{Mutex, OnceLock};

use crate::mistake::Mistake;
use crate::name::Named;
use crate::source::{Sources, Span};
use crate::tree::Value;

/// Everything that a pack declares.
#[derive(Debug, Default)]
pub struct Program {
    /// The pack's name.
    pub name: String,
    /// The language that other languages fall back on.
    pub language: String,
    /// The text it was compiled from.
    pub sources: Sources,
    /// The merged declarations, for hosts' own tables and late formulas.
    pub tree: Value,
    /// Every word in the pack. Position 0 is "nothing".
    pub words: Named<()>,
    /// Facts, traits and faction memberships.
    pub facts: Named<Fact>,
    /// The starting fact words of each sort of subject.
    pub defaults: [Vec<u32>; 4],
    /// Long-term feelings toward others.
    pub emotions: Named<Emotion>,
    /// What the host is asked to do.
    pub verbs: Named<Verb>,
    /// Kinds of event, speech included.
    pub events: Named<EventKind>,
    /// The event kind that the engine raises on each [`Occasion`].
    pub occasions: [Option<u16>; Occasion::ALL.len()],
    /// The speech kind that carries each [`Meaning`].
    pub meanings: [Option<u16>; Meaning::ALL.len()],
    /// Phrases to listen for in free text, under the word that stands for them.
    pub keywords: Vec<(u32, Vec<String>)>,
    /// How news is chosen, believed and garbled.
    pub gossip: Gossip,
    /// The rules of each goal.
    pub goals: Named<Vec<u32>>,
    /// The rule that carries out each verb or routine on a script's order.
    pub orders: Named<Order>,
    /// Every strategy and order.
    pub rules: Vec<Rule>,
    /// Every step of every rule.
    pub nodes: Vec<Node>,
    /// Where each node came from.
    pub origins: Vec<Origin>,
    /// Conditions that end a stretch of steps early. Position 0 is unused.
    pub scopes: Vec<Scope>,
    /// Kinds of quest.
    pub quests: Named<QuestKind>,
    /// Groups whose members share goals.
    pub factions: Named<Faction>,
    /// Capabilities, roles and tactics.
    pub party: Teamwork,
    /// Kinds of character.
    pub archetypes: Named<Archetype>,
    /// Kinds of place.
    pub places: Named<PlaceKind>,
    /// Kinds of item.
    pub items: Named<ItemKind>,
    /// Named characters.
    pub cast: Named<CastMember>,
    /// What happened before time began.
    pub backstory: Vec<Backstory>,
    /// Line ids, each with the number of ways it is worded.
    pub lines: Named<u8>,
    /// Lines that should have text, each with a place that needs it.
    pub(crate) needed_lines: Vec<(u16, Span)>,
    /// A copy of the declarations, kept from one late formula for the next.
    pub(crate) spare: Mutex<Option<Box<Program>>>,
    pub(crate) warnings: OnceLock<Vec<Mistake>>,
}

impl Program {
    /// What compiles, but can never happen or has no text. Found at the first call.
    pub fn warnings(&self) -> &[Mistake] {
        self.warnings.get_or_init(|| crate::warn::warnings(self))
    }
}

/// Lists an enum's variants beside the words that packs use for them.
macro_rules! worded {
    ($(#[$doc:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
        pub enum $name {
            $($(#[$each])* #[cfg_attr(feature = "schema", schemars(rename = $word))] $variant,)*
        }

        impl $name {
            /// Every variant, with the word for it.
            pub const ALL: &[(&'static str, Self)] = &[$(($word, Self::$variant),)*];

            /// The word for this variant.
            pub fn word(self) -> &'static str {
                Self::ALL[self as usize].0
            }

            /// The variant that a word stands for.
            pub fn from_word(word: &str) -> Option<Self> {
                Self::ALL.iter().find(|(each, _)| *each == word).map(|(_, variant)| *variant)
            }
        }
    };
}
use worded;
