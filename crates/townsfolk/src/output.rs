//! What a step gives back to the host.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use townsfolk_pack::limit::VERB_ARGUMENTS;

use crate::value::Exported;
use crate::{CharacterId, EventId, Happening, Line, Pack, Quest, Ticket, Time, Value};

/// Something for the host to do or show. Handle them in order.
#[derive(Debug, Clone, PartialEq)]
pub enum Output {
    /// Begin an action, and answer with [`World::finish`](crate::World::finish) when it ends.
    Start(Intent),
    /// Stop an action. It needs no answer, and comes before that character's next start.
    Cancel(Ticket),
    /// Somebody speaks.
    Say(Box<Line>),
    /// A quest changed its state or moved on a step.
    Quest(Box<Quest>),
}

/// An action that a character wants performed.
#[derive(Clone)]
pub struct Intent {
    /// What to answer with.
    pub ticket: Ticket,
    /// Who acts.
    pub who: CharacterId,
    /// Whether this action was begun before and interrupted.
    pub resumed: bool,
    pub(crate) verb: u16,
    /// Which arguments are something, as bits.
    pub(crate) present: u8,
    pub(crate) arguments: [u64; VERB_ARGUMENTS],
    /// One for each world, so that worlds on different threads do not share a counter.
    pub(crate) pack: Arc<Pack>,
}

impl Intent {
    pub(crate) fn blank(pack: Arc<Pack>) -> Self {
        let (ticket, who, arguments) = (Ticket(0), CharacterId(0), [0; VERB_ARGUMENTS]);
        Self { ticket, who, resumed: false, verb: 0, present: 0, arguments, pack }
    }

    /// The verb's name, as the pack declares it.
    pub fn verb(&self) -> &str {
        self.pack.program().verbs.name(self.verb)
    }

    /// The verb's position in [`Pack::verbs`], for hosts that dispatch through a table.
    #[inline]
    pub fn verb_index(&self) -> usize {
        self.verb.into()
    }

    /// The argument at a position, or [`Value::Nothing`] past the last.
    pub fn argument(&self, position: usize) -> Value<'_> {
        let program = self.pack.program();
        program.verbs[self.verb].parameters.get(position).map_or(Value::Nothing, |(_, ty)| {
            let present = self.present >> position & 1 != 0;
            Exported(present.then_some(self.arguments[position])).typed(*ty, program)
        })
    }

    /// Every argument, in the order that the verb declares them.
    pub fn arguments(&self) -> impl Iterator<Item = Value<'_>> {
        (0..self.pack.program().verbs[self.verb].parameters.len()).map(|n| self.argument(n))
    }
}

impl PartialEq for Intent {
    fn eq(&self, other: &Self) -> bool {
        (self.ticket, self.who, self.resumed, self.verb())
            == (other.ticket, other.who, other.resumed, other.verb())
            && self.arguments().eq(other.arguments())
    }
}

impl fmt::Debug for Intent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Intent")
            .field("ticket", &self.ticket)
            .field("who", &self.who)
            .field("verb", &self.verb())
            .field("arguments", &self.arguments().collect::<Vec<_>>())
            .field("resumed", &self.resumed)
            .finish()
    }
}

/// How an action ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outcome<'a> {
    /// It worked.
    Done,
    /// It worked, and this is the answer that its verb `gives`.
    Answer(Value<'a>),
    /// It did not work. The reason appears in explanations.
    Failed(&'a str),
}

/// One entry in the chronicle that [`World::keep_chronicle`](crate::World::keep_chronicle) turns on.
/// Only events that can be remembered appear.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub enum ChronicleEntry {
    /// Something happened, or was made up.
    Event {
        /// When. A garbled tale claims an earlier time than this.
        time: Time,
        /// What.
        event: Happening,
        /// Who perceived it, other than its actor.
        witnesses: Vec<CharacterId>,
    },
    /// A character appraised an event. This comes at most once for each pair.
    Learned {
        /// When.
        time: Time,
        /// Who.
        who: CharacterId,
        /// What.
        event: EventId,
        /// Who told them; `None` at first hand.
        from: Option<CharacterId>,
        /// How their regard for its actor moved.
        moved: f32,
    },
    /// A quest changed.
    Quest {
        /// When.
        time: Time,
        /// As it now stands.
        quest: Box<Quest>,
    },
    /// A character died.
    Died {
        /// When.
        time: Time,
        /// Who.
        who: CharacterId,
    },
}

/// Work that was shed to keep queues bounded, since the world began.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Drops {
    /// Perceptions pushed out of a full short-term memory.
    pub perceptions: u64,
    /// Bystanders in a crowd who missed an event during a flood of them.
    pub witnesses: u64,
    /// Triggered intentions that found no room.
    pub intentions: u64,
    /// Speeches that their listener never took in.
    pub speeches: u64,
}
