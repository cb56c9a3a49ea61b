//! The paper's five heroes against its four skeletons, beside the same fights replayed through the
//! sandbox's rules with no minds at all.

use std::hint::black_box;

use anyhow::{Error, Result, ensure};
use townsfolk_sandbox::arena::{Arena, Encounter, Fight};
use townsfolk_sandbox::d20::{Action, Side};

use crate::measure::{in_turns, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] = &[
    ("fight", || measure("roles", 1000, Per::Fight)),
    ("fight-leader", || measure("leader", 10, Per::Order)),
];

/// What counts as one operation.
enum Per {
    Fight,
    /// A hero's turn, for which the leader thinks once. All the rest of the fight is counted in.
    Order,
}

/// Every turn of a fight, and each fighter's health at the end.
struct Recorded {
    turns: Vec<(usize, Action)>,
    health: Vec<i32>,
}

fn measure(policy: &str, fights: u64, per: Per) -> Result<Row> {
    let arena = Arena::builtin()?;
    let encounter = arena.parse_encounter(Encounter::PAPER)?;
    let policies = [arena.policy(policy), arena.policy("default")];
    let policies =
        [policies[0].clone().map_err(Error::msg)?, policies[1].clone().map_err(Error::msg)?];
    let record = |seed| -> Result<Recorded> {
        let mut fight = Fight::new(&arena, &encounter, policies, seed)?;
        fight.muster()?;
        let turns = std::iter::from_fn(|| fight.turn().transpose()).collect::<Result<_, _>>()?;
        Ok(Recorded { turns, health: fight.battle.fighters.iter().map(|f| f.now.health).collect() })
    };
    let recorded = (0..fights).map(record).collect::<Result<Vec<_>>>()?;
    let is_hero = |who: usize| encounter.entrants.get(who).is_some_and(|e| e.side == Side::Heroes);
    let operations = match per {
        Per::Fight => recorded.len(),
        Per::Order => {
            recorded.iter().flat_map(|r| &r.turns).filter(|(who, _)| is_hero(*who)).count()
        }
    };
    let with_minds = || {
        for seed in 0..fights {
            black_box(Fight::new(&arena, &encounter, policies, seed)?.play()?);
        }
        Ok(())
    };
    let rules_alone = || {
        for (seed, Recorded { turns, health }) in (0..).zip(&recorded) {
            let mut battle = encounter.battle(&arena, seed);
            for &(who, action) in turns {
                ensure!(battle.next_turn(encounter.rounds) == Some(who), "the replay went astray");
                battle.perform(who, action).map_err(Error::msg)?;
            }
            battle.next_turn(encounter.rounds);
            let replayed = battle.fighters.iter().map(|fighter| &fighter.now.health);
            ensure!(replayed.eq(health), "the replay ended differently");
        }
        Ok(())
    };
    let [ns, baseline_ns] =
        in_turns(5, || Ok((time(operations, with_minds)?, time(operations, rules_alone)?)))?;
    Ok(Row { ns, baseline: "the rules alone, replayed", baseline_ns, bytes_per_npc: None })
}
