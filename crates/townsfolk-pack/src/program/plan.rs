//! Plans, lowered to a graph. Each node names the node that follows its success and the one that
//! follows its failure, so a rule in progress is just a node and a few registers.

use std::ops::Range;
use std::sync::Arc;

use super::{Condition, Detail, Expr, Guard, Type, worded};
use crate::source::Span;

/// The node at which a rule has succeeded.
pub const DONE: u32 = 0;
/// The node at which a rule has failed.
pub const FAILED: u32 = 1;

worded! {
    /// What becomes of an intention that a higher one pre-empts.
    Interrupted {
        /// It goes on from the same step.
        Resume = "resume",
        /// It starts over.
        Restart = "restart",
        /// It is given up.
        Drop = "drop",
        /// It goes on from the same step, even after a spell in which its condition did not hold.
        KeepPlace = "keep_place",
    }
}

/// A least gap between two firings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// In game milliseconds.
    Time(u64),
    /// In the character's own decisions.
    Decisions(u32),
}

/// A strategy, or the carrying out of an order.
#[derive(Debug, Clone)]
pub struct Rule {
    /// Its goal, a dot and its own name. Unique.
    pub name: Box<str>,
    /// Names that it had in earlier versions of the pack.
    pub was: Vec<String>,
    /// Where it is declared.
    pub span: Span,
    /// Its goal; `None` for an order.
    pub goal: Option<u16>,
    /// Higher runs first.
    pub priority: i16,
    /// Events that trigger it when perceived.
    pub on: Vec<u16>,
    /// Events that trigger it once appraised, whether seen or heard of.
    pub on_learning: Vec<u16>,
    /// What must hold for it to start.
    pub guard: Guard,
    /// What must hold for it to go on.
    pub holds: Condition,
    /// Whether `holds` says anything that the guard did not.
    pub holds_differ: bool,
    /// How suitable it is, among its goal's strategies.
    pub score: Option<Expr>,
    /// The least time between its starts; 0 for none.
    pub every: u64,
    /// The least gap between its actions.
    pub pace: Option<Gap>,
    /// What pre-emption does to it.
    pub interrupted: Interrupted,
    /// Its first node.
    pub entry: u32,
    /// Its nodes.
    pub nodes: Range<u32>,
    /// Which registers hold events, as bits.
    pub event_registers: u8,
}

impl Rule {
    /// The register that holds the triggering event.
    pub const TRIGGER: u8 = crate::limit::VARIABLES as u8 - 1;

    /// Whether it starts on its own, rather than on an event or an order.
    pub fn is_standing(&self) -> bool {
        self.goal.is_some() && self.on.is_empty() && self.on_learning.is_empty()
    }
}

/// A verb or routine that a script can order.
#[derive(Debug, Clone)]
pub struct Order {
    /// The rule that carries it out.
    pub rule: u32,
    /// Where each argument goes.
    pub parameters: Vec<Variable>,
}

/// A named register.
#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    /// Its name.
    pub name: Box<str>,
    /// Its register.
    pub register: u8,
    /// Its type.
    pub ty: Type,
}

/// One step of a plan.
#[derive(Debug, Clone)]
pub struct Node {
    /// What it does.
    pub op: Op,
    /// Where success leads.
    pub next: u32,
    /// Where failure leads.
    pub fail: u32,
    /// The innermost [`Scope`] around it; 0 for none.
    pub scope: u32,
}

/// Details for a new event.
pub type Details = Box<[(Detail, Expr)]>;

/// What a node does. Only `Act` and `Wait` take time.
#[derive(Debug, Clone)]
pub enum Op {
    /// Nothing.
    Pass,
    /// Fails unless the guard holds.
    Test(Box<Guard>),
    /// Fails once it has been passed this many times.
    Attempt(u32),
    /// Forgets the attempts made at these nodes.
    Reset(Range<u32>),
    /// The head of a loop. Fails if it has been passed already with no time taken since.
    Repeat,
    /// Asks the host to perform a verb, and may keep its answer in a register.
    Act {
        /// The verb.
        verb: u16,
        /// Its arguments.
        arguments: Box<[Expr]>,
        /// Where the answer goes.
        answer: Option<u8>,
    },
    /// Lets this many seconds pass.
    Wait(Expr),
    /// Changes one of the thinker's private facts.
    Set(u16, Expr),
    /// Adds to an emotion toward a character.
    Feel(u16, Box<[Expr; 2]>),
    /// Says something.
    Speak(u16, Details),
    /// Notices something, which makes an event that only the thinker knows.
    Observe(u16, Details),
    /// Makes up an event and keeps it in a register.
    Invent(u16, Details, u8),
    /// Marks a memory as dealt with.
    Settle(Expr),
    /// Appraises what waits in short-term memory.
    Reflect,
    /// Takes in what others have said.
    Listen,
}

impl Op {
    /// Whether it gives a register a new value.
    pub fn writes(&self, register: u8) -> bool {
        match self {
            Self::Test(guard) => guard.with.iter().any(|binding| binding.register == register),
            Self::Act { answer, .. } => *answer == Some(register),
            Self::Invent(.., into) => *into == register,
            _ => false,
        }
    }
}

/// Cold facts about a node, for explanations and saves.
#[derive(Debug, Clone, Default)]
pub struct Origin {
    /// The routines and options that lead to it, joined by ` > `.
    pub path: Arc<str>,
    /// As the writer typed it.
    pub text: Box<str>,
    /// Where.
    pub span: Span,
    /// The registers that are live there.
    pub variables: Arc<[Variable]>,
}

/// A stretch of steps that a `while` or an `until` can end early.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// The scope around this one; 0 for none.
    pub outer: u32,
    /// What is tested.
    pub condition: Condition,
    /// The result that ends the stretch: true for `until`, false for `while`.
    pub ends_on: bool,
    /// Where the plan goes on from.
    pub exit: u32,
}

worded! {
    /// What a verb can do to a world whose host reads its rules from the pack.
    Change {
        /// A fact takes a value.
        Set = "set",
        /// An item passes to a character or a place.
        Move = "move",
        /// A new item appears.
        Create = "create",
        /// An item ceases to be.
        Destroy = "destroy",
        /// A character dies.
        Kill = "kill",
        /// A character is taken to a place.
        Bring = "bring",
        /// An event happens before whoever can see it.
        Report = "report",
        /// The action gives an answer.
        Answer = "answer",
    }
}

/// One entry in a verb's list of effects.
#[derive(Debug, Clone)]
pub enum Effect {
    /// Passes over this many entries unless the guard holds.
    SkipUnless(Guard, u32),
    /// Goes through this many entries once for each member of a collection. The search has no
    /// filter or score, and no `Each` is within another.
    Each(Box<super::Search>, u32),
    /// The action fails, for a reason.
    Fail(Box<str>),
    /// Sets a fact of a subject.
    Set(u16, [Expr; 2]),
    /// Makes an item of a kind for a holder, and keeps it in a register.
    Create([Expr; 2], Type, Option<u8>),
    /// Reports an event, which is seen only if the expression holds.
    Report(u16, Details, Expr),
    /// Any other change, with typed arguments.
    Other(Change, Vec<(Expr, Type)>),
}
