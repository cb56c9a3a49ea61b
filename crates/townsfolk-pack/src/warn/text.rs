//! Lines with no text, text for no line, and translations that lose something. Text is optional,
//! since a game may bring its own, so none of these is a mistake.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::Survey;
use crate::fluent::{self, Language, Message};
use crate::limit;
use crate::mistake::Report;
use crate::name::{closest, fold};
use crate::program::StockReason;

/// How the ids of the lines that the engine looks up begin, and what each is named after.
const PREFIXES: [(&str, &str); 8] = [
    ("say_", "speech that is said aloud"),
    ("event_", "event"),
    ("quest_", "quest"),
    ("step_", "quest and step"),
    ("because_", "quest and motive"),
    ("item_", "item"),
    ("place_", "place"),
    ("word_", "word"),
];

impl<'p> Survey<'p> {
    pub(super) fn text(&self) {
        let (program, looked_up) = (self.program, self.looked_up());
        let languages = fluent::read(&program.sources, &Report::default());
        let main = languages.get(&*program.language);
        for (&name, language) in &languages {
            let own = language.messages().find(|message| self.is_own(message.span));
            let code = name.split('-').next().unwrap_or(name);
            if let Some(first) = own.filter(|_| name != program.language && code.len() > 3)
                && language
                    .messages()
                    .all(|message| main.is_none_or(|main| main.find(message.id).is_none()))
            {
                let message =
                    format!("this file's name makes its lines those of a language `{name}`");
                let help = format!("move it to text/{}/{name}.ftl", program.language);
                self.warn(first.span, message, help);
            // A pack is held to the languages that it writes itself, and to its main one.
            } else if own.is_some() || name == program.language {
                let missing = self.missing(name, language);
                self.unsaid(language, &looked_up, &missing);
                main.into_iter().for_each(|main| self.lost_arguments(language, main));
            }
        }
    }

    /// The folded id of every line that the engine can ask for.
    fn looked_up(&self) -> BTreeSet<Cow<'p, str>> {
        let program = self.program;
        let needed = program.needed_lines.iter().map(|&(line, _)| line);
        let lines = needed.chain(program.events.iter().map(|(_, event)| event.line));
        let ids =
            lines.map(|line| program.lines.name(line)).chain(StockReason::ALL.iter().map(|r| r.0));
        ids.map(fold).collect()
    }

    fn missing(&self, name: &str, language: &Language<'_>) -> BTreeSet<&'p str> {
        let mut missing = BTreeSet::new();
        for &(line, span) in &self.program.needed_lines {
            let id = self.program.lines.name(line);
            if language.find(id).is_none() && missing.insert(id) {
                let help = match id.is_ascii() {
                    true => format!("add `{id} = ...` to text/{name}.ftl"),
                    false => {
                        "Fluent allows only A to Z in an id, so name another with `line` or `says`"
                            .into()
                    }
                };
                // A translation needs the lines of the packs below it too.
                self.report.error_with(span, format!("the line `{id}` has no `{name}` text"), help);
            }
        }
        missing
    }

    /// A host may ask for any message, so only one that looks meant for the engine is suspect.
    fn unsaid(
        &self,
        language: &Language<'_>,
        looked_up: &BTreeSet<Cow<'_, str>>,
        missing: &BTreeSet<&str>,
    ) {
        let (program, whole) = (self.program, self.is_whole());
        let quoted: BTreeSet<_> =
            language.messages().flat_map(Message::quotes).map(|q| q.id).collect();
        let is_name = |id: &str| match id.split_once('_') {
            Some(("item", kind)) => program.items.find(kind).is_some(),
            Some(("place", kind)) => program.places.find(kind).is_some(),
            Some(("word", word)) => {
                program.words.find(word).or(program.factions.find(word)).is_some()
            }
            _ => false,
        };
        let unsaid = language.messages().filter(|message| {
            let id = fold(message.id);
            self.is_own(message.span)
                && !(quoted.contains(message.id) || looked_up.contains(&id) || is_name(&id))
        });
        for (n, message) in unsaid.enumerate() {
            let id = fold(message.id);
            let prefix = PREFIXES.iter().find(|(prefix, _)| id.starts_with(prefix));
            // Looking for a near miss is slow, and no more warnings than this are shown.
            let near = closest(&id, missing.iter().copied().filter(|_| n < limit::MISTAKES));
            let help = match (near, prefix) {
                (Some(near), _) => format!("did you mean `{near}`?"),
                (None, Some((_, sort))) if whole => format!("the pack has no {sort} of that name"),
                _ => continue,
            };
            self.warn(message.span, format!("the line `{}` is never said", message.id), help);
        }
    }

    fn lost_arguments(&self, language: &Language<'_>, main: &Language<'_>) {
        for message in language.messages() {
            let Some(original) = main.find(message.id).filter(|o| o.layer <= message.layer) else {
                continue;
            };
            // Grammar differs between languages; who and what is spoken of does not.
            let lost = original.arguments().filter(|name| {
                !(name.ends_with("_gender")
                    || name.ends_with("_is")
                    || ["speaker", "listener"].contains(name))
                    && message.arguments().all(|own| own != *name)
            });
            for name in lost {
                let help = format!("the original has `{{ ${name} }}`");
                self.warn(message.span, format!("this translation leaves out `${name}`"), help);
            }
        }
    }
}
