//! The one decision mechanism.
//!
//! A character's plan is a list of rules by priority, and a rule in progress is an intention. A
//! decision goes down both lists together, and the first rule that reaches an action runs. An
//! intention comes before a new rule of the same priority, so ties keep the incumbent.
//!
//! Steps that take no time are carried out on the way and interrupt nothing.

mod answer;
mod direct;
mod mind;
mod plan;
mod rest;
mod run;
mod standing;
mod start;
mod trigger;

pub use direct::Order;
pub(crate) use mind::{Intention, Mind, Stage};
pub(crate) use plan::Plans;
pub(crate) use rest::{Cause, Pause, Rest, Setback};
use run::{Ran, Run};
use standing::{Opening, StandingRules};
use townsfolk_pack::program::{Interrupted, Subject};

use crate::believe::Thought;
use crate::dice;
use crate::world::{Person, Sim, fetch, flag};

impl Person {
    #[inline(always)]
    fn has_quests(&self) -> bool {
        self.affairs.as_ref().is_some_and(|affairs| !affairs.quests.is_empty())
    }
}

/// What came of giving an intention its turn.
enum Turn {
    Runs,
    Dormant,
    Ended,
}

impl Sim<'_> {
    #[inline(never)]
    pub fn think_all(&mut self, thinkers: &[u32]) {
        let (mut thought, mut watched) = (Thought::new(0, 0), 0);
        // Minds with nothing but quick tests point to nothing.
        let deep = self.state.schedule.ruled_out.is_kept() && self.state.outgrows_cache();
        for (n, &who) in thinkers.iter().enumerate() {
            if let Some(&later) = thinkers.get(n + fetch::FAR) {
                self.state.fetch_person(later);
                if deep {
                    self.state.fetch_rows(later);
                    self.state.fetch_for_thinking(thinkers[n + fetch::NEAR]);
                }
            }
            if self.state.is_active(who) {
                thought.begin(who);
                self.think(&mut thought);
                watched |= thought.reads;
            }
        }
        self.state.schedule.watched |= watched;
    }

    #[inline(always)]
    fn think(&mut self, thought: &mut Thought) {
        let (who, person) = (thought.me, self.state.character(thought.me));
        // The commonest decision: nothing in hand, and the first likely rule has an opening.
        let plan = self.derived.plans.get(person.plan);
        let opened = plan.standing.has_openings
            && plan.heartbeat.is_none()
            && person.mind.intentions.is_empty()
            && person.flags & flag::DIRECTED == 0
            && !person.has_quests()
            && plan.standing.first_likely(self.state.words(Subject::Character, who)).is_some_and(
                |rule| {
                    rule.opening
                        .as_ref()
                        .is_some_and(|opening| self.open(thought, opening, rule.topics))
                },
            );
        if !opened {
            self.deliberate(thought);
        }
        self.state.character_mut(who).mind.watch = thought.reads;
        self.state.wake_at(who, thought.due);
        if self.state.history_limit > 0 {
            self.note_history(who);
        }
    }

    #[inline(never)]
    fn deliberate(&mut self, thought: &mut Thought) {
        let who = thought.me;
        let person = self.state.character_mut(who);
        // Whatever this decision changes in its own mind calls for another look.
        let mut watched = std::mem::replace(&mut person.mind.watch, u64::MAX);
        let (plan, directed) =
            (self.derived.plans.get(person.plan), person.flags & flag::DIRECTED != 0);
        let has_quests = person.has_quests();
        if person.mind.deadline <= self.state.now {
            self.pass_deadline(who);
        }
        if has_quests {
            self.review_quests(thought);
        }
        if let Some(kind) = plan.heartbeat {
            self.beat(thought, kind);
        }

        let rules = &plan.standing;
        let (mut tried, mut position, mut weighed) = (0, 0, None);
        let busy = 'decide: loop {
            let next = self.state.character(who).mind.intentions.get(position);
            let (end, last) = (if directed { 0 } else { rules.outranking(next) }, next.is_none());
            while let Some(n) = self.next_likely(thought, rules, &mut watched, tried..end) {
                tried = n + 1;
                if self.try_standing(thought, rules, n, &mut weighed) {
                    break 'decide true;
                }
            }
            tried = tried.max(end);
            if last {
                break false;
            }
            match self.carry_on(thought, position, directed) {
                Turn::Runs => break true,
                Turn::Dormant => position += 1,
                Turn::Ended => {}
            }
        };

        if let Some(last) = tried.checked_sub(1) {
            thought.reads |= rules[last].topics;
        }
        if rules.is_costly {
            thought.reads |=
                watched & tried.checked_sub(1).map_or(0, |last| rules[last].may_read[1]);
            thought.changes_at(self.state.schedule.ruled_out.of(who).keep_first(tried));
        }
        self.state.tidy_intentions(who);
        self.state.tidy_affairs(who);
        if !busy && self.view().awaits_decisions(who) {
            // Doing nothing is a decision too, or a rule paced in decisions would wait for ever.
            self.count_turn(who);
        }
    }

    fn count_turn(&mut self, who: u32) {
        let mind = &mut self.state.character_mut(who).mind;
        mind.turn = mind.turn.wrapping_add(1);
        self.state.rouse(who);
    }

    /// Gives an intention its turn.
    #[inline(never)]
    fn carry_on(&mut self, thought: &mut Thought, position: usize, directed: bool) -> Turn {
        let (who, view) = (thought.me, self.view());
        let mind = &view.state.character(who).mind;
        let mut intention = mind.intentions[position];
        let rule = &self.program.rules[intention.rule as usize];
        if directed && rule.goal.is_some() {
            return Turn::Dormant;
        }
        thought.load(&intention.variables);
        if !view.holds(thought, &rule.holds) {
            self.stop_action(who, position);
            if rule.interrupted == Interrupted::KeepPlace {
                return Turn::Dormant;
            }
            self.drop_intention(who, position);
            return Turn::Ended;
        }

        let node = &self.program.nodes[intention.node as usize];
        let exit = if node.scope == 0 { None } else { view.scope_exit(thought, node.scope) };
        let resume_at = match intention.stage {
            _ if exit.is_some() => exit,
            Stage::Acting if view.forbidden(thought, intention.rule, node) => Some(node.fail),
            Stage::Acting | Stage::Waiting => {
                thought.changes_at(mind.deadline);
                return Turn::Runs;
            }
            Stage::Failed => Some(self.stumble(who, intention.node)),
            Stage::Ready | Stage::Suspended => None,
        };
        if let Some(node) = resume_at {
            self.stop_action(who, position);
            (intention.node, intention.stage) = (node, Stage::Ready);
            self.state.character_mut(who).mind.intentions[position] = intention;
        }
        if self.view().paced(thought, intention.rule) {
            return Turn::Dormant;
        }

        thought.salt = dice::mix(self.state.character(who).mind.turn.into(), self.state.now);
        let mut run = Run::at(intention.node);
        run.resumes = intention.stage == Stage::Suspended;
        let ran = self.run(thought, intention.rule, &mut run);
        if matches!(ran, Ran::Acts | Ran::Waits(_)) {
            intention.variables = thought.variables();
            self.take_control(thought, intention, Some(position), ran, &run);
            return Turn::Runs;
        }
        if run.had_effect {
            self.count_attempts(who, &run);
            self.count_turn(who);
        }
        match ran {
            Ran::Done => {
                let mind = &mut self.state.characters[who as usize].mind;
                mind.conclude(position, self.program, &mut self.state.events);
            }
            _ => self.give_in(who, position, run.failed_at),
        }
        Turn::Ended
    }
}
