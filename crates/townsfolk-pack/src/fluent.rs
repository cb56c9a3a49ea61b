//! Reads Fluent files into an outline of each message: what it quotes, takes and chooses by.

use std::borrow::Cow;
use std::collections::BTreeMap;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use fluent_syntax::parser::{ErrorKind, ParserError};
use rustc_hash::FxHashMap;

use crate::mistake::{Report, unseen};
use crate::name::fold;
use crate::source::{File, Role, Sources, Span};

/// Fluent's parser recurses on nested braces.
const BRACE_DEPTH: usize = 32;

/// The messages and terms of one language, bases first. Every `&str` is a stretch of its file.
#[derive(Default)]
pub(crate) struct Language<'s> {
    /// Those that a later pack replaces included.
    pub entries: Vec<Message<'s>>,
    /// Messages as the engine finds them, by folded id.
    folded: FxHashMap<Cow<'s, str>, usize>,
    /// Messages and terms as Fluent finds them, by exact id. A term's begins with `-`.
    exact: FxHashMap<&'s str, usize>,
}

/// A message or a term.
pub(crate) struct Message<'s> {
    pub id: &'s str,
    pub span: Span,
    pub layer: u32,
    pub parts: Vec<Part<'s>>,
}

/// A value or an attribute.
#[derive(Default)]
pub(crate) struct Part<'s> {
    pub attribute: Option<&'s str>,
    /// Its text, if that is all there is.
    pub plain: Option<&'s str>,
    /// The arguments that it shows.
    pub shown: Vec<&'s str>,
    /// The arguments that it chooses by.
    pub selectors: Vec<&'s str>,
    /// Each choice but the defaults, with its argument if it has one.
    pub keys: Vec<(Option<&'s str>, &'s str)>,
    pub functions: Vec<&'s str>,
    pub quotes: Vec<Quote<'s>>,
}

/// A use of another message or a term.
pub(crate) struct Quote<'s> {
    pub id: &'s str,
    pub attribute: Option<&'s str>,
    /// The arguments that it gives a term.
    pub given: Vec<&'s str>,
}

impl<'s> Language<'s> {
    pub fn find(&self, id: &str) -> Option<&Message<'s>> {
        self.folded.get(&*fold(id)).map(|&n| &self.entries[n])
    }

    /// The position in `entries` of what a quote means.
    pub fn quoted(&self, id: &str) -> Option<usize> {
        self.exact.get(id).copied()
    }

    /// Messages and terms that nothing replaces.
    pub fn messages(&self) -> impl Iterator<Item = &Message<'s>> {
        let entries = self.entries.iter().enumerate();
        entries
            .filter(|&(n, message)| self.quoted(message.id) == Some(n))
            .map(|(_, message)| message)
    }

    fn add(&mut self, message: Message<'s>, report: &Report) {
        self.exact.insert(message.id, self.entries.len());
        let old = self.folded.insert(fold(message.id), self.entries.len());
        if old.is_some_and(|old| self.entries[old].layer == message.layer) {
            report.error(message.span, "this line is written twice");
        }
        self.entries.push(message);
    }
}

impl<'s> Message<'s> {
    pub fn is_term(&self) -> bool {
        self.id.starts_with('-')
    }

    pub fn arguments(&self) -> impl Iterator<Item = &'s str> {
        self.parts.iter().flat_map(|part| part.shown.iter().chain(&part.selectors)).copied()
    }

    pub fn quotes(&self) -> impl Iterator<Item = &Quote<'s>> {
        self.parts.iter().flat_map(|part| &part.quotes)
    }

    /// Where a stretch of this message stands.
    pub fn span_of(&self, stretch: &str) -> Span {
        let start =
            self.span.start as usize + (stretch.as_ptr() as usize - self.id.as_ptr() as usize);
        Span::new(self.span.file, start..start + stretch.len())
    }
}

