//! Starts standing rules: which to try next, whether each can start, and which need not be tried
//! again.

use std::mem::replace;
use std::ops::Range;

use smallvec::SmallVec;
use townsfolk_pack::program::{Gap, Rule, Subject};

use super::{Intention, Ran, Run, StandingRules};
use crate::believe::Thought;
use crate::dice;
use crate::id::{DAY, NEVER, SECOND};
use crate::schedule::{Record, topic};
use crate::world::{Sim, State, View};

/// A rule that spends no more fuel than this in failing gets it back. Only such a rule is ruled out,
/// so skipping it leaves the others just as much.
const FREE_FUEL: u32 = 1024;

/// What came of trying a standing rule.
enum Start {
    /// It is now what the character is doing.
    Runs,
    /// It cannot start until one of these topics changes, or until this time.
    Unable {
        reads: u64,
        due: u64,
    },
    Passed,
}

impl View<'_> {
    /// What keys the rolls of a standing rule. It stays the same until the character has done
    /// something or, for a rule with `every`, until the next period.
    #[inline]
    pub fn salt(&self, who: u32, rule: &Rule) -> u64 {
        match rule.every {
            0 => self.state.character(who).mind.turn.into(),
            every => (self.state.now + self.phase(who, every)) / every,
        }
    }

    /// How far ahead of the clock a character's periods run, so that a town does not all speak on
    /// the hour. Days begin at midnight for everyone.
    #[inline]
    fn phase(&self, who: u32, every: u64) -> u64 {
        let bound = if every < DAY { every as u32 } else { 0 };
        dice::below(dice::mix(self.state.seed, who.into()), bound).into()
    }

    /// Tests a rule's conditions, and leaves its bindings in the registers.
    #[inline]
    pub fn eligible(&self, thought: &mut Thought, rule: &Rule) -> bool {
        self.passes(thought, &rule.guard)
            && (!rule.holds_differ || self.holds(thought, &rule.holds))
    }

    /// The scored strategies of one goal and priority that could start, best first. Equals go in
    /// the order that they are written.
    pub fn ranked(&self, thought: &mut Thought, like: &Rule) -> SmallVec<[(f32, u32); 8]> {
        let (mind, mut ranked) = (&self.state.character(thought.me).mind, SmallVec::new());
        for &id in like.goal.map_or(&[][..], |goal| &self.program.goals[goal]) {
            let rule = &self.program.rules[id as usize];
            let Some(score) = &rule.score else { continue };
            if !rule.is_standing()
                || rule.priority != like.priority
                || mind.intentions.iter().any(|intention| intention.rule == id)
                || self.held_back(thought, id)
            {
                continue;
            }
            let earlier = self.take_up(thought, rule);
            if self.eligible(thought, rule) {
                ranked.push((self.number(thought, score), id));
            }
            self.put_down(thought, rule, earlier);
        }
        ranked.sort_by(|a: &(f32, u32), b| b.0.total_cmp(&a.0));
        ranked
    }

    /// Clears the thought for a standing rule, and returns what it had read before.
    #[inline]
    fn take_up(&self, thought: &mut Thought, rule: &Rule) -> u64 {
        thought.load(&Default::default());
        thought.salt = self.salt(thought.me, rule);
        std::mem::take(&mut thought.reads)
    }

    /// A rule with `every` that rolled dice gets fresh ones in each period.
    #[inline]
    fn put_down(&self, thought: &mut Thought, rule: &Rule, earlier: u64) {
        if rule.every > 0 && thought.reads & topic::TURN != 0 {
            let period = self.salt(thought.me, rule);
            thought.changes_at((period + 1) * rule.every - self.phase(thought.me, rule.every));
        }
        thought.reads |= earlier;
    }
}

