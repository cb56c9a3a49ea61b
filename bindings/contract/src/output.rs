//! The shapes of those replies that the engine does not itself serialise.

use serde::Serialize;
use townsfolk::{
    CharacterId, ChronicleEntry, EventId, Happening, Line, Output, Quest, Telling, Text, Ticket,
    Time, World,
};

use crate::plain::{Object, Plain};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Shown<'a> {
    Start {
        ticket: Ticket,
        who: CharacterId,
        verb: &'a str,
        arguments: Object<'a, Plain<'a>>,
        resumed: bool,
    },
    Cancel {
        ticket: Ticket,
        who: Option<CharacterId>,
    },
    Say {
        text: String,
        line: &'a Line,
    },
    Quest {
        text: String,
        quest: &'a Quest,
    },
}

impl<'a> Shown<'a> {
    pub fn new(output: &'a Output, world: &'a World, text: &Text) -> Self {
        match output {
            Output::Start(intent) => {
                let verb = &world.pack().program().verbs[intent.verb_index() as u16];
                let names = verb.parameters.iter().map(|(name, _)| name.as_str());
                Self::Start {
                    ticket: intent.ticket,
                    who: intent.who,
                    verb: intent.verb(),
                    arguments: Object(names.zip(intent.arguments().map(Plain)).collect()),
                    resumed: intent.resumed,
                }
            }
            &Output::Cancel(ticket) => Self::Cancel { ticket, who: world.actor_of(ticket) },
            Output::Say(line) => Self::Say { text: text.render(world, line), line },
            Output::Quest(quest) => Self::Quest { text: text.task(world, quest), quest },
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Chronicled {
    Event {
        time: Time,
        event: Box<Happening>,
        witnesses: Vec<CharacterId>,
    },
    Learned {
        time: Time,
        who: CharacterId,
        event: EventId,
        source: Option<CharacterId>,
        moved: f32,
    },
    Quest {
        time: Time,
        quest: Box<Quest>,
    },
    Died {
        time: Time,
        who: CharacterId,
    },
}

impl Chronicled {
    pub fn new(entry: ChronicleEntry) -> Option<Self> {
        Some(match entry {
            ChronicleEntry::Event { time, event, witnesses } => {
                Self::Event { time, event: event.into(), witnesses }
            }
            ChronicleEntry::Learned { time, who, event, from: source, moved } => {
                Self::Learned { time, who, event, source, moved }
            }
            ChronicleEntry::Quest { time, quest } => Self::Quest { time, quest },
            ChronicleEntry::Died { time, who } => Self::Died { time, who },
            _ => return None,
        })
    }
}

#[derive(Serialize)]
pub(crate) struct Told {
    result: &'static str,
    event: Option<EventId>,
}

impl From<Telling> for Told {
    fn from(telling: Telling) -> Self {
        let (result, event) = match telling {
            Telling::Nothing => ("nothing", None),
            Telling::News(event) => ("news", Some(event)),
            Telling::Known(event) => ("known", Some(event)),
            Telling::Doubted(event) => ("doubted", Some(event)),
        };
        Self { result, event }
    }
}

#[derive(Serialize)]
pub(crate) struct QuestText {
    request: String,
    task: String,
    reason: String,
    ending: Option<String>,
    steps: Vec<String>,
}

impl QuestText {
    pub fn new(quest: &Quest, world: &World, text: &Text) -> Self {
        Self {
            request: text.request(world, quest),
            task: text.task(world, quest),
            reason: text.reason(world, quest),
            ending: text.ending(world, quest),
            steps: text.steps(world, quest),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Verb<'a> {
    name: &'a str,
    parameters: Object<'a, &'static str>,
    gives: Option<&'static str>,
}

pub(crate) fn verbs(world: &World) -> Vec<Verb<'_>> {
    let verbs = &world.pack().program().verbs;
    (verbs.names().zip(verbs.iter()))
        .map(|(name, (_, verb))| Verb {
            name,
            parameters: Object(verb.parameters.iter().map(|(n, ty)| (&**n, ty.word())).collect()),
            gives: verb.gives.map(|ty| ty.word()),
        })
        .collect()
}
