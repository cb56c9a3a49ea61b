//! Declarations other than plans and quests.

use super::{Condition, Detail, Effect, Expr, Type, worded};
use crate::source::Span;

worded! {
    /// What a fact is about.
    Subject {
        /// Each character has one.
        Character = "character",
        /// Each place has one.
        Place = "place",
        /// Each item has one.
        Item = "item",
        /// There is one in all.
        World = "world",
    }
}

worded! {
    /// Who can read a fact.
    Known {
        /// Only the character that it is about.
        Own = "self",
        /// Whoever is in the same place.
        Sight = "sight",
        /// Everyone.
        All = "all",
    }
}

/// Something that the host keeps the engine told of.
#[derive(Debug, Clone)]
pub struct Fact {
    /// What it is about.
    pub of: Subject,
    /// Its type.
    pub ty: Type,
    /// Who can read it.
    pub known: Known,
    /// Which of the subject's words holds it.
    pub offset: u16,
    /// For a flag, its bit in that word; 0 otherwise.
    pub bit: u32,
    /// What it starts as, and what those who cannot know it assume.
    pub default: u32,
    /// The words that it may hold; empty for any.
    pub words: Vec<u32>,
    /// The faction whose membership it records.
    pub faction: Option<u16>,
}

impl Fact {
    /// Reads it from its subject's words.
    #[inline]
    pub fn read(&self, words: &[u32]) -> u32 {
        self.value_in(words[usize::from(self.offset)])
    }

    /// Reads it from the word that holds it.
    #[inline]
    pub fn value_in(&self, word: u32) -> u32 {
        if self.bit == 0 { word } else { u32::from(word & self.bit != 0) }
    }

    /// Writes it into its subject's words, and says whether that changed them.
    #[inline]
    pub fn write(&self, words: &mut [u32], value: u32) -> bool {
        let word = &mut words[usize::from(self.offset)];
        let new = match (self.bit, value) {
            (0, _) => value,
            (bit, 0) => *word & !bit,
            (bit, _) => *word | bit,
        };
        std::mem::replace(word, new) != new
    }
}

/// A lasting feeling toward a character, up to 100.
#[derive(Debug, Clone)]
pub struct Emotion {
    /// How much it adds to regard, from -1 to 1.
    pub valence: f32,
    /// Its least value: 0 or below.
    pub min: f32,
    /// The hours in which it halves; 0 if it never fades.
    pub half_life: u32,
    /// Traits that reshape responses in it.
    pub curves: Vec<Curve>,
}

/// How a trait reshapes an emotional response.
#[derive(Debug, Clone)]
pub struct Curve {
    /// The fact that says how strongly a character has the trait.
    pub fact: u16,
    /// Sizes of response before and after, in rising order.
    pub points: Vec<(f32, f32)>,
}

/// Something that the host performs. Its arguments are in the first registers.
#[derive(Debug, Clone, Default)]
pub struct Verb {
    /// Names and types of its arguments.
    pub parameters: Vec<(String, Type)>,
    /// The type of its answer.
    pub gives: Option<Type>,
    /// Milliseconds after which an unanswered action has failed.
    pub timeout: u64,
    /// The argument that it does harm to.
    pub harms: Option<u8>,
    /// Whether it takes a character away from where they are.
    pub leaves: bool,
    /// Seconds that it takes, for hosts that read their rules from the pack.
    pub lasts: Option<Expr>,
    /// The place that the actor first walks to, for the same hosts.
    pub walks_to: Option<Expr>,
    /// What it does when it ends, for the same hosts.
    pub effects: Vec<Effect>,
}

worded! {
    /// Moments at which the engine itself raises an event.
    Occasion {
        /// A character enters the world.
        Spawn = "spawn",
        /// One character comes upon another.
        Meeting = "meeting",
        /// A character comes to hold an item.
        Gain = "gain",
        /// A character dies.
        Death = "death",
        /// An action fails.
        Failure = "failure",
        /// At a steady interval.
        Heartbeat = "heartbeat",
        /// A character is told something that they know to be false.
        Contradiction = "contradiction",
        /// A tale is given up, and its teller names their source.
        Retraction = "retraction",
        /// A tale is traced to the one who made it up.
        Exposure = "exposure",
        /// A quest's deadline passes.
        Letdown = "letdown",
    }
}

