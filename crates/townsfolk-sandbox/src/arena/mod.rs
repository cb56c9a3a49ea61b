//! Staged fights between minds, under the [`d20`](crate::d20) rules.
//!
//! An [`Arena`] is a pack made ready for fighting. An [`Encounter`] says who fights, a [`Fight`]
//! plays it once, and [`Arena::run`] plays it many times and counts.

mod encounter;
mod facts;
mod fight;
mod mirror;
mod narrate;
mod tally;
mod translate;

pub use encounter::{Encounter, Entrant};
pub use fight::{Ending, Fight};
pub use tally::{Tally, Trial};
use townsfolk::{Mistake, Mistakes, Pack, Text};
use townsfolk_pack::mistake::Report;
use townsfolk_pack::name::Named;
use townsfolk_pack::read::Read;

use crate::d20::Rulebook;

/// A way of fighting: an archetype of the pack, and what its side does before the fight.
#[derive(Debug, Clone)]
pub struct Policy {
    name: String,
    assigns_roles: bool,
    led: bool,
}

impl Policy {
    /// The policy of bystanders and of whatever is summoned.
    pub(crate) const DEFAULT: &str = "default";
}

/// A pack, made ready for fighting.
pub struct Arena {
    pack: Pack,
    book: Rulebook,
    text: Text,
    facts: facts::Facts,
    policies: Named<Policy>,
    recruits: Option<mirror::Recruits>,
}

impl Arena {
    /// Takes the built-in `arena` pack, or one that builds on it.
    pub fn new(pack: &Pack) -> Result<Self, Mistakes> {
        let (program, report, book) = (pack.program(), Report::default(), Rulebook::of(pack)?);
        let unfit =
            |why| Mistake::in_file(pack.name(), format!("{why}; build on the pack `arena`"));
        let facts = facts::Facts::of(pack, &book).map_err(unfit)?;
        pack.check_verbs_of(Policy::DEFAULT, translate::VERBS)
            .map_err(|why| Mistake::in_file(pack.name(), why.to_string()))?;
        let host = |key| Some(Read::new(program.tree.get("host")?.get(key)?, &report));
        let mut policies = Named::default();
        for name in program.archetypes.names() {
            policies.add(name, Policy { name: name.into(), assigns_roles: false, led: false });
        }
        for (entry, read) in host("policy").into_iter().flat_map(Read::entries) {
            let Some(n) = report.find(entry.span, "archetype", &entry.key, &policies) else {
                continue;
            };
            let mut fields = read.fields();
            policies[n].assigns_roles = fields.flag("assigns_roles");
            policies[n].led = fields.flag("led");
        }
        let recruits = host("mirror").and_then(|read| mirror::Recruits::read(read, &book));
        report.result(&program.sources)?;
        Ok(Self { pack: pack.clone(), text: Text::new(pack), book, facts, policies, recruits })
    }

    /// The arena of the built-in pack.
    pub fn builtin() -> Result<Self, Mistakes> {
        Self::new(&Pack::builtin("arena")?)
    }

    /// Looks a policy up. The error lists those that there are.
    pub fn policy(&self, name: &str) -> Result<&Policy, String> {
        // A pack that also builds on `standard` has archetypes that are not for the arena.
        let can_fight = |name: &str| self.pack.check_verbs_of(name, translate::VERBS);
        let found = self.policies.find(name).ok_or_else(|| {
            let known: Vec<_> = self.policies.names().filter(|n| can_fight(n).is_ok()).collect();
            format!("there is no policy `{name}`; the choices are: {}", known.join(", "))
        })?;
        can_fight(name).map_err(|why| format!("`{name}` cannot be a policy: {why}"))?;
        Ok(&self.policies[found])
    }
}
