//! Finds what compiles but can never happen.
//!
//! A warning is only ever about the pack that was asked for, never those that it builds on. It
//! rests on nothing that a host could prove wrong, apart from those in `unused`.

mod claim;
mod condition;
mod logic;
mod quest;
mod shadow;
mod text;
mod unused;
mod values;

use crate::mistake::{Mistake, Report};
use crate::name::fold;
use crate::program::Program;
use crate::source::Span;
use crate::tree::{Data, Entry, Value};
use claim::{Claims, Flaw};

/// The most clauses, or entries of a list, that are weighed against one another.
const AT_ONCE: usize = 256;

pub(crate) fn warnings(program: &Program) -> Vec<Mistake> {
    let mut survey = Survey { program, claims: Claims::new(program), report: Report::default() };
    survey.conditions();
    survey.shadows();
    survey.quests();
    survey.unused();
    survey.text();
    survey.report.into_warnings(&program.sources)
}

struct Survey<'p> {
    program: &'p Program,
    claims: Claims<'p>,
    report: Report,
}

impl<'p> Survey<'p> {
    fn is_own(&self, span: Span) -> bool {
        let sources = &self.program.sources;
        sources.file(span.file).layer == sources.top_layer()
    }

    fn warn(&self, span: Span, message: String, help: impl Into<String>) {
        if self.is_own(span) {
            self.report.error_with(span, message, help);
        }
    }

    /// Points at the last of the pack's own clauses that make a condition impossible.
    fn blame(&self, outcome: &str, flaw: Flaw) {
        if let Some(&span) = flaw.spans.iter().rfind(|&&span| self.is_own(span)) {
            let help = match flaw.spans.len() {
                1 => "check the numbers and names in it; to switch this off, write just `false`",
                _ => "all of these must hold at once; if one is enough, join them with `or`",
            };
            self.warn(span, format!("{outcome}: {}", flaw.why), help);
        }
    }

    /// Where a name is declared, as in `[goal.NAME]`.
    fn declaration(&self, section: &str, name: &str) -> Option<&'p Entry> {
        match &self.program.tree.get(section)?.data {
            Data::Table(table) => table.get(&*fold(name)),
            _ => None,
        }
    }

    /// A list within a declaration, such as a quest's steps.
    fn listed(&self, section: &str, name: &str, key: &str) -> &'p [Value] {
        let list = self.declaration(section, name).and_then(|entry| entry.value.get(key));
        list.map_or(&[], Value::as_list)
    }

    /// Whether the writer says that the game itself uses a declaration.
    fn is_by_host(&self, section: &str, name: &str) -> bool {
        matches!(self.listed(section, name, "by_host"), [Value { data: Data::Flag(true), .. }])
    }
}
