//! Events, speech, feelings and groups.

use schemars::JsonSchema;

use super::value::{Amount, Condition, Duration, Either, List, Names, Number, Table, Test, Whole};
use super::{Declared, Listed, Removable, Usable};
use crate::program::{Known, Meaning, Occasion, Reach};

#[derive(JsonSchema)]
pub struct Event {
    /// From 1 to 100 if it is remembered and can be told. At 0, the default, it is only reacted to.
    importance: Whole<0, 100>,
    /// How long an unused memory of it stays. By default, a day for five points of importance.
    lasts: Duration,
    /// Its target always knows of it.
    felt: bool,
    /// Whoever learns of it believes that its target is dead.
    fatal: bool,
    /// It wakes even those who get little attention.
    urgent: bool,
    /// Whoever learns of it stops believing the event that it is `about`.
    refutes: bool,
    /// What a retelling may get wrong.
    garbles: List<Garbled>,
    /// The event that a retelling may blow it up into.
    grows_into: String,
    /// The moment at which the engine itself makes it happen.
    raised_on: Occasion,
    /// For the heartbeat, the time between beats. "6s" by default.
    every: Duration,
    /// The line that tells of it, if not `event-NAME`.
    line: String,
    #[schemars(flatten)]
    usable: Usable,
}

#[derive(JsonSchema)]
#[schemars(rename_all = "snake_case")]
#[schemars(inline)]
enum Garbled {
    Actor,
    Target,
    Amount,
}

#[derive(JsonSchema)]
pub struct Speech {
    /// What the engine does when it is said.
    means: Meaning,
    /// Who takes it in. The listener, by default.
    heard_by: Reach,
    /// Only NPCs hear it, and it has no line.
    silent: bool,
    /// When a bystander hears it too, in the bystander's mind.
    overheard: Test,
    /// The line that is said, if not `say-NAME`.
    says: String,
    /// Other lines. The first whose `when` holds is said.
    variant: List<Variant>,
    #[schemars(flatten)]
    event: Event,
}

#[derive(JsonSchema)]
struct Variant {
    /// When it is said, in the speaker's mind.
    when: Condition,
    /// The id of its line.
    line: String,
    #[schemars(flatten)]
    listed: Listed,
}

#[derive(JsonSchema)]
pub struct Emotion {
    /// How much it adds to regard, from -1 for hate to 1 for love.
    valence: Number<-1, 1>,
    /// The least that it can be. 0 by default.
    min: Whole<-100, 0>,
    /// The time in which it fades to half. By default it never fades.
    half_life: Duration,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
pub struct Appraisal {
    /// The events that it is about.
    on: Names,
    /// When it applies, in the mind of whoever learns of the event. It can read `teller`.
    when: Condition,
    /// Whom the feeling is toward. The `actor`, by default.
    toward: String,
    /// How far each emotion moves, as in `{ hate = 60 }`.
    feel: Table<Amount>,
    /// It pushes a feeling no further than this. By default, twice its amount.
    up_to: Number<0, 100>,
    #[schemars(flatten)]
    listed: Listed,
}

#[derive(JsonSchema)]
pub struct Trait {
    /// It is a number up to 100, and not just had or lacked.
    graded: bool,
    /// Who can tell that a character has it. Only they can, by default.
    known: Known,
    /// How it reshapes each emotion's responses: by a factor, or through points of usual and
    /// actual size, such as `[[0, 0], [5, 25], [100, 100]]`.
    curve: Table<Either<f64, Vec<[Number<-200, 200>; 2]>>>,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
pub struct Faction {
    /// The goals that every member has.
    goals: Names,
    /// Who can tell that a character is a member. All can, by default.
    known: Known,
    /// What one member witnesses, the others are told at once.
    telepathy: bool,
    /// Its telepathy reaches only the members to whom the witness has a tie.
    needs_tie: bool,
    #[schemars(flatten)]
    declared: Declared,
}

#[derive(JsonSchema)]
#[schemars(inline)]
pub struct Gossip {
    /// How much a teller wants to tell an event to `listener`. At 0 they keep it back.
    interest: Amount,
    /// How far a listener believes `teller`, from 0 to 1.
    belief: Amount,
    /// The chance that a teller gets hearsay wrong.
    garble: Amount,
    /// How many listeners who knew already make a teller drop a tale. 2 by default; 0 for never.
    stale_after: Whole<0, 7>,
    #[schemars(flatten)]
    removable: Removable,
}
