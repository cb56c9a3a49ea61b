//! Facts, verbs, people, places and things.

use schemars::JsonSchema;

use super::value::{
    Amount, Condition, Duration, Either, List, Literal, Names, Number, Storable, Table, Whole,
};
use super::{Declared, Listed, Usable};
use crate::program::{Known, Subject};

#[derive(JsonSchema)]
pub struct Fact {
    /// What it holds. By default, the same as `default` does.
    r#type: Storable,
    /// What it starts as, and what those who cannot know it assume.
    default: Literal,
    /// What it is about. A character, by default.
    of: Subject,
    /// Who can read it. By default "self" for a character's, and "sight" for a place's or an item's.
    known: Known,
    /// The only words that it may hold.
    words: Names,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
pub struct Verb {
    /// Up to four arguments, each such as "victim: character", or just a type.
    takes: Names,
    /// The type of the game's answer, if the verb is a question such as a search.
    gives: Storable,
    /// When an action that has had no answer has failed. An hour, unless it `lasts` longer.
    timeout: Duration,
    /// The argument that it harms. Nobody uses it on a character who is `never_a_target`.
    harms: String,
    /// It takes a character away, so one who `never_leaves` does not use it.
    leaves: bool,
    /// How long it takes in the sandbox, such as "10s". A minute by default.
    lasts: Amount,
    /// The place that the actor first walks to in the sandbox.
    walks_to: String,
    /// What it does in the sandbox, in order: `set`, `move`, `create`, `destroy`, `kill`, `bring`,
    /// `report`, `answer`, `name = value` or a table.
    effects: List<Either<String, Effect>>,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
struct Effect {
    /// The action fails unless this holds.
    needs: Condition,
    /// Why it failed, if what it `needs` does not hold.
    reason: String,
    /// Has the effects once for each of many, as in "who in nearby where who.health > 0".
    each: String,
    /// Names for values, as in "foe = best(who in nearby by hate(who))".
    with: Names,
    /// The effects happen only if this holds.
    when: Condition,
    /// The effects.
    r#do: List<Either<String, Effect>>,
}

#[derive(JsonSchema)]
struct Nature {
    /// The goals that it pursues, beyond any that it inherits.
    goals: Names,
    /// The facts that it starts with, as in `{ home = "mill" }`.
    facts: Table<Literal>,
    /// The traits that it has.
    traits: Names,
    /// The factions that it belongs to.
    factions: Names,
    /// The items that it starts with.
    carries: Names,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
pub struct Archetype {
    /// Another archetype to start from.
    like: String,
    /// Goals of that archetype to leave out.
    without: Names,
    /// How many things that it has seen can wait to be appraised. 8 by default.
    short_term: Whole<1, 4096>,
    /// How many events it remembers. 16 by default.
    memories: Whole<1, 4096>,
    /// How many characters it has an opinion of. 16 by default.
    opinions: Whole<1, 4096>,
    /// How many quests it takes on at once. 2 by default.
    quests: Whole<1, 4096>,
    /// How many of the living in its place it considers at once. 32 by default.
    notices: Whole<1, 4096>,
    #[schemars(flatten)]
    nature: Nature,
}

#[derive(JsonSchema)]
pub struct CastMember {
    /// What they are called in text.
    name: String,
    /// For grammar: "male", "female", "other" or a word of your own.
    gender: String,
    /// Their kind, such as "townsperson".
    archetype: String,
    /// The place where they start.
    at: String,
    /// What others are to them, as in `{ bob = "brother" }`. A tie is never forgotten.
    ties: Table<String>,
    /// Their feelings at the start, as in `feels.bob = { friendship = 60 }`.
    feels: Table<Table<Number<-100, 100>>>,
    /// No NPC sets out to harm them.
    never_a_target: bool,
    /// They stay where they are.
    never_leaves: bool,
    /// The least regard that they can have for anyone.
    opinion_floor: Number<-10_000, 10_000>,
    #[schemars(flatten)]
    nature: Nature,
}

#[derive(JsonSchema)]
pub struct Place {
    /// What it is called in text, such as "the mill".
    name: String,
    /// The facts that it starts with.
    facts: Table<Literal>,
    /// The places that it adjoins. Each exit leads both ways.
    exits: Names,
    /// The items that lie here at the start.
    items: Names,
    #[schemars(flatten)]
    usable: Usable,
}

#[derive(JsonSchema)]
pub struct Item {
    /// What it is called in text, such as "a loaf".
    name: String,
    /// The facts that it starts with.
    facts: Table<Literal>,
    #[schemars(flatten)]
    declared: Declared,
}

/// What an event records.
#[derive(JsonSchema)]
pub struct Details {
    /// Who does it.
    actor: String,
    /// To whom.
    target: String,
    /// A third person.
    other: String,
    /// With what.
    item: String,
    /// Where.
    place: String,
    /// How much.
    amount: f64,
    /// A keyword or topic.
    word: String,
    /// The cast members who witness it.
    seen_by: Names,
}

#[derive(JsonSchema)]
pub struct Backstory {
    /// The kind of event.
    event: String,
    /// Nobody tells of it until the game releases it.
    secret: bool,
    #[schemars(flatten)]
    details: Details,
    #[schemars(flatten)]
    listed: Listed,
}
