//! A plan whose shape is right but whose names are not yet resolved.

use std::ops::Range;

use super::read::Form;

pub(super) struct Plan<'a> {
    /// Title, author and notes.
    pub(super) documentation: Vec<Note<'a>>,
    pub(super) collection: Collection<'a>,
    pub(super) definitions: Vec<Definition<'a>>,
}

pub(super) struct Name<'a> {
    pub(super) text: &'a str,
    pub(super) span: Range<usize>,
}

pub(super) struct Note<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

pub(super) struct Collection<'a> {
    pub(super) name: Name<'a>,
    pub(super) clock: Clock,
    /// Never met if empty.
    pub(super) goal: Vec<Test<'a>>,
    pub(super) drives: Vec<Entry<'a>>,
    pub(super) note: Option<Note<'a>>,
}

/// What a drive's rate counts.
#[derive(Clone, Copy)]
pub(super) enum Clock {
    Milliseconds,
    Decisions,
}

pub(super) struct Definition<'a> {
    pub(super) name: Name<'a>,
    pub(super) body: Body<'a>,
    pub(super) note: Option<Note<'a>>,
    /// Tells a harmless repeat from a conflicting one.
    pub(super) form: &'a Form<'a>,
}

pub(super) enum Body<'a> {
    Competence { goal: Vec<Test<'a>>, entries: Vec<Entry<'a>> },
    Pattern(Vec<Step<'a>>),
}

/// A drive or an element of a competence. Levels are gone: with ties going by file order, they
/// rank entries exactly as one flat list does.
pub(super) struct Entry<'a> {
    pub(super) name: Name<'a>,
    pub(super) trigger: Vec<Test<'a>>,
    pub(super) target: Name<'a>,
    /// A drive's period, in ticks of the collection's clock, or an element's tries. Never 0.
    pub(super) limit: Option<u32>,
    pub(super) note: Option<Note<'a>>,
}

pub(super) enum Step<'a> {
    /// An action, a definition or a sense: only the rest of the plan can tell.
    Bare(Name<'a>),
    Test(Test<'a>),
}

pub(super) struct Test<'a> {
    pub(super) sense: Name<'a>,
    /// As a pack writes it.
    pub(super) operator: &'static str,
    pub(super) value: Value<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Number(f64),
    Word(&'a str),
    Truth(bool),
}

impl<'a> Definition<'a> {
    pub(super) fn entries(&self) -> &[Entry<'a>] {
        if let Body::Competence { entries, .. } = &self.body { entries } else { &[] }
    }

    pub(super) fn steps(&self) -> &[Step<'a>] {
        if let Body::Pattern(steps) = &self.body { steps } else { &[] }
    }
}

impl<'a> Plan<'a> {
    /// Every drive and every element.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.collection.drives.iter().chain(self.definitions.iter().flat_map(Definition::entries))
    }

    /// Every test, except for senses that stand bare in a pattern.
    pub(super) fn tests(&self) -> Vec<&Test<'a>> {
        let mut tests = Vec::from_iter(&self.collection.goal);
        tests.extend(self.entries().flat_map(|entry| &entry.trigger));
        for definition in &self.definitions {
            match &definition.body {
                Body::Competence { goal, .. } => tests.extend(goal),
                Body::Pattern(steps) => tests.extend(steps.iter().filter_map(|step| match step {
                    Step::Test(test) => Some(test),
                    Step::Bare(_) => None,
                })),
            }
        }
        tests
    }
}
