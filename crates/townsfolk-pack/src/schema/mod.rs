//! The shape of a pack's files, as a JSON Schema for editors.
//!
//! The types here are never built. The compiler reads the tree itself, so that it can carry on
//! after a mistake; a test in the command's crate holds the two to the same keys. Their doc
//! comments are what a writer sees on pointing at a key. A type that a key holds directly is
//! `inline`, since Taplo shows no description that stands beside a reference.
#![expect(dead_code, reason = "the fields are only described")]

mod party;
mod plan;
mod quest;
mod society;
pub mod value;
mod world;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};
use value::{Amount, Either, List, Literal, Names, Table};
pub use world::Details;

/// The schema of a sort of file, as JSON text.
pub fn of<File: JsonSchema>() -> String {
    // Draft 7 is the latest that every TOML editor reads.
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(for_writers));
    format!("{:#}\n", settings.into_generator().into_root_schema_for::<File>().as_value())
}

/// No key is required, since a pack that builds on another says only what differs. No unknown one
/// is allowed. Descriptions lose the line breaks of their source.
fn for_writers(schema: &mut Schema) {
    schema.remove("required");
    if schema.get("properties").is_some() {
        schema.ensure_object().entry("additionalProperties").or_insert(false.into());
    }
    // As a plain list, the choices are named in an editor's complaint.
    if let Some(Value::Array(choices)) = schema.remove("oneOf") {
        let each = |key| Vec::from_iter(choices.iter().map(|choice| &choice[key]));
        schema.insert("type".into(), "string".into());
        schema.insert("enum".into(), json!(each("const")));
        schema.insert("x-taplo".into(), json!({ "docs": { "enumValues": each("description") } }));
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

/// One file of a townsfolk pack. Any file may hold any of these sections.
#[derive(JsonSchema)]
#[schemars(title = "townsfolk pack")]
pub struct PackFile<Host> {
    /// The pack's name, its language and what it builds on.
    pack: Manifest,
    /// What the game keeps characters told of, such as `hunger = 0`. A bare value is the default.
    fact: Table<Either<Literal, world::Fact>>,
    /// What characters can ask the game to do.
    verb: Table<world::Verb>,
    /// Kinds of character.
    archetype: Table<world::Archetype>,
    /// Named characters.
    cast: Table<world::CastMember>,
    /// Places. Players arrive in the first.
    place: Table<world::Place>,
    /// Kinds of item.
    item: Table<world::Item>,
    /// What happened before the game began.
    backstory: List<world::Backstory>,
    /// Lists of words, under any key, that only the game uses, such as ties.
    word: Table<Names>,
    /// Shorthand for expressions, such as `peckish = "midday and coins >= 2"`.
    formula: Table<Either<Literal, plan::Formula>>,
    /// What characters pursue. The highest priority that applies is acted on.
    goal: Table<plan::Goal>,
    /// Steps with a name, which goals and quests can use.
    routine: Table<plan::Routine>,
    /// What can happen, and how it is remembered.
    event: Table<society::Event>,
    /// What can be said. Each is an event, and a step such as `greet(friend)`.
    speech: Table<society::Speech>,
    /// Lasting feelings toward others, up to 100.
    emotion: Table<society::Emotion>,
    /// How learning of an event changes a feeling.
    appraisal: List<society::Appraisal>,
    /// Sides of a personality. Each is also a fact.
    r#trait: Table<society::Trait>,
    /// Groups whose members share goals. Each is also a fact.
    faction: Table<society::Faction>,
    /// For each word, the phrases that stand for it in what a player types.
    keyword: Table<Names>,
    /// How news is chosen, believed and garbled.
    gossip: society::Gossip,
    /// Kinds of quest.
    quest: Table<quest::Quest>,
    /// How good a party member is at something, such as `staying_power = "hull + 2 * guns"`.
    capability: Table<Either<Amount, Removable>>,
    /// The parts that party members play, filled in this order.
    role: Table<party::Role>,
    /// How a party shares out its roles.
    party: party::Party,
    /// What anyone can tell of a fighter, `who`, by looking.
    estimate: party::Estimate,
    /// What a fighter can do with a turn, and so what a leader can order.
    tactic: Table<party::Tactic>,
    /// How a party's leader is chosen, and how hard it thinks.
    leader: party::Leader,
    /// How a party judges its members.
    trust: party::Trust,
    /// Whatever a game wants to keep in the pack.
    host: Host,
}

#[derive(JsonSchema)]
#[schemars(inline)]
struct Manifest {
    /// What the pack is called.
    name: String,
    /// A note for readers.
    about: String,
    /// The language of its text, which others fall back on. "en" by default.
    language: String,
    /// Built-in packs by name, and others by path. By default, "standard". Only pack.toml sets this.
    builds_on: Names,
}

/// The key that deletes a table.
#[derive(JsonSchema)]
pub struct Removable {
    /// Deletes what an earlier pack declared under this name.
    remove: bool,
}

#[derive(JsonSchema)]
struct Declared {
    /// A note for readers.
    about: String,
    /// Its earlier names, so that older saves still load.
    was: Names,
    #[schemars(flatten)]
    removable: Removable,
}

#[derive(JsonSchema)]
struct Usable {
    /// Says that your game or its players use this, so that `check` does not warn that nothing does.
    by_host: bool,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
struct Listed {
    /// Its name, by which a later pack can change or remove it.
    name: String,
    #[schemars(flatten)]
    removable: Removable,
}
