//! The host contract as data: every call that changes a world, in a form that can be stored or sent.
//!
//! Recordings are lists of these, and a binding for another language can pass them as JSON.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    Character, CharacterId, Error, Event, EventId, Holder, ItemId, Order, Outcome, Output, Pack,
    Place, PlaceId, Population, QuestId, Request, Result, Safeguards, Subject, Telling, Ticket,
    Time, Town, Value, World, party,
};

/// A [`Value`] that owns its word.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is as in `Value`")]
pub enum OwnedValue {
    #[default]
    Nothing,
    Flag(bool),
    Number(f32),
    Word(String),
    Character(CharacterId),
    Place(PlaceId),
    Item(ItemId),
    Event(EventId),
    Quest(QuestId),
}

macro_rules! mirror {
    ($($variant:ident),*) => {
        impl From<Value<'_>> for OwnedValue {
            fn from(value: Value<'_>) -> Self {
                match value {
                    Value::Nothing => Self::Nothing,
                    Value::Word(word) => Self::Word(word.into()),
                    $(Value::$variant(inner) => Self::$variant(inner),)*
                }
            }
        }

        impl<'a> From<&'a OwnedValue> for Value<'a> {
            fn from(value: &'a OwnedValue) -> Self {
                match value {
                    OwnedValue::Nothing => Self::Nothing,
                    OwnedValue::Word(word) => Self::Word(word),
                    $(OwnedValue::$variant(inner) => Self::$variant(*inner),)*
                }
            }
        }
    };
}

mirror!(Flag, Number, Character, Place, Item, Event, Quest);

/// Values by name: the details of an event, or the terms of a quest.
pub type Named = std::collections::BTreeMap<String, OwnedValue>;

/// An [`Event`] that owns its text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OwnedEvent {
    /// Its kind.
    pub kind: String,
    /// Any of `actor`, `target`, `other`, `item`, `place`, `amount`, `word`, `about` and `quest`.
    pub details: Named,
    /// Exactly who saw it; `None` for everyone in the place.
    pub seen_by: Option<Vec<CharacterId>>,
    /// Whether it is secret.
    #[serde(default)]
    pub secret: bool,
}

/// One call on a [`World`]. Each variant is the method of the same name, and its fields are that
/// method's arguments. Durations are milliseconds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is documented by its method")]
pub enum Input {
    AdvanceTo {
        now: Time,
    },
    Spawn {
        id: CharacterId,
        archetype: Option<String>,
        name: Option<String>,
        gender: Option<String>,
        #[serde(default)]
        goals: Vec<String>,
        at: Option<PlaceId>,
    },
    Kill {
        who: CharacterId,
    },
    Revive {
        who: CharacterId,
    },
    Unload {
        who: CharacterId,
    },
    Reload {
        who: CharacterId,
    },
    Remove {
        who: CharacterId,
    },
    AddPlace {
        id: PlaceId,
        kind: Option<String>,
        name: Option<String>,
        #[serde(default)]
        region: u32,
    },
    SetExit {
        from: PlaceId,
        to: PlaceId,
        open: bool,
    },
    SetPlace {
        who: CharacterId,
        place: Option<PlaceId>,
    },
    AddItem {
        id: ItemId,
        kind: String,
        holder: Holder,
    },
    MoveItem {
        item: ItemId,
        holder: Holder,
    },
    DestroyItem {
        item: ItemId,
    },
    Populate(Population),
    SetFact {
        subject: Subject,
        fact: String,
        value: OwnedValue,
    },
    Rename {
        subject: Subject,
        name: String,
    },
    Report(OwnedEvent),
    Speak(OwnedEvent),
    Invent {
        liar: CharacterId,
        event: OwnedEvent,
    },
    Tell {
        teller: CharacterId,
        listener: CharacterId,
    },
    SetSecret {
        event: EventId,
        secret: bool,
    },
    /// With `failed`, a failure; with `answer`, an answer; with neither, done.
    Finish {
        ticket: Ticket,
        failed: Option<String>,
        answer: Option<OwnedValue>,
    },
    SetGoal {
        who: CharacterId,
        goal: String,
        pursued: bool,
    },
    Order {
        who: CharacterId,
        step: String,
        #[serde(default)]
        arguments: Vec<OwnedValue>,
        priority: Option<i16>,
    },
    CancelOrders {
        who: CharacterId,
    },
    TakeOver {
        who: CharacterId,
    },
    HandBack {
        who: CharacterId,
    },
    SetAttention {
        who: CharacterId,
        period: u64,
    },
    SetBudget {
        decisions: Option<u32>,
    },
    SetFeeling {
        who: CharacterId,
        toward: CharacterId,
        emotion: String,
        strength: f32,
    },
    SetTie {
        who: CharacterId,
        other: CharacterId,
        tie: Option<String>,
    },
    SetSafeguards {
        who: CharacterId,
        safeguards: Safeguards,
    },
    /// `terms` holds `giver` and `taker`, and any others that [`Request`] has.
    Offer {
        kind: String,
        terms: Named,
        because: Option<String>,
    },
    Veto {
        quest: QuestId,
    },
    /// The pack is a bundle from [`Pack::to_bytes`].
    SwitchPack {
        #[serde(with = "serde_bytes")]
        pack: Vec<u8>,
    },
    Party(party::Input),
}

