//! Renders lines, events and quests through Fluent. A game with its own text needs none of this.
//!
//! Names go in as Fluent arguments, never as Fluent source, so a name is only ever text.

use std::borrow::Cow;
use std::collections::BTreeSet;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use rustc_hash::FxHashMap;
use townsfolk_pack::name::fold;
use townsfolk_pack::program::{LINE_PEOPLE, LINE_VALUES, Subject as Of};
use townsfolk_pack::source::Role;

use crate::id::DAY;
use crate::{
    CharacterId, Error, Happening, ItemId, Line, Pack, PlaceId, Quest, Reason, Result, Subject,
    World,
};

/// A pack's text in one language. A line that the language lacks comes from the pack's main
/// language, and failing that is shown by its id.
pub struct Text {
    languages: Vec<Language>,
}

struct Language {
    bundle: FluentBundle<FluentResource>,
    /// Message ids, by their folded form.
    ids: FxHashMap<String, String>,
}

/// Who is talking, so that they can be "I" and "you".
#[derive(Clone, Copy)]
struct Scene<'a> {
    text: &'a Text,
    world: &'a World,
    speaker: Option<CharacterId>,
    listener: Option<CharacterId>,
}

type Arguments = FluentArgs<'static>;

impl Pack {
    /// The languages in which it has text.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        let files = self.program().sources.files();
        let languages = files.filter_map(|(_, file)| {
            if let Role::Text(language) = &file.role { Some(&**language) } else { None }
        });
        languages.collect::<BTreeSet<_>>().into_iter()
    }
}

impl Language {
    fn new(pack: &Pack, language: &str) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language.parse().unwrap_or_default()]);
        // Isolation marks show as rubbish in terminals and over telnet.
        bundle.set_use_isolating(false);
        // This fails only if a function of that name is there already.
        let _ = bundle.add_builtins();
        let wanted = Role::Text(language.into());
        let mut files: Vec<_> = pack
            .program()
            .sources
            .files()
            .map(|(_, file)| file)
            .filter(|file| file.role == wanted)
            .collect();
        files.sort_by_key(|file| file.layer);
        let mut ids = FxHashMap::default();
        for file in files {
            let resource =
                FluentResource::try_new(file.text.clone()).unwrap_or_else(|(rest, _)| rest);
            for entry in resource.entries() {
                if let fluent_syntax::ast::Entry::Message(message) = entry {
                    ids.insert(fold(message.id.name).into_owned(), message.id.name.to_owned());
                }
            }
            bundle.add_resource_overriding(resource);
        }
        Self { bundle, ids }
    }
}

impl Text {
    /// The text of the pack's main language.
    pub fn new(pack: &Pack) -> Self {
        Self { languages: vec![Language::new(pack, &pack.program().language)] }
    }

    /// The text of another language, such as `"fr"`. `"fr-CA"` falls back on `"fr"`.
    pub fn in_language(pack: &Pack, language: &str) -> Result<Self> {
        let wanted = language.to_lowercase().replace('_', "-");
        let general = wanted.split('-').next().filter(|general| *general != wanted);
        let found = [Some(&*wanted), general]
            .into_iter()
            .flatten()
            .filter(|l| pack.languages().any(|known| known == *l));
        let mut languages: Vec<_> = found.map(|language| Language::new(pack, language)).collect();
        if languages.is_empty() {
            return Err(Error::unknown("text in", language, pack.languages()));
        }
        languages.append(&mut Self::new(pack).languages);
        Ok(Self { languages })
    }

