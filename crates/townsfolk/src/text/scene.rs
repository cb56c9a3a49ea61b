//! The arguments of a line: who and what it is about, as its speaker would name them.

use std::borrow::Cow;

use fluent_bundle::FluentValue;
use townsfolk_pack::program::Subject as Of;

use super::{Part, Text};
use crate::id::DAY;
use crate::{CharacterId, Happening, ItemId, Line, PlaceId, Quest, Reason, Subject, World};

/// How many tales within tales are told.
const DEPTH: u8 = 2;

/// Who is talking, so that they can be "I" and "you".
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub text: &'a Text,
    pub world: &'a World,
    pub speaker: Option<CharacterId>,
    pub listener: Option<CharacterId>,
}

/// Words that are rendered only if the line quotes them.
type Clause<'a> = Option<&'a dyn Fn() -> Option<String>>;

/// What one line is about.
#[derive(Clone, Copy, Default)]
struct Matter<'a> {
    actor: Option<CharacterId>,
    target: Option<CharacterId>,
    other: Option<CharacterId>,
    source: Option<CharacterId>,
    item: Option<ItemId>,
    place: Option<PlaceId>,
    amount: f32,
    word: Option<&'a str>,
    tie: Option<&'a str>,
    quest: Option<&'a Quest>,
    tale: Clause<'a>,
    task: Clause<'a>,
    reason: Clause<'a>,
}

impl<'a> From<&'a Happening> for Matter<'a> {
    fn from(event: &'a Happening) -> Self {
        let Happening { actor, target, other, item, place, amount, .. } = *event;
        let word = event.word.as_deref();
        Self { actor, target, other, item, place, amount, word, ..Self::default() }
    }
}

impl<'a> From<&'a Quest> for Matter<'a> {
    fn from(quest: &'a Quest) -> Self {
        let Quest { target, other, item, place, amount, .. } = *quest;
        let (word, quest) = (quest.word.as_deref(), Some(quest));
        Self { target, other, item, place, amount, word, quest, ..Self::default() }
    }
}

impl<'a> Scene<'a> {
    pub fn line(self, line: &Line) -> Option<String> {
        let quest = line.quest.as_deref();
        let matter = Matter {
            source: line.source,
            tie: line.tie.as_deref(),
            quest,
            tale: Some(&|| Some(self.happening(line.tale.as_ref()?))),
            task: Some(&|| Some(self.task(quest?))),
            reason: Some(&|| {
                Some(self.reason(quest?, quest?.ending.as_ref().unwrap_or(&quest?.reason)))
            }),
            ..Matter::from(&line.speech)
        };
        self.format(&line.id, Part::Wording(line.wording), &matter)
    }

    pub fn happening(self, event: &Happening) -> String {
        self.nested_happening(event, DEPTH)
    }

    fn nested_happening(self, event: &Happening, depth: u8) -> String {
        let (world, program) = (self.world, self.world.pack().program());
        let matter = Matter {
            tale: Some(&|| {
                Some(self.nested_happening(&world.event(event.about?).ok()?, depth.checked_sub(1)?))
            }),
            task: Some(&|| Some(self.task(&world.quest(event.quest?).ok()?))),
            ..Matter::from(event)
        };
        let line = program.events.find(&event.kind).map(|kind| program.events[kind].line);
        line.and_then(|line| self.format(program.lines.name(line), Part::Value, &matter))
            .unwrap_or_else(|| {
                let parts = [
                    event.actor.map(|who| self.name(who.into())),
                    Some(event.kind.replace('_', " ").into()),
                    event.target.map(|who| self.name(who.into())),
                    event.item.map(|item| self.name(item.into())),
                ];
                parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
            })
    }

    pub fn task(self, quest: &Quest) -> String {
        self.of_quest(&format!("quest-{}", quest.kind), quest)
    }

    pub fn of_quest(self, id: &str, quest: &Quest) -> String {
        self.or_id(id, &quest.into())
    }

    pub fn reason(self, quest: &Quest, reason: &Reason) -> String {
        let (event, parent) =
            (reason.event.as_ref(), quest.parent.and_then(|id| self.world.quest(id).ok()));
        // Nobody needs telling what they are to the speaker.
        let of_listener = event.is_some_and(|e| e.target.is_some() && e.target == self.listener);
        let matter = Matter {
            actor: event.and_then(|event| event.actor),
            source: parent.as_ref().map(|parent| parent.giver),
            tie: reason.tie.as_deref().filter(|_| !of_listener),
            tale: Some(&|| Some(self.happening(event?))),
            task: Some(&|| Some(self.task(parent.as_ref()?))),
            ..Matter::from(quest)
        };
        self.or_id(&reason.line, &matter)
    }