/// Every language, by name.
pub(crate) fn read<'s>(sources: &'s Sources, report: &Report) -> BTreeMap<&'s str, Language<'s>> {
    let mut languages = BTreeMap::<_, Language<'_>>::new();
    let mut files: Vec<_> = sources.files().collect();
    files.sort_by_key(|(_, file)| file.layer);
    for (n, file) in files {
        let Role::Text(name) = &file.role else { continue };
        if let Some(at) = too_deep(&file.text) {
            report.error(
                Span::new(n, at..at + 1),
                format!("braces nest more than {BRACE_DEPTH} deep"),
            );
            continue;
        }
        let resource =
            fluent_syntax::parser::parse(&*file.text).unwrap_or_else(|(rest, errors)| {
                errors.iter().for_each(|error| explain(error, n, &file.text, report));
                rest
            });
        let (language, outline) = (languages.entry(&**name).or_default(), Outline(file));
        for entry in &resource.body {
            let (id, value, attributes) = match entry {
                Entry::Message(message) => {
                    (message.id.name, message.value.as_ref(), &message.attributes)
                }
                Entry::Term(term) => {
                    (outline.with_dash(term.id.name), Some(&term.value), &term.attributes)
                }
                _ => continue,
            };
            let attributes = attributes.iter().map(|a| outline.part(Some(a.id.name), &a.value));
            let parts = value
                .map(|value| outline.part(None, value))
                .into_iter()
                .chain(attributes)
                .collect();
            let span = Span::new(n, outline.offset(id)..outline.offset(id) + id.len());
            language.add(Message { id, span, layer: file.layer, parts }, report);
        }
    }
    languages
}

/// Fluent's own messages are for programmers, so the usual slips are named from the line itself.
fn explain(error: &ParserError, file: u32, text: &str, report: &Report) {
    let at = text.floor_char_boundary(error.pos.start);
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let in_id = !text[start..at].contains('=');
    let unseen = unseen(line);
    let help: &str = match &error.kind {
        _ if line.contains('\t') => {
            "Fluent takes a tab as text; indent and space with plain spaces"
        }
        _ if let Some(help) = &unseen => help,
        _ if line.starts_with('#') => "a comment needs a space after its `#`",
        _ if in_id && text[at..].starts_with(|c: char| c.is_alphabetic() && !c.is_ascii()) => {
            "an id has only the letters A to Z, digits, `-` and `_`"
        }
        ErrorKind::MissingDefaultVariant => "mark one choice with a star, as in `*[other]`",
        ErrorKind::UnbalancedClosingBrace => "for a brace in the text, write `{ \"}\" }`",
        ErrorKind::ExpectedToken('=') => {
            "write `id = text`, and indent text that runs on to another line"
        }
        _ => return report.error(Span::new(file, error.pos.clone()), error.to_string()),
    };
    report.error_with(Span::new(file, error.pos.clone()), error.to_string(), help);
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

struct Outline<'s>(&'s File);

impl<'s> Outline<'s> {
    fn offset(&self, stretch: &str) -> usize {
        stretch.as_ptr() as usize - self.0.text.as_ptr() as usize
    }

    fn with_dash(&self, term: &str) -> &'s str {
        &self.0.text[self.offset(term) - 1..][..=term.len()]
    }

    fn part(&self, attribute: Option<&'s str>, pattern: &Pattern<&'s str>) -> Part<'s> {
        let mut part = Part { attribute, ..Part::default() };
        if let [PatternElement::TextElement { value }] = pattern.elements[..] {
            part.plain = Some(value);
        }
        self.pattern(pattern, &mut part);
        part
    }

    fn pattern(&self, pattern: &Pattern<&'s str>, part: &mut Part<'s>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.expression(expression, part);
            }
        }
    }

    fn expression(&self, expression: &Expression<&'s str>, part: &mut Part<'s>) {
        let (selector, variants) = match expression {
            Expression::Inline(inline) => return self.inline(inline, part),
            Expression::Select { selector, variants } => (selector, variants),
        };
        let argument = match selector {
            InlineExpression::VariableReference { id } => Some(id.name),
            _ => None,
        };
        match argument {
            Some(argument) => part.selectors.push(argument),
            None => self.inline(selector, part),
        }
        for variant in variants {
            if let (VariantKey::Identifier { name }, false) = (&variant.key, variant.default) {
                part.keys.push((argument, name));
            }
            self.pattern(&variant.value, part);
        }
    }

    fn inline(&self, inline: &InlineExpression<&'s str>, part: &mut Part<'s>) {
        match inline {
            InlineExpression::VariableReference { id } => part.shown.push(id.name),
            InlineExpression::MessageReference { id, attribute } => {
                let attribute = attribute.as_ref().map(|attribute| attribute.name);
                part.quotes.push(Quote { id: id.name, attribute, given: Vec::new() });
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                let attribute = attribute.as_ref().map(|attribute| attribute.name);
                let given =
                    arguments.iter().flat_map(|all| &all.named).map(|a| a.name.name).collect();
                part.quotes.push(Quote { id: self.with_dash(id.name), attribute, given });
            }
            InlineExpression::FunctionReference { id, arguments } => {
                part.functions.push(id.name);
                arguments.positional.iter().for_each(|inner| self.inline(inner, part));
            }
            InlineExpression::Placeable { expression } => self.expression(expression, part),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
    }
}
