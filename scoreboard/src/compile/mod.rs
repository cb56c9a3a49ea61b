//! Compiling, checking and reloading packs, beside the least that any of them could cost: parsing
//! the same TOML. The operation is one whole pack, with those that it builds on.

mod packs;

use std::hint::black_box;

use anyhow::{Result, ensure};
use townsfolk::{Pack, Population, Time, World};

use crate::measure::{in_turns, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] = &[
    ("pack-standard", || builtin("standard")),
    ("pack-village", || builtin("village")),
    ("pack-1k", || compile(&packs::city(1_000, 100))),
    ("pack-10k", || compile(&packs::city(10_000, 1_000))),
    ("pack-plans", || compile(&packs::plans(5, 200))),
    ("pack-quests", || compile(&packs::quests(100))),
    ("pack-mistakes", || refuse(10_000, 1_000)),
    ("pack-warnings", || warn(&packs::city(10_000, 1_000))),
    ("pack-reload", || reload(10_000, 1_000)),
];

/// Times some work against parsing a pack's content. What is made is dropped off the clock.
fn against_parsing<T>(pack: &Pack, mut work: impl FnMut() -> Result<T>) -> Result<Row> {
    let files = pack.program().sources.files().map(|(_, file)| file);
    let content: Vec<_> =
        files.filter(|f| f.name.ends_with(".toml") && !f.name.starts_with("tests/")).collect();
    let [ns, baseline_ns] = in_turns(9, || {
        let (mut made, mut parsed) = (None, Vec::new());
        let ours = time(1, || work().map(|result| made = Some(black_box(result))))?;
        let parsing = time(1, || {
            parsed.extend(content.iter().map(|file| toml::de::DeTable::parse(&file.text)));
            Ok(())
        })?;
        Ok((ours, parsing))
    })?;
    Ok(Row {
        ns,
        baseline: "parsing its TOML with the toml crate",
        baseline_ns,
        bytes_per_npc: None,
    })
}

fn builtin(name: &str) -> Result<Row> {
    against_parsing(&Pack::builtin(name)?, || Ok(Pack::builtin(name)?))
}

fn compile(text: &str) -> Result<Row> {
    against_parsing(&Pack::parse(text)?, || Ok(Pack::parse(text)?))
}

fn refuse(people: usize, rules: usize) -> Result<Row> {
    let text = packs::mistaken(people, rules);
    against_parsing(&Pack::parse(&packs::city(people, rules))?, || {
        let helped = Pack::parse(&text).is_err_and(|all| all.iter().all(|m| m.help.is_some()));
        ensure!(helped, "a mistake came with no suggestion");
        Ok(())
    })
}

/// Compiles, and looks for what can never happen.
fn warn(text: &str) -> Result<Row> {
    against_parsing(&Pack::parse(text)?, || {
        let pack = Pack::parse(text)?;
        black_box(pack.warnings());
        Ok(pack)
    })
}

/// Compiles an edited pack, and carries a running world over to it.
fn reload(people: usize, rules: usize) -> Result<Row> {
    let text = packs::city(people, rules);
    let (pack, edited) = (Pack::parse(&text)?, text.replace("wait(1m)", "wait(2m)"));
    let mut world = World::new(&pack, 0);
    world.populate(Population::default())?;
    world.advance_to(Time(0))?;
    against_parsing(&pack, || {
        let changes = world.switch_pack(&Pack::parse(&edited)?)?;
        ensure!(changes.kept > 0, "nobody carried on");
        Ok(())
    })
}

#[test]
fn the_packs_compile_or_are_refused_as_they_are_meant_to_be() {
    warn(&[packs::plans(1, 6), packs::quests(2)].concat()).unwrap();
    refuse(20, 20).unwrap();
    reload(20, 20).unwrap();
}
