//! What the inspector remembers, which is more than any character does.
//!
//! Everything carries the time at which it was noted, so a view of an earlier moment leaves out
//! what came later. Past a limit, the oldest goes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use townsfolk::{
    CharacterId, ChronicleEntry, EventId, Happening, Pack, Quest, QuestId, QuestState, Text, Time,
    World,
};

const ENTRIES: usize = 200_000;
const TELLINGS: usize = 2_000_000;
/// The least importance of an event that is not minor.
const NOTABLE: u8 = 30;

/// A line of the timeline.
pub(crate) struct Entry {
    pub time: Time,
    pub text: String,
    pub minor: bool,
    pub about: About,
}

#[derive(Clone, Copy)]
pub(crate) enum About {
    Event(EventId),
    Quest(QuestId),
    Death(CharacterId),
}

/// An event, and all who have learned of it.
pub(crate) struct Tale {
    pub noted: Time,
    pub event: Happening,
    pub text: String,
    pub importance: u8,
    /// In the order that they learned.
    pub tellings: Vec<Telling>,
    /// How many of those were told by someone, and the time of the latest.
    told: (usize, Option<Time>),
}

pub(crate) struct Telling {
    /// `None` if it was before the annals were opened.
    pub time: Option<Time>,
    pub who: CharacterId,
    pub from: Option<CharacterId>,
    pub moved: f32,
}

impl Tale {
    pub fn tellings_by(&self, now: Time) -> &[Telling] {
        &self.tellings[..self.tellings.partition_point(|telling| telling.time <= Some(now))]
    }

    /// How many had been told it by then. Unless the clock was wound back, this is at hand.
    pub fn times_told(&self, now: Time) -> usize {
        match self.told {
            (count, latest) if latest <= Some(now) => count,
            _ => self.tellings_by(now).iter().filter(|telling| telling.from.is_some()).count(),
        }
    }
}

pub(crate) struct Annals {
    pack: Pack,
    pub text: Text,
    pub entries: VecDeque<Entry>,
    pub tales: BTreeMap<EventId, Tale>,
    /// Each garbled tale, after the one that it is a version of.
    pub versions: BTreeSet<(EventId, EventId)>,
    /// Each quest as it stood after each change.
    pub quests: BTreeMap<QuestId, Vec<(Time, Quest)>>,
    tellings: usize,
    until: Time,
}

impl Annals {
    /// Begins with a world's first records, and with what its characters already remember.
    pub fn open(world: &World, records: &[ChronicleEntry]) -> Self {
        let (entries, tales, versions, quests) = Default::default();
        let (pack, text) = (world.pack().clone(), Text::new(world.pack()));
        let mut annals =
            Self { pack, text, entries, tales, versions, quests, tellings: 0, until: Time(0) };
        let recorded = records.iter().filter_map(|record| match record {
            ChronicleEntry::Event { event, .. } => Some(event.id),
            _ => None,
        });
        let recorded: BTreeSet<_> = recorded.collect();
        for who in world.characters() {
            for memory in world.memories(who).into_iter().flatten() {
                let id = memory.event.id;
                if !recorded.contains(&id) {
                    annals.add_event(world, &memory.event, memory.event.time);
                    annals.add_telling(
                        id,
                        Telling { time: None, who, from: memory.source, moved: 0.0 },
                    );
                }
            }
        }
        annals.entries.make_contiguous().sort_by_key(|entry| entry.time);
        annals.note(world, records);
        for quest in world.quests() {
            annals.quests.entry(quest.id).or_insert_with(|| vec![(world.now(), quest)]);
        }
        annals
    }

    /// The time of the last note.
    pub fn until(&self) -> Time {
        self.until
    }

    /// Takes up the words of a world's pack, if that has been switched.
    pub fn follow_pack(&mut self, world: &World) {
        if !std::ptr::eq(self.pack.program(), world.pack().program()) {
            (self.pack, self.text) = (world.pack().clone(), Text::new(world.pack()));
        }
    }

