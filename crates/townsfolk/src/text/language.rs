//! A pack's Fluent messages in one language.
//!
//! A line could be given some forty arguments, and uses two or three. So only those that a message
//! names, itself or through the messages that it quotes, are worked out.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use rustc_hash::FxHashMap;
use townsfolk_pack::name::fold;
use townsfolk_pack::source::Role;

use crate::Pack;

pub(super) struct Language {
    bundle: FluentBundle<FluentResource>,
    /// By their folded ids.
    messages: FxHashMap<String, Message>,
}

struct Message {
    id: String,
    /// Found when it is first rendered.
    arguments: OnceLock<Vec<String>>,
}

/// Which part of a message to render.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Value,
    Attribute(&'static str),
    /// Its value or one of its `alt` attributes, counting round from 0.
    Wording(u8),
}

impl Language {
    pub fn new(pack: &Pack, language: &str) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language.parse().unwrap_or_default()]);
        // Isolation marks show as rubbish in terminals and over telnet.
        bundle.set_use_isolating(false);
        // This fails only if a function of that name is there already.
        let _ = bundle.add_builtins();
        let (wanted, files) = (Role::Text(language.into()), pack.program().sources.files());
        let mut files: Vec<_> =
            files.map(|(_, file)| file).filter(|file| file.role == wanted).collect();
        files.sort_by_key(|file| file.layer);
        let mut messages = FxHashMap::default();
        for file in files {
            let resource =
                FluentResource::try_new(file.text.clone()).unwrap_or_else(|(rest, _)| rest);
            for entry in resource.entries() {
                if let Entry::Message(message) = entry {
                    let (id, arguments) = (message.id.name.to_owned(), OnceLock::new());
                    messages.insert(fold(&id).into_owned(), Message { id, arguments });
                }
            }
            bundle.add_resource_overriding(resource);
        }
        Self { bundle, messages }
    }

    pub fn has(&self, folded: &str) -> bool {
        self.messages.contains_key(folded)
    }

    /// Renders a message, and asks `value` for each argument that it needs.
    pub fn format<'v>(
        &self,
        folded: &str,
        part: Part,
        value: &dyn Fn(&str) -> Option<FluentValue<'v>>,
    ) -> Option<String> {
        let Message { id, arguments } = self.messages.get(folded)?;
        let message = self.bundle.get_message(id)?;
        let pattern = match part {
            Part::Value => message.value()?,
            Part::Attribute(name) => message.get_attribute(name)?.value(),
            Part::Wording(n) => {
                let others = || message.attributes().filter(|a| a.id().starts_with("alt"));
                let wordings = || message.value().into_iter().chain(others().map(|a| a.value()));
                wordings().nth(usize::from(n) % wordings().count().max(1))?
            }
        };
        let names = arguments.get_or_init(|| self.arguments_of(id)).iter();
        let arguments: FluentArgs<'_> =
            names.filter_map(|name| Some((Cow::Borrowed(&**name), value(name)?))).collect();
        Some(self.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
    }

    fn arguments_of(&self, id: &str) -> Vec<String> {
        let (mut uses, mut read) =
            (Uses { arguments: BTreeSet::new(), quotes: vec![id] }, BTreeSet::new());
        while let Some(id) = uses.quotes.pop() {
            let Some(message) = self.bundle.get_message(id).filter(|_| read.insert(id)) else {
                continue;
            };
            let parts = message.value().into_iter().chain(message.attributes().map(|a| a.value()));
            parts.for_each(|pattern| uses.add_pattern(pattern));
        }
        uses.arguments.into_iter().map(Into::into).collect()
    }
}

/// What some messages refer to. A term sees none of its caller's arguments, so it is left out.
struct Uses<'a> {
    arguments: BTreeSet<&'a str>,
    quotes: Vec<&'a str>,
}

impl<'a> Uses<'a> {
    fn add_pattern(&mut self, pattern: &Pattern<&'a str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.add_expression(expression);
            }
        }
    }

    fn add_expression(&mut self, expression: &Expression<&'a str>) {
        match expression {
            Expression::Inline(inline) => self.add_inline(inline),
            Expression::Select { selector, variants } => {
                self.add_inline(selector);
                variants.iter().for_each(|variant| self.add_pattern(&variant.value));
            }
        }
    }

    fn add_inline(&mut self, inline: &InlineExpression<&'a str>) {
        match inline {
            InlineExpression::VariableReference { id } => _ = self.arguments.insert(id.name),
            InlineExpression::MessageReference { id, .. } => self.quotes.push(id.name),
            InlineExpression::Placeable { expression } => self.add_expression(expression),
            InlineExpression::FunctionReference { arguments, .. } => {
                arguments.positional.iter().for_each(|each| self.add_inline(each));
            }
            _ => {}
        }
    }
}
