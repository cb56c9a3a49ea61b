//! What the names in a save mean under the pack as it is now.
//!
//! Each name is looked up once for each sort, however often the save uses it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use townsfolk_pack::name::{Named, fold};
use townsfolk_pack::program::Program;

use super::changes::{Change, Fate};
use super::envelope::damaged;
use super::load::Read;
use super::snapshot::Name;
use super::steps::Steps;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Archetype,
    Emotion,
    Event,
    Fact,
    Goal,
    Item,
    Line,
    Place,
    Quest,
    Strategy,
    Word,
}

const SORTS: [&str; 11] = [
    "archetype",
    "emotion",
    "event",
    "fact",
    "goal",
    "item",
    "line",
    "place",
    "quest",
    "strategy",
    "word",
];

struct Meaning<'a> {
    /// Its position and name now.
    found: Option<(u32, &'a str)>,
    uses: u64,
}

pub(super) struct Names<'a> {
    program: &'a Program,
    texts: Vec<String>,
    /// Rules by folded name, under their earlier names too.
    rules: FxHashMap<String, u32>,
    steps: Steps,
    nodes: FxHashMap<(u32, Name), Option<u32>>,
    meanings: FxHashMap<(Sort, Name), Meaning<'a>>,
    fates: FxHashMap<(Sort, Name, bool), u64>,
}

fn within<'a, T>(table: &'a Named<T>, text: &str) -> Option<(u32, &'a str)> {
    table.find(text).map(|position| (position.into(), table.name(position)))
}

impl<'a> Names<'a> {
    pub fn new(program: &'a Program, texts: Vec<String>) -> Self {
        let (mut rules, steps, nodes, meanings, fates): (FxHashMap<_, _>, _, _, _, _) =
            Default::default();
        for (id, rule) in (0..).zip(&program.rules) {
            let goal = rule.goal.map_or("order", |goal| program.goals.name(goal));
            for earlier in &rule.was {
                rules.entry(fold(&format!("{goal}.{earlier}")).into_owned()).or_insert(id);
            }
            rules.insert(fold(&rule.name).into_owned(), id);
        }
        Self { program, texts, rules, steps, nodes, meanings, fates }
    }

    pub fn text(&self, name: Name) -> Read<&str> {
        let text = self.texts.get(name as usize).map(String::as_str);
        text.ok_or_else(|| damaged("it refers to a name that it does not list"))
    }

    fn look_up(&self, sort: Sort, text: &str) -> Option<(u32, &'a str)> {
        let program = self.program;
        match sort {
            Sort::Archetype => within(&program.archetypes, text),
            Sort::Emotion => within(&program.emotions, text),
            Sort::Event => within(&program.events, text),
            Sort::Fact => within(&program.facts, text),
            Sort::Goal => within(&program.goals, text),
            Sort::Item => within(&program.items, text),
            Sort::Line => within(&program.lines, text),
            Sort::Place => within(&program.places, text),
            Sort::Quest => within(&program.quests, text),
            Sort::Strategy => {
                let (goal, rest) = text.split_at(text.find('.').unwrap_or(text.len()));
                let under_new_goal = || {
                    self.rules.get(&*fold(&format!("{}{rest}", within(&program.goals, goal)?.1)))
                };
                let &id = self.rules.get(&*fold(text)).or_else(under_new_goal)?;
                Some((id, &*program.rules[id as usize].name))
            }
            // The name of a kind of thing is a word too, and follows its renaming.
            Sort::Word => within(&program.words, text).or_else(|| {
                let kinds = [Sort::Item, Sort::Place, Sort::Event, Sort::Quest];
                within(&program.words, kinds.iter().find_map(|&kind| self.look_up(kind, text))?.1)
            }),
        }
    }

    fn meaning(&mut self, sort: Sort, name: Name, uses: u64) -> Read<Option<u32>> {
        if name == 0 {
            return Ok(None);
        } else if let Some(meaning) = self.meanings.get_mut(&(sort, name)) {
            meaning.uses += uses;
            return Ok(meaning.found.map(|(position, _)| position));
        }
        let found = self.look_up(sort, self.text(name)?);
        self.meanings.insert((sort, name), Meaning { found, uses });
        Ok(found.map(|(position, _)| position))
    }

    /// The position that a name has now. `None` for no name, or for one that is gone.
    pub fn find(&mut self, sort: Sort, name: Name) -> Read<Option<u16>> {
        Ok(self.meaning(sort, name, 1)?.map(|position| position as u16))
    }

    /// The same, for a use that is not worth reporting.
    pub fn find_quietly(&mut self, sort: Sort, name: Name) -> Read<Option<u16>> {
        Ok(self.meaning(sort, name, 0)?.map(|position| position as u16))
    }

    pub fn rule(&mut self, name: Name, reported: bool) -> Read<Option<u32>> {
        self.meaning(Sort::Strategy, name, reported.into())
    }

    pub fn step(&mut self, rule: u32, name: Name) -> Read<Option<u32>> {
        self.text(name)?;
        let find = || self.steps.find(self.program, rule, &self.texts[name as usize]);
        Ok(*self.nodes.entry((rule, name)).or_insert_with(find))
    }

    /// Notes that something whose name was found has had to start over, or else been dropped.
    pub fn lost(&mut self, sort: Sort, name: Name, restarted: bool) {
        *self.fates.entry((sort, name, restarted)).or_default() += 1;
    }

    pub fn into_changes(self) -> Vec<Change> {
        let mut all = BTreeMap::new();
        let mut note = |sort: Sort, name: Name, fate, count: u64| {
            *all.entry((SORTS[sort as usize], &self.texts[name as usize], fate)).or_default() +=
                count;
        };
        for (&(sort, name), meaning) in self.meanings.iter().filter(|(_, m)| m.uses > 0) {
            match meaning.found {
                None => note(sort, name, Fate::Dropped, meaning.uses),
                Some((_, now)) if fold(now) != fold(&self.texts[name as usize]) => {
                    note(sort, name, Fate::Renamed(now.into()), meaning.uses)
                }
                Some(_) => {}
            }
        }
        for (&(sort, name, restarted), &count) in &self.fates {
            note(sort, name, if restarted { Fate::Restarted } else { Fate::Dropped }, count);
        }
        let change = |((sort, name, fate), count): ((_, &String, _), _)| Change {
            sort,
            name: name.clone(),
            fate,
            count,
        };
        all.into_iter().map(change).collect()
    }
}
