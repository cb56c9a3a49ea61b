//! Fifty against fifty under each policy, beside five against five. One operation is one turn.
//!
//! Both sides are the same mix of five classes, and follow the same policy. A fighter weighs every
//! other, so a turn may fairly cost ten times as much.

use anyhow::{Error, Result, ensure};
use townsfolk_sandbox::arena::{Arena, Fight};

use crate::measure::{in_turns, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] = &[
    ("battle-default", || compare("default")),
    ("battle-roles", || compare("roles")),
    ("battle-solo", || compare("solo")),
    ("battle-leader", || compare("leader")),
];

const CLASSES: [&str; 5] = ["fighter", "ranger", "rogue", "cleric", "wizard"];

fn per_turn(arena: &Arena, policy: &str, each: usize, fights: u64) -> Result<f64> {
    let side = CLASSES.map(|class| format!("{{ class = '{class}', level = 5, count = {each} }}"));
    let encounter =
        arena.parse_encounter(&format!("hero = [{0}]\nenemy = [{0}]", side.join(",")))?;
    let (policy, mut turns, mut decided) = (arena.policy(policy).map_err(Error::msg)?, 0, 0);
    let ns = time(1, || {
        for seed in 0..fights {
            let mut fight = Fight::new(arena, &encounter, [policy; 2], seed)?;
            fight.muster()?;
            while fight.turn()?.is_some() {
                turns += 1;
            }
            decided += u64::from(fight.ending().winner.is_some());
        }
        Ok(())
    })?;
    ensure!(2 * decided > fights, "the fights came to nothing");
    Ok(ns / f64::from(turns))
}

fn compare(policy: &str) -> Result<Row> {
    let arena = &Arena::builtin()?;
    let round = || Ok((per_turn(arena, policy, 10, 1)?, per_turn(arena, policy, 1, 10)?));
    Ok(Row::against("five against five", in_turns(1, round)?))
}