    /// What a speaker says.
    pub fn render(&self, world: &World, line: &Line) -> String {
        let scene =
            Scene { text: self, world, speaker: Some(line.speaker), listener: line.listener };
        let mut arguments = scene.happening_arguments(&line.speech);
        if let Some(quest) = &line.quest {
            scene.add_quest(&mut arguments, quest);
            arguments.set("task", scene.task(quest));
            arguments
                .set("reason", scene.reason(quest, quest.ending.as_ref().unwrap_or(&quest.reason)));
        }
        arguments
            .set("tale", line.tale.as_ref().map(|tale| scene.happening(tale)).unwrap_or_default());
        scene.add_person(&mut arguments, "source", line.source);
        scene.add_word(&mut arguments, "tie", line.tie.as_deref());
        let said = self.format(&line.id, &format_wording(line.wording), &arguments);
        sentence(said.unwrap_or_else(|| line.id.replace('-', " ")))
    }

    /// An event as a narrator would tell it, with no capital or full stop: `Ann stole the ring`.
    pub fn event(&self, world: &World, event: &Happening) -> String {
        self.narrator(world).happening(event)
    }

    /// The same as one character would put it to another: `Ann stole the ring from you`.
    pub fn event_told(
        &self,
        world: &World,
        event: &Happening,
        speaker: Option<CharacterId>,
        listener: Option<CharacterId>,
    ) -> String {
        Scene { text: self, world, speaker, listener }.happening(event)
    }

    /// What a quest asks, in its giver's words: `guard me against Ann`.
    pub fn request(&self, world: &World, quest: &Quest) -> String {
        Scene { speaker: Some(quest.giver), ..self.narrator(world) }.task(quest)
    }

    /// What a quest asks: `bring back the ring`.
    pub fn task(&self, world: &World, quest: &Quest) -> String {
        self.narrator(world).task(quest)
    }

    /// Why a quest was asked, in its giver's words: `Ann stole it from me`.
    pub fn reason(&self, world: &World, quest: &Quest) -> String {
        Scene { text: self, world, speaker: Some(quest.giver), listener: Some(quest.taker) }
            .reason(quest, &quest.reason)
    }

    /// Why a quest ended. A refusal is in its taker's words.
    pub fn ending(&self, world: &World, quest: &Quest) -> Option<String> {
        let refused = quest.state == crate::QuestState::Refused;
        let (speaker, listener) = (refused.then_some(quest.taker), refused.then_some(quest.giver));
        Some(
            Scene { speaker, listener, ..self.narrator(world) }
                .reason(quest, quest.ending.as_ref()?),
        )
    }

    /// Each step of a quest, for a journal.
    pub fn steps(&self, world: &World, quest: &Quest) -> Vec<String> {
        let arguments = self.narrator(world).quest_arguments(quest);
        quest.steps.iter().map(|step| sentence(self.or_id(step, &arguments))).collect()
    }

    /// What this language calls a character, place or item.
    pub fn name(&self, world: &World, subject: impl Into<Subject>) -> String {
        self.narrator(world).thing(subject.into()).0
    }

    /// Any message, with arguments of the host's own; `None` if the pack has no such message.
    pub fn message(&self, id: &str, arguments: &[(&str, &str)]) -> Option<String> {
        self.format(
            id,
            "",
            &arguments.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect(),
        )
    }

    fn narrator<'a>(&'a self, world: &'a World) -> Scene<'a> {
        Scene { text: self, world, speaker: None, listener: None }
    }

    /// A message, or one of its attributes. `alt` and a number picks among its wordings.
    fn format(&self, id: &str, attribute: &str, arguments: &Arguments) -> Option<String> {
        let id = fold(id);
        let (language, message) = self
            .languages
            .iter()
            .find_map(|l| Some((l, l.bundle.get_message(l.ids.get(&*id)?)?)))?;
        let pattern = match attribute.strip_prefix("alt").and_then(|n| n.parse::<usize>().ok()) {
            Some(n) => {
                let others =
                    message.attributes().filter(|a| a.id().starts_with("alt")).map(|a| a.value());
                let wordings: Vec<_> = message.value().into_iter().chain(others).collect();
                *wordings.get(n % wordings.len().max(1))?
            }
            None if attribute.is_empty() => message.value()?,
            None => message.get_attribute(attribute)?.value(),
        };
        Some(language.bundle.format_pattern(pattern, Some(arguments), &mut Vec::new()).into_owned())
    }

