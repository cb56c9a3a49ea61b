//! Prints a resolved plan as a pack that a person can read and go on editing.
//!
//! Every line goes through `Writer::line`, which records its origin, and holds no line break.

use std::collections::HashSet;

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use super::Import;
use super::names::{distinct, fold, identifier};
use super::parse::MAX_DRIVES;
use super::plan::{
    Body, Clock, Collection, Definition, Entry, Name, Note, Plan, Step, Test, Value,
};
use super::resolve::{Meaning, Meanings};

/// Senses that other engines' libraries supply as constants. `s_` may come before them.
const ALWAYS_TRUE: [&str; 6] = ["succeed", "succeeds", "success", "always", "always_true", "true"];

pub(super) fn write(plan: &Plan, meanings: &Meanings) -> Import {
    let mut out = Writer { meanings, toml: String::new(), origins: Vec::new() };
    let name = &plan.collection.name;
    let at = name.span.start;
    out.notes(&plan.documentation);
    out.table(at, "[pack]", &None);
    out.string(at, "name", name.text);
    out.line(at, "builds_on = []");
    out.facts();
    for action in &meanings.actions {
        out.table(action.span.start, &format!("[verb.{}]", key(action.text)), &None);
    }
    out.table(at, "[archetype.agent]", &None);
    out.line(at, &format!("goals = [{}]", string(name.text)));
    out.collection(&plan.collection);
    for (definition, name) in meanings.routines.iter().zip(&meanings.routine_names) {
        out.routine(definition, name);
    }
    Import { toml: out.toml, origins: out.origins }
}

struct Writer<'a> {
    meanings: &'a Meanings<'a>,
    toml: String,
    origins: Vec<usize>,
}

