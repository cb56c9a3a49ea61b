//! The shapes of replies. The engine's own types decide them; a test holds this table to those.

use serde::Serialize;

/// An object that calls give back.
#[derive(Debug, Serialize)]
pub struct Record {
    /// Its name in [`Call::returns`](crate::Call::returns).
    pub name: &'static str,
    /// What it is.
    pub doc: &'static str,
    /// The name and type of each field. `A&B` is a list of two, and `json` has no one shape.
    pub fields: &'static [(&'static str, &'static str)],
}

/// Types that are one of a few words.
pub static CHOICES: &[(&str, &[&str])] = &[
    ("Status", &["active", "unloaded", "dead", "removed"]),
    ("QuestState", &["offered", "refused", "accepted", "completed", "failed"]),
    ("Stage", &["running", "suspended", "queued"]),
    ("Reception", &["nothing", "news", "known", "doubted"]),
];

/// An `Output` also has a field `type`, which says which of these records it is.
pub static OUTPUTS: &[(&str, &str)] =
    &[("start", "Start"), ("cancel", "Cancel"), ("say", "Say"), ("quest", "QuestChange")];

macro_rules! records {
    ($(#[doc = $doc:literal] $name:ident { $($field:ident: $ty:literal),* })*) => {
        /// Every record.
        pub static RECORDS: &[Record] = &[$(Record {
            name: stringify!($name),
            doc: $doc.trim_ascii(),
            fields: &[$((stringify!($field), $ty)),*],
        }),*];
    };
}

records! {
    /// An action to begin. Answer its ticket when it ends.
    Start { ticket: "ticket", who: "character", verb: "text", arguments: "value{}", resumed: "flag" }
    /// An action to stop. It needs no answer.
    Cancel { ticket: "ticket", who: "character" }
    /// Somebody speaks.
    Say { text: "text", line: "Line" }
    /// A quest changed its state or moved on a step.
    QuestChange { text: "text", quest: "Quest" }
    /// Something said: a line id with its arguments.
    Line {
        id: "text", wording: "integer", speaker: "character", listener: "character?",
        private: "flag", speech: "Happening", tale: "Happening?", source: "character?",
        tie: "text?", quest: "Quest?"
    }
    /// An event as it is stored.
    Happening {
        id: "event", kind: "text", time: "time", actor: "character?", target: "character?",
        other: "character?", item: "item?", place: "place?", amount: "number", word: "text?",
        about: "event?", quest: "quest?", invented_by: "character?", version_of: "event?"
    }
    /// What came of telling a tale.
    Telling { result: "Reception", event: "event?" }
    /// A quest as it stands.
    Quest {
        id: "quest", kind: "text", need: "text?", state: "QuestState", giver: "character",
        taker: "character", parent: "quest?", target: "character?", other: "character?",
        item: "item?", place: "place?", amount: "number", word: "text?", reward: "number",
        deadline: "time", steps: "text[]", steps_done: "integer", progress: "integer&integer",
        reason: "Reason", ending: "Reason?"
    }
    /// Why a quest was asked, or why it ended.
    Reason { line: "text", event: "Happening?", tie: "text?" }
    /// A quest in words.
    QuestText { request: "text", task: "text", reason: "text", ending: "text?", steps: "text[]" }
    /// What one character thinks of another, and why.
    Opinion {
        of: "character", name: "text", tie: "text?", believed_dead: "flag", regard: "number",
        feelings: "text&number[]", causes: "integer&Memory[]"
    }
    /// A long-term memory.
    Memory {
        event: "Happening", summary: "text", source: "character?", source_name: "text?",
        weight: "integer", fades: "time", settled: "flag", refuted: "flag"
    }
    /// What a character is doing and why, and why not everything else.
    Why {
        who: "character", name: "text", time: "time", status: "Status", taken_over: "flag",
        intentions: "Intention[]", passed_over: "PassedOver[]"
    }
    /// A strategy in progress.
    Intention {
        strategy: "text", priority: "integer", source: "Source", stage: "Stage", step: "text",
        step_source: "Source", bindings: "text&text[]", because: "Tested[]"
    }
    /// A strategy that is not in progress, and what stands in its way.
    PassedOver { strategy: "text", priority: "integer", source: "Source", obstacle: "json" }
    /// A condition, and the values that it read.
    Tested { text: "text", source: "Source", holds: "flag", values: "text&text[]", remark: "text?" }
    /// A line of a pack.
    Source { file: "text", line: "integer" }
    /// What the story forbids for a character.
    Safeguards { never_a_target: "flag", never_leaves: "flag", opinion_floor: "number?" }
    /// The ids that a pack's cast, places, items and backstory were given.
    Town { cast: "character{}", places: "place{}", items: "item[]", backstory: "event[]" }
    /// One member of a party.
    Member { who: "character", role: "text?", leads: "flag", trust: "number", distrusted: "flag" }
    /// An order to a member of a party, and what its leader weighed.
    PartyOrder {
        giver: "character", tactic: "text", target: "character?", weighed: "Alternative[]",
        work: "integer"
    }
    /// One order that a leader thought of. Its outlook runs from -1, lost, to about 1, won.
    Alternative { tactic: "text", target: "character?", outlook: "number", fights: "integer" }
    /// How good a character is at something, and how good it says it is.
    Capability { name: "text", value: "number", claimed: "number" }
    /// A verb, and the types that it takes and gives.
    Verb { name: "text", parameters: "text{}", gives: "text?" }
    /// How long a verb lasts, and where it walks to first.
    Timing { lasts: "time?", walks_to: "place?" }
    /// What a verb did. Each effect has a `type`: set, move, create, destroy, kill, bring or report.
    Performed { failed: "text?", answer: "value", effects: "json[]" }
    /// What a load or a change of pack did to a world.
    Changes { kept: "integer", changed: "Change[]", lost_quests: "quest[]" }
    /// One piece of content that was renamed, restarted or dropped.
    Change { sort: "text", name: "text", fate: "json", count: "integer" }
    /// Work that was shed to keep queues bounded.
    Drops { perceptions: "integer", witnesses: "integer", intentions: "integer", speeches: "integer" }
}
