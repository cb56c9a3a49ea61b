//! What a game does for every NPC on every frame, as flat arrays.
//!
//! A call on many subjects stops at the first that is refused, and those before it stand.

use townsfolk::{CharacterId, Output, PlaceId, Telling, Ticket, Time, Value, World};
use townsfolk_pack::program::{Program, Subject as Of, Type};

use crate::plain::{About, reference};
use crate::{Kind, Result, Session};

/// How many arguments each start has room for.
pub const ARGUMENTS: usize = townsfolk_pack::limit::VERB_ARGUMENTS;
/// Nobody, nowhere or no word, in an array of ids.
pub const NOTHING: u64 = u64::MAX;

/// The actions of one step. Handle the cancels first, then the starts.
#[derive(Debug, Default)]
pub struct Batch {
    /// The tickets of actions to stop.
    pub cancels: Vec<u64>,
    /// Whose each of those is.
    pub cancelled: Vec<u64>,
    /// The tickets of actions to start. The other arrays run parallel to this.
    pub tickets: Vec<u64>,
    /// Who acts.
    pub who: Vec<u64>,
    /// A position in the reply to the call `verbs`.
    pub verbs: Vec<u32>,
    /// 1 if the action was begun before and interrupted.
    pub resumed: Vec<u8>,
    /// [`ARGUMENTS`] for each start: an id, 0 or 1 for a flag, the bits of a 64-bit float, a
    /// position in the reply to the call `words`, or [`NOTHING`].
    pub arguments: Vec<u64>,
    /// How many lines and quest changes the call `news` has from this step.
    pub news_count: usize,
}

impl Batch {
    fn fill(&mut self, outputs: &[Output], world: &World) {
        let Self { cancels, cancelled, tickets, who, verbs, resumed, arguments, news_count } = self;
        for ids in [&mut *cancels, cancelled, tickets, who, arguments] {
            ids.clear();
        }
        verbs.clear();
        resumed.clear();
        *news_count = 0;
        for output in outputs {
            match output {
                Output::Cancel(ticket) => cancels.push(ticket.0),
                Output::Start(_) => {}
                Output::Say(_) | Output::Quest(_) => *news_count += 1,
            }
        }
        cancels.sort_unstable();
        let actor = |&ticket| world.actor_of(Ticket(ticket)).map_or(NOTHING, |who| who.0);
        cancelled.extend(cancels.iter().map(actor));
        let program = world.pack().program();
        for output in outputs {
            // Cancels are read first, so a start that this same step cancels must not be seen.
            if let Output::Start(intent) = output
                && cancels.binary_search(&intent.ticket.0).is_err()
            {
                tickets.push(intent.ticket.0);
                who.push(intent.who.0);
                verbs.push(intent.verb_index() as u32);
                resumed.push(intent.resumed.into());
                let mut row = [NOTHING; ARGUMENTS];
                for (bits, value) in row.iter_mut().zip(intent.arguments()) {
                    *bits = flatten(value, program);
                }
                arguments.extend(row);
            }
        }
    }
}

fn flatten(value: Value<'_>, program: &Program) -> u64 {
    match value {
        Value::Nothing => NOTHING,
        Value::Flag(flag) => flag.into(),
        Value::Number(n) => f64::from(n).to_bits(),
        Value::Word(word) => program.words.find(word).map_or(NOTHING, u64::from),
        Value::Character(id) => id.0,
        Value::Place(id) => id.0,
        Value::Item(id) => id.0,
        Value::Event(id) => id.0,
        Value::Quest(id) => id.0,
    }
}

/// Does `work` on each pair, and says in any error which pair it was.
#[inline]
fn pairwise<T: Copy>(ids: &[u64], others: &[T], mut work: impl FnMut(u64, T) -> Result) -> Result {
    if ids.len() != others.len() {
        let lengths = format!("the arrays have {} and {} entries", ids.len(), others.len());
        return Err(Kind::BadCall.because(lengths));
    }
    ids.iter().zip(others).enumerate().try_for_each(|(n, (&id, &other))| {
        work(id, other).map_err(|error| error.kind.because(format!("at index {n}: {error}")))
    })
}

