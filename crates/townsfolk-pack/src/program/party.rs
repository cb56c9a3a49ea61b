//! How parties work. In every formula here the character in question, `who`, is in register 0, and
//! `target`, where there is one, in register 1.

use super::{Expr, worded};
use crate::name::Named;

/// Everything that a pack says about parties.
#[derive(Debug, Clone, Default)]
pub struct Teamwork {
    /// What a member is good at.
    pub capabilities: Named<Capability>,
    /// The parts that members play, in the order that they are filled.
    pub roles: Named<Role>,
    /// What a member says of a capability, from its `truth` in register 0 and its name in 1.
    pub claims: Option<Expr>,
    /// The speech that gives a member its role.
    pub announces: Option<u16>,
    /// The facts that say where a character stands: at most two.
    pub position: Vec<u16>,
    /// What can be done with a turn.
    pub tactics: Named<Tactic>,
    /// How a fight is sized up; present if there are tactics.
    pub estimate: Option<Estimate>,
    /// How a leader is chosen, and how hard it thinks.
    pub leader: Leadership,
    /// How members are judged.
    pub trust: Trust,
}

/// A number that says how good a member is at something.
#[derive(Debug, Clone)]
pub struct Capability {
    /// Its name as a word.
    pub word: u32,
    /// Its true value, as the member itself works it out.
    pub value: Expr,
    /// Whether any expression in the pack reads what is claimed of it.
    pub consulted: bool,
}

/// A part to play. Its formulas are worked out by whoever assigns the roles.
#[derive(Debug, Clone, Default)]
pub struct Role {
    /// Its name as a word.
    pub word: u32,
    /// How many may hold it; `None` for any number.
    pub holders: Option<u32>,
    /// Who may hold it.
    pub when: Option<Expr>,
    /// How well a member suits it.
    pub score: Option<Expr>,
    /// The least score that will do.
    pub at_least: Option<f32>,
    /// The score that a holder must be under.
    pub below: Option<f32>,
    /// The fraction by which a score must overshoot before it changes who holds the role.
    pub margin: f32,
}

/// What anyone can tell of a fighter, `who`, by looking.
#[derive(Debug, Clone)]
pub struct Estimate {
    /// Whether it is on the thinker's side.
    pub friend: Expr,
    /// Whether it is against it.
    pub foe: Expr,
    /// How much more harm it can take.
    pub health: Expr,
    /// The most that it can be healed to.
    pub max_health: Expr,
    /// How far it can move and still act.
    pub speed: Expr,
    /// How far it can move if it does nothing else.
    pub sprint: Expr,
    /// How far it can move at no cost or risk.
    pub step: Expr,
    /// Higher acts earlier.
    pub initiative: Expr,
    /// Turns that it has yet to lose.
    pub stunned: Expr,
    /// Whose death would be the end of it too.
    pub master: Expr,
}

worded! {
    /// What a tactic does, and so what its amount means.
    Impact {
        /// Takes health from a foe.
        Harm = "harm",
        /// Costs a foe so many turns.
        Hinder = "hinder",
        /// Gives health to a friend.
        Heal = "heal",
        /// Adds this fraction to the harm that a friend does.
        Strengthen = "strengthen",
        /// Takes this fraction off the harm that a friend suffers.
        Protect = "protect",
        /// Brings in a helper who does this much harm a turn, hand to hand.
        Summon = "summon",
        /// Moves away from the nearest foe, safely.
        Retreat = "retreat",
        /// Nothing.
        Wait = "wait",
    }
}

/// Something that a fighter can do with a turn, as an onlooker would size it up.
#[derive(Debug, Clone)]
pub struct Tactic {
    /// Its name as a word.
    pub word: u32,
    /// What it does.
    pub impact: Impact,
    /// How much `who` is expected to do to `target`.
    pub amount: Expr,
    /// What is added when a friend of `who` is on `target` already.
    pub ganging_up: Option<Expr>,
    /// Whether a leader may order `who` to use it on `target`.
    pub when: Option<Expr>,
    /// How many more times `who` can use it; `None` for any number.
    pub uses: Option<Expr>,
    /// How far off its target may be; 0 if it centres on its user.
    pub range: Expr,
    /// How far around its target it reaches.
    pub radius: Expr,
    /// The fraction of the amount that is left after a move.
    pub on_the_move: Expr,
    /// The health of the helper that it brings.
    pub helper_health: Expr,
    /// Whether its area harms friends too.
    pub friendly_fire: bool,
    /// Whether it is also used, for free, on a foe who slips past or drops their guard.
    pub punishes: bool,
    /// Whether using it drops one's guard.
    pub drops_guard: bool,
    /// The capability that a member claims when it claims to be good at this.
    pub capability: Option<u16>,
}

/// How a leader is chosen, and how hard it thinks.
#[derive(Debug, Clone)]
pub struct Leadership {
    /// How fit a member thinks itself to lead.
    pub score: Option<Expr>,
    /// Imagined turns for each order.
    pub budget: u32,
    /// How many rounds it looks ahead.
    pub rounds: u32,
    /// The speech that gives an order.
    pub orders: Option<u16>,
    /// The speech of one who takes the lead.
    pub takes_command: Option<u16>,
}

impl Default for Leadership {
    fn default() -> Self {
        Self { score: None, budget: 4000, rounds: 2, orders: None, takes_command: None }
    }
}

/// How members are judged.
#[derive(Debug, Clone)]
pub struct Trust {
    /// Whether a member has a reason, known to all, to do nothing.
    pub excused: Option<Expr>,
    /// Trust under this is distrust.
    pub distrust_below: f32,
    /// The fraction of the record that is carried from one fight to the next.
    pub memory: f32,
    /// The event that tells of a trusted member after a fight.
    pub pulled_weight: Option<u16>,
    /// The event that tells of a distrusted one.
    pub held_back: Option<u16>,
}

impl Default for Trust {
    fn default() -> Self {
        let (pulled_weight, held_back) = (None, None);
        Self { excused: None, distrust_below: 0.75, memory: 0.9, pulled_weight, held_back }
    }
}
