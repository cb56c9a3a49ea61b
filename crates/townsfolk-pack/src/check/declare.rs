//! The first pass: gives every declaration its position, and reads facts, traits and emotions,
//! which depend on nothing else.

use super::Compiler;
use super::expr::Domain;
use crate::limit;
use crate::mistake::Report;
use crate::name::Named;
use crate::program::{Curve, Emotion, Fact, Faction, Known, Subject, Type, UNLISTED, number};
use crate::read::{Fields, Read};
use crate::tree::{Data, Entry};

const HOUR: u64 = 3_600_000;

pub(super) fn hours(milliseconds: u64) -> u32 {
    milliseconds.div_ceil(HOUR) as u32
}

/// Adds a name, and the names that it `was`.
pub(super) fn add<T>(
    report: &Report,
    table: &mut Named<T>,
    entry: &Entry,
    value: T,
) -> Option<u16> {
    let position = table.add(&entry.key, value);
    match position {
        _ if entry.key.trim().is_empty() => report.error(entry.span, "this needs a name"),
        None if table.len() >= limit::NAMES => {
            report.error(entry.span, format!("more than {} of these", limit::NAMES));
        }
        None => report.error(entry.span, format!("the name `{}` is already taken", entry.key)),
        Some(position) => {
            let earlier = entry.value.get("was").map(|was| Read::new(was, report));
            for read in earlier.into_iter().flat_map(Read::list) {
                if read.text().is_some_and(|name| !table.alias(name, position)) {
                    report.error(read.span(), "this name is still in use");
                }
            }
        }
    }
    position
}

impl<'a> Compiler<'a> {
    pub(super) fn declare_all(&mut self) {
        for word in ["", UNLISTED, "male", "female", "other"] {
            self.program.words.add(word, ());
        }
        macro_rules! declare {
            ($($section:literal => $table:ident $(.$word:ident)?),*) => {$(
                for (entry, _) in self.section($section) {
                    let _position = add(self.report, &mut self.program.$table, entry, Default::default());
                    $(if let Some(position) = _position {
                        self.program.$table[position].$word = self.word(&entry.key, entry.span);
                    })?
                }
            )*};
        }
        declare!(
            "event" => events.word, "speech" => events.word, "quest" => quests.word,
            "archetype" => archetypes.word, "place" => places.word, "item" => items.word,
            "verb" => verbs, "goal" => goals, "cast" => cast, "faction" => factions
        );
        // Words that only the host uses must still be known, to be stored and saved.
        for (_, group) in self.section("word") {
            for read in group.list() {
                read.text().map(|word| self.word(word, read.span()));
            }
        }
        self.emotions();
        self.facts();
        self.declare_formulas();
        for (entry, read) in self.section("routine") {
            let mut fields = read.fields();
            let parameters = self.parameters(&mut fields);
            fields.leave();
            add(self.report, &mut self.routines, entry, (parameters, read));
        }
        // Never empty, so that a rule with no quick test can still read a word.
        self.program
            .defaults
            .iter_mut()
            .filter(|words| words.is_empty())
            .for_each(|words| words.push(0));
        // Verbs, routines and speeches are all called as steps.
        let mut steps = Named::default();
        for (entry, _) in ["verb", "speech", "routine"].iter().flat_map(|key| self.section(key)) {
            if steps.add(&entry.key, ()).is_none() && steps.len() < limit::NAMES {
                let message = format!("`{}` is already a verb or a speech", entry.key);
                self.report.error(entry.span, message);
            }
        }
        let quests = self.section("quest");
        let steps = quests.iter().filter_map(|(_, quest)| quest.value.get("step"));
        for step in steps.flat_map(|steps| steps.as_list()) {
            step.get("name").and_then(|name| self.step_names.add(name.as_text()?, ()));
        }
    }

    fn emotions(&mut self) {
        for (entry, read) in self.section("emotion") {
            let mut fields = read.fields();
            fields.get("was");
            fields.text("about");
            let valence = fields.need("valence").and_then(|v| v.number(-1.0, 1.0)).unwrap_or(0.0);
            let emotion = Emotion {
                valence: valence as f32,
                min: fields.whole("min", -100, 0).unwrap_or(0) as f32,
                half_life: fields.duration("half_life").map_or(0, hours),
                curves: Vec::new(),
            };
            if self.program.emotions.len() >= limit::EMOTIONS {
                self.report.error(entry.span, format!("more than {} emotions", limit::EMOTIONS));
            } else {
                add(self.report, &mut self.program.emotions, entry, emotion);
            }
        }
    }

    fn facts(&mut self) {
        // The word that is being filled with flags, and its next free bit, for each subject.
        let mut flags = [(0, 0); 4];
        for (entry, read) in self.section("fact") {
            let fact = self.fact_table(&mut read.fields());
            self.place_fact(entry, fact, &mut flags);
        }
        for (entry, read) in self.section("trait") {
            let mut fields = read.fields();
            fields.get("was");
            fields.text("about");
            let ty = if fields.flag("graded") { Type::Number } else { Type::Flag };
            let mut fact = self.fact_with(Subject::Character, Some(ty), None, Vec::new());
            fact.known = known(&mut fields).unwrap_or(Known::Own);
            let curves = fields.entries("curve");
            if let Some(fact) = self.place_fact(entry, fact, &mut flags) {
                curves.into_iter().for_each(|(emotion, points)| self.curve(fact, emotion, points));
            }
        }
        for (position, entry, mut fields) in self.declared("faction", &self.program.factions) {
            let mut fact = self.fact_with(Subject::Character, Some(Type::Flag), None, Vec::new());
            fact.known = known(&mut fields).unwrap_or(Known::All);
            fact.faction = Some(position);
            self.program.factions[position] = Faction {
                fact: self.place_fact(entry, fact, &mut flags).unwrap_or(0),
                goals: self.names_in(&mut fields, "goals", "goal", &self.program.goals),
                telepathy: fields.flag("telepathy"),
                needs_tie: fields.flag("needs_tie"),
            };
        }
    }