    pub fn note(&mut self, world: &World, records: &[ChronicleEntry]) {
        self.follow_pack(world);
        let time = world.now();
        self.until = time;
        for record in records {
            match record {
                ChronicleEntry::Event { event, .. } => self.add_event(world, event, time),
                &ChronicleEntry::Learned { who, event, from, moved, .. } => {
                    self.add_telling(event, Telling { time: Some(time), who, from, moved });
                }
                ChronicleEntry::Quest { quest, .. } => self.add_quest(world, quest),
                &ChronicleEntry::Died { who, .. } => {
                    let text = format!("{} died", world.name_of(who));
                    self.entries.push_back(Entry {
                        time,
                        text,
                        minor: false,
                        about: About::Death(who),
                    });
                }
                _ => {}
            }
        }
        while self.entries.len() > ENTRIES || self.tellings > TELLINGS {
            match self.entries.pop_front().map(|entry| entry.about) {
                Some(About::Event(id)) => {
                    let Some(tale) = self.tales.remove(&id) else { continue };
                    self.tellings -= tale.tellings.len();
                    self.versions.remove(&(tale.event.version_of.unwrap_or(id), id));
                }
                Some(About::Quest(id)) => drop(self.quests.remove(&id)),
                Some(About::Death(_)) => {}
                None => break,
            }
        }
    }

    fn add_event(&mut self, world: &World, event: &Happening, noted: Time) {
        if self.tales.contains_key(&event.id) {
            return;
        }
        let kinds = &world.pack().program().events;
        let importance = kinds.find(&event.kind).map_or(0, |kind| kinds[kind].importance);
        let text = self.text.event(world, event);
        let line = match (event.invented_by.map(|who| world.name_of(who)), event.version_of) {
            (Some(liar), None) => format!("{liar} made up the lie that {text}"),
            (Some(teller), Some(_)) => format!("{teller} got a tale wrong, and said that {text}"),
            (None, _) => text.clone(),
        };
        let (minor, about) = (importance < NOTABLE, About::Event(event.id));
        self.entries.push_back(Entry { time: noted, text: line, minor, about });
        let (tellings, told) = Default::default();
        let tale = Tale { noted, event: event.clone(), text, importance, tellings, told };
        self.tales.insert(event.id, tale);
        self.versions.extend(event.version_of.map(|original| (original, event.id)));
    }

    fn add_telling(&mut self, event: EventId, telling: Telling) {
        if let Some(tale) = self.tales.get_mut(&event) {
            if telling.from.is_some() {
                tale.told = (tale.told.0 + 1, telling.time);
            }
            tale.tellings.push(telling);
            self.tellings += 1;
        }
    }

    fn add_quest(&mut self, world: &World, quest: &Quest) {
        let (time, states) = (world.now(), self.quests.entry(quest.id).or_default());
        let stepped = states.last().is_some_and(|(_, last)| last.state == quest.state);
        states.push((time, quest.clone()));
        let (giver, taker) = (world.name_of(quest.giver), world.name_of(quest.taker));
        let task = self.text.task(world, quest);
        let text = match quest.state {
            _ if stepped => format!("{taker} got further with the promise to {task}"),
            QuestState::Offered => format!("{giver} asked {taker} to {task}"),
            QuestState::Refused => format!("{taker} refused to {task}"),
            QuestState::Accepted => format!("{taker} promised {giver} to {task}"),
            QuestState::Completed => format!("{giver} thanked {taker} for the promise to {task}"),
            QuestState::Failed => format!("Nothing came of {taker}'s promise to {task}"),
        };
        let cause = quest.reason.event.as_ref().and_then(|cause| self.tales.get(&cause.id));
        let chore = cause.is_none_or(|cause| cause.importance < NOTABLE);
        let minor = stepped || chore || quest.state == QuestState::Offered;
        self.entries.push_back(Entry { time, text, minor, about: About::Quest(quest.id) });
    }

    /// Forgets a future that will no longer happen.
    #[cfg(feature = "sandbox")]
    pub fn forget_after(&mut self, now: Time) {
        self.entries.truncate(self.entries.partition_point(|entry| entry.time <= now));
        self.tales.retain(|_, tale| {
            tale.told = (tale.times_told(now), tale.told.1.min(Some(now)));
            tale.tellings.truncate(tale.tellings_by(now).len());
            tale.noted <= now
        });
        self.versions.retain(|(_, version)| self.tales.contains_key(version));
        self.quests.retain(|_, states| {
            states.retain(|(time, _)| *time <= now);
            !states.is_empty()
        });
        self.tellings = self.tales.values().map(|tale| tale.tellings.len()).sum();
    }
}
