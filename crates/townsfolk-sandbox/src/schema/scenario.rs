//! The files in a pack's `tests` folder.

use schemars::JsonSchema;
use townsfolk_pack::schema::value::{Duration, List, Literal, Names, Table, Whole};
use townsfolk_pack::schema::{Details, PackFile};

/// A test of a townsfolk pack. It can also declare or change anything that a pack can.
#[derive(JsonSchema)]
#[schemars(title = "townsfolk scenario")]
pub struct ScenarioFile {
    /// What the test is called, and how it is run.
    scenario: Scenario,
    /// What is made to happen and what is expected, in order.
    step: List<ScenarioStep>,
    #[schemars(flatten)]
    pack: PackFile<super::Host>,
}

#[derive(JsonSchema)]
#[schemars(inline)]
struct Scenario {
    /// What it claims, such as "a witness takes against a thief".
    name: String,
    /// How many different runs of luck it must pass on. 1 by default.
    seeds: Whole<1, 10_000>,
    /// Everyone takes part, and not only those in this file's `[cast]`.
    whole_cast: bool,
}

#[derive(JsonSchema)]
struct ScenarioStep {
    /// Lets this much time pass.
    wait: Duration,
    /// Makes an event happen, or a speech be said.
    event: String,
    /// Changes facts of `who`, a `place`, an `item` or the world.
    set: Table<Literal>,
    /// Puts `who` in this place.
    go: String,
    /// Has `who` do as a player would on typing this.
    play: String,
    /// Kills this character.
    kill: String,
    /// Expects a condition to hold in the mind of `who`.
    expect: String,
    /// Expects `who` to be following this goal, or "goal.strategy".
    doing: String,
    /// Expects `who` to start this verb.
    starts: String,
    /// Expects this event or speech.
    happens: String,
    /// Expects a quest of this kind to reach a `state`.
    quest: String,
    /// The character that the step is about.
    who: String,
    /// The arguments of the verb that `starts`.
    with: Names,
    /// Whether the verb that `starts` is one that was interrupted.
    resumed: bool,
    /// The state that the `quest` reaches. "offered" by default.
    state: QuestState,
    /// Who asks for the `quest`.
    giver: String,
    /// Who is asked.
    taker: String,
    /// How long an expectation waits. "1h" by default.
    within: Duration,
    /// What is expected must not come about in that time.
    never: bool,
    #[schemars(flatten)]
    details: Details,
}

#[derive(JsonSchema)]
#[schemars(rename_all = "snake_case")]
#[schemars(inline)]
enum QuestState {
    Offered,
    Refused,
    Accepted,
    Completed,
    Failed,
}
