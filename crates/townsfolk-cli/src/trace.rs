//! `townsfolk trace`: dry-runs a plan against a table of facts.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use townsfolk::{
    Character, CharacterId, Fact, Intent, Outcome, Output, Pack, Subject, Time, Value, World,
};
use townsfolk_pack::name::fold;
use townsfolk_pack::program::{self, Type, UNLISTED};

const AGENT: CharacterId = CharacterId(1);

/// Dry-runs a plan: prints the action that starts for each row of a table of facts, or `-`
#[derive(clap::Args)]
pub struct Arguments {
    /// A POSH .lap plan, a .toml file or a pack folder
    plan: PathBuf,
    /// A tab-separated table with a header of fact names. Each row takes one game hour
    #[arg(long, value_name = "TABLE.tsv")]
    facts: PathBuf,
    /// The archetype to run, if the pack has several
    #[arg(long)]
    archetype: Option<String>,
    /// A goal to run; may be repeated
    #[arg(long)]
    goal: Vec<String>,
}

/// A column that names a fact of the plan.
struct Column<'a> {
    position: usize,
    fact: Fact,
    declared: &'a program::Fact,
}

type Row<'a> = Vec<(Subject, Fact, Value<'a>)>;

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let pack = Pack::load(&arguments.plan)?;
    let mut world = World::new(&pack, 0);
    world.spawn(agent(&pack, &arguments)?)?;
    let rows = read_table(&pack, &arguments.facts)?;
    let mut running = None;
    for (hour, row) in (1..).zip(rows) {
        for (subject, fact, value) in row {
            world.set_fact(subject, fact, value)?;
        }
        if let Some(Intent { ticket, .. }) = running.take() {
            world.finish(ticket, Outcome::Done)?;
        }
        running =
            world.advance_to(Time::hours(hour))?.into_iter().find_map(|output| match output {
                Output::Start(intent) => Some(intent),
                _ => None,
            });
        writeln!(out, "{}", running.as_ref().map_or("-", Intent::verb))?;
    }
    Ok(())
}

/// The character that was asked for; or else the only archetype, or the only goal, that the pack
/// itself declares.
fn agent<'a>(pack: &'a Pack, arguments: &'a Arguments) -> Result<Character<'a>> {
    let agent = arguments.goal.iter().fold(Character::new(AGENT), |agent, goal| agent.goal(goal));
    match &arguments.archetype {
        Some(archetype) => return Ok(agent.archetype(archetype)),
        None if !arguments.goal.is_empty() => return Ok(agent),
        None => {}
    }
    let (program, sources) = (pack.program(), &pack.program().sources);
    let own_files = sources.files().filter(|(_, file)| file.layer == sources.top_layer());
    let own_files: HashSet<&str> = own_files.map(|(_, file)| &*file.path).collect();
    let own = |section: &str| -> Vec<&str> {
        let Some(townsfolk_pack::tree::Data::Table(table)) =
            program.tree.get(section).map(|section| &section.data)
        else {
            return Vec::new();
        };
        let entries =
            table.values().filter(|entry| own_files.contains(sources.locate(entry.span).0));
        entries.map(|entry| &*entry.key).collect()
    };
    match (&own("archetype")[..], &own("goal")[..]) {
        ([archetype], _) => Ok(agent.archetype(archetype)),
        ([], [goal]) => Ok(agent.goal(goal)),
        ([], []) => bail!("this pack has no archetype or goal of its own; name one with --goal"),
        ([], goals) => bail!("choose with --goal, from: {}", goals.join(", ")),
        (archetypes, _) => bail!("choose with --archetype, from: {}", archetypes.join(", ")),
    }
}

