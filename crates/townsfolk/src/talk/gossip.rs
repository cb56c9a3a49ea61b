//! How tales travel: choosing one, believing it, getting it wrong, making it up and being found out.

use smallvec::SmallVec;
use townsfolk_pack::program::{Detail, Occasion, Rule, number};

use crate::believe::Thought;
use crate::memory::{Held, Memory, Percept};
use crate::schedule::topic;
use crate::world::{Details, Sim, View};
use crate::{CharacterId, Error, Event, EventId, Result, World, dice};

/// How many memories a teller weighs against the listener's interests.
const SHORTLIST: usize = 4;
/// How far a hearer must believe a denial to give up the tale.
const CONVINCING: f32 = 0.4;

/// What came of a telling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Telling {
    /// The teller had nothing for this listener.
    Nothing,
    /// The listener took it in.
    News(EventId),
    /// The listener had heard it before, in one version or another.
    Known(EventId),
    /// The listener did not believe it.
    Doubted(EventId),
}

impl View<'_> {
    /// The memory that the thinker most wants to tell a listener, by weight, freshness and interest.
    pub fn news(&self, thought: &mut Thought, listener: u32) -> u32 {
        let (state, gossip) = (self.state, &self.program.gossip);
        let mut key = self.roll(thought, listener.into());
        thought.reads |= topic::STORY | topic::STALE;
        // The first cut waits for no event, since each would be a cache miss. An entry is a score
        // above a position, so that the best is found without a branch.
        let (memories, hour, mut rank) = (self.memories(thought), self.hour(), 4);
        let mut entries = SmallVec::<[u64; 16]>::from_elem(0, memories.len());
        // The choice most often falls on a recent one.
        memories
            .iter()
            .rev()
            .take(2 * SHORTLIST)
            .for_each(|memory| state.events.fetch(memory.event));
        let too_stale = gossip.stale_after.wrapping_sub(1);
        for ((memory, entry), n) in memories.iter().zip(&mut entries).zip(0_u32..) {
            if memory.is_believed(hour) {
                key = key.rotate_left(7);
                let stale = memory.marks & Memory::STALE;
                let spent = (memory.source == listener) | (too_stale < stale);
                let score = (u32::from(memory.weight) * rank * (32 + (key as u32 & 63))) >> stale;
                (*entry, rank) =
                    (u64::from(if spent { 0 } else { score }) << 32 | u64::from(!n), rank + 1);
            }
        }
        let shortlist = (0..SHORTLIST).map_while(|_| {
            let best = entries.iter().fold(0, |best, &entry| entry.max(best));
            let (score, n) = ((best >> 32) as u32, !(best as u32) as usize);
            *entries.get_mut(n).filter(|_| score > 0)? = 0;
            Some((score, memories[n].event))
        });
        let mut tellable = shortlist.filter(|&(_, event)| !state.events[event].is_secret());
        let Some(interest) = &gossip.interest else {
            return tellable.next().map_or(0, |(_, event)| event);
        };
        thought.aside(listener, |thought| {
            let mut best = (0.0, 0);
            for (score, event) in tellable {
                *thought.register(Rule::TRIGGER) = event;
                thought.salt = dice::mix(key, state.events[event].serial);
                let score = score as f32 * self.number(thought, interest);
                if score > best.0 {
                    best = (score, event);
                }
            }
            best.1
        })
    }

    #[inline]
    fn belief(&self, who: u32, tale: u32, teller: u32) -> f32 {
        let belief = self.program.gossip.belief.as_ref();
        belief.map_or(1.0, |belief| {
            self.number(&mut Thought::about(*self, who, tale, teller), belief).min(1.0)
        })
    }
}

