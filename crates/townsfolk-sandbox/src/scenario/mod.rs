//! Writers' tests: given these people and facts, when this happens, expect that.
//!
//! A scenario is a file in a pack's `tests` folder. It is compiled as one more pack on top, so it
//! declares its people, places and items as any pack does, and may override anything.

mod run;

use townsfolk::{Mistakes, Pack};
use townsfolk_pack::mistake::Report;
use townsfolk_pack::program::Subject;
use townsfolk_pack::read::{Fields, Read};
use townsfolk_pack::source::Role;
use townsfolk_pack::tree::{self, Data};

/// One scenario file, checked.
#[derive(Debug, Clone)]
pub struct Scenario {
    /// What it claims.
    pub name: String,
    /// Its file.
    pub file: String,
    pack: Pack,
    seeds: Vec<u64>,
    /// Who takes part, unless the whole cast does.
    cast: Option<Vec<String>>,
    steps: Vec<(u32, Step)>,
}

#[derive(Debug, Clone)]
enum Step {
    Wait(u64),
    Event(Sketch, Option<Vec<String>>),
    /// For each fact, the key of its character, place or item, which is empty for the world.
    Set(Vec<(String, String, Literal)>),
    Go(String, String),
    Play(String, String),
    Kill(String),
    Expect {
        what: Expectation,
        within: u64,
        never: bool,
    },
}

#[derive(Debug, Clone)]
enum Literal {
    Flag(bool),
    Number(f32),
    Name(String),
}

/// An event or speech, with whichever of its people and things matter.
#[derive(Debug, Clone)]
struct Sketch {
    kind: String,
    actor: Option<String>,
    target: Option<String>,
    other: Option<String>,
    item: Option<String>,
    place: Option<String>,
    amount: Option<f32>,
    word: Option<String>,
}

#[derive(Debug, Clone)]
enum Expectation {
    /// Whose mind, the condition, and the cast members that it names.
    Holds(String, String, Vec<String>),
    Doing(String, String),
    Starts {
        who: String,
        verb: String,
        with: Vec<String>,
        resumed: Option<bool>,
    },
    Happens(Sketch),
    Quest {
        kind: String,
        state: townsfolk::QuestState,
        giver: Option<String>,
        taker: Option<String>,
        target: Option<String>,
    },
}

/// Reads every scenario file of a pack, but not those of the packs it builds on.
pub fn read_all(pack: &Pack) -> Result<Vec<Scenario>, Mistakes> {
    let sources = &pack.program().sources;
    let own = sources
        .files()
        .filter(|(_, file)| file.role == Role::Scenario && file.layer == sources.top_layer());
    own.map(|(file, _)| read(Pack::from_sources(sources.with_scenario(file))?, file)).collect()
}

fn read(pack: Pack, file: u32) -> Result<Scenario, Mistakes> {
    let (sources, report) = (&pack.program().sources, Report::default());
    let root = tree::parse(sources, file, &report);
    let part = |key| root.get(key).map(|value| Read::new(value, &report));
    let (mut name, mut seeds, mut whole_cast) = (sources.file(file).name.clone(), vec![1], false);
    if let Some(mut fields) = part("scenario").map(Read::fields) {
        name = fields.text("name").map_or(name, Into::into);
        seeds = (1..=fields.whole("seeds", 1, 10_000).unwrap_or(1) as u64).collect();
        whole_cast = fields.flag("whole_cast");
    }
    let cast = part("cast")
        .into_iter()
        .flat_map(Read::entries)
        .map(|(entry, _)| entry.key.clone())
        .collect();
    let steps = part("step").into_iter().flat_map(Read::list);
    let steps: Vec<_> = steps
        .filter_map(|read| {
            Some((
                sources.locate(read.span()).1,
                Reader { pack: &pack, fields: read.fields() }.step(read)?,
            ))
        })
        .collect();
    report.result(sources)?;
    if !steps.iter().any(|(_, step)| matches!(step, Step::Expect { .. })) {
        return Err(townsfolk::Mistake::in_file(
            &sources.file(file).path,
            "this scenario expects nothing",
        )
        .into());
    }
    Ok(Scenario {
        name,
        file: sources.file(file).path.clone(),
        seeds,
        cast: (!whole_cast).then_some(cast),
        steps,
        pack,
    })
}

struct Reader<'a> {
    pack: &'a Pack,
    fields: Fields<'a>,
}

macro_rules! named {
    ($self:ident, $read:expr, $sort:literal, $table:ident) => {{
        let table = &$self.pack.program().$table;
        $read.and_then(|read| read.name_in($sort, table)).map(|found| table.name(found).to_owned())
    }};
}

