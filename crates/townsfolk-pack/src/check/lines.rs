//! Declares lines, and checks Fluent text for whatever would come out wrong when it is rendered.
//!
//! Fluent minds letter case where packs do not, and carries on in silence past what it cannot find.

use std::collections::BTreeMap;

use super::Compiler;
use crate::fluent::{self, Language, Message, Part, Quote};
use crate::name::fold;
use crate::program::{LINE_PEOPLE, LINE_VALUES};
use crate::read::Fields;
use crate::source::{Sources, Span};

/// The choices of an argument that ends in `_is`.
const PERSONS: &[&str] = &["speaker", "listener", "other", "nobody"];
/// The choices of a number.
const PLURALS: &[&str] = &["zero", "one", "two", "few", "many", "other", "none"];
/// Choices that other arguments have, among any number of the pack's own.
const USUAL: [&str; 4] = ["male", "female", "other", "none"];

/// A message's position in its language, and a part's in the message.
type Position = (usize, usize);

impl Compiler<'_> {
    /// The position of a line. With `needed`, the pack is expected to have text for it.
    pub(super) fn line(&mut self, id: &str, span: Span, needed: bool) -> u16 {
        let lines = &mut self.program.lines;
        let line = lines.find(id).or_else(|| lines.add(&id.replace('_', "-"), 0));
        if line.is_none() {
            self.report.error(span, format!("more than {} lines", crate::limit::NAMES));
        }
        self.program.needed_lines.extend(line.filter(|_| needed).map(|line| (line, span)));
        line.unwrap_or(0)
    }

    pub(super) fn line_key(&mut self, fields: &mut Fields<'_>, key: &'static str) -> Option<u16> {
        let read = fields.need(key)?;
        Some(self.line(read.text()?, read.span(), true))
    }

    pub(super) fn declare_lines(&mut self, sources: &Sources) {
        for (name, language) in fluent::read(sources, self.report) {
            let mut quoting = BTreeMap::new();
            for (n, message) in language.entries.iter().enumerate() {
                for (k, part) in message.parts.iter().enumerate() {
                    self.check_part(message, part);
                    let quoted =
                        part.quotes.iter().filter_map(|q| self.quoted(&language, message, q));
                    let quoted: Vec<_> = quoted.collect();
                    quoting.extend((!quoted.is_empty()).then_some(((n, k), quoted)));
                }
                if name == self.program.language && !message.is_term() {
                    let line = self.line(message.id, message.span, false);
                    let attributes = message.parts.iter().filter_map(|part| part.attribute);
                    let others = attributes.filter(|name| name.starts_with("alt")).count();
                    self.program.lines[line] = others.min(15) as u8 + 1;
                }
            }
            if let Some((n, _)) = circle(quoting) {
                self.report
                    .error(language.entries[n].span, "this line comes round to quoting itself");
            }
        }
    }

    fn check_part(&self, message: &Message<'_>, part: &Part<'_>) {
        let choose = |sort, typed: &str, known: &[&'static str]| {
            if !known.contains(&typed) {
                self.report.unknown(message.span_of(typed), sort, typed, known.iter().copied());
            }
        };
        let in_small_letters = |typed: &str, is_ours: &dyn Fn(&str) -> bool| {
            if typed.contains(|c: char| c.is_ascii_uppercase()) && is_ours(&fold(typed)) {
                let help = format!("write `{}`", fold(typed));
                self.report.error_with(message.span_of(typed), "Fluent minds capitals here", help);
            }
        };
        part.functions.iter().for_each(|name| choose("function", name, &["NUMBER"]));
        // A term has only the arguments that it is given where it is quoted.
        if message.is_term() {
            return;
        }
        for name in part.shown.iter().chain(&part.selectors) {
            let person = name.strip_suffix("_gender").or(name.strip_suffix("_is")).unwrap_or(name);
            if !LINE_PEOPLE.contains(&person) && !LINE_VALUES.contains(name) {
                let known = LINE_PEOPLE.into_iter().chain(LINE_VALUES);
                self.report.unknown(message.span_of(name), "argument", name, known);
            }
        }
        for &(argument, key) in &part.keys {
            match argument {
                Some(argument) if argument.ends_with("_is") => choose("choice", key, PERSONS),
                Some("amount" | "reward" | "days") => choose("choice", key, PLURALS),
                Some(_) => in_small_letters(key, &|key| USUAL.contains(&key)),
                None => {}
            }
        }
        if let Some(name) = part.attribute {
            in_small_letters(name, &|name| {
                name.starts_with("alt") || ["gender", "plural"].contains(&name)
            });
        }
        if let (Some("gender"), Some(gender)) = (part.attribute, part.plain) {
            in_small_letters(gender, &|gender| USUAL.contains(&gender));
        }
    }

    /// The part that a quote means.
    fn quoted(
        &self,
        language: &Language<'_>,
        message: &Message<'_>,
        quote: &Quote<'_>,
    ) -> Option<Position> {
        let (id, span) = (quote.id, message.span_of(quote.id));
        let Some(n) = language.quoted(id) else {
            match LINE_PEOPLE.contains(&id) || LINE_VALUES.contains(&id) {
                true => {
                    self.report.error(span, format!("an argument is written with `$`: `${id}`"))
                }
                false => self.report.unknown(span, "line", id, language.messages().map(|m| m.id)),
            }
            return None;
        };
        let other = &language.entries[n];
        let found = other.parts.iter().position(|part| part.attribute == quote.attribute);
        match (found, quote.attribute) {
            (None, None) => {
                self.report.error(span, format!("`{id}` has attributes, but no text of its own"))
            }
            (None, Some(name)) => {
                let known = other.parts.iter().filter_map(|part| part.attribute);
                self.report.unknown(message.span_of(name), "attribute", name, known);
            }
            (Some(k), _) if other.is_term() => {
                for name in other.parts[k].shown.iter().filter(|name| !quote.given.contains(name)) {
                    let help =
                        format!("a term cannot see a line's arguments; take the `-` off `{id}`");
                    self.report.error_with(
                        span,
                        format!("`{id}` is not given its `${name}`"),
                        help,
                    );
                }
            }
            _ => {}
        }
        Some((n, found?))
    }
}

/// A part that quotes itself, directly or not. `quoting` gives what each part quotes.
fn circle(mut quoting: BTreeMap<Position, Vec<Position>>) -> Option<Position> {
    let (mut path, mut on_path) = (Vec::new(), std::collections::BTreeSet::new());
    loop {
        let next = match path.last_mut() {
            None => *quoting.keys().next()?,
            Some((at, quoted)) => match Vec::pop(quoted) {
                Some(next) => next,
                None => {
                    on_path.remove(at);
                    path.pop();
                    continue;
                }
            },
        };
        if let Some(quoted) = quoting.remove(&next) {
            on_path.insert(next);
            path.push((next, quoted));
        } else if on_path.contains(&next) {
            return Some(next);
        }
    }
}