impl Sim<'_> {
    /// A character is told of an event.
    #[inline]
    pub fn receive(&mut self, who: u32, tale: u32, teller: u32) -> Telling {
        let (view, stored) = (self.view(), &self.state.events[tale]);
        let (id, known) = (EventId(stored.serial), view.version_known(who, tale));
        // One knows what one has not done or suffered, and what one saw with one's own eyes.
        let knows_better = stored.inventor != 0
            && stored.inventor != who
            && (stored[Detail::Actor] == who
                || (stored[Detail::Target] == who && self.program.events[stored.kind].felt)
                || known.is_some_and(|(own, source)| {
                    source == 0 && view.state.events[own].inventor == 0
                }));
        if knows_better {
            let details = [(Detail::Actor, teller), (Detail::Target, who), (Detail::About, tale)];
            self.raise(Occasion::Contradiction, &[who], &details);
            return Telling::Doubted(id);
        }
        if known.is_some() || stored.story <= view.state.lore(who).forgotten(stored.tier) {
            return Telling::Known(id);
        }
        let belief = view.belief(who, tale, teller);
        if belief <= 0.0 {
            return Telling::Doubted(id);
        }
        self.take_in(who, Percept { event: tale, source: teller, belief });
        Telling::News(id)
    }

    /// A teller who keeps meeting people who know already loses interest.
    #[inline]
    pub(super) fn grow_stale(&mut self, teller: u32, tale: u32) {
        if self.program.gossip.stale_after > 0
            && let Some(memory) = self.state.living_memory(teller, tale)
        {
            memory.marks += u8::from(memory.marks & Memory::STALE < Memory::STALE);
            self.state.touch(teller, topic::STALE);
        }
    }

    /// The version of a tale that comes out. Hearsay may be garbled, and the teller then remembers
    /// the garbled version.
    #[inline]
    pub(super) fn retell(&mut self, teller: u32, listener: u32, tale: u32) -> u32 {
        let Some(garble) = &self.program.gossip.garble else { return tale };
        let (view, stored) = (self.view(), &self.state.events[tale]);
        let declared = &self.program.events[stored.kind];
        let ways = declared.garbles.len() + usize::from(declared.grows_into.is_some());
        let thought = &mut Thought::about(view, teller, tale, listener);
        let key = view.roll(thought, dice::mix(view.state.events.last_serial, view.state.tellings));
        let involved = [stored[Detail::Actor], stored[Detail::Target]];
        if ways == 0
            || dice::unit(key) >= view.number(thought, garble)
            || view.source_of(thought, tale).is_none_or(|source| source == 0)
            || involved.contains(&teller)
            || view.is_player(teller)
        {
            return tale;
        }

        let (mut kind, mut details, key) = (stored.kind, stored.details, dice::mix(key, 1));
        match declared.garbles.get(dice::below(key, ways as u32) as usize) {
            None => kind = declared.grows_into.unwrap_or(kind),
            Some(Detail::Amount) => {
                details[Detail::Amount as usize] =
                    number(f32::from_bits(stored[Detail::Amount]) * 2.0)
            }
            // The name that slips in is of someone whom the teller already thinks ill of.
            Some(&person) => {
                let lore = view.state.lore(teller);
                let others = lore.known().iter().copied().enumerate().filter(|&(n, of)| {
                    !lore.held()[n].is(Held::DEAD) && of != listener && !involved.contains(&of)
                });
                let scored = others.map(|(n, of)| {
                    (view.regard(teller, n) + 30.0 * dice::unit(dice::mix(key, n as u64)), of)
                });
                details[person as usize] =
                    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(stored[person], |(_, of)| of);
            }
        }
        if (kind, details) == (stored.kind, stored.details) {
            return tale;
        }
        let (story, tier, time) = (stored.story, stored.tier, stored.time);
        let events = &mut self.state.events;
        let version = events.add(self.program, kind, details, time);
        (events[version].story, events[version].tier, events[version].inventor) =
            (story, tier, teller);
        [version, tale].into_iter().for_each(|event| events[event].set_retold(true));
        if let Some(memory) = self.memory_mut(teller, tale) {
            (memory.event, memory.moved) = (version, [0; 2]);
            self.state.events.hold(version);
            self.state.events.release(tale);
        }
        self.chronicle_event(version, &[]);
        self.chronicle_learning(teller, version, 0, 0.0);
        version
    }

    /// Makes up an event. Its inventor remembers it, but is not moved by it.
    pub fn invent(&mut self, who: u32, kind: u16, mut details: Details) -> u32 {
        // Where the accused really is, the liar cannot know.
        if details[Detail::Place as usize] == 0 {
            details[Detail::Place as usize] = self.state.character(who).place;
        }
        let lie = self.state.events.add(self.program, kind, details, self.state.now);
        self.state.events[lie].inventor = who;
        if self.program.events[kind].importance > 0 {
            self.remember(who, lie, 0, [0.0; 2]);
            self.chronicle_event(lie, &[]);
            self.chronicle_learning(who, lie, 0, 0.0);
        }
        lie
    }

    /// A character hears `denier` call a tale false; or, with no denier, does so itself. If it is
    /// `challenged`, it answers for the tale, once: one who passed it on names their source, and one
    /// who made it up has none to name.
    pub(super) fn withdraw(&mut self, who: u32, tale: u32, denier: u32, challenged: bool) {
        self.bring_to_mind(who, tale);
        let Some(&mut Memory { source, marks, .. }) = self.memory_mut(who, tale) else { return };
        let (accused, inventor) =
            (self.state.events[tale][Detail::Actor], self.state.events[tale].inventor);
        let convinced = marks & Memory::REFUTED != 0
            || denier == 0
            || self.view().belief(who, tale, denier) >= CONVINCING;
        let (occasion, actor, target) = match source {
            0 if inventor == who && denier != 0 && challenged => (Occasion::Exposure, who, accused),
            1.. if convinced => (Occasion::Retraction, source, who),
            _ => return,
        };
        self.retract(who, tale);
        if challenged && marks & Memory::ANSWERED == 0 {
            self.memory_mut(who, tale)
                .into_iter()
                .for_each(|memory| memory.marks |= Memory::REFUTED | Memory::ANSWERED);
            let here = self.state.character(who).place;
            let details = [
                (Detail::Actor, actor),
                (Detail::Target, target),
                (Detail::About, tale),
                (Detail::Place, here),
            ];
            self.raise(occasion, &[who, denier], &details);
        }
    }
}