impl Reader<'_> {
    fn person(&mut self, key: &'static str) -> Option<String> {
        named!(self, self.fields.get(key), "cast member", cast)
    }

    fn who(&mut self) -> Option<String> {
        named!(self, self.fields.need("who"), "cast member", cast)
    }

    fn sketch(&mut self, kind: Read<'_>) -> Option<Sketch> {
        let [actor, target, other] = ["actor", "target", "other"].map(|key| self.person(key));
        let item = named!(self, self.fields.get("item"), "item", items);
        let place = named!(self, self.fields.get("place"), "place", places);
        let word = named!(self, self.fields.get("word"), "word", words);
        let amount = self.fields.get("amount").and_then(|read| read.number(-1e30, 1e30));
        let (kind, amount) = (named!(self, Some(kind), "event", events)?, amount.map(|n| n as f32));
        Some(Sketch { kind, actor, target, other, item, place, amount, word })
    }

    /// One entry of a `set`: whose fact, which, and its value.
    fn setting(&mut self, fact: &str, read: Read<'_>) -> Option<(String, String, Literal)> {
        let facts = &self.pack.program().facts;
        self.pack.fact(fact).map_or_else(|error| read.fail(error.to_string()), Some)?;
        let subject = match facts[facts.find(fact)?].of {
            Subject::Character => self.who(),
            Subject::Place => named!(self, self.fields.need("place"), "place", places),
            Subject::Item => named!(self, self.fields.need("item"), "item", items),
            Subject::World => Some(String::new()),
        };
        let value = match read.value.data {
            Data::Flag(flag) => Literal::Flag(flag),
            Data::Number(n) => Literal::Number(n as f32),
            _ => Literal::Name(read.text()?.into()),
        };
        Some((subject?, fact.into(), value))
    }

    fn step(&mut self, whole: Read<'_>) -> Option<Step> {
        const KINDS: [&str; 11] = [
            "wait", "event", "set", "go", "play", "kill", "expect", "doing", "starts", "happens",
            "quest",
        ];
        let given: Vec<_> =
            KINDS.into_iter().filter_map(|key| Some((key, self.fields.get(key)?))).collect();
        let [(kind, read)] = given[..] else {
            return whole.fail(format!("a step has exactly one of: {}", KINDS.join(", ")));
        };
        Some(match kind {
            "wait" => Step::Wait(read.duration()?),
            "event" => {
                let seen_by = self.fields.get("seen_by").map(|list| {
                    list.list().filter_map(|r| named!(self, Some(r), "cast member", cast)).collect()
                });
                Step::Event(self.sketch(read)?, seen_by)
            }
            "set" => Step::Set(
                read.entries().filter_map(|(e, read)| self.setting(&e.key, read)).collect(),
            ),
            "go" => Step::Go(self.who()?, named!(self, Some(read), "place", places)?),
            "play" => Step::Play(self.who()?, read.text()?.into()),
            "kill" => Step::Kill(self.person("kill")?),
            _ => {
                let (within, never) = (
                    self.fields.duration("within").unwrap_or(3_600_000),
                    self.fields.flag("never"),
                );
                Step::Expect { what: self.expectation(kind, read)?, within, never }
            }
        })
    }

    fn expectation(&mut self, kind: &str, read: Read<'_>) -> Option<Expectation> {
        let program = self.pack.program();
        Some(match kind {
            "expect" => {
                let (who, text) = (self.who(), read.text()?);
                let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
                let mut named: Vec<_> = words
                    .filter_map(|word| Some(program.cast.name(program.cast.find(word)?).to_owned()))
                    .collect();
                named.sort_unstable();
                named.dedup();
                let parameters: Vec<_> = named.iter().map(|name| (&**name, "character")).collect();
                if let Err(wrong) = self.pack.formula(&format!("({text}) and true"), &parameters) {
                    return read.fail(format!(
                        "{}{}",
                        wrong[0].message,
                        wrong[0].help.as_ref().map_or(String::new(), |help| format!("; {help}"))
                    ));
                }
                Expectation::Holds(who?, text.into(), named)
            }
            "doing" => {
                let (who, name) = (self.who(), townsfolk_pack::name::fold(read.text()?));
                if !program.rules.iter().any(|rule| run::is_rule(&rule.name, &name)) {
                    return read.fail("there is no such goal or `goal.strategy`");
                }
                Expectation::Doing(who?, name.into())
            }
            "starts" => {
                let with = self
                    .fields
                    .list("with")
                    .into_iter()
                    .filter_map(Read::text)
                    .map(Into::into)
                    .collect();
                let resumed = self.fields.get("resumed").and_then(Read::flag);
                Expectation::Starts {
                    who: self.who()?,
                    verb: named!(self, Some(read), "verb", verbs)?,
                    with,
                    resumed,
                }
            }
            "happens" => Expectation::Happens(self.sketch(read)?),
            _ => {
                use townsfolk::QuestState::{Accepted, Completed, Failed, Offered, Refused};
                let states = [
                    ("offered", Offered),
                    ("refused", Refused),
                    ("accepted", Accepted),
                    ("completed", Completed),
                    ("failed", Failed),
                ];
                let state = self
                    .fields
                    .get("state")
                    .and_then(|read| read.choice("state", &states))
                    .unwrap_or(Offered);
                let [giver, taker, target] =
                    ["giver", "taker", "target"].map(|key| self.person(key));
                Expectation::Quest {
                    kind: named!(self, Some(read), "quest", quests)?,
                    state,
                    giver,
                    taker,
                    target,
                }
            }
        })
    }
}
