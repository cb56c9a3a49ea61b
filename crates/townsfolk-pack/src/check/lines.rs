//! Checks Fluent text against the lines that the pack can say.
//!
//! Text is optional, since a game may bring its own, so a missing line is a warning. An argument
//! that will never be supplied is a mistake.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::Compiler;
use crate::name::fold;
use crate::program::{LINE_PEOPLE, LINE_VALUES};
use crate::read::Fields;
use crate::source::{Role, Sources, Span};

/// Fluent's parser recurses on nested braces.
const BRACE_DEPTH: usize = 32;

struct Message {
    span: Span,
    layer: u32,
    arguments: BTreeSet<String>,
}

/// What a message refers to.
#[derive(Default)]
struct Used<'t> {
    arguments: Vec<&'t str>,
    messages: Vec<&'t str>,
}

/// Messages by language, then by folded id.
#[derive(Default)]
pub(super) struct Text(BTreeMap<String, BTreeMap<String, Message>>);

impl Compiler<'_> {
    /// The position of a line. With `needed`, the pack is expected to have text for it.
    pub(super) fn line(&mut self, id: &str, span: Span, needed: bool) -> u16 {
        let lines = &mut self.program.lines;
        let line = lines.find(id).or_else(|| lines.add(&id.replace('_', "-"), 0));
        if line.is_none() {
            self.report.error(span, format!("more than {} lines", crate::limit::NAMES));
        }
        self.needed_lines.extend(line.filter(|_| needed).map(|line| (line, span)));
        line.unwrap_or(0)
    }

    pub(super) fn line_key(&mut self, fields: &mut Fields<'_>, key: &'static str) -> Option<u16> {
        let read = fields.need(key)?;
        Some(self.line(read.text()?, read.span(), true))
    }

    pub(super) fn declare_lines(&mut self, sources: &Sources) -> Text {
        let (mut text, mut quoted) = (Text::default(), Vec::new());
        let mut files: Vec<_> = sources.files().collect();
        files.sort_by_key(|(_, file)| file.layer);
        for (n, file) in files {
            let Role::Text(language) = &file.role else { continue };
            let span = |part: &str| {
                let start = part.as_ptr() as usize - file.text.as_ptr() as usize;
                Span::new(n, start..start + part.len())
            };
            if let Some(at) = too_deep(&file.text) {
                let message = format!("braces nest more than {BRACE_DEPTH} deep");
                self.report.error(Span::new(n, at..at + 1), message);
                continue;
            }
            let resource =
                fluent_syntax::parser::parse(&*file.text).unwrap_or_else(|(rest, errors)| {
                    errors.iter().for_each(|e| {
                        self.report.error(Span::new(n, e.pos.clone()), e.to_string())
                    });
                    rest
                });
            for entry in &resource.body {
                let Entry::Message(message) = entry else { continue };
                let mut used = Used::default();
                let attributes = message.attributes.iter().map(|attribute| &attribute.value);
                message
                    .value
                    .iter()
                    .chain(attributes)
                    .for_each(|p| pattern_arguments(p, &mut used));
                used.arguments.iter().for_each(|name| self.check_argument(name, span(name)));
                quoted.extend(used.messages.iter().map(|&id| (language, id, span(id))));
                if *language == self.program.language {
                    let line = self.line(message.id.name, span(message.id.name), false);
                    let others = message.attributes.iter().filter(|a| a.id.name.starts_with("alt"));
                    self.program.lines[line] = others.count().min(15) as u8 + 1;
                }
                let arguments = used.arguments.into_iter().map(Into::into).collect();
                let found = Message { span: span(message.id.name), layer: file.layer, arguments };
                let messages = text.0.entry(language.clone()).or_default();
                let old = messages.insert(fold(message.id.name).into_owned(), found);
                if old.is_some_and(|old| old.layer == file.layer) {
                    self.report.error(span(message.id.name), "this line is written twice");
                }
            }
        }
        for (language, id, span) in quoted {
            let own = text.0.get(language);
            if own.is_some_and(|messages| messages.contains_key(&*fold(id))) {
                continue;
            }
            if LINE_PEOPLE.contains(&id) || LINE_VALUES.contains(&id) {
                self.report.error(span, format!("an argument is written with `$`: `${id}`"));
            } else {
                let known = own.into_iter().flat_map(BTreeMap::keys).map(String::as_str);
                self.report.unknown(span, "line", id, known);
            }
        }
        text
    }

    fn check_argument(&self, name: &str, span: Span) {
        let person = name.strip_suffix("_gender").or(name.strip_suffix("_is")).unwrap_or(name);
        if !LINE_PEOPLE.contains(&person) && !LINE_VALUES.contains(&name) {
            self.report.unknown(span, "argument", name, LINE_PEOPLE.into_iter().chain(LINE_VALUES));
        }
    }

    pub(super) fn check_lines(&self, sources: &Sources, text: &Text) {
        let lines = &self.program.lines;
        let main = text.0.get(&self.program.language);
        for (language, messages) in &text.0 {
            // A pack is held to the languages that it writes itself, and to its main one.
            let written = messages.values().any(|message| message.layer == sources.top_layer());
            if !written && *language != self.program.language {
                continue;
            }
            let mut reported = BTreeSet::new();
            for &(line, span) in &self.needed_lines {
                let id = lines.name(line);
                if !messages.contains_key(&*fold(id)) && reported.insert(line) {
                    let help = format!("add `{id} = ...` to text/{language}.ftl");
                    self.report.warn(
                        span,
                        format!("the line `{id}` has no `{language}` text"),
                        Some(help),
                    );
                }
            }
            for (id, message) in messages {
                let Some(original) = main.and_then(|main| main.get(id)) else { continue };
                // Grammar differs between languages; who and what is spoken of does not.
                let lost = original.arguments.difference(&message.arguments).filter(|name| {
                    let grammar = name.ends_with("_gender") || name.ends_with("_is");
                    !grammar && !["speaker", "listener"].contains(&name.as_str())
                });
                for name in lost.filter(|_| original.layer <= message.layer) {
                    self.report.warn(
                        message.span,
                        format!("this translation leaves out `${name}`"),
                        None,
                    );
                }
            }
        }
    }
}

