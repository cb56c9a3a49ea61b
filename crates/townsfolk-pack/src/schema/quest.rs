//! Kinds of quest.

use schemars::JsonSchema;

use super::plan::Block;
use super::value::{Amount, Condition, Duration, List, Names, Whole};
use super::{Listed, Usable};

#[derive(JsonSchema)]
pub struct Quest {
    /// Why someone would ask for it. The one with the greatest `urge` wins.
    motive: List<Motive>,
    /// Who may be asked, as `taker`, in the giver's mind.
    ask: Condition,
    /// What is promised.
    reward: Amount,
    /// Why someone would refuse. The first that holds is given as the reason.
    objection: List<Objection>,
    /// What the taker has to do, in order.
    step: List<QuestStep>,
    /// What makes the quest pointless, so that it fails.
    ending: List<Ending>,
    /// When a taker passes the whole quest on to `listener`.
    delegate: Condition,
    /// How long the taker has. "3d" by default.
    deadline: Duration,
    /// How many may hold it at once for one giver. 1 by default.
    takers: Whole<1, 255>,
    /// It harms its target.
    hostile: bool,
    #[schemars(flatten)]
    usable: Usable,
}

#[derive(JsonSchema)]
struct Motive {
    /// Chooses the quest's terms by naming them: `target`, `other`, `item`, `place`, `amount`,
    /// `word`, `cause` or `parent`.
    with: Names,
    /// What must hold in the giver's mind.
    when: Condition,
    /// How strongly it is felt. 50 by default.
    urge: Amount,
    /// What is promised, in place of the quest's own `reward`.
    reward: Amount,
    /// A label for the need that it serves, such as "wealth".
    need: String,
    /// The line that states it, if not `because-QUEST-MOTIVE`.
    line: String,
    #[schemars(flatten)]
    listed: Listed,
}

#[derive(JsonSchema)]
struct Objection {
    /// When it applies, in the taker's mind.
    when: Condition,
    /// The line that says why.
    line: String,
    #[schemars(flatten)]
    listed: Listed,
}

#[derive(JsonSchema)]
struct QuestStep {
    /// Events that may finish the step. Without any, `done` alone decides.
    on: Names,
    /// What must hold for the step to be finished, in the taker's mind. An event's details are
    /// `event.actor` and so on.
    done: Condition,
    /// How many such events it takes.
    times: Amount,
    /// The line that describes it, if not `step-QUEST-STEP`.
    line: String,
    #[schemars(flatten)]
    block: Block,
    #[schemars(flatten)]
    listed: Listed,
}

#[derive(JsonSchema)]
struct Ending {
    /// Events that may end the quest. Without any, `when` alone decides.
    on: Names,
    /// What must hold, in the mind of the giver or the taker.
    when: Condition,
    /// The line that says why.
    line: String,
    #[schemars(flatten)]
    listed: Listed,
}