    fn format(self, id: &str, part: Part, matter: &Matter<'_>) -> Option<String> {
        // Whatever is absent is "none", so that a line can test for it.
        let value = |name: &str| self.argument(name, matter).or(Some("none".into()));
        self.text.format(id, part, &value)
    }

    fn or_id(self, id: &str, matter: &Matter<'_>) -> String {
        self.format(id, Part::Value, matter).unwrap_or_else(|| {
            id.split_once('-').map_or(id, |(_, rest)| rest).replace(['-', '_'], " ")
        })
    }

    fn argument(self, name: &str, matter: &Matter<'_>) -> Option<FluentValue<'a>> {
        let (role, aspect) = name.split_once('_').unwrap_or((name, ""));
        let person = |who: Option<CharacterId>| match aspect {
            "is" => Some(self.relation(who).into()),
            _ => Some(self.describe(who?.into(), aspect).into()),
        };
        Some(match role {
            "speaker" => person(self.speaker)?,
            "listener" => person(self.listener)?,
            "actor" => person(matter.actor)?,
            "target" => person(matter.target)?,
            "other" => person(matter.other)?,
            "source" => person(matter.source)?,
            "giver" => person(matter.quest.map(|quest| quest.giver))?,
            "taker" => person(matter.quest.map(|quest| quest.taker))?,
            "item" => self.describe(matter.item?.into(), aspect).into(),
            "place" => self.describe(matter.place?.into(), aspect).into(),
            "word" if aspect == "gender" => self
                .word_part(matter.word?, Part::Attribute("gender"))
                .map_or("other".into(), Into::into),
            "word" => self.singular(matter.word?).into(),
            "words" => {
                let plural = self.word_part(matter.word?, Part::Attribute("plural"));
                plural.or_else(|| Some(self.word(matter.word?)))?.into()
            }
            "tie" => self.word(matter.tie?).into(),
            "amount" => rounded(matter.amount).into(),
            "reward" => rounded(matter.quest?.reward).into(),
            "days" => {
                matter.quest?.deadline.0.saturating_sub(self.world.now().0).div_ceil(DAY).into()
            }
            "tale" => matter.tale?()?.into(),
            "task" => matter.task?()?.into(),
            "reason" => matter.reason?()?.into(),
            _ => return None,
        })
    }

    fn relation(self, who: Option<CharacterId>) -> &'static str {
        match who {
            None => "nobody",
            _ if who == self.speaker => "speaker",
            _ if who == self.listener => "listener",
            _ => "other",
        }
    }

    fn describe(self, subject: Subject, aspect: &str) -> Cow<'a, str> {
        let gender = match subject {
            _ if aspect != "gender" => return self.name(subject),
            Subject::Character(who) => {
                self.world.gender_of(who).ok().flatten().map(str::to_lowercase)
            }
            _ => self.kind_part(subject, Part::Attribute("gender")),
        };
        gender.map_or("other".into(), Into::into)
    }

    /// A name given by the host comes before the pack's.
    pub fn name(self, subject: Subject) -> Cow<'a, str> {
        let state = &self.world.state;
        let unnamed = |(of, position): (Of, u32)| {
            of != Of::Character && !state.names.contains_key(&(of as u8, position))
        };
        let translated = state.find_subject(subject).is_ok_and(unnamed);
        let translated = translated.then(|| self.kind_part(subject, Part::Value)).flatten();
        translated.map_or_else(|| self.world.name_of(subject), Into::into)
    }

    /// Part of the message for the kind of a place or item.
    fn kind_part(self, subject: Subject, part: Part) -> Option<String> {
        let (of, position) = self.world.state.find_subject(subject).ok()?;
        let kind = self.world.view().kind_name(of, position)?;
        self.text.format(&[of.word(), "_", kind].concat(), part, &|_| None)
    }

    /// Part of the message for a word, or for the item or place of that kind.
    fn word_part(self, word: &str, part: Part) -> Option<String> {
        let mut ids =
            ["word_", "item_", "place_"].into_iter().map(|prefix| [prefix, word].concat());
        ids.find_map(|id| self.text.format(&id, part, &|_| None))
    }

    fn word(self, word: &str) -> String {
        self.word_part(word, Part::Value).unwrap_or_else(|| word.replace('_', " "))
    }

    /// The same, but a kind of item with no message goes by the pack's `name` for it.
    fn singular(self, word: &str) -> String {
        let items = &self.world.pack().program().items;
        let named = || Some(items[items.find(word)?].name.clone());
        self.word_part(word, Part::Value).or_else(named).unwrap_or_else(|| self.word(word))
    }
}

pub(super) fn rounded(n: f32) -> f64 {
    libm::round(f64::from(n) * 100.0) / 100.0
}
