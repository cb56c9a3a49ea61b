//! Roles, tactics, leaders and trust.

use schemars::JsonSchema;

use super::value::{Amount, Names, Number, Test, Whole};
use super::{Declared, Removable};
use crate::program::Impact;

#[derive(JsonSchema)]
pub struct Role {
    /// How many may hold it, best score first. Any number, by default.
    holders: Whole<1, 1000>,
    /// Which `who` may hold it.
    when: Test,
    /// How well `who` suits it.
    score: Amount,
    /// The least score that will do.
    at_least: f64,
    /// The score that a holder must be under.
    below: f64,
    /// The fraction by which a score must overshoot to change who holds it. 0.1 by default.
    #[schemars(range(min = 0, max = 0.9))]
    margin: f64,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
#[schemars(inline)]
pub struct Party {
    /// What a member says of a `capability`, given the `truth`. The truth, by default.
    claims: Amount,
    /// The speech that gives a member its role.
    announces: String,
    /// The one or two facts that say where a character stands.
    position: Names,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
#[schemars(inline)]
pub struct Estimate {
    /// Whether `who` is on our side.
    friend: Test,
    /// Whether `who` is against us.
    foe: Test,
    /// How much more harm `who` can take.
    health: Amount,
    /// The most that `who` can be healed to. Its health, by default.
    max_health: Amount,
    /// How far `who` can move and still act.
    speed: Amount,
    /// How far `who` can move if it does nothing else. Its speed, by default.
    sprint: Amount,
    /// How far `who` can move at no cost or risk.
    step: Amount,
    /// Higher acts earlier.
    initiative: Amount,
    /// The turns that `who` has yet to lose.
    stunned: Amount,
    /// Whose death would be the end of `who` too.
    master: String,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
pub struct Tactic {
    /// What it does, and so what its `amount` means.
    does: Impact,
    /// How much `who` is expected to do to `target`.
    amount: Amount,
    /// What is added when a friend is on the target already.
    ganging_up: Amount,
    /// Whether a leader may order `who` to use it on `target`.
    when: Test,
    /// How many more times `who` can use it. Without end, by default.
    uses: Amount,
    /// How far off its target may be; 0 for the user itself. Any distance, by default.
    range: Amount,
    /// How far around its target it spreads.
    radius: Amount,
    /// The fraction of the amount that is left after moving more than a step.
    on_the_move: Amount,
    /// The health of the helper that it summons.
    helper_health: Amount,
    /// Its area harms friends too.
    friendly_fire: bool,
    /// It is also used, for free, on a foe who slips past or drops their guard.
    punishes: bool,
    /// Using it invites such a blow.
    drops_guard: bool,
    /// The claim that its results are held to.
    capability: String,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
#[schemars(inline)]
pub struct Leader {
    /// How fit a member is to lead.
    score: Amount,
    /// The most turns that it imagines for one order. 4,000 by default.
    budget: Whole<0, 1_000_000>,
    /// How many rounds it looks ahead. 2 by default.
    rounds: Whole<1, 20>,
    /// The speech for an order that has changed.
    orders: String,
    /// The speech of a new leader.
    takes_command: String,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
#[schemars(inline)]
pub struct Trust {
    /// Trust under this is distrust. 0.75 by default.
    distrust_below: Number<0, 1>,
    /// The fraction of a member's record that is kept after each fight. 0.9 by default.
    memory: Number<0, 1>,
    /// Whether a member has a reason, known to all, to do nothing.
    excused: Test,
    /// The event that tells of a trusted member after a fight.
    pulled_weight: String,
    /// The event that tells of a distrusted one.
    held_back: String,
    #[schemars(flatten)]
    removable: Removable,
}