    fn or_id(&self, id: &str, arguments: &Arguments) -> String {
        self.format(id, "", arguments).unwrap_or_else(|| {
            id.split_once('-').map_or(id, |(_, rest)| rest).replace(['-', '_'], " ")
        })
    }
}

fn format_wording(wording: u8) -> String {
    format!("alt{wording}")
}

/// Gives each sentence its capital, since a tale or a name may come first in one.
fn sentence(text: String) -> String {
    let (mut out, mut starts, mut stopped) = (String::with_capacity(text.len()), true, false);
    for c in text.chars() {
        if starts && c.is_alphanumeric() {
            out.extend(c.to_uppercase());
            starts = false;
        } else {
            out.push(c);
        }
        starts |= stopped && c.is_whitespace();
        stopped = matches!(c, '.' | '!' | '?');
    }
    out
}

impl Scene<'_> {
    /// A name and its grammatical gender. A name given by the host comes before the pack's.
    fn thing(self, subject: Subject) -> (String, String) {
        let (world, none) = (self.world, Arguments::new());
        let (of, position) = world.state.find_subject(subject).unwrap_or((Of::World, 0));
        let named = world.state.names.contains_key(&(of as u8, position));
        let id = world
            .view()
            .kind_name(of, position)
            .filter(|_| of != Of::Character)
            .map(|kind| format!("{}-{kind}", of.word()));
        let part = |attribute| id.as_ref().and_then(|id| self.text.format(id, attribute, &none));
        let gender = match of {
            Of::Character => world
                .view()
                .word(world.state.character(position).gender.into())
                .map(|word| word.to_lowercase()),
            _ => part("gender"),
        };
        let name =
            part("").filter(|_| !named).unwrap_or_else(|| world.name_of(subject).into_owned());
        (name, gender.unwrap_or_else(|| "other".into()))
    }

    fn add_thing(self, arguments: &mut Arguments, role: &'static str, subject: Option<Subject>) {
        if let Some((name, gender)) = subject.map(|subject| self.thing(subject)) {
            arguments.set(role, name);
            arguments.set(format!("{role}_gender"), gender);
        }
    }

    fn add_person(self, arguments: &mut Arguments, role: &'static str, who: Option<CharacterId>) {
        self.add_thing(arguments, role, who.map(Into::into));
        let is = match who {
            None => "nobody",
            _ if who == self.speaker => "speaker",
            _ if who == self.listener => "listener",
            _ => "other",
        };
        arguments.set(format!("{role}_is"), is);
    }

    /// A word is shown by the message for it, or for the item or place of that kind.
    fn add_word(self, arguments: &mut Arguments, role: &'static str, word: Option<&str>) {
        let Some(word) = word else { return };
        let ids = ["word", "item", "place"].map(|prefix| format!("{prefix}-{word}"));
        let part = |attribute| {
            ids.iter().find_map(|id| self.text.format(id, attribute, &Arguments::new()))
        };
        let mut shown = part("").unwrap_or_else(|| word.replace('_', " "));
        if role == "word" {
            arguments.set("words", part("plural").unwrap_or_else(|| shown.clone()));
            let items = &self.world.pack().program().items;
            if let Some(item) = items.find(word).filter(|_| part("").is_none()) {
                shown.clone_from(&items[item].name);
            }
            arguments.set("word_gender", part("gender").unwrap_or_else(|| "other".into()));
        }
        arguments.set(role, shown);
    }

    fn arguments(
        self,
        item: Option<ItemId>,
        place: Option<PlaceId>,
        amount: f32,
        word: Option<&str>,
    ) -> Arguments {
        // Whatever is absent is "none", so that a line can test for it.
        let mut arguments: Arguments = LINE_VALUES
            .into_iter()
            .chain(LINE_PEOPLE)
            .map(|name| (name, Cow::Borrowed("none")))
            .collect();
        self.add_person(&mut arguments, "speaker", self.speaker);
        self.add_person(&mut arguments, "listener", self.listener);
        self.add_thing(&mut arguments, "item", item.map(Into::into));
        self.add_thing(&mut arguments, "place", place.map(Into::into));
        self.add_word(&mut arguments, "word", word);
        arguments.set("amount", rounded(amount));
        arguments
    }

    fn happening_arguments(self, event: &Happening) -> Arguments {
        let mut arguments =
            self.arguments(event.item, event.place, event.amount, event.word.as_deref());
        for (role, who) in
            [("actor", event.actor), ("target", event.target), ("other", event.other)]
        {
            self.add_person(&mut arguments, role, who);
        }
        arguments
    }

    fn happening(self, event: &Happening) -> String {
        self.nested_happening(event, 2)
    }

    fn nested_happening(self, event: &Happening, depth: u8) -> String {
        let (program, mut arguments) =
            (self.world.pack().program(), self.happening_arguments(event));
        if let Some(about) =
            event.about.filter(|_| depth > 0).and_then(|id| self.world.event(id).ok())
        {
            arguments.set("tale", self.nested_happening(&about, depth - 1));
        }
        if let Some(quest) = event.quest.and_then(|id| self.world.quest(id).ok()) {
            arguments.set("task", self.task(&quest));
        }
        let line = program
            .events
            .find(&event.kind)
            .map(|kind| program.lines.name(program.events[kind].line));
        line.and_then(|line| self.text.format(line, "", &arguments)).unwrap_or_else(|| {
            let name = |subject: Option<Subject>| subject.map(|subject| self.thing(subject).0);
            let kind = Some(event.kind.replace('_', " "));
            let parts = [
                name(event.actor.map(Into::into)),
                kind,
                name(event.target.map(Into::into)),
                name(event.item.map(Into::into)),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        })
    }

    fn add_quest(self, arguments: &mut Arguments, quest: &Quest) {
        self.add_person(arguments, "giver", Some(quest.giver));
        self.add_person(arguments, "taker", Some(quest.taker));
        arguments.set("reward", rounded(quest.reward));
        arguments.set("days", quest.deadline.0.saturating_sub(self.world.now().0).div_ceil(DAY));
    }

    fn quest_arguments(self, quest: &Quest) -> Arguments {
        let mut arguments =
            self.arguments(quest.item, quest.place, quest.amount, quest.word.as_deref());
        self.add_person(&mut arguments, "target", quest.target);
        self.add_person(&mut arguments, "other", quest.other);
        self.add_quest(&mut arguments, quest);
        arguments
    }

    fn task(self, quest: &Quest) -> String {
        self.text.or_id(&format!("quest-{}", quest.kind), &self.quest_arguments(quest))
    }

    fn reason(self, quest: &Quest, reason: &Reason) -> String {
        let mut arguments = self.quest_arguments(quest);
        if let Some(event) = &reason.event {
            arguments.set("tale", self.happening(event));
        }
        self.add_person(
            &mut arguments,
            "actor",
            reason.event.as_ref().and_then(|event| event.actor),
        );
        // Nobody needs telling what they are to the speaker.
        let of_listener = reason
            .event
            .as_ref()
            .is_some_and(|event| event.target.is_some() && event.target == self.listener);
        self.add_word(&mut arguments, "tie", reason.tie.as_deref().filter(|_| !of_listener));
        let parent = quest.parent.and_then(|id| self.world.quest(id).ok());
        self.add_person(&mut arguments, "source", parent.as_ref().map(|parent| parent.giver));
        if let Some(parent) = &parent {
            arguments.set("task", self.task(parent));
        }
        self.text.or_id(&reason.line, &arguments)
    }
}

fn rounded(n: f32) -> f64 {
    libm::round(f64::from(n) * 100.0) / 100.0
}