worded! {
    /// What the engine does when something is said.
    Meaning {
        /// Offers the quest that the speaker most wants of the listener.
        Offer = "offer",
        /// Takes a quest.
        Accept = "accept",
        /// Turns a quest down.
        Refuse = "refuse",
        /// Says that a quest is done.
        Claim = "claim",
        /// Agrees that a quest is done, which completes it.
        Settle = "settle",
        /// Gives up a quest, or calls it off.
        Abandon = "abandon",
        /// Passes on an event.
        Tell = "tell",
        /// Says that a tale is false.
        Deny = "deny",
    }
}

worded! {
    /// Who takes in a speech.
    Reach {
        /// A listener in the same place, when they attend to it.
        Listener = "listener",
        /// Everyone in the place, at once.
        Everyone = "everyone",
        /// A listener at any distance, at once.
        Anywhere = "anywhere",
    }
}

/// A kind of event.
#[derive(Debug, Clone, Default)]
pub struct EventKind {
    /// Where it is declared.
    pub span: Span,
    /// Its name as a word.
    pub word: u32,
    /// From 1 to 100 if it is remembered; 0 if not.
    pub importance: u8,
    /// Hours for which an unused memory of it lasts.
    pub lasts: u32,
    /// Whether its target always knows of it.
    pub felt: bool,
    /// Whether it means that its target is dead.
    pub fatal: bool,
    /// Whether it wakes even those who get little attention.
    pub urgent: bool,
    /// Whether it shows the event that it is about to be false.
    pub refutes: bool,
    /// Details that a retelling may get wrong.
    pub garbles: Vec<Detail>,
    /// What a retelling may blow it up into.
    pub grows_into: Option<u16>,
    /// For the heartbeat, milliseconds between beats.
    pub every: u64,
    /// How it changes opinions.
    pub appraisals: Vec<Appraisal>,
    /// Whether a rule or a quest waits to learn of it.
    pub awaited: bool,
    /// The line that tells of it.
    pub line: u16,
    /// Present if it is something said.
    pub speech: Option<Speech>,
}

/// What makes an event a speech.
#[derive(Debug, Clone)]
pub struct Speech {
    /// What the engine does about it.
    pub means: Option<Meaning>,
    /// Who takes it in.
    pub reach: Reach,
    /// Whether players never hear it.
    pub silent: bool,
    /// Whether it is for a bystander to overhear, in their mind.
    pub overheard: Option<Expr>,
    /// Its lines, of which the first that applies is said.
    pub lines: Vec<(Condition, u16)>,
}

/// How learning of an event changes an opinion. The event is in
/// [`Rule::TRIGGER`](super::Rule::TRIGGER), and the teller in register 0.
#[derive(Debug, Clone)]
pub struct Appraisal {
    /// When it applies.
    pub when: Condition,
    /// Whom it is about.
    pub toward: Expr,
    /// Emotions, and how far each moves.
    pub feel: Vec<(u16, Expr)>,
    /// The level beyond which it moves nothing. Twice the move, if absent.
    pub up_to: Option<f32>,
}

/// How news travels. Each formula has the event in [`Rule::TRIGGER`](super::Rule::TRIGGER) and the
/// other party in register 0.
#[derive(Debug, Clone, Default)]
pub struct Gossip {
    /// How much a teller wants to tell this listener; 0 or less keeps it back.
    pub interest: Option<Expr>,
    /// How far a listener believes this teller, from 0 to 1.
    pub belief: Option<Expr>,
    /// The chance that a teller gets it wrong.
    pub garble: Option<Expr>,
    /// How often a teller meets someone who knows before they stop telling; 0 for never.
    pub stale_after: u8,
}

