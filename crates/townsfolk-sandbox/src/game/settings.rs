//! The `[host.sandbox]` table of a pack.

use std::collections::BTreeMap;

use townsfolk::{Formula, Mistakes, Pack, Time};
use townsfolk_pack::mistake::Report;
use townsfolk_pack::name::fold;
use townsfolk_pack::read::{Fields, Read};
use townsfolk_pack::tree::{Data, Value};

use crate::d20::Dice;

#[derive(Debug, Clone)]
pub(super) struct Settings {
    /// The name of a `.tmx` file in the pack.
    pub map: Option<String>,
    /// Milliseconds to cross a tile, to pass through an exit, and to reach the next village.
    pub tile_time: u64,
    pub exit_time: u64,
    pub road_time: u64,
    /// How many tiles away an event can be seen.
    pub sight: u32,
    /// The place from which roads lead to other villages.
    pub gate: Option<String>,
    /// Verbs during which a character sees nothing.
    pub unaware: Vec<String>,
    /// The chance that a bystander notices each kind of event, where it is not certain.
    pub noticed: BTreeMap<String, f64>,
    pub burial: u64,
    /// How long after a death somebody new takes up the same life.
    pub newcomers: Option<u64>,
    pub blows: Option<Blows>,
    /// The factions that are parties.
    pub parties: Vec<String>,
    /// Present if there are parties, and they can fight.
    pub estimate: Option<Estimate>,
    /// Players' commands, folded, and the verb of each; `None` keeps a verb from players.
    pub commands: BTreeMap<String, Option<String>>,
    pub waiting: Option<Waiting>,
    /// How long the world runs before a player arrives.
    pub history: u64,
    pub towns: Vec<String>,
    /// Given names, by gender.
    pub names: BTreeMap<String, Vec<String>>,
    pub surnames: Vec<String>,
}

/// Verbs that the d20 rules resolve. The damage is put in a fact for the verb's effects to read.
#[derive(Debug, Clone)]
pub(super) struct Blows {
    pub verbs: Vec<String>,
    pub bonus: Formula,
    pub armour_class: Formula,
    pub damage: Dice,
    pub fact: String,
}

/// What the sandbox needs of the pack's `[estimate]`, to tell when a fight is on and how it goes.
#[derive(Debug, Clone)]
pub(super) struct Estimate {
    pub foe: Formula,
    pub health: Formula,
}

/// The verb that a player who waits performs, while a condition holds.
#[derive(Debug, Clone)]
pub(super) struct Waiting {
    pub when: Formula,
    pub verb: String,
}

fn texts(list: Vec<Read<'_>>) -> Vec<String> {
    list.into_iter().filter_map(Read::text).map(Into::into).collect()
}

impl Settings {
    pub fn read(pack: &Pack) -> Result<Self, Mistakes> {
        let (program, report, empty) = (pack.program(), Report::default(), Value::default());
        let table = program.tree.get("host").and_then(|host| host.get("sandbox")).unwrap_or(&empty);
        let settings = Self::from_table(pack, &report, &mut Read::new(table, &report).fields());
        report.result(&program.sources).map(|()| settings)
    }

