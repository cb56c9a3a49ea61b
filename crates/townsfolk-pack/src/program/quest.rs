//! Kinds of quest.
//!
//! Registers: a motive has the listener in 0. Everything else has the quest in 0 and, where there
//! is one, the event in [`Rule::TRIGGER`](super::Rule::TRIGGER).

use super::{Condition, Expr, Guard, Term};
use crate::source::Span;

/// A quest archetype.
#[derive(Debug, Clone, Default)]
pub struct QuestKind {
    /// Where it is declared.
    pub span: Span,
    /// Its name as a word.
    pub word: u32,
    /// Whether it does its target harm.
    pub hostile: bool,
    /// Why someone would ask for it.
    pub motives: Vec<Motive>,
    /// Why someone would say no, in order.
    pub objections: Vec<Objection>,
    /// When a taker passes the whole quest on. The listener is in register 1.
    pub delegate: Option<Condition>,
    /// What the taker does, in order.
    pub steps: Vec<QuestStep>,
    /// News that makes it pointless.
    pub endings: Vec<Ending>,
    /// How long the taker has, in milliseconds.
    pub deadline: u64,
    /// How many may hold it at once for one giver.
    pub takers: u8,
}

/// One reason to offer a quest.
#[derive(Debug, Clone)]
pub struct Motive {
    /// The need that it serves, such as `serenity`.
    pub need: Box<str>,
    /// What must hold in the giver's mind, who may be asked included.
    pub guard: Guard,
    /// How strongly it is felt.
    pub urge: Expr,
    /// What is promised.
    pub reward: Expr,
    /// The quest's terms.
    pub terms: [Expr; Term::CHOSEN],
    /// The line that states it.
    pub line: u16,
}

/// One reason to refuse a quest.
#[derive(Debug, Clone)]
pub struct Objection {
    /// When it applies, in the taker's mind.
    pub when: Condition,
    /// The line that states it.
    pub line: u16,
}

/// One step of a quest.
#[derive(Debug, Clone)]
pub struct QuestStep {
    /// Its name as a word.
    pub word: u32,
    /// Events that may finish it. With none, `when` alone decides.
    pub on: Vec<u16>,
    /// What must hold, in the taker's mind.
    pub when: Condition,
    /// How many such events it takes.
    pub times: Expr,
    /// The line that describes it.
    pub line: u16,
}

/// News that ends a quest.
#[derive(Debug, Clone)]
pub struct Ending {
    /// Events that may end it. With none, `when` alone decides.
    pub on: Vec<u16>,
    /// What must hold, in the mind of whoever learns it.
    pub when: Condition,
    /// The line that states why.
    pub line: u16,
}

super::worded! {
    /// Reasons that the engine itself gives, by line id.
    StockReason {
        /// The deadline passed.
        TooLate = "reason-too-late",
        /// The offer was never answered.
        Unanswered = "reason-unanswered",
        /// The taker died.
        TakerDead = "reason-taker-dead",
        /// The giver died.
        GiverDead = "reason-giver-dead",
        /// Someone that it needs left the game.
        Gone = "reason-gone",
        /// The host ended it.
        Vetoed = "reason-vetoed",
        /// The taker gave up.
        Abandoned = "reason-abandoned",
        /// Somebody else did it first.
        Beaten = "reason-beaten",
        /// The quest that it served has ended.
        NotNeeded = "reason-not-needed",
        /// The taker has too much to do.
        Busy = "reason-busy",
        /// The taker asked for this very thing.
        Circular = "reason-circular",
        /// The taker is its victim.
        OwnVictim = "reason-own-victim",
        /// The story keeps the taker where they are.
        CannotLeave = "reason-cannot-leave",
        /// The taker just will not.
        Unwilling = "reason-unwilling",
        /// The giver is passing on a quest.
        PassedOn = "reason-passed-on",
        /// The host asked, and gave no reason.
        Asked = "reason-asked",
        /// It was done.
        Done = "reason-done",
    }
}
