//! Events as the host reports them and reads them back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use townsfolk_pack::program::{Detail, Type};

use super::{Details, View, World};
use crate::error::{Error, Result, find};
use crate::input::{OwnedEvent, gather, spread};
use crate::schedule::topic;
use crate::{CharacterId, EventId, ItemId, PlaceId, QuestId, Time, Value, limit};

/// Something that happened, to [`report`](World::report); or something to [`speak`](World::speak).
///
/// Its actor always knows of it. Its target knows only as a witness, or if the pack says that such
/// an event is `felt`. Unless you give a list, everyone in the place is a witness.
#[derive(Debug, Clone)]
#[must_use]
pub struct Event<'a> {
    kind: &'a str,
    details: [Value<'a>; Detail::STORED],
    witnesses: Option<SmallVec<[CharacterId; 4]>>,
    secret: bool,
}

macro_rules! details {
    ($($(#[$doc:meta])* $name:ident($ty:ty) $detail:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(self, $name: $ty) -> Self {
            self.with(Detail::$detail, $name.into())
        }
    )*};
}

impl<'a> Event<'a> {
    /// An event of a kind that the pack declares.
    pub fn new(kind: &'a str, actor: CharacterId) -> Self {
        Self::without_actor(kind).with(Detail::Actor, actor.into())
    }

    /// An event that nobody did, such as a bell or a storm. Give it a place or witnesses.
    pub fn without_actor(kind: &'a str) -> Self {
        Self { kind, details: [Value::Nothing; Detail::STORED], witnesses: None, secret: false }
    }

    pub(crate) fn with(mut self, detail: Detail, value: Value<'a>) -> Self {
        self.details[detail as usize] = value;
        self
    }

    details! {
        /// To whom it was done or said.
        target(CharacterId) Target,
        /// A third person.
        other(CharacterId) Other,
        /// With or to what.
        item(ItemId) Item,
        /// Where, if not where the actor is.
        place(PlaceId) Place,
        /// How much.
        amount(f32) Amount,
        /// A keyword or topic.
        word(&'a str) Word,
        /// The event that it tells of.
        about(EventId) About,
        /// The quest that it concerns.
        quest(QuestId) Quest,
    }

    /// Exactly who saw it.
    pub fn seen_by(self, witnesses: impl IntoIterator<Item = CharacterId>) -> Self {
        Self { witnesses: Some(witnesses.into_iter().collect()), ..self }
    }

    /// Nobody saw it.
    pub fn unseen(self) -> Self {
        self.seen_by([])
    }

    /// No NPC tells of it until [`World::set_secret`] releases it.
    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    /// The name of its kind.
    pub fn kind(&self) -> &'a str {
        self.kind
    }

    /// The character who does it.
    pub fn actor(&self) -> Option<CharacterId> {
        self.details[Detail::Actor as usize].character()
    }

    /// Where it happens, if that has been given.
    pub fn given_place(&self) -> Option<PlaceId> {
        self.details[Detail::Place as usize].place()
    }

    /// Whether its witnesses have been given.
    pub fn has_witness_list(&self) -> bool {
        self.witnesses.is_some()
    }

    pub(crate) fn resolve(&self, view: View<'_>) -> Result<(u16, Details)> {
        let (kind, mut details) =
            (find(&view.program.events, "event", self.kind)?, Details::default());
        for (n, &(name, detail)) in Detail::ALL[..Detail::STORED].iter().enumerate() {
            if self.details[n] != Value::Nothing {
                details[n] = view.import(self.details[n], detail.ty(), || name)?;
            }
        }
        Ok((kind, details))
    }
}

impl From<&Event<'_>> for OwnedEvent {
    fn from(event: &Event<'_>) -> Self {
        let (details, seen_by) =
            (gather(Detail::ALL, &event.details), event.witnesses.as_ref().map(|all| all.to_vec()));
        Self { kind: event.kind.into(), details, seen_by, secret: event.secret }
    }
}

impl<'a> TryFrom<&'a OwnedEvent> for Event<'a> {
    type Error = Error;

    fn try_from(event: &'a OwnedEvent) -> Result<Self> {
        let (details, witnesses) = (
            spread("detail", Detail::ALL, &event.details)?,
            event.seen_by.as_deref().map(Into::into),
        );
        Ok(Self { kind: &event.kind, details, witnesses, secret: event.secret })
    }
}

