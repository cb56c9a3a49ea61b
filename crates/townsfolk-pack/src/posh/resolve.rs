//! Decides what each name in a plan means, and what the pack calls it.
//!
//! A plan does not declare its actions or senses, and it matches names exactly: `idle` may be a
//! pattern that runs the action `Idle`.

use std::collections::{HashMap, HashSet};

use super::names::{distinct, fold};
use super::plan::{Definition, Name, Plan, Step, Value};
use super::{Mistake, recursion};

pub(super) struct Meanings<'a> {
    /// By folded name.
    pub(super) senses: HashMap<String, Sense<'a>>,
    /// The first use of each, in file order.
    pub(super) actions: Vec<&'a Name<'a>>,
    /// Definitions without their exact repeats, in file order.
    pub(super) routines: Vec<&'a Definition<'a>>,
    /// What the pack calls each of `routines`.
    pub(super) routine_names: Vec<String>,
    defined: HashMap<&'a str, usize>,
    /// Names that are tested somewhere and are no entry's target.
    only_tested: HashSet<&'a str>,
}

pub(super) struct Sense<'a> {
    /// Its first use.
    pub(super) name: &'a Name<'a>,
    pub(super) holds_words: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Action,
    /// An index into `routines`.
    Routine(usize),
    Sense,
}

impl Meanings<'_> {
    pub(super) fn of_target(&self, target: &Name) -> Meaning {
        self.defined.get(target.text).map_or(Meaning::Action, |&index| Meaning::Routine(index))
    }

    pub(super) fn of_step(&self, step: &Name, pattern: &Definition) -> Meaning {
        match self.of_target(step) {
            // No POSH engine lets a pattern run itself: `(AP flee (turn flee))` wraps an action.
            _ if step.text == pattern.name.text => Meaning::Action,
            Meaning::Action if self.only_tested.contains(step.text) => Meaning::Sense,
            meaning => meaning,
        }
    }
}

pub(super) fn resolve<'a>(plan: &'a Plan<'a>) -> Result<Meanings<'a>, Vec<Mistake>> {
    let mut mistakes = Vec::new();
    let mut only_tested: HashSet<_> = plan.tests().iter().map(|test| test.sense.text).collect();
    for entry in plan.entries() {
        only_tested.remove(entry.target.text);
    }
    let (routines, defined) = definitions(plan, &mut mistakes);
    let mut meanings = Meanings {
        senses: senses(plan, &mut mistakes),
        actions: Vec::new(),
        routines,
        routine_names: Vec::new(),
        defined,
        only_tested,
    };
    meanings.actions = actions(plan, &meanings, &mut mistakes);
    // Actions keep their spelling, because the game knows them by it. Routines give way.
    meanings.routine_names = distinct(
        meanings.routines.iter().map(|routine| routine.name.text),
        meanings.actions.iter().map(|action| fold(action.text)).collect(),
    );
    mistakes.extend(recursion::check(&meanings));
    mistakes.sort_by_key(|mistake| mistake.span.start);
    if mistakes.is_empty() { Ok(meanings) } else { Err(mistakes) }
}

/// The steps that are a lone name, each with its pattern.
fn bare_steps<'a>(plan: &'a Plan) -> impl Iterator<Item = (&'a Name<'a>, &'a Definition<'a>)> {
    plan.definitions.iter().flat_map(|pattern| {
        pattern.steps().iter().filter_map(move |step| match step {
            Step::Bare(name) => Some((name, pattern)),
            Step::Test(_) => None,
        })
    })
}

fn definitions<'a>(
    plan: &'a Plan<'a>,
    mistakes: &mut Vec<Mistake>,
) -> (Vec<&'a Definition<'a>>, HashMap<&'a str, usize>) {
    let targets = plan.entries().map(|entry| entry.target.text);
    let used: HashSet<_> = targets.chain(bare_steps(plan).map(|(step, _)| step.text)).collect();
    let (mut routines, mut defined) = (Vec::<&Definition>::new(), HashMap::new());
    for definition in &plan.definitions {
        let name = &definition.name;
        let first = *defined.entry(name.text).or_insert(routines.len());
        match routines.get(first) {
            Some(first) if first.form == definition.form => {}
            Some(_) if used.contains(name.text) => mistakes.push(
                Mistake::new(&name.span, format!("`{}` is defined twice, differently", name.text))
                    .help("rename or remove one of the definitions"),
            ),
            _ => routines.push(definition),
        }
    }
    (routines, defined)
}

fn senses<'a>(plan: &'a Plan<'a>, mistakes: &mut Vec<Mistake>) -> HashMap<String, Sense<'a>> {
    let tests = plan.tests();
    let mut senses = HashMap::new();
    for &test in &tests {
        let name = &test.sense;
        let sense = senses.entry(fold(name.text)).or_insert(Sense { name, holds_words: false });
        sense.holds_words |= matches!(test.value, Value::Word(_));
        if name.span.start < sense.name.span.start {
            sense.name = name;
        }
    }
    for test in tests {
        let (name, operator) = (test.sense.text, test.operator);
        if !matches!(operator, "==" | "!=") && senses[&fold(name)].holds_words {
            let message = format!("`{name}` is compared with words, so `{operator}` cannot apply");
            mistakes.push(
                Mistake::new(&test.sense.span, message)
                    .help("words take only `==` and `!=`; use a separate sense for the number"),
            );
        }
    }
    senses
}

fn actions<'a>(
    plan: &'a Plan<'a>,
    meanings: &Meanings,
    mistakes: &mut Vec<Mistake>,
) -> Vec<&'a Name<'a>> {
    let targets = plan.entries().map(|entry| (&entry.target, meanings.of_target(&entry.target)));
    let steps = bare_steps(plan).map(|(step, pattern)| (step, meanings.of_step(step, pattern)));
    let uses = targets.chain(steps).filter(|&(_, meaning)| meaning == Meaning::Action);
    let mut actions: Vec<_> = uses.map(|(name, _)| name).collect();
    actions.sort_by_key(|name| name.span.start);
    let mut seen = HashSet::new();
    actions.retain(|name| seen.insert(name.text));

    let mut spellings = HashMap::new();
    for name in &actions {
        if let Some(other) = spellings.insert(fold(name.text), name.text) {
            let message = format!("the actions `{other}` and `{}` would be one verb", name.text);
            mistakes.push(Mistake::new(&name.span, message).help(
                "a pack ignores letter case and treats `-` and `_` alike; \
                 spell them the same, or rename one",
            ));
        }
    }
    actions
}