impl Writer<'_> {
    fn facts(&mut self) {
        let mut senses = Vec::from_iter(&self.meanings.senses);
        senses.sort_by_key(|(_, sense)| sense.name.span.start);
        if let Some((_, first)) = senses.first() {
            self.table(first.name.span.start, "[fact]", &None);
        }
        for (folded, sense) in senses {
            let default = if sense.holds_words {
                "\"\""
            } else if ALWAYS_TRUE.contains(&folded.strip_prefix("s_").unwrap_or(folded)) {
                "1"
            } else {
                "0"
            };
            self.line(sense.name.span.start, &format!("{} = {default}", key(sense.name.text)));
        }
    }

    fn collection(&mut self, collection: &Collection) {
        let Collection { name, clock, goal, drives, note } = collection;
        let table = format!("goal.{}", key(name.text));
        self.table(name.span.start, &format!("[{table}]"), note);
        let unfinished = (!goal.is_empty()).then(|| format!("not ({})", self.all(goal)));
        // Gaps leave room for strategies added by hand.
        let gap = if drives.len() * 10 <= MAX_DRIVES { 10 } else { 1 };
        for (index, (drive, name)) in drives.iter().zip(entry_names(drives)).enumerate() {
            let at = drive.name.span.start;
            self.table(at, &format!("[[{table}.strategy]]"), &drive.note);
            self.string(at, "name", &name);
            self.line(at, &format!("priority = {}", (drives.len() - index) * gap));
            self.when(drive, unfinished.clone());
            self.string(at, "interrupted", "keep_place");
            if let Some(period) = drive.limit {
                self.string(at, "pace", &pace(period, *clock));
            }
            self.target(&drive.target);
        }
    }

    fn routine(&mut self, definition: &Definition, name: &str) {
        let (at, table) = (definition.name.span.start, format!("routine.{}", key(name)));
        self.table(at, &format!("[{table}]"), &definition.note);
        if name != definition.name.text {
            self.line(
                at,
                &format!("# `{}` in the plan; that name is taken.", definition.name.text),
            );
        }
        if let Body::Competence { goal, .. } = &definition.body
            && let Some(first) = goal.first()
        {
            self.string(first.sense.span.start, "unless", &self.all(goal));
        }
        let (entries, steps) = (definition.entries(), definition.steps());
        for (entry, name) in entries.iter().zip(entry_names(entries)) {
            let at = entry.name.span.start;
            self.table(at, &format!("[[{table}.option]]"), &entry.note);
            self.string(at, "name", &name);
            self.when(entry, None);
            if let Some(tries) = entry.limit {
                self.line(at, &format!("tries = {tries}"));
            }
            self.target(&entry.target);
        }
        if !steps.is_empty() {
            // A line each, so that every step has its own origin.
            self.line(at, "do = [");
            for step in steps {
                self.step(step, definition);
            }
            self.line(at, "]");
        } else if entries.is_empty() {
            self.line(at, &format!("do = [{}]", needs("false")));
        }
    }

    fn step(&mut self, step: &Step, pattern: &Definition) {
        let (name, text) = match step {
            Step::Test(test) => (&test.sense, needs(&self.test(test))),
            Step::Bare(name) => match self.meanings.of_step(name, pattern) {
                Meaning::Sense => (name, needs(&self.compare(name, "!=", Value::Truth(false)))),
                meaning => (name, string(&self.call(name, meaning))),
            },
        };
        self.line(name.span.start, &format!("    {text},"));
    }

    fn when(&mut self, entry: &Entry, also: Option<String>) {
        let tests: Vec<_> = entry.trigger.iter().map(|test| self.test(test)).chain(also).collect();
        let origin = entry.trigger.first().map_or(&entry.name, |test| &test.sense);
        if !tests.is_empty() {
            self.string(origin.span.start, "when", &tests.join(" and "));
        }
    }

    fn target(&mut self, target: &Name) {
        self.string(target.span.start, "do", &self.call(target, self.meanings.of_target(target)));
    }

    fn call(&self, name: &Name, meaning: Meaning) -> String {
        let name = match meaning {
            Meaning::Routine(index) => &self.meanings.routine_names[index],
            Meaning::Action | Meaning::Sense => name.text,
        };
        format!("{}()", identifier(name))
    }

    fn all(&self, tests: &[Test]) -> String {
        tests.iter().map(|test| self.test(test)).collect::<Vec<_>>().join(" and ")
    }

    fn test(&self, test: &Test) -> String {
        self.compare(&test.sense, test.operator, test.value)
    }

    fn compare(&self, sense: &Name, operator: &str, value: Value) -> String {
        let sense = &self.meanings.senses[&fold(sense.text)];
        let fact = identifier(sense.name.text);
        match (value, sense.holds_words) {
            (Value::Word(word), _) => format!("{fact} {operator} '{word}'"),
            (Value::Number(number), true) => format!("{fact} {operator} '{number}'"),
            (Value::Number(number), false) => format!("{fact} {operator} {number}"),
            (Value::Truth(truth), false) => format!("{fact} {operator} {}", u8::from(truth)),
            (Value::Truth(truth), true) if truth == (operator == "==") => {
                format!("{fact} != nothing")
            }
            (Value::Truth(_), true) => format!("{fact} == nothing"),
        }
    }

    fn table(&mut self, at: usize, header: &str, note: &Option<Note>) {
        let is_another_verb = header.starts_with("[verb.")
            && self.toml.lines().next_back().is_some_and(|last| last.starts_with("[verb."));
        if !self.toml.is_empty() && !is_another_verb {
            self.line(at, "");
        }
        self.notes(note.as_slice());
        self.line(at, header);
    }

    fn notes(&mut self, notes: &[Note]) {
        for note in notes {
            for line in note.text.trim().lines().flat_map(|line| line.split('\r')) {
                // TOML forbids control characters in comments, and editors break lines at the others.
                let plain = line.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
                self.line(note.at, format!("# {plain}").trim_end());
            }
        }
    }

    fn string(&mut self, at: usize, key: &str, value: &str) {
        self.line(at, &format!("{key} = {}", string(value)));
    }

    fn line(&mut self, at: usize, line: &str) {
        self.toml.push_str(line);
        self.toml.push('\n');
        self.origins.push(at);
    }
}

fn entry_names(entries: &[Entry]) -> Vec<String> {
    distinct(entries.iter().map(|entry| entry.name.text), HashSet::new())
}

fn pace(period: u32, clock: Clock) -> String {
    let units = [(3_600_000, "h"), (60_000, "m"), (1_000, "s")];
    match (clock, units.into_iter().find(|&(size, _)| period.is_multiple_of(size))) {
        (Clock::Decisions, _) => format!("{period} decisions"),
        (Clock::Milliseconds, Some((size, unit))) => format!("{}{unit}", period / size),
        (Clock::Milliseconds, None) => format!("{period}ms"),
    }
}

/// Not `check(...)`, which an action of that name would shadow.
fn needs(condition: &str) -> String {
    format!("{{ needs = {} }}", string(condition))
}

fn key(name: &str) -> String {
    TomlKeyBuilder::new(name).as_default().to_toml_key()
}

fn string(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}