    pub(super) fn names_in<T>(
        &self,
        fields: &mut Fields<'_>,
        key: &'static str,
        sort: &str,
        table: &Named<T>,
    ) -> Vec<u16> {
        fields.list(key).into_iter().filter_map(|read| read.name_in(sort, table)).collect()
    }

    fn fact_table(&mut self, fields: &mut Fields<'_>) -> Fact {
        fields.get("was");
        fields.text("about");
        let of = fields.get("of").and_then(|of| of.choice("subject", Subject::ALL));
        let mut ty = fields.get("type").and_then(|ty| ty.choice("type", Type::STORABLE));
        let words = fields.list("words").into_iter();
        let words: Vec<_> = words.filter_map(|w| Some(self.word(w.text()?, w.span()))).collect();
        if !words.is_empty() {
            ty = ty.or(Some(Type::Word));
        }
        let default = fields.get("default");
        if fields.get("type").is_none() && ty.is_none() && default.is_none() {
            self.report.error(fields.span(), "a fact needs a `default` or a `type`");
        }
        let mut fact = self.fact_with(of.unwrap_or(Subject::Character), ty, default, words);
        match known(fields) {
            Some(known) if known != Known::All && fact.of == Subject::World => {
                self.report.error(fields.span(), "a fact of the world is known to all");
            }
            Some(Known::Own) if fact.of != Subject::Character => {
                self.report
                    .error(fields.span(), "only a character's fact can be known to \"self\"");
            }
            known => fact.known = known.unwrap_or(fact.known),
        }
        fact
    }

    fn fact_with(
        &mut self,
        of: Subject,
        ty: Option<Type>,
        default: Option<Read<'_>>,
        words: Vec<u32>,
    ) -> Fact {
        let ty = ty.unwrap_or(match default.map(|read| &read.value.data) {
            Some(Data::Flag(_)) => Type::Flag,
            Some(Data::Text(_)) => Type::Word,
            _ => Type::Number,
        });
        let default = default.and_then(|read| match ty {
            Type::Flag | Type::Number | Type::Word => self.literal(read, ty),
            _ => read.fail("a fact of this type starts as nothing, and has no default"),
        });
        let known = match of {
            Subject::Character => Known::Own,
            Subject::Item | Subject::Place => Known::Sight,
            Subject::World => Known::All,
        };
        Fact {
            of,
            ty,
            known,
            offset: 0,
            bit: 0,
            default: default.unwrap_or(0),
            words,
            faction: None,
        }
    }

    fn place_fact(
        &mut self,
        entry: &Entry,
        mut fact: Fact,
        flags: &mut [(u16, u32); 4],
    ) -> Option<u16> {
        let words = &mut self.program.defaults[fact.of as usize];
        let (flag_word, next_bit) = &mut flags[fact.of as usize];
        fact.offset = words.len() as u16;
        if fact.ty != Type::Flag || *next_bit == 0 {
            words.push(0);
        }
        if fact.ty == Type::Flag {
            if *next_bit == 0 {
                (*flag_word, *next_bit) = (fact.offset, 1);
            }
            (fact.offset, fact.bit) = (*flag_word, *next_bit);
            *next_bit <<= 1;
        }
        fact.write(words, fact.default);
        add(self.report, &mut self.program.facts, entry, fact)
    }

    /// A plain TOML value of a type. Cast and places are given by position, plus one.
    pub(super) fn literal(&mut self, read: Read<'_>, ty: Type) -> Option<u32> {
        let counted = |position: u16| u32::from(position) + 1;
        match ty {
            Type::Flag => read.flag().map(u32::from),
            Type::Number => read.number(-1e30, 1e30).map(|n| number(n as f32)),
            Type::Word => Some(self.word(read.text()?, read.span())),
            Type::Character => read.name_in("cast member", &self.program.cast).map(counted),
            Type::Place => read.name_in("place", &self.program.places).map(counted),
            _ => read.fail("only the host can set this"),
        }
    }

    pub(super) fn fact_literal(&mut self, fact: u16, read: Read<'_>) -> Option<u32> {
        if let (Type::Word, Some(word)) = (self.program.facts[fact].ty, read.value.as_text()) {
            self.check_word(word, Domain::Fact(fact), read.span());
        }
        self.literal(read, self.program.facts[fact].ty)
    }

    fn curve(&mut self, fact: u16, emotion: &Entry, read: Read<'_>) {
        let emotions = &mut self.program.emotions;
        let Some(emotion) = self.report.find(emotion.span, "emotion", &emotion.key, emotions)
        else {
            return;
        };
        let point = |read: Read<'_>| match read.list().collect::<Vec<_>>()[..] {
            [from, to] => Some((from.number(0.0, 200.0)? as f32, to.number(-200.0, 200.0)? as f32)),
            _ => read.fail("expected a pair: [the usual response, this character's response]"),
        };
        let points: Vec<_> = match read.value.data {
            Data::Number(factor) => {
                vec![(0.0, 0.0), (200.0, 200.0 * factor.clamp(-1e3, 1e3) as f32)]
            }
            _ => read.list().filter_map(point).collect(),
        };
        if points.is_empty() || points.windows(2).any(|pair| pair[0].0 >= pair[1].0) {
            self.report.error(read.span(), "a curve needs points, in rising order");
        }
        emotions[emotion].curves.push(Curve { fact, points });
    }
}

fn known(fields: &mut Fields<'_>) -> Option<Known> {
    fields.get("known")?.choice("choice", Known::ALL)
}
