//! Renders lines, events and quests through Fluent. A game with its own text needs none of this.
//!
//! Names go in as Fluent arguments, never as Fluent source, so a name is only ever text.

mod language;
mod scene;

use std::collections::BTreeSet;

use fluent_bundle::FluentValue;
use language::{Language, Part};
use scene::Scene;
use townsfolk_pack::name::fold;
use townsfolk_pack::source::Role;

use crate::{CharacterId, Error, Happening, Line, Pack, Quest, Result, Subject, Value, World};

/// A pack's text in one language. A line that the language lacks comes from the pack's main
/// language, and failing that is shown by its id.
pub struct Text {
    languages: Vec<Language>,
}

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
        sentence(scene.line(line).unwrap_or_else(|| line.id.replace('-', " ")))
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
        quest
            .steps
            .iter()
            .map(|step| sentence(self.narrator(world).of_quest(step, quest)))
            .collect()
    }

    /// What this language calls a character, place or item.
    pub fn name(&self, world: &World, subject: impl Into<Subject>) -> String {
        self.narrator(world).name(subject.into()).into_owned()
    }

    /// Any message, with arguments of the host's own; `None` if the pack has no such message. A word
    /// may be any text, a number follows the language's plural rules, and anything else is `none`.
    pub fn message(&self, id: &str, arguments: &[(&str, Value<'_>)]) -> Option<String> {
        let given = |name: &str| arguments.iter().rfind(|(each, _)| *each == name);
        self.format(id, Part::Value, &|name| match given(name)?.1 {
            Value::Number(number) => Some(scene::rounded(number).into()),
            other => Some(other.word().unwrap_or("none").into()),
        })
    }

    fn narrator<'a>(&'a self, world: &'a World) -> Scene<'a> {
        Scene { text: self, world, speaker: None, listener: None }
    }

    /// Part of a message, from the first language that has that message.
    fn format<'v>(
        &self,
        id: &str,
        part: Part,
        value: &dyn Fn(&str) -> Option<FluentValue<'v>>,
    ) -> Option<String> {
        let id = fold(id);
        self.languages.iter().find(|language| language.has(&id))?.format(&id, part, value)
    }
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