/// Reads the whole table first, so that a bad cell leaves no half-printed trace.
fn read_table<'a>(pack: &'a Pack, path: &Path) -> Result<Vec<Row<'a>>> {
    let name = path.display().to_string();
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let text = townsfolk_pack::source::decode(&name, &bytes).map_err(|m| anyhow!(m.message));
    let text = text.with_context(|| name.clone())?;
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(b'\t').has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut records = reader
        .from_reader(text.as_bytes())
        .into_records()
        .filter(|record| !record.as_ref().is_ok_and(|record| record.iter().all(str::is_empty)));
    let at = |record: &csv::StringRecord| {
        format!("{name}:{}", record.position().map_or(0, csv::Position::line))
    };
    let header = records.next().with_context(|| format!("{name} is empty"))??;
    let columns = columns(pack, &header).with_context(|| at(&header))?;
    let twin = |n: usize| Some((columns[..n].iter().position(|c| c.fact == columns[n].fact)?, n));
    let twins: Vec<_> = (0..columns.len()).filter_map(twin).collect();
    let row = |record: csv::Result<csv::StringRecord>| {
        let record = record?;
        ensure!(
            record.iter().skip(header.len()).all(str::is_empty),
            "{}: this row has {} cells, but the header has {}",
            at(&record),
            record.len(),
            header.len()
        );
        let cells = columns.iter().map(|column| {
            let cell = record.get(column.position).unwrap_or_default();
            let value = value(pack, column.declared, cell).map_err(|expected| {
                let found = if cell.is_empty() { "empty".into() } else { format!("`{cell}`") };
                let fact = &header[column.position];
                anyhow!("{}: `{fact}` must be {expected}, but is {found}", at(&record))
            })?;
            let own = column.declared.of == program::Subject::Character;
            Ok((if own { AGENT.into() } else { Subject::World }, column.fact, value))
        });
        let row: Row = cells.collect::<Result<_>>()?;
        if let Some(&(first, second)) = twins.iter().find(|twins| row[twins.0] != row[twins.1]) {
            let [first, second] = [first, second].map(|n| &header[columns[n].position]);
            bail!("{}: `{first}` and `{second}` are one fact, but differ", at(&record));
        }
        Ok(row)
    };
    records.map(row).collect()
}

/// A table may serve several plans, so a column that this one lacks is only a warning.
fn columns<'a>(pack: &'a Pack, header: &csv::StringRecord) -> Result<Vec<Column<'a>>> {
    let (facts, mut columns) = (&pack.program().facts, Vec::<Column>::new());
    let mut ignored = Vec::new();
    for (position, name) in header.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        let (Ok(fact), Some(n)) = (pack.fact(name), facts.find(name)) else {
            ignored.extend(pack.fact(name).err());
            continue;
        };
        let declared = &facts[n];
        ensure!(
            matches!(declared.of, program::Subject::Character | program::Subject::World)
                && matches!(declared.ty, Type::Flag | Type::Number | Type::Word),
            "a table can set only flags, numbers and words of the character or the world, not `{name}`"
        );
        // A plan can spell one sense in two ways, and its table then has both.
        let mut earlier = columns.iter().map(|column| &header[column.position]);
        ensure!(earlier.all(|other| other != name), "there are two columns for `{name}`");
        columns.push(Column { position, fact, declared });
    }
    ensure!(
        !columns.is_empty() || facts.is_empty(),
        "the first row must name facts of the plan, with tabs between them, such as `{}`",
        facts.name(0)
    );
    ignored.iter().for_each(|unknown| eprintln!("warning: ignoring a column: {unknown}"));
    // A POSH plan declares only what it senses, so each of its facts is expected.
    for name in facts.names().filter(|_| pack.program().sources.imported().is_some()) {
        if columns.iter().all(|column| pack.fact(name) != Ok(column.fact)) {
            eprintln!("warning: `{name}` has no column, so it keeps its starting value");
        }
    }
    Ok(columns)
}

/// A cell's value, or what it should have been.
fn value<'a>(pack: &'a Pack, fact: &program::Fact, cell: &str) -> Result<Value<'a>, String> {
    let number = match &*fold(cell) {
        "true" => Some(1.0),
        "false" | "nil" | "none" => Some(0.0),
        _ => cell.parse::<f32>().ok().filter(|number| number.is_finite()),
    };
    let words = &pack.program().words;
    match (fact.ty, number) {
        (Type::Number, Some(number)) => Ok(number.into()),
        (Type::Number, None) => Err("a number such as 2.5, true or false".into()),
        (Type::Flag, Some(number @ (0.0 | 1.0))) => Ok((number == 1.0).into()),
        (Type::Flag, _) => Err("true, false, 1 or 0".into()),
        _ => {
            // `3.0` is the word `3` too, since a plan may compare one sense with words and numbers.
            let known = words.find(cell).or_else(|| words.find(&number?.to_string()));
            match known {
                Some(0) => Ok(Value::Nothing),
                Some(word) if fact.words.is_empty() || fact.words.contains(&word.into()) => {
                    Ok(words.name(word).into())
                }
                _ if number == Some(0.0) => Ok(Value::Nothing),
                _ if fact.words.is_empty() => Ok(UNLISTED.into()),
                _ => {
                    let listed = fact.words.iter().map(|&word| words.name(word as u16));
                    Err(format!("one of {}", listed.collect::<Vec<_>>().join(", ")))
                }
            }
        }
    }
}