/// An [`Event`] as you read it back, with its id and time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Happening {
    /// Its id.
    pub id: EventId,
    /// Its kind.
    pub kind: Arc<str>,
    /// When it happened.
    pub time: Time,
    /// Who did it.
    pub actor: Option<CharacterId>,
    /// To whom.
    pub target: Option<CharacterId>,
    /// A third person.
    pub other: Option<CharacterId>,
    /// With or to what.
    pub item: Option<ItemId>,
    /// Where.
    pub place: Option<PlaceId>,
    /// How much.
    pub amount: f32,
    /// A keyword or topic.
    pub word: Option<Arc<str>>,
    /// The event that it tells of.
    pub about: Option<EventId>,
    /// The quest that it concerns.
    pub quest: Option<QuestId>,
    /// Who made it up or got it wrong, if it did not happen so. No other NPC can know this.
    pub invented_by: Option<CharacterId>,
    /// The event that it is a garbled version of.
    pub version_of: Option<EventId>,
}

impl View<'_> {
    pub fn word(self, word: u32) -> Option<Arc<str>> {
        (word != 0).then(|| self.program.words.shared_name(word as u16))
    }

    pub fn happening(self, event: u32) -> Option<Happening> {
        let (state, stored) = (self.state, &self.state.events[event]);
        Some(Happening {
            id: state.events.id(event)?,
            kind: self.program.events.shared_name(stored.kind),
            time: Time(stored.time),
            actor: state.character_id(stored[Detail::Actor]),
            target: state.character_id(stored[Detail::Target]),
            other: state.character_id(stored[Detail::Other]),
            item: state.item_id(stored[Detail::Item]),
            place: state.place_id(stored[Detail::Place]),
            amount: f32::from_bits(stored[Detail::Amount]),
            word: self.word(stored[Detail::Word]),
            about: state.events.id(stored[Detail::About]),
            quest: self.value(stored[Detail::Quest], Type::Quest).quest(),
            invented_by: state.character_id(stored.inventor),
            version_of: (stored.story != stored.serial).then_some(EventId(stored.story)),
        })
    }
}

impl World {
    /// Says that something happened. It reaches its witnesses, and gets its time, at the next step.
    pub fn report(&mut self, event: Event<'_>) -> Result<EventId> {
        self.log(|| crate::Input::Report((&event).into()));
        let (kind, details) = event.resolve(self.view())?;
        let listed = event.witnesses.as_deref().unwrap_or_default();
        let listed = listed.iter().map(|&id| self.state.find_character(id));
        let listed = listed.collect::<Result<SmallVec<[u32; 16]>>>()?;
        if self.state.witnesses.len() + self.state.pending.len() + listed.len()
            > limit::PENDING_WITNESSES
        {
            return Err(Error::Limit("16,777,216 witnesses between two steps"));
        }
        let mut sim = self.sim();
        let (stored, felt) = (sim.store(kind, details), sim.program.events[kind].felt);
        let state = &mut self.state;
        state.events[stored].set_secret(event.secret);
        let first = state.witnesses.len();
        state.witnesses.push(details[Detail::Actor as usize]);
        state.witnesses.extend(felt.then_some(details[Detail::Target as usize]));
        match event.witnesses {
            Some(_) => state.witnesses.extend(listed),
            None => state.gather_bystanders(state.events[stored][Detail::Place]),
        }
        state.queue(stored, first);
        Ok(EventId(state.events[stored].serial))
    }

    /// An event, for as long as anybody remembers it.
    pub fn event(&self, id: EventId) -> Result<Happening> {
        self.view().happening(self.state.events.find(id)?).ok_or(Error::UnknownEvent(id))
    }

    /// Makes an event secret, so that no NPC tells of it, or releases it.
    pub fn set_secret(&mut self, event: EventId, secret: bool) -> Result {
        self.log(|| crate::Input::SetSecret { event, secret });
        let event = self.state.events.find(event)?;
        self.state.events[event].set_secret(secret);
        self.state.broadcast(topic::STORY);
        Ok(())
    }
}
