//! The shapes of replies. The engine's own types decide them; a test holds these tables to those.

use serde::Serialize;

/// An object that calls give back.
#[derive(Debug, Serialize)]
pub struct Record {
    /// Its name in [`Call::returns`](crate::Call::returns).
    pub name: &'static str,
    /// What it is.
    pub doc: &'static str,
    /// Its fields, in order.
    pub fields: &'static [Field],
}

/// One field of a [`Record`].
#[derive(Debug, Serialize)]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// As in [`Call::returns`](crate::Call::returns). `A&B` is a list of two, and `json` has no one
    /// shape.
    #[serde(rename = "type")]
    pub ty: &'static str,
    /// What it holds.
    pub doc: &'static str,
}

/// A type that has a few cases.
#[derive(Debug, Serialize)]
pub struct Cases {
    /// Its name.
    pub name: &'static str,
    /// What it is.
    pub doc: &'static str,
    /// Each word, with its meaning in [`CHOICES`], or with its record in [`UNIONS`].
    pub cases: &'static [(&'static str, &'static str)],
}

/// Types that are one of a few words.
pub static CHOICES: &[Cases] = &[
    Cases {
        name: "Status",
        doc: "Where a character stands with the world.",
        cases: &[
            ("active", "Alive and thinking."),
            ("unloaded", "Alive, but set aside. It perceives nothing."),
            ("dead", "A body."),
            ("removed", "Gone from the game. Others may still remember it."),
        ],
    },
    Cases {
        name: "QuestState",
        doc: "Where a quest stands.",
        cases: &[
            ("offered", "Asked, and not yet answered."),
            ("refused", "Turned down."),
            ("accepted", "Under way."),
            ("completed", "Its giver believes that it was done."),
            ("failed", "Ended in any other way."),
        ],
    },
    Cases {
        name: "Stage",
        doc: "How an intention stands.",
        cases: &[
            ("running", "It has control."),
            ("suspended", "It was interrupted, and will resume."),
            ("queued", "It has yet to have its turn."),
        ],
    },
    Cases {
        name: "Reception",
        doc: "How a listener took a tale.",
        cases: &[
            ("nothing", "The teller had nothing to tell."),
            ("news", "The listener took it in."),
            ("known", "The listener had heard it before."),
            ("doubted", "The listener did not believe it."),
        ],
    },
];

/// Types that are one of a few records. A further field, `type`, says which.
pub static UNIONS: &[Cases] = &[
    Cases {
        name: "Output",
        doc: "What a step gives.",
        cases: &[
            ("start", "Start"),
            ("cancel", "Cancel"),
            ("say", "Say"),
            ("quest", "QuestChange"),
        ],
    },
    Cases {
        name: "Effect",
        doc: "One thing that a verb did.",
        cases: &[
            ("set", "FactSet"),
            ("move", "ItemMoved"),
            ("create", "ItemCreated"),
            ("destroy", "ItemDestroyed"),
            ("kill", "Killed"),
            ("bring", "Brought"),
            ("report", "Reported"),
        ],
    },
    Cases {
        name: "ChronicleEntry",
        doc: "One entry in the chronicle.",
        cases: &[
            ("event", "Happened"),
            ("learned", "Learned"),
            ("quest", "QuestMoved"),
            ("died", "Died"),
        ],
    },
];

