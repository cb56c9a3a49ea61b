//! Trust, as Matuszek proposed it: what a member did, against what it should have been able to do.
//!
//! Two things are kept apart. Effort is whether it tried when it had the chance, which no die can
//! spoil. Results are whether its tries came to what its claims promised, less a wide allowance for
//! luck. A turn in which it could do nothing, or was told to do nothing, counts for neither.

use serde::{Deserialize, Serialize};
use townsfolk_pack::program::{Detail, Impact, Type, number};

use super::Input;
use super::estimate::{ENDLESS, Model, Move, Set};
use super::imagine::Dream;
use crate::error::find;
use crate::world::{Details, View};
use crate::{CharacterId, Result, World};

/// A newcomer is given credit for this many turns of full effort.
const BENEFIT_OF_DOUBT: f32 = 4.0;
/// Results may fall this many standard deviations short, taking each try's as equal to its mean.
const LUCK: f32 = 2.0;
/// A try that promises this fraction of the best plain blow at hand is a full effort.
const FAIR_TRY: f32 = 0.25;
/// No sum in a record grows past this.
const LARGEST: f32 = 1e30;

/// What a party has seen of one member. Older fights count for less.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Record {
    chances: f32,
    effort: f32,
    promised: f32,
    variance: f32,
    delivered: f32,
}

impl Record {
    pub fn trust(&self) -> f32 {
        let effort = (self.effort + BENEFIT_OF_DOUBT) / (self.chances + BENEFIT_OF_DOUBT);
        let allowed = self.delivered + LUCK * libm::sqrtf(self.variance);
        (effort * if allowed < self.promised { allowed / self.promised } else { 1.0 }).min(1.0)
    }

    pub fn is_sound(&self) -> bool {
        let Self { chances, effort, promised, variance, delivered } = *self;
        [chances, effort, promised, variance, delivered].iter().all(|n| (0.0..=LARGEST).contains(n))
    }

    /// Keeps a fraction of what is there, and adds to it.
    fn add(&mut self, kept: f32, more: Self) {
        let sum = |old: f32, new: f32| (old * kept + new).min(LARGEST);
        *self = Self {
            chances: sum(self.chances, more.chances),
            effort: sum(self.effort, more.effort),
            promised: sum(self.promised, more.promised),
            variance: sum(self.variance * kept, more.variance),
            delivered: sum(self.delivered, more.delivered),
        };
    }
}

/// What a move by unit 0 should come to in this turn: harm to foes, or health restored.
fn promise(model: &Model, used: &Move, target: usize) -> f32 {
    let (dream, field) = (Dream::new(model), &model.start);
    let share = dream.share(0, used, field.distance(0, target)).unwrap_or(0.0);
    let each = |n: usize| match used.impact {
        Impact::Harm if !model.friends.has(n) => (used.amount[n] * share).min(field.health[n]),
        Impact::Heal => (used.amount[n] * share).min(model.units[n].max_health - field.health[n]),
        _ => 0.0,
    };
    dream.affected(0, used, target).map(each).sum()
}