impl World {
    /// Has one character tell another the best news that it has for them, at once and wherever they
    /// are. This is gossip for games that decide for themselves who talks to whom.
    pub fn tell(&mut self, teller: CharacterId, listener: CharacterId) -> Result<Telling> {
        self.log(|| crate::Input::Tell { teller, listener });
        for who in [teller, listener] {
            self.state.fetch_person(self.state.find_character(who)?);
        }
        let (teller, listener) =
            (self.state.find_active(teller)?, self.state.find_active(listener)?);
        if teller == listener {
            return Err(Error::Impossible("nobody gossips to themselves"));
        }
        self.state.tellings += 1;
        // The listener's mind loads while the teller chooses.
        [teller, listener].into_iter().for_each(|who| self.state.lore(who).fetch());
        let mut sim = self.sim();
        let tale = sim.view().news(&mut Thought::new(teller, sim.state.tellings), listener);
        if tale == 0 {
            return Ok(Telling::Nothing);
        }
        let tale = sim.retell(teller, listener, tale);
        sim.rehearse(teller, tale);
        let telling = sim.receive(listener, tale, teller);
        if let Telling::Known(_) = telling {
            sim.grow_stale(teller, tale);
        }
        sim.commit();
        sim.state.events.sweep();
        Ok(telling)
    }

    /// Has a character make up an event, which it can then tell of like any other.
    pub fn invent(&mut self, liar: CharacterId, event: Event<'_>) -> Result<EventId> {
        self.log(|| crate::Input::Invent { liar, event: (&event).into() });
        let (liar, (kind, details)) = (self.state.find_active(liar)?, event.resolve(self.view())?);
        if self.view().program.events[kind].importance == 0 {
            return Err(Error::Impossible(
                "an event with no importance is not remembered, so cannot be told",
            ));
        }
        let lie = self.sim().invent(liar, kind, details);
        Ok(EventId(self.state.events[lie].serial))
    }
}