impl Session {
    /// The call `advance_to`, with the actions as arrays. Speech and quest changes are left for the
    /// call `news`, and cost nothing to a host that does not ask.
    pub fn step(&mut self, now: u64) -> Result<&Batch> {
        self.guarded(|session| {
            session.world.advance_into(Time(now), &mut session.outputs)?;
            session.batch.fill(&session.outputs, &session.world);
            Ok(())
        })?;
        Ok(&self.batch)
    }

    /// What the latest [`step`](Self::step) gave.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Says that these actions are done. Returns how many had not ended already.
    pub fn finish_all(&mut self, tickets: &[u64]) -> Result<usize> {
        let tickets: Vec<_> = tickets.iter().copied().map(Ticket).collect();
        self.guarded(|session| Ok(session.world.finish_all(&tickets)))
    }

    /// Says where each character now is. [`NOTHING`] is between places.
    pub fn set_places(&mut self, who: &[u64], places: &[u64]) -> Result {
        self.guarded(|Self { world, .. }| {
            pairwise(who, places, |who, place| {
                Ok(world
                    .set_place(CharacterId(who), (place != NOTHING).then_some(PlaceId(place)))?)
            })
        })
    }

    /// Sets a fact that is a number, or a flag (0 is false), for many characters, places or items.
    pub fn set_numbers(&mut self, fact: &str, subjects: &[u64], values: &[f32]) -> Result {
        self.set_each(fact, subjects, values, |n, ty, _| match ty {
            Type::Flag => Value::Flag(n != 0.0),
            _ => Value::Number(n),
        })
    }

    /// Sets a fact that is an id, or a position in the reply to the call `words`, for many
    /// characters, places or items. [`NOTHING`] clears it.
    pub fn set_ids(&mut self, fact: &str, subjects: &[u64], values: &[u64]) -> Result {
        self.set_each(fact, subjects, values, |id, ty, program| match ty {
            _ if id == NOTHING => Value::Nothing,
            Type::Word if id < program.words.len() as u64 => program.words.name(id as u16).into(),
            // The engine refuses this, and says what the fact does take.
            _ => reference(id, ty).unwrap_or(Value::Number(f32::NAN)),
        })
    }

    /// The call `tell` for many pairs. Returns how many listeners learned something.
    pub fn tell_all(&mut self, tellers: &[u64], listeners: &[u64]) -> Result<usize> {
        let mut learned = 0;
        self.guarded(|Self { world, .. }| {
            pairwise(tellers, listeners, |teller, listener| {
                let telling = world.tell(CharacterId(teller), CharacterId(listener))?;
                learned += usize::from(matches!(telling, Telling::News(_)));
                Ok(())
            })
        })?;
        Ok(learned)
    }

    fn set_each<T: Copy>(
        &mut self,
        fact: &str,
        subjects: &[u64],
        values: &[T],
        convert: impl Fn(T, Type, &Program) -> Value<'_>,
    ) -> Result {
        self.guarded(|session| {
            let (pack, (of, ty)) = (session.world.pack().clone(), session.declared(fact)?);
            let fact = pack.fact(fact)?;
            pairwise(subjects, values, |id, value| {
                let value = convert(value, ty, pack.program());
                Ok(session.world.set_fact(About::Id(id).of(of), fact, value)?)
            })
        })
    }

    /// What a fact is about, and its type.
    pub(crate) fn declared(&self, fact: &str) -> Result<(Of, Type)> {
        let pack = self.world.pack();
        pack.fact(fact)?;
        let fact = &pack.program().facts[pack.program().facts.find(fact).unwrap_or_default()];
        Ok((fact.of, fact.ty))
    }
}
