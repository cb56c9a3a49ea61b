//! JSON Schemas for editors: the pack's own, with the tables and files that the sandbox adds. As
//! in [`townsfolk_pack::schema`], the types are never built and their comments are for writers.
#![expect(dead_code, reason = "the fields are only described")]

mod arena;
mod scenario;

use schemars::JsonSchema;
use townsfolk_pack::schema::value::{Duration, Either, Names, Number, Table, Whole};
use townsfolk_pack::schema::{PackFile, Removable, of};

/// The schema of a pack's content.
pub fn pack() -> String {
    of::<PackFile<Host>>()
}

/// The schema of a file in a pack's `tests` folder.
pub fn scenario() -> String {
    of::<scenario::ScenarioFile>()
}

/// The schema of an encounter.
pub fn encounter() -> String {
    of::<arena::EncounterFile>()
}

#[derive(JsonSchema)]
#[schemars(extend("additionalProperties" = true))]
#[schemars(inline)]
struct Host {
    /// Settings of the small game behind `run`, `play`, `test` and `serve`.
    sandbox: Sandbox,
    /// The arena's classes of fighter.
    class: Table<arena::Class>,
    /// The arena's spells and other powers.
    power: Table<arena::Power>,
    /// What can be summoned in the arena.
    creature: Table<arena::Creature>,
    /// How a party of each archetype is organised in the arena.
    policy: Table<arena::Policy>,
    /// What the parties of `arena --mirror` are drawn from.
    mirror: arena::Mirror,
}

#[derive(JsonSchema)]
#[schemars(inline)]
struct Sandbox {
    /// A Tiled map in the pack, with its tilesets embedded; "" for none.
    map: String,
    /// The time to cross a tile of the map. "8s" by default.
    tile_time: Duration,
    /// The time to take an exit. "3m" by default.
    exit_time: Duration,
    /// The time to reach the next village. "2h" by default.
    road_time: Duration,
    /// How many tiles away an event is seen. 10 by default.
    sight: Whole<0, 1000>,
    /// The place from which roads lead to other villages. The first, by default.
    gate: String,
    /// The verbs during which a character sees nothing.
    unaware: Names,
    /// For each event, the chance that a bystander notices it.
    noticed: Table<Number<0, 1>>,
    /// The verbs that are settled with dice.
    blows: Blows,
    /// The factions that are parties, with roles and a leader.
    parties: Names,
    /// Players' commands, each with its verb. `VERB = false` keeps a verb from players.
    commands: Table<Either<String, bool>>,
    /// What a player who waits does in the meantime.
    waiting: Waiting,
    /// When a body is taken away. "1d" by default.
    burial: Duration,
    /// When somebody new takes a dead person's home and trade. Never, by default.
    newcomers_after: Duration,
    /// How long the world runs before a player arrives. "12h 30m" by default.
    history: Duration,
    /// Names for further villages.
    towns: Names,
    /// Given names for their people, by gender.
    names: Table<Names>,
    /// Surnames for them.
    surnames: Names,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
#[schemars(inline)]
struct Blows {
    /// The verbs, each of which takes a victim.
    verbs: Names,
    /// What the attacker adds to a roll of a d20.
    bonus: String,
    /// What the roll must reach to hit `victim`.
    armour_class: String,
    /// The harm of a hit, such as "1d6+1".
    damage: String,
    /// The attacker's fact that gets the harm done, for the verb's effects to read.
    fact: String,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
#[schemars(inline)]
struct Waiting {
    /// When the verb is performed.
    when: String,
    /// A verb that takes nothing.
    verb: String,
    #[schemars(flatten)]
    removable: Removable,
}