    fn from_table(pack: &Pack, report: &Report, fields: &mut Fields<'_>) -> Self {
        let program = pack.program();
        let noticed = fields.entries("noticed").into_iter().filter_map(|(entry, read)| {
            let kind = report.find(entry.span, "event", &entry.key, &program.events)?;
            Some((program.events.name(kind).to_owned(), read.number(0.0, 1.0)?))
        });
        let noticed = noticed.collect();
        let factions = fields.list("parties").into_iter();
        let factions = factions.filter_map(|read| read.name_in("faction", &program.factions));
        let parties: Vec<_> = factions.map(|n| program.factions.name(n).to_owned()).collect();
        let commands = fields.entries("commands").into_iter().map(|(entry, read)| {
            let verb = match read.value.data {
                Data::Flag(false) => {
                    report.find(entry.span, "verb", &entry.key, &program.verbs);
                    None
                }
                _ => read.name_in("verb", &program.verbs),
            };
            (fold(&entry.key).into_owned(), verb.map(|verb| program.verbs.name(verb).to_owned()))
        });
        Self {
            noticed,
            commands: commands.collect(),
            estimate: if parties.is_empty() { None } else { Estimate::read(pack) },
            parties,
            waiting: fields.get("waiting").and_then(|read| Waiting::read(pack, &mut read.fields())),
            map: fields.get("map").and_then(|read| {
                let name = read.text().filter(|name| !name.is_empty())?;
                let found =
                    program.sources.files().any(|(_, file)| file.name.eq_ignore_ascii_case(name));
                if found {
                    Some(name.to_owned())
                } else {
                    read.fail("the pack has no .tmx file of this name")
                }
            }),
            tile_time: fields.duration("tile_time").unwrap_or(8000).clamp(1, 86_400_000),
            exit_time: fields.duration("exit_time").unwrap_or(180_000).max(1),
            road_time: fields.duration("road_time").unwrap_or(7_200_000).clamp(1, 86_400_000 * 365),
            sight: fields.whole("sight", 0, 1000).unwrap_or(10) as u32,
            gate: fields
                .get("gate")
                .and_then(|r| r.name_in("place", &program.places))
                .map(|p| program.places.name(p).into()),
            unaware: verbs(pack, fields.list("unaware")),
            burial: fields.duration("burial").unwrap_or(86_400_000),
            newcomers: fields.duration("newcomers_after"),
            blows: fields.get("blows").and_then(|read| Blows::read(pack, &mut read.fields())),
            history: fields.duration("history").unwrap_or(Time::minutes(750).0),
            towns: texts(fields.list("towns")),
            names: fields
                .entries("names")
                .into_iter()
                .map(|(e, read)| (e.key.to_lowercase(), texts(read.list().collect())))
                .collect(),
            surnames: texts(fields.list("surnames")),
        }
    }
}

fn verbs(pack: &Pack, list: Vec<Read<'_>>) -> Vec<String> {
    let verbs = &pack.program().verbs;
    list.into_iter()
        .filter_map(|read| read.name_in("verb", verbs))
        .map(|verb| verbs.name(verb).into())
        .collect()
}

impl Estimate {
    fn read(pack: &Pack) -> Option<Self> {
        let table = pack.program().tree.get("estimate")?;
        let formula = |key, suffix| {
            let text = match &table.get(key)?.data {
                Data::Number(n) => n.to_string(),
                Data::Flag(flag) => flag.to_string(),
                _ => table.get(key)?.as_text()?.to_owned(),
            };
            pack.formula(&format!("({text}){suffix}"), &[("who", "character")]).ok()
        };
        Some(Self { foe: formula("foe", " and true")?, health: formula("health", "")? })
    }
}

impl Waiting {
    fn read(pack: &Pack, fields: &mut Fields<'_>) -> Option<Self> {
        let verbs = &pack.program().verbs;
        let when = fields.need("when").and_then(|read| {
            pack.all_knowing_formula(&format!("({}) and true", read.text()?), &[])
                .map_or_else(|wrong| read.fail(&wrong[0].message), Some)
        });
        let read = fields.need("verb")?;
        let verb = read.name_in("verb", verbs)?;
        if !verbs[verb].parameters.is_empty() {
            return read.fail("this must be a verb that takes nothing");
        }
        Some(Self { when: when?, verb: verbs.name(verb).into() })
    }
}

impl Blows {
    fn read(pack: &Pack, fields: &mut Fields<'_>) -> Option<Self> {
        let mut formula = |key| {
            let read = fields.need(key)?;
            pack.all_knowing_formula(read.text()?, &[("victim", "character")])
                .map_or_else(|wrong| read.fail(&wrong[0].message), Some)
        };
        let (bonus, armour_class, facts) =
            (formula("bonus"), formula("armour_class"), &pack.program().facts);
        let damage = fields
            .need("damage")
            .and_then(|read| read.text()?.parse().map_or_else(|why: &str| read.fail(why), Some));
        let fact = fields.need("fact").and_then(|read| read.name_in("fact", facts));
        let verbs = verbs(pack, fields.list("verbs"));
        Some(Self {
            verbs,
            bonus: bonus?,
            armour_class: armour_class?,
            damage: damage?,
            fact: facts.name(fact?).into(),
        })
    }
}