/// Where one entry's braces and brackets first nest too deeply, if they do.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    let bytes = text.as_bytes();
    bytes.iter().enumerate().position(|(at, &byte)| {
        match byte {
            b'\n' => {
                quoted = false;
                depth *= usize::from(
                    !bytes.get(at + 1).is_some_and(|b| b.is_ascii_alphabetic() || *b == b'#'),
                );
            }
            b'"' if depth > 0 && !escaped => quoted = !quoted,
            b'{' => depth += 1,
            b'(' if depth > 0 => depth += 1,
            b'}' | b')' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
        depth > BRACE_DEPTH
    })
}

fn pattern_arguments<'t>(pattern: &Pattern<&'t str>, used: &mut Used<'t>) {
    for element in &pattern.elements {
        if let PatternElement::Placeable { expression } = element {
            expression_arguments(expression, used);
        }
    }
}

fn expression_arguments<'t>(expression: &Expression<&'t str>, used: &mut Used<'t>) {
    let (Expression::Select { selector: inline, .. } | Expression::Inline(inline)) = expression;
    inline_arguments(inline, used);
    if let Expression::Select { variants, .. } = expression {
        variants.iter().for_each(|variant| pattern_arguments(&variant.value, used));
    }
}

fn inline_arguments<'t>(inline: &InlineExpression<&'t str>, used: &mut Used<'t>) {
    match inline {
        InlineExpression::VariableReference { id } => used.arguments.push(id.name),
        InlineExpression::MessageReference { id, .. } => used.messages.push(id.name),
        InlineExpression::Placeable { expression } => expression_arguments(expression, used),
        InlineExpression::FunctionReference { arguments, .. } => {
            arguments.positional.iter().for_each(|inner| inline_arguments(inner, used));
        }
        _ => {}
    }
}