macro_rules! records {
    ($(#[doc = $doc:literal] $name:ident { $($field:ident: $ty:literal, $holds:literal;)* })*) => {
        /// Every record.
        pub static RECORDS: &[Record] = &[$(Record {
            name: stringify!($name),
            doc: $doc.trim_ascii(),
            fields: &[$(Field { name: stringify!($field), ty: $ty, doc: $holds }),*],
        }),*];
    };
}

records! {
    /// An action to begin.
    Start {
        ticket: "ticket", "Answer it with `finish` or `fail` when the action ends.";
        who: "character", "Who acts.";
        verb: "text", "What they do.";
        arguments: "value{}", "The verb's arguments, by their names in the pack.";
        resumed: "flag", "Whether it was begun before and interrupted.";
    }
    /// An action to stop. It needs no answer.
    Cancel {
        ticket: "ticket", "The ticket of its start.";
        who: "character", "Whose action it is.";
    }
    /// Somebody speaks.
    Say {
        text: "text", "The words, in the present language.";
        line: "Line", "Who says what to whom.";
    }
    /// A quest changed its state or moved on a step.
    QuestChange {
        text: "text", "What the quest asks.";
        quest: "Quest", "The quest as it now stands.";
    }
    /// Something said: a line id with its arguments.
    Line {
        id: "text", "Which line, such as `say-greet`.";
        wording: "integer", "Which of its wordings, from 0.";
        speaker: "character", "Who speaks.";
        listener: "character?", "To whom.";
        private: "flag", "Whether only the listener hears it.";
        speech: "Happening", "The speech as an event, with its kind and details.";
        tale: "Happening?", "The event that it tells of.";
        source: "character?", "Who told the speaker that, unless they saw it.";
        tie: "text?", "What the speech's `other`, or else its listener, is to the speaker.";
        quest: "Quest?", "The quest that it concerns.";
    }
    /// An event as it is stored.
    Happening {
        id: "event", "Its id.";
        kind: "text", "Its kind.";
        time: "time", "The time of the step at which it reached its witnesses.";
        actor: "character?", "Who did it.";
        target: "character?", "To whom.";
        other: "character?", "A third person.";
        item: "item?", "With or to what.";
        place: "place?", "Where.";
        amount: "number", "How much.";
        word: "text?", "A keyword or topic.";
        about: "event?", "The event that it tells of.";
        quest: "quest?", "The quest that it concerns.";
        invented_by: "character?", "Who made it up or got it wrong, if it did not happen so.";
        version_of: "event?", "The event that it is a garbled version of.";
    }
    /// What came of telling a tale.
    Telling {
        result: "Reception", "How the listener took it.";
        event: "event?", "What was told, if anything was.";
    }
    /// A quest as it stands.
    Quest {
        id: "quest", "Its id.";
        kind: "text", "Its kind.";
        need: "text?", "The need that its motive serves.";
        state: "QuestState", "Where it stands.";
        giver: "character", "Who asked.";
        taker: "character", "Who was asked.";
        parent: "quest?", "The quest that it serves.";
        target: "character?", "The person that it is about.";
        other: "character?", "A second person.";
        item: "item?", "The item that it is about.";
        place: "place?", "The place that it is about.";
        amount: "number", "How many or how much.";
        word: "text?", "The kind of thing that is wanted.";
        reward: "number", "What was promised.";
        deadline: "time", "When it fails if it is not done.";
        steps: "text[]", "The line id of each step.";
        steps_done: "integer", "How many of those are done.";
        progress: "integer&integer", "How many times the step in hand has been done, and must be.";
        reason: "Reason", "Why it was asked.";
        ending: "Reason?", "Why it ended.";
    }
    /// Why a quest was asked, or why it ended.
    Reason {
        line: "text", "The id of the line that states it.";
        event: "Happening?", "The event behind it, if it is more than a feeling.";
        tie: "text?", "What the event's target, or else the quest's, is to the giver.";
    }
    /// A quest in words.
    QuestText {
        request: "text", "What its giver says to ask it.";
        task: "text", "What it asks.";
        reason: "text", "Why it was asked.";
        ending: "text?", "Why it ended.";
        steps: "text[]", "Each step.";
    }
    /// What one character thinks of another, and why.
    Opinion {
        of: "character", "Whom it is of.";
        name: "text", "Their name.";
        tie: "text?", "What they are to its holder, such as `sister`.";
        believed_dead: "flag", "Whether they are believed dead.";
        regard: "number", "Good feelings less bad ones.";
        feelings: "text&number[]", "Each emotion and its strength.";
        causes: "integer&Memory[]", "How far each memory moved the regard, and that memory; greatest first.";
    }
    /// A long-term memory.
    Memory {
        event: "Happening", "What is remembered.";
        summary: "text", "The same in a few words, for logs. `event_text` gives a sentence.";
        source: "character?", "Who told of it; nobody at first hand.";
        source_name: "text?", "That teller's name.";
        weight: "integer", "How much it matters to this character, up to 150.";
        fades: "time", "When it will be forgotten, unless it is used.";
        settled: "flag", "Whether a quest has dealt with it.";
        refuted: "flag", "Whether the character has learned that it is false.";
    }
    /// What a character is doing and why, and why not everything else.
    Why {
        who: "character", "The character.";
        name: "text", "Its name.";
        time: "time", "When this was so.";
        status: "Status", "Whether it is alive and loaded.";
        taken_over: "flag", "Whether a script has taken it over.";
        intentions: "Intention[]", "What it is doing and means to get back to, highest first.";
        passed_over: "PassedOver[]", "Every other strategy in its plan, highest first.";
    }
    /// A strategy in progress.
    Intention {
        strategy: "text", "Its goal and strategy, such as `stay_alive.flee`.";
        priority: "integer", "Its priority.";
        source: "Source", "Where the strategy is written.";
        stage: "Stage", "How it stands.";
        step: "text", "The step that it is at, with the routines and options that lead there.";
        step_source: "Source", "Where that step is written.";
        bindings: "text&text[]", "The names that it has given to people and things, with their values.";
        because: "Tested[]", "Its conditions, as they now stand.";
    }
    /// A strategy that is not in progress.
    PassedOver {
        strategy: "text", "Its goal and strategy.";
        priority: "integer", "Its priority.";
        source: "Source", "Where it is written.";
        obstacle: "json", "`outranked`, `ready`, or an object whose one key is `condition`, `nothing_to_do`, `awaits_event`, `ignored_event`, `resting`, `backing_off` or `outscored`.";
    }
    /// A condition, and what it came to.
    Tested {
        text: "text", "As it is written.";
        source: "Source", "Where.";
        holds: "flag", "Whether it holds.";
        values: "text&text[]", "Each thing that it read, with its value.";
        remark: "text?", "What bars a step, if it is not a condition that fails.";
    }
    /// A line of a pack.
    Source {
        file: "text", "The file.";
        line: "integer", "The line, from 1.";
    }
    /// What the story forbids for a character.
    Safeguards {
        never_a_target: "flag", "No NPC starts a verb that `harms` it, and no hostile quest names it.";
        never_leaves: "flag", "It starts no verb that `leaves`, unless ordered to, and takes no quest.";
        opinion_floor: "number?", "Nothing lowers its regard for anyone below this.";
    }
    /// The ids that `populate` gave.
    Town {
        cast: "character{}", "The cast, by their keys in the pack.";
        places: "place{}", "The places, by their keys in the pack.";
        items: "item[]", "The items.";
        backstory: "event[]", "The backstory, in the pack's order.";
    }
    /// One member of a party.
    Member {
        who: "character", "The member.";
        role: "text?", "Its role.";
        leads: "flag", "Whether it is the leader.";
        trust: "number", "The party's trust in it, from 0 to 1.";
        distrusted: "flag", "Whether that is under the pack's bar.";
    }
    /// An order to a member of a party.
    PartyOrder {
        giver: "character", "Who gave it.";
        tactic: "text", "What to do.";
        target: "character?", "To whom.";
        weighed: "Alternative[]", "What the leader weighed, this order first. Empty after `give_order`.";
        work: "integer", "The imagined turns that it took.";
    }
    /// One order that a leader thought of.
    Alternative {
        tactic: "text", "What to do.";
        target: "character?", "To whom.";
        outlook: "number", "How the fight looked after it, from -1, lost, to about 1, won.";
        fights: "integer", "In how many imagined fights.";
    }
    /// How good a character is at something.
    Capability {
        name: "text", "Its name in the pack.";
        value: "number", "The truth.";
        claimed: "number", "What the character says if asked.";
    }
    /// A verb of the pack.
    Verb {
        name: "text", "Its name.";
        parameters: "text{}", "The type of each argument, by name and in order.";
        gives: "text?", "The type of its answer.";
    }
    /// What the pack says of a verb's length.
    Timing {
        lasts: "time?", "How long it takes.";
        walks_to: "place?", "Where it walks to first.";
    }
    /// What a verb did.
    Performed {
        failed: "text?", "Why it did not work, to pass to `fail`.";
        answer: "value", "Its answer, to pass to `finish`.";
        effects: "Effect[]", "What it changed, in order.";
    }
    /// A verb set a fact.
    FactSet {
        subject: "subject", "What the fact is about.";
        fact: "text", "Its name.";
        value: "value", "Its new value.";
    }
    /// A verb moved an item.
    ItemMoved {
        item: "item", "The item.";
        holder: "holder", "Who or what now holds it.";
    }
    /// A verb made an item.
    ItemCreated {
        item: "item", "Its id.";
        kind: "text", "Its kind.";
        holder: "holder", "Who or what holds it.";
    }
    /// A verb destroyed an item.
    ItemDestroyed {
        item: "item", "The item.";
    }
    /// A verb killed a character.
    Killed {
        who: "character", "Who died.";
    }
    /// A verb took a character to a place.
    Brought {
        who: "character", "Who was taken.";
        place: "place", "Where to.";
    }
    /// A verb reported an event.
    Reported {
        event: "event", "Its id.";
        kind: "text", "Its kind.";
    }
    /// Something happened, or was made up.
    Happened {
        time: "time", "When.";
        event: "Happening", "What.";
        witnesses: "character[]", "Who perceived it, other than its actor.";
    }
    /// A character took in an event.
    Learned {
        time: "time", "When.";
        who: "character", "Who.";
        event: "event", "What.";
        source: "character?", "Who told them; nobody at first hand.";
        moved: "number", "How their regard for its actor moved.";
    }
    /// A quest changed.
    QuestMoved {
        time: "time", "When.";
        quest: "Quest", "The quest as it then stood.";
    }
    /// A character died.
    Died {
        time: "time", "When.";
        who: "character", "Who.";
    }
    /// What a load or a change of pack did to a world.
    Changes {
        kept: "integer", "How many intentions kept their progress.";
        changed: "Change[]", "Everything that did not carry over as it was.";
        lost_quests: "quest[]", "Live quests whose kind is gone. Take them out of any journal.";
    }
    /// One name that a save used and the pack has changed.
    Change {
        sort: "text", "What it names, such as `fact` or `strategy`.";
        name: "text", "The name in the save.";
        fate: "json", "`restarted`, `dropped`, or an object whose key `renamed` holds the new name.";
        count: "integer", "How many times the save used it.";
    }
    /// Work that was shed to keep queues bounded, since the world began.
    Drops {
        perceptions: "integer", "Perceptions pushed out of a full short-term memory.";
        witnesses: "integer", "Bystanders in a crowd who missed an event during a flood of them.";
        intentions: "integer", "Triggered intentions that found no room.";
        speeches: "integer", "Speeches that their listener never took in.";
    }
}
