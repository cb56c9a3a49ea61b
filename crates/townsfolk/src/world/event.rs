//! Reporting events, and delivering them to their witnesses.
//!
//! Who saw an event is settled when it is reported. What they make of it waits for the next step,
//! so that it does not matter whether the host sets facts before or after reporting.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use townsfolk_pack::program::{Detail, Occasion, Type};

use super::{Details, Sim, State, Status, View, World, fetch};
use crate::error::{Error, Result, find};
use crate::input::{OwnedEvent, gather, spread};
use crate::schedule::topic;
use crate::{CharacterId, ChronicleEntry, EventId, ItemId, PlaceId, QuestId, Time, Value, limit};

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

/// An event as it is stored.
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

#[derive(Debug, Clone, Copy)]
pub(crate) enum Pending {
    /// An event, and how many entries of `State::witnesses` are its own.
    Event(u32, u32),
    Death(u32),
    /// The table of items is filling up.
    ForgetItems,
    /// The world has been loaded, and the host knows nothing of the actions under way.
    Reissue,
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

    /// Whether an event of this kind could make any difference to a character.
    fn matters_to(self, who: u32, kind: u16) -> bool {
        let declared = &self.program.events[kind];
        declared.importance > 0
            || declared.awaited
            || !declared.appraisals.is_empty()
            || self.plan(who).reacts_to(kind)
    }
}

impl State {
    /// Adds those in a place to the witnesses. A flood of events in a crowd would cost their
    /// product, so past a point each event reaches only a few, in turn.
    pub fn gather_bystanders(&mut self, place: u32) {
        let spot = &mut self.places[place as usize];
        if spot.living.len() > limit::CROWD {
            if spot.crowd_events == 0 {
                self.eventful.push(place);
            }
            spot.crowd_events += 1;
        }
        let full = self.witnesses.len() + spot.living.len() > limit::PENDING_WITNESSES / 2;
        if spot.living.len() <= limit::CROWD
            || (spot.crowd_events as usize <= limit::CROWD && !full)
        {
            return self.witnesses.extend(&spot.living);
        }
        // Fewer still as the queue fills, so that there is always room for those who took part.
        let few = if full { 0 } else { limit::CROWD };
        let (before, after) = spot
            .living
            .split_at((u64::from(spot.crowd_events) * 61 % spot.living.len() as u64) as usize);
        self.witnesses.extend(after.iter().chain(before).take(few));
        self.drops.witnesses += (spot.living.len() - few) as u64;
    }

    /// Queues an event for the witnesses that have been gathered from `first` on.
    pub fn queue(&mut self, event: u32, first: usize) {
        let gathered = &mut self.witnesses[first..];
        gathered.sort_unstable();
        let mut end = first;
        for n in first..self.witnesses.len() {
            let who = self.witnesses[n];
            if self.is_active(who) && (end == first || self.witnesses[end - 1] != who) {
                self.witnesses[end] = who;
                end += 1;
            }
        }
        self.witnesses.truncate(end);
        self.events.hold(event);
        self.pending.push(Pending::Event(event, (end - first) as u32));
    }
}

impl Sim<'_> {
    /// Stores a new event. It happens where its actor is, unless it says otherwise.
    pub fn store(&mut self, kind: u16, mut details: Details) -> u32 {
        if details[Detail::Place as usize] == 0 {
            details[Detail::Place as usize] =
                self.state.character(details[Detail::Actor as usize]).place;
        }
        self.state.events.add(self.program, kind, details, self.state.now)
    }

    /// Raises the pack's event for an occasion, if it has one and it matters to a witness.
    pub fn raise(&mut self, occasion: Occasion, witnesses: &[u32], given: &[(Detail, u32)]) {
        let Some(kind) = self.program.occasions[occasion as usize] else { return };
        if witnesses.iter().any(|&who| self.view().matters_to(who, kind)) {
            let mut details = Details::default();
            given.iter().for_each(|&(detail, value)| details[detail as usize] = value);
            self.show(kind, details, witnesses);
        }
    }

    /// Makes an event that only these perceive.
    pub fn show(&mut self, kind: u16, details: Details, witnesses: &[u32]) -> u32 {
        let (event, first) = (self.store(kind, details), self.state.witnesses.len());
        self.state.witnesses.extend(witnesses);
        self.state.queue(event, first);
        event
    }

    pub fn record_event(&mut self, event: u32, witnesses: &[u32]) {
        let stored = &self.state.events[event];
        let (actor, time) = (stored[Detail::Actor], Time(self.state.now));
        if self.state.chronicle.is_some() && self.program.events[stored.kind].importance > 0 {
            let others = witnesses.iter().filter(|&&who| who != actor);
            let witnesses = others.filter_map(|&who| self.state.character_id(who)).collect();
            let record = self.view().happening(event).map(|event| ChronicleEntry::Event {
                time,
                event,
                witnesses,
            });
            self.state.chronicle.get_or_insert_default().extend(record);
        }
    }

    #[inline]
    fn deliver_event(&mut self, event: u32, witnesses: &[u32]) {
        self.state.events[event].time = self.state.now;
        self.record_event(event, witnesses);
        witnesses.iter().take(fetch::FAR).for_each(|&who| self.state.fetch_person(who));
        for (n, &who) in witnesses.iter().enumerate() {
            witnesses.get(n + fetch::FAR).inspect(|&&later| self.state.fetch_person(later));
            witnesses.get(n + 1).inspect(|&&next| self.state.lore(next).fetch());
            // One who was active when it happened may have died of it since, and still knows.
            if self.state.character(who).status != Status::Removed {
                self.perceive(who, event);
            }
        }
        let kind = &self.program.events[self.state.events[event].kind];
        if kind.awaited && kind.importance == 0 {
            self.note_proofs(event, witnesses);
        }
        self.share_by_telepathy(event, witnesses);
        self.state.events.release(event);
    }

    /// Delivers what has been reported. Events that this raises wait for the next step.
    pub(super) fn deliver(&mut self) {
        if self.state.pending.is_empty() {
            return;
        }
        let mut pending = std::mem::take(&mut self.state.pending);
        let mut witnesses = std::mem::take(&mut self.state.witnesses);
        self.state.room.pending.note(pending.len());
        self.state.room.witnesses.note(witnesses.len());
        let mut rest = &witnesses[..];
        for entry in pending.drain(..) {
            match entry {
                Pending::Event(event, count) => {
                    let own;
                    (own, rest) = rest.split_at(count as usize);
                    self.deliver_event(event, own);
                }
                Pending::Death(who) => self.mourn(who),
                Pending::ForgetItems => self.forget_items(),
                Pending::Reissue => self.reissue_intents(),
            }
        }
        witnesses.clear();
        if self.state.pending.is_empty() {
            (self.state.pending, self.state.witnesses) = (pending, witnesses);
        }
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
