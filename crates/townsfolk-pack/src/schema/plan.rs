//! Goals, strategies, routines and formulas.

use schemars::JsonSchema;

use super::value::{Amount, Condition, Duration, Either, List, Literal, Names, Whole};
use super::{Declared, Listed, Removable, Usable};
use crate::program::Interrupted;

type Steps = List<Either<String, Step>>;

#[derive(JsonSchema)]
pub struct Formula {
    /// Its arguments, each such as "who: character".
    takes: Names,
    /// The expression that it stands for.
    is: Literal,
    /// A note for readers.
    about: String,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
struct Body {
    /// Names for values: "foe = actor", or "ally in nearby where likes(ally) by trust(ally)". If a
    /// search finds nobody, this does not start.
    with: Names,
    /// What must hold for it to start. A list means all.
    when: Condition,
    /// What must hold for it to start and to go on.
    r#while: Condition,
    /// Ends it with success as soon as this holds. If its steps run out first, it has failed.
    until: Condition,
    /// It fails at the start if this holds, and the `tries` within it begin afresh.
    unless: Condition,
    /// Runs it again each time that it succeeds.
    repeat: bool,
    /// Its steps, such as `["go_to(home)", "wait(1h)"]`. It fails at the first that fails.
    r#do: Steps,
    /// In place of `do`: ways to go about it. The first that applies is taken, and one that fails
    /// falls through to the next.
    option: List<Alternative>,
}

#[derive(JsonSchema)]
pub struct Block {
    /// How often it may be attempted in one run of its strategy.
    tries: Whole<1, 4_294_967_295>,
    #[schemars(flatten)]
    body: Body,
}

#[derive(JsonSchema)]
struct Alternative {
    /// A note for readers.
    about: String,
    #[schemars(flatten)]
    block: Block,
    #[schemars(flatten)]
    listed: Listed,
}

#[derive(JsonSchema)]
struct Step {
    /// Fails unless this holds.
    needs: Condition,
    /// Steps to run, carrying on even if they fail.
    r#try: Steps,
    /// What explanations call it.
    name: String,
    #[schemars(flatten)]
    block: Block,
}

#[derive(JsonSchema)]
pub struct Routine {
    /// Its arguments, each such as "foe: character".
    takes: Names,
    #[schemars(flatten)]
    block: Block,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
struct Rule {
    /// Higher goes first, and interrupts what is lower. By default a strategy has its goal's, and
    /// a goal has 0.
    priority: Whole<-30_000, 30_000>,
    /// Events that set it off when they are seen or heard. It can then use `actor`, `target` and
    /// the event's other details. Without this, it starts whenever it applies.
    on: Names,
    /// Events that set it off once they are appraised, at first hand or by hearsay.
    on_learning: Names,
    /// How suitable it is. The best of a goal's scored strategies is tried first.
    score: Amount,
    /// The least time between its starts, such as "10m".
    every: Duration,
    /// The least gap between its actions: a duration, or such as "3 decisions".
    pace: Duration,
    /// What becomes of it when something higher breaks in. It resumes, by default.
    interrupted: Interrupted,
    #[schemars(flatten)]
    body: Body,
}

#[derive(JsonSchema)]
pub struct Goal {
    /// The ways to pursue it. A goal with just one can hold that strategy's keys itself.
    strategy: List<Strategy>,
    #[schemars(flatten)]
    rule: Rule,
    #[schemars(flatten)]
    usable: Usable,
}

#[derive(JsonSchema)]
struct Strategy {
    /// Its name, by which a later pack can change or remove it.
    name: String,
    #[schemars(flatten)]
    rule: Rule,
    #[schemars(flatten)]
    declared: Declared,
}