/// What [`World::apply`] gave back.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Reply {
    /// Nothing.
    Done,
    /// From `advance_to`.
    Outputs(Vec<Output>),
    /// From `finish`: whether the answer was in time.
    Heeded(bool),
    /// From `report` and `invent`.
    Event(EventId),
    /// From `offer`.
    Quest(QuestId),
    /// From `tell`.
    Telling(Telling),
    /// From `populate`.
    Town(Town),
    /// From `switch_pack`.
    Changes(crate::Changes),
}

impl World {
    /// Makes a call that is given as data.
    pub fn apply(&mut self, input: &Input) -> Result<Reply> {
        match input {
            Input::AdvanceTo { now } => return self.advance_to(*now).map(Reply::Outputs),
            Input::Spawn { id, archetype, name, gender, goals, at } => self.spawn(Character {
                id: *id,
                archetype: archetype.as_deref(),
                name: name.as_deref(),
                gender: gender.as_deref(),
                goals: goals.iter().map(String::as_str).collect(),
                place: *at,
            }),
            Input::Kill { who } => self.kill(*who),
            Input::Revive { who } => self.revive(*who),
            Input::Unload { who } => self.unload(*who),
            Input::Reload { who } => self.reload(*who),
            Input::Remove { who } => self.remove(*who),
            Input::AddPlace { id, kind, name, region } => self.add_place(Place {
                id: *id,
                kind: kind.as_deref(),
                name: name.as_deref(),
                region: *region,
            }),
            Input::SetExit { from, to, open } => self.set_exit(*from, *to, *open),
            Input::SetPlace { who, place } => self.set_place(*who, *place),
            Input::AddItem { id, kind, holder } => self.add_item(*id, kind, *holder),
            Input::MoveItem { item, holder } => self.move_item(*item, *holder),
            Input::DestroyItem { item } => self.destroy_item(*item),
            Input::Populate(population) => {
                return self.populate(population.clone()).map(Reply::Town);
            }
            Input::SetFact { subject, fact, value } => {
                self.set_fact(*subject, fact.as_str(), value)
            }
            Input::Rename { subject, name } => self.rename(*subject, name),
            Input::Report(event) => return self.report(Event::try_from(event)?).map(Reply::Event),
            Input::Speak(speech) => self.speak(speech.try_into()?),
            Input::Invent { liar, event } => {
                return self.invent(*liar, event.try_into()?).map(Reply::Event);
            }
            Input::Tell { teller, listener } => {
                return self.tell(*teller, *listener).map(Reply::Telling);
            }
            Input::SetSecret { event, secret } => self.set_secret(*event, *secret),
            Input::Finish { ticket, failed, answer } => {
                let done =
                    answer.as_ref().map_or(Outcome::Done, |answer| Outcome::Answer(answer.into()));
                return self
                    .finish(*ticket, failed.as_deref().map_or(done, Outcome::Failed))
                    .map(Reply::Heeded);
            }
            Input::SetGoal { who, goal, pursued } => self.set_goal(*who, goal, *pursued),
            Input::Order { who, step, arguments, priority } => {
                let order = arguments.iter().fold(Order::new(step), Order::with);
                self.order(*who, order.priority(priority.unwrap_or(i16::MAX)))
            }
            Input::CancelOrders { who } => self.cancel_orders(*who),
            Input::TakeOver { who } => self.take_over(*who),
            Input::HandBack { who } => self.hand_back(*who),
            Input::SetAttention { who, period } => {
                self.set_attention(*who, Duration::from_millis(*period))
            }
            Input::SetBudget { decisions } => {
                self.set_budget(*decisions);
                Ok(())
            }
            Input::SetFeeling { who, toward, emotion, strength } => {
                self.set_feeling(*who, *toward, emotion, *strength)
            }
            Input::SetTie { who, other, tie } => self.set_tie(*who, *other, tie.as_deref()),
            Input::SetSafeguards { who, safeguards } => self.set_safeguards(*who, *safeguards),
            Input::Offer { kind, terms, because } => {
                let terms = spread("term", townsfolk_pack::program::Term::ALL, terms)?;
                return self
                    .offer(Request { kind, terms, line: because.as_deref() })
                    .map(Reply::Quest);
            }
            Input::Veto { quest } => self.veto(*quest),
            Input::SwitchPack { pack } => {
                let switched = Pack::from_bytes(pack).and_then(|pack| self.switch_pack(&pack));
                return switched.map(Reply::Changes).map_err(|error| Error::Save(Box::new(error)));
            }
            Input::Party(input) => self.apply_to_party(input),
        }
        .map(|()| Reply::Done)
    }
}

/// Puts named values in the order of the first `N` of `names`.
pub(crate) fn spread<'a, T, const N: usize>(
    sort: &'static str,
    names: &[(&'static str, T)],
    given: &'a Named,
) -> Result<[Value<'a>; N]> {
    let (mut values, names) = ([Value::Nothing; N], || names[..N].iter().map(|(name, _)| *name));
    for (name, value) in given {
        values[names()
            .position(|each| each == name)
            .ok_or_else(|| Error::unknown(sort, name, names()))?] = value.into();
    }
    Ok(values)
}

/// The reverse of [`spread`].
pub(crate) fn gather<T>(names: &[(&'static str, T)], values: &[Value<'_>]) -> Named {
    let given = names.iter().zip(values).filter(|(_, value)| **value != Value::Nothing);
    given.map(|((name, _), value)| ((*name).to_owned(), (*value).into())).collect()
}