/// A group of characters.
#[derive(Debug, Clone, Default)]
pub struct Faction {
    /// The flag that marks its members.
    pub fact: u16,
    /// Goals that every member has.
    pub goals: Vec<u16>,
    /// Whether what one member sees, all learn.
    pub telepathy: bool,
    /// Whether its telepathy reaches only the members to whom a witness has a tie.
    pub needs_tie: bool,
}

/// Starting facts. A character, place or item is given as its position in the pack, plus one.
pub type Facts = Vec<(u16, u32)>;

/// A kind of character.
#[derive(Debug, Clone, Default)]
pub struct Archetype {
    /// Its name as a word.
    pub word: u32,
    /// What it pursues.
    pub goals: Vec<u16>,
    /// What it starts with.
    pub facts: Facts,
    /// Kinds of item that it starts with.
    pub carries: Vec<u16>,
    /// How many perceptions wait to be appraised.
    pub short_term: u16,
    /// How many events it remembers.
    pub memories: u16,
    /// How many characters it has an opinion of.
    pub opinions: u16,
    /// How many quests it takes on at once.
    pub quests: u16,
    /// How many of the living in its place it considers at once.
    pub notices: u16,
}

/// A place, or a kind of place.
#[derive(Debug, Clone, Default)]
pub struct PlaceKind {
    /// Its key as a word.
    pub word: u32,
    /// What it is called in text.
    pub name: String,
    /// What it starts with.
    pub facts: Facts,
    /// The places that it adjoins.
    pub exits: Vec<u16>,
    /// Kinds of item that lie there at the start.
    pub items: Vec<u16>,
}

/// A kind of item.
#[derive(Debug, Clone, Default)]
pub struct ItemKind {
    /// Its key as a word.
    pub word: u32,
    /// What it is called in text.
    pub name: String,
    /// What it starts with.
    pub facts: Facts,
}

/// A named character.
#[derive(Debug, Clone, Default)]
pub struct CastMember {
    /// What they are called in text.
    pub name: String,
    /// Their grammatical gender, as a word.
    pub gender: u32,
    /// Their kind.
    pub archetype: Option<u16>,
    /// Goals beyond their archetype's.
    pub goals: Vec<u16>,
    /// Facts beyond their archetype's.
    pub facts: Facts,
    /// Where they start.
    pub at: Option<u16>,
    /// Kinds of item that they start with.
    pub carries: Vec<u16>,
    /// What other cast members are to them, as words.
    pub ties: Vec<(u16, u32)>,
    /// Starting feelings: toward whom, which emotion, how strong.
    pub feels: Vec<(u16, u16, f32)>,
    /// Whether no NPC may set out to harm them.
    pub never_a_target: bool,
    /// Whether they stay where they are.
    pub never_leaves: bool,
    /// The least regard that they can have for anyone.
    pub opinion_floor: Option<f32>,
}

/// An event from before the game began.
#[derive(Debug, Clone)]
pub struct Backstory {
    /// Its kind.
    pub kind: u16,
    /// Its details, with cast, places and item kinds by position, plus one.
    pub details: Vec<(Detail, u32)>,
    /// The cast members who know of it.
    pub seen_by: Vec<u16>,
    /// Whether nobody tells it until the host releases it.
    pub secret: bool,
}

/// People whom a line can name. Each also has `_gender`, and `_is`: `speaker`, `listener`,
/// `other` or `nobody`.
pub const LINE_PEOPLE: [&str; 8] =
    ["speaker", "listener", "actor", "target", "other", "giver", "taker", "source"];

/// The other arguments that a line can use.
pub const LINE_VALUES: [&str; 14] = [
    "item",
    "item_gender",
    "place",
    "place_gender",
    "word",
    "word_gender",
    "amount",
    "reward",
    "days",
    "tale",
    "task",
    "reason",
    "tie",
    "words",
];

/// A word that every pack has, for a value that matches none of its own.
pub const UNLISTED: &str = "(unlisted)";