impl View<'_> {
    /// What one try adds to a member's record. Whoever is beside it could see as much.
    fn judge_attempt(&self, who: u32, tactic: u16, target: u32) -> Option<Record> {
        let (declared, thought) = (&self.program.party, &mut self.party_thought(who));
        let (seat, model) = (self.state.parties.seat(who)?, self.estimate(thought, who, 1)?);
        let (moves, field) = (&model.units[0].moves, &model.start);
        let used = moves.iter().find(|used| used.tactic == tactic);
        let aimed = field.living.into_iter().find(|&n| model.units[n].who == target).unwrap_or(0);
        let expected =
            used.map_or(0.0, |u| promise(&model, u, if u.range == 0.0 { 0 } else { aimed }));

        let plain = moves.iter().filter(|used| used.impact == Impact::Harm && used.uses == ENDLESS);
        let foes: Set = model.sides(0, field.living).1;
        let best =
            plain.flat_map(|used| foes.map(|foe| promise(&model, used, foe))).fold(0.0, f32::max);
        let told = seat.order.as_ref().is_some_and(|order| order.tactic == tactic);
        let excused = declared.trust.excused.as_ref().is_some_and(|e| self.eval(thought, e) != 0);
        let effort = match declared.tactics[tactic].impact {
            _ if best == 0.0 || field.stunned[0] > 0 || excused => None,
            Impact::Wait | Impact::Retreat => (!told).then_some(0.0),
            // Closing on a distant foe, or finishing off a weak one, is no shirking.
            Impact::Harm if expected > 0.0 && expected < field.health[aimed] && !told => {
                Some((expected / (FAIR_TRY * best)).min(1.0))
            }
            _ => Some(1.0),
        };
        let boast = declared.tactics[tactic].capability.map(|c| self.capability(thought, c));
        let boast = boast.filter(|(truth, _)| *truth > 0.0).map(|(truth, claim)| claim / truth);
        Some(Record {
            chances: effort.map_or(0.0, |_| 1.0),
            effort: effort.unwrap_or(0.0),
            promised: expected * boast.unwrap_or(1.0).clamp(0.0, 100.0),
            variance: expected * expected,
            delivered: 0.0,
        })
    }
}

impl World {
    fn add_to_record(&mut self, who: u32, party: u32, kept: f32, more: Record) {
        self.state.parties.seat_mut(who).into_iter().for_each(|seat| seat.record.add(kept, more));
        self.state.touch_party(party);
    }

    /// Says what a member is spending its turn on, before anything comes of it. A turn spent on
    /// nothing is a tactic too: one that `does = "wait"`.
    pub fn note_attempt(
        &mut self,
        who: CharacterId,
        tactic: &str,
        target: Option<CharacterId>,
    ) -> Result {
        self.log_party(|| Input::NoteAttempt(who, tactic.into(), target));
        self.state.find_active(who)?;
        let (view, (who, party)) = (self.view(), self.state.find_party(who)?);
        let tactic = find(&view.program.party.tactics, "tactic", tactic)?;
        let target = target.map_or(Ok(0), |target| view.state.find_character(target))?;
        let more = view.judge_attempt(who, tactic, target).unwrap_or_default();
        self.add_to_record(who, party, 1.0, more);
        Ok(())
    }

    /// Says what came of it: the harm done to foes, or the health restored.
    pub fn note_result(&mut self, who: CharacterId, amount: f32) -> Result {
        self.log_party(|| Input::NoteResult(who, amount));
        let (who, party) = self.state.find_party(who)?;
        self.view().import(amount.into(), Type::Number, || "amount")?;
        self.add_to_record(
            who,
            party,
            1.0,
            Record { delivered: amount.max(0.0), ..Record::default() },
        );
        Ok(())
    }

    /// Says that the party of `member` has finished a fight. The leader's orders lapse, and the
    /// living witness the pack's event for each one who has had a chance: that it pulled its weight,
    /// or that it held back. They appraise and retell these like any other.
    pub fn review_fight(&mut self, member: CharacterId) -> Result {
        self.log_party(|| Input::ReviewFight(member));
        let ((_, party), mut sim) = (self.state.find_party(member)?, self.sim());
        sim.lapse_orders(party);
        let (rules, seats) =
            (&sim.program.party.trust, &mut sim.state.parties.list[party as usize].members);
        let judged: Vec<_> = seats.iter().map(|seat| (seat.who, seat.record)).collect();
        seats.iter_mut().for_each(|seat| seat.record.add(rules.memory, Record::default()));
        let witnesses: Vec<_> = judged.iter().map(|&(who, _)| who).collect();
        for (who, record) in judged.into_iter().filter(|(_, record)| record.chances > 0.0) {
            let trusted = record.trust() >= rules.distrust_below;
            if let Some(kind) = if trusted { rules.pulled_weight } else { rules.held_back } {
                let mut details = Details::default();
                details[Detail::Actor as usize] = who;
                details[Detail::Amount as usize] = number(record.trust());
                sim.show(kind, details, &witnesses);
            }
        }
        Ok(())
    }
}
