//! How parties work. In every formula here the character in question, `who`, is in register 0, and
//! `target`, where there is one, in register 1.

use super::Expr;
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
}

/// A number that says how good a member is at something.
#[derive(Debug, Clone)]
pub struct Capability {
    /// Its name as a word.
    pub word: u32,
    /// Its true value, as the member itself works it out.
    pub value: Expr,
}

/// A part to play. Its formulas are worked out by whoever assigns the roles.
#[derive(Debug, Clone, Default)]
pub struct Role {
    /// Its name as a word.
    pub word: u32,
    /// How many may hold it; `None` for any number.
    pub places: Option<u32>,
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
