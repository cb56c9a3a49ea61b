//! A compiled pack.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hasher;
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::Arc;

use townsfolk_pack::program::{Known, Op, Program, Subject, Type};
use townsfolk_pack::source::Role;
use townsfolk_pack::{Mistake, Mistakes, Sources};
use xxhash_rust::xxh3::Xxh3;

use crate::believe::may_read;
use crate::error::{Error, Result, find};
use crate::opinion::Fading;

/// Checked content: facts, verbs, plans, quests, cast and lines. Cheap to clone, and any number of
/// worlds can share one.
#[derive(Clone)]
pub struct Pack {
    program: Arc<Program>,
    tables: Arc<Tables>,
    fingerprint: u64,
}

/// What the engine works out from a program, once for all its worlds.
#[derive(Debug)]
pub(crate) struct Tables {
    pub fading: Fading,
    /// The topics that each rule's conditions may read.
    pub rule_topics: Vec<u64>,
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({:?})", self.name())
    }
}

/// A fact that has been looked up once, which is quicker to use than its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fact {
    pub(crate) position: u16,
    /// If it is a number that only its character knows, the word that holds it, from 1. Such facts change
    /// most often, and can be set with no look at the pack.
    pub(crate) private_number: Option<NonZeroU16>,
    pack: u32,
}

impl Fact {
    pub(crate) const BLANK: Self = Self { position: 0, private_number: None, pack: 0 };
}

/// A fact's name, or a [`Fact`].
pub trait FactKey: Copy {
    /// Looks the fact up.
    #[doc(hidden)]
    fn in_pack(self, pack: &Pack) -> Result<Fact>;
}

impl FactKey for &str {
    fn in_pack(self, pack: &Pack) -> Result<Fact> {
        pack.fact(self)
    }
}

impl FactKey for Fact {
    #[inline]
    fn in_pack(self, pack: &Pack) -> Result<Fact> {
        if self.pack == pack.fingerprint as u32 { Ok(self) } else { Err(Error::ForeignFact) }
    }
}

type Compiled = std::result::Result<Pack, Mistakes>;

impl Pack {
    /// Reads and compiles a pack folder, a single `.toml` file or a POSH `.lap` plan. This is the
    /// only call in the crate that touches a disk.
    pub fn load(path: impl AsRef<Path>) -> Compiled {
        Self::from_sources(Sources::load(path.as_ref())?)
    }

    /// A pack that ships with townsfolk, such as `"standard"` or `"village"`.
    pub fn builtin(name: &str) -> Compiled {
        Self::from_sources(Sources::builtin(name)?)
    }

    /// Compiles a pack from the text of its one file.
    pub fn parse(toml: &str) -> Compiled {
        Self::from_files([("pack.toml", toml)])
    }

    /// Compiles a pack from paths and contents, for games that keep files in their own archives.
    pub fn from_files<N: AsRef<str>, B: AsRef<[u8]>>(
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Compiled {
        Self::from_sources(Sources::from_files(files)?)
    }

    /// Compiles files that have been gathered already. This is for tools.
    #[doc(hidden)]
    pub fn from_sources(sources: Sources) -> Compiled {
        let mut hasher = Xxh3::new();
        for (_, file) in sources.files().filter(|(_, file)| file.role == Role::Content) {
            // An editor may add or drop the last line end.
            hasher.write(file.text.strip_suffix('\n').unwrap_or(&file.text).as_bytes());
            hasher.write(if file.text.is_empty() { b"" } else { b"\n" });
        }
        let program = Arc::new(townsfolk_pack::compile(sources)?);
        let rule_topics = program.rules.iter().map(|rule| may_read(&program, rule)).collect();
        let tables = Arc::new(Tables { fading: Fading::new(&program), rule_topics });
        Ok(Self { program, tables, fingerprint: hasher.finish() })
    }

    /// The name that the pack gives itself.
    pub fn name(&self) -> &str {
        &self.program.name
    }

    /// What compiles but looks wrong, such as a strategy that can never start or a line with no
    /// text. They are found at the first call, so a game that never asks does not pay for them.
    pub fn warnings(&self) -> &[Mistake] {
        self.program.warnings()
    }

    /// Looks a fact up.
    pub fn fact(&self, name: &str) -> Result<Fact> {
        find(&self.program.facts, "fact", name).map(|position| self.fact_at(position))
    }

    pub(crate) fn fact_at(&self, position: u16) -> Fact {
        let fact = &self.program.facts[position];
        let plain =
            (fact.of, fact.known, fact.ty) == (Subject::Character, Known::Own, Type::Number);
        let private_number = NonZeroU16::new((fact.offset + 1) * u16::from(plain));
        Fact { position, private_number, pack: self.fingerprint as u32 }
    }

    /// The names of all verbs, in the order of [`Intent::verb_index`](crate::Intent::verb_index).
    pub fn verbs(&self) -> impl Iterator<Item = &str> {
        self.program.verbs.names()
    }

    /// Checks that the host performs every verb that the pack's archetypes, factions and cast can
    /// come to use. The error says where each missing one is used.
    pub fn check_verbs<'a>(&self, performed: impl IntoIterator<Item = &'a str>) -> Result {
        let program = &*self.program;
        let goals = (program.archetypes.iter().flat_map(|(_, archetype)| &archetype.goals))
            .chain(program.factions.iter().flat_map(|(_, faction)| &faction.goals))
            .chain(program.cast.iter().flat_map(|(_, member)| &member.goals));
        self.check_goals(goals.collect(), performed)
    }

    /// The same for one archetype's own goals, for a host that spawns only some archetypes.
    pub fn check_verbs_of<'a>(
        &self,
        archetype: &str,
        performed: impl IntoIterator<Item = &'a str>,
    ) -> Result {
        let archetypes = &self.program.archetypes;
        let goals = &archetypes[find(archetypes, "archetype", archetype)?].goals;
        self.check_goals(goals.iter().collect(), performed)
    }

    fn check_goals<'a>(
        &self,
        goals: std::collections::BTreeSet<&u16>,
        performed: impl IntoIterator<Item = &'a str>,
    ) -> Result {
        let program = &*self.program;
        let performed: Vec<u16> =
            performed.into_iter().filter_map(|v| program.verbs.find(v)).collect();
        let rules = goals.into_iter().flat_map(|&goal| &program.goals[goal]);
        let mut missing = BTreeMap::new();
        for node in rules.flat_map(|&rule| program.rules[rule as usize].nodes.clone()) {
            if let Op::Act { verb, .. } = program.nodes[node as usize].op
                && !performed.contains(&verb)
            {
                missing.entry(verb).or_insert_with(|| {
                    let (file, line) = program.sources.locate(program.origins[node as usize].span);
                    format!("`{}` at {file}:{line}", program.verbs.name(verb))
                });
            }
        }
        if missing.is_empty() {
            Ok(())
        } else {
            Err(Error::UnsupportedVerbs(missing.into_values().collect()))
        }
    }

    /// The compiled form, for tools. It may change in any version.
    #[doc(hidden)]
    #[inline]
    pub fn program(&self) -> &Program {
        &self.program
    }

    #[inline]
    pub(crate) fn tables(&self) -> &Arc<Tables> {
        &self.tables
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}