impl Sim<'_> {
    /// The first of some rules that is not ruled out and passes its quick test. `watched` is what
    /// was read by those that earlier decisions ruled out.
    #[inline(always)]
    pub(super) fn next_likely(
        &mut self,
        thought: &mut Thought,
        rules: &StandingRules,
        watched: &mut u64,
        mut among: Range<usize>,
    ) -> Option<usize> {
        let State { facts, strides, schedule, now, .. } = &mut *self.state;
        let stride = strides[Subject::Character as usize];
        let facts = &facts[Subject::Character as usize][thought.me as usize * stride..];
        if !rules.is_costly {
            return among.find(|&n| rules.is_likely(n, facts));
        }
        // What this decision has done so far may have let some back in.
        let mut out = schedule.ruled_out.of(thought.me);
        out.review(*now, watched, thought.reads, |topic| rules.readers(topic));
        loop {
            let n = Some(out.first_in(among.start)).filter(|&n| n < among.end)?;
            if rules.is_likely(n, facts) {
                return Some(n);
            }
            out.rule_out(n, NEVER);
            thought.reads |= rules[n].topics;
            among.start = n + 1;
        }
    }

    /// Tries the `n`th standing rule. True if it, or a scored rival, is now what the character is
    /// doing. One that cannot start is ruled out, if there will be notice of any change to that.
    #[inline(always)]
    pub(super) fn try_standing(
        &mut self,
        thought: &mut Thought,
        rules: &StandingRules,
        n: usize,
        weighed: &mut Option<u32>,
    ) -> bool {
        let (rule, may_read) = (&rules[n], rules[n].may_read[0]);
        if rule.scored {
            return self.start_best(thought, rule.rule, weighed);
        }
        let start = self.start(thought, rule.rule, rule.settles);
        if let Start::Unable { reads, due } = start {
            let until = if may_read & topic::PERIOD != 0 { due } else { Record::whole_hours(due) };
            if rules.is_costly && reads & !may_read == 0 && until > self.state.now {
                self.state.schedule.ruled_out.of(thought.me).rule_out(n, until);
            }
        }
        matches!(start, Start::Runs)
    }

    /// Tries a rule and its scored rivals from the best down, unless they were the last `weighed`.
    #[inline(never)]
    fn start_best(&mut self, thought: &mut Thought, id: u32, weighed: &mut Option<u32>) -> bool {
        let rules = &self.program.rules;
        let group = |id: u32| (rules[id as usize].goal, rules[id as usize].priority);
        if weighed.replace(id).map(group) == Some(group(id)) {
            return false;
        }
        let ranked = self.view().ranked(thought, &rules[id as usize]);
        ranked.into_iter().any(|(_, id)| matches!(self.start(thought, id, false), Start::Runs))
    }

    /// Tries a standing rule.
    #[inline(never)]
    fn start(&mut self, thought: &mut Thought, id: u32, known_eligible: bool) -> Start {
        let who = thought.me;
        let (view, rule) = (self.view(), &self.program.rules[id as usize]);
        if view.state.character(who).mind.intentions.iter().any(|i| i.rule == id) {
            return Start::Passed;
        }
        let (due, fuel) = (replace(&mut thought.due, NEVER), thought.fuel);
        let earlier = view.take_up(thought, rule);
        // One with no period is seldom held back, so its conditions are the quicker way to a no.
        let eligible = (rule.every == 0 || !view.held_back(thought, id))
            && (known_eligible || view.eligible(thought, rule))
            && (rule.every > 0 || !view.held_back(thought, id));
        let mut run = Run::at(rule.entry);
        let ran = if eligible { self.run(thought, id, &mut run) } else { Ran::Failed };
        self.view().put_down(thought, rule, 0);
        // Its rolls are for the period, if it has one, and not for the turn.
        let reads = thought.reads & !(topic::TURN * u64::from(rule.every > 0));
        let unable = Start::Unable { reads, due: thought.due };
        thought.reads |= earlier;
        thought.changes_at(due);
        if !eligible {
            let counts_decisions = matches!(rule.pace, Some(Gap::Decisions(_)));
            if counts_decisions || thought.fuel == 0 || fuel - thought.fuel > FREE_FUEL {
                return Start::Passed;
            }
            thought.fuel = fuel;
            return unable;
        }

        if matches!(ran, Ran::Acts | Ran::Waits(_)) {
            self.begin_rest(who, id, rule.every);
            let intention = Intention::new(id, rule, thought.variables());
            self.take_control(thought, intention, None, ran, &run);
            return Start::Runs;
        }
        if run.had_effect {
            // It would otherwise fire again at every step for as long as its condition held.
            self.begin_rest(who, id, rule.every.max(SECOND * u64::from(run.could_recur)));
            self.count_attempts(who, &run);
            self.state.character_mut(who).mind.forget_run(rule);
            self.count_turn(who);
        } else if rule.every > 0 && matches!(ran, Ran::Done) {
            // It has had its go for this period, though nothing came of it.
            self.begin_rest(who, id, rule.every);
            thought.changes_at(self.state.now + rule.every);
        }
        Start::Passed
    }
}
