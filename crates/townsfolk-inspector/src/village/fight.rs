//! The arena: one fight round by round, and the odds under each policy.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use townsfolk::Pack;
use townsfolk_sandbox::arena::{Arena, Encounter, Fight, Tally, Trial};
use townsfolk_sandbox::d20::Side;

use crate::question::Answered;
use crate::server::Answer;

/// How many fights each win rate is counted over, if they fit in this time. A policy that looks
/// ahead is far slower than the rest.
const FIGHTS: u32 = 200;
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, Deserialize)]
pub(crate) struct Bout {
    /// The text of an encounter file; by default, the built-in one.
    encounter: Option<String>,
    policy: String,
    against: String,
    /// Which fight of the series.
    number: u32,
}

/// A bout that is ready to be fought.
pub(super) struct Staged<'a> {
    bout: &'a Bout,
    arena: &'a Arena,
    trial: Trial<'a>,
    policies: Vec<&'a str>,
}

impl Bout {
    /// Answers from another thread, so that the village goes on. The served pack is used if it
    /// builds on `arena`.
    pub(super) fn aside(self, pack: &Pack, answer: Answer, work: fn(Staged<'_>) -> Answered) {
        let pack = pack.clone();
        let answered = move || {
            let pack = if Arena::new(&pack).is_ok() { pack } else { Pack::builtin("arena")? };
            let arena = &Arena::new(&pack)?;
            let encounter = arena.parse_encounter(self.text())?;
            let policies = [arena.policy(&self.policy)?, arena.policy(&self.against)?];
            let trial = Trial { encounter: Some(&encounter), policies, seed: 1 };
            work(Staged {
                bout: &self,
                arena,
                trial,
                policies: pack.program().archetypes.names().collect(),
            })
        };
        std::thread::spawn(move || answer.give(answered()));
    }

    fn text(&self) -> &str {
        self.encounter.as_deref().unwrap_or(Encounter::PAPER)
    }
}

fn side(side: Side) -> &'static str {
    match side {
        Side::Heroes => "heroes",
        Side::Enemies => "enemies",
        Side::Neither => "neither",
    }
}

/// How the field stands, with the step of the plan behind each fighter's last turn.
fn fighters(fight: &Fight<'_>) -> Vec<Value> {
    let each = fight.battle.fighters.iter().enumerate().map(|(n, fighter)| {
        let last = fight.world.history(fight.id(n)).next_back().and_then(|why| why.intentions.first());
        json!({
            "name": fight.world.name_of(fight.id(n)), "side": side(fighter.now.side),
            "role": fight.world.role(fight.id(n)).ok().flatten(), "x": fighter.now.at.x, "y": fighter.now.at.y,
            "health": fighter.now.health.max(0), "full": fighter.sheet.hit_points, "alive": fighter.lives(),
            "target": fighter.now.target, "step": last.map(|intention| &intention.step),
        })
    });
    each.collect()
}

pub(super) fn rounds(Staged { bout, arena, trial, policies }: Staged<'_>) -> Answered {
    Ok(arena.with_fight(trial, bout.number, |fight| {
        let mut fight = fight.narrated();
        fight.world.keep_history(128);
        fight.muster()?;
        let mut rounds = vec![(std::mem::take(&mut fight.story), fighters(&fight))];
        let mut going = true;
        while going {
            going = fight.turn()?.is_some();
            if fight.battle.round as usize >= rounds.len() {
                rounds.push(Default::default());
            }
            if let Some((story, field)) = rounds.last_mut() {
                story.append(&mut fight.story);
                *field = fighters(&fight);
            }
        }
        let hazards =
            fight.battle.hazards.iter().map(|hazard| (hazard.at.x, hazard.at.y, hazard.radius));
        Ok(json!({
            "rounds": rounds, "winner": fight.ending().winner.map(side),
            "hazards": hazards.collect::<Vec<_>>(), "encounter": bout.text(), "policies": policies,
        }))
    })?)
}

pub(super) fn odds(Staged { arena, trial, policies, .. }: Staged<'_>) -> Answered {
    let each = policies.into_iter().map(|name| {
        let policies = [arena.policy(name)?, trial.policies[1]];
        let (began, mut tally) = (Instant::now(), Tally::default());
        for number in (0..FIGHTS).take_while(|&number| number == 0 || began.elapsed() < PATIENCE) {
            let trial = Trial { policies, ..trial };
            tally = tally + arena.with_fight(trial, number, |mut fight| fight.play())?.into();
        }
        Ok(json!({ "policy": name, "fights": tally.fights(), "rate": tally.win_rate(), "interval": tally.win_interval() }))
    });
    each.collect()
}
