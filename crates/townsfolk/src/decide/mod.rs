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
mod trigger;

pub use direct::Order;
pub(crate) use mind::{Intention, Mind, Stage};
pub(crate) use plan::Plans;
pub(crate) use rest::{Cause, Pause, Rest, Setback};
use run::{Ran, Run};
use std::mem::replace;
use std::ops::Range;

use smallvec::SmallVec;
use standing::{Opening, Standing, StandingRules};
use townsfolk_pack::program::{Gap, Interrupted, Rule, Subject};

use crate::believe::Thought;
use crate::dice;
use crate::id::{DAY, NEVER, SECOND};
use crate::schedule::{Record, topic};
use crate::world::{Person, Sim, State, View, fetch, flag};

/// A rule that spends no more fuel than this in failing gets it back. Only such a rule is ruled out,
/// so skipping it leaves the others just as much.
const FREE_FUEL: u32 = 1024;

impl Person {
    #[inline(always)]
    fn has_quests(&self) -> bool {
        self.affairs.as_ref().is_some_and(|affairs| !affairs.quests.is_empty())
    }
}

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

/// What came of giving an intention its turn.
enum Turn {
    Runs,
    Dormant,
    Ended,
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

    /// Whether a pause is still in force. If so, the thinker will want to wake when it ends.
    #[inline]
    pub fn rests(&self, thought: &mut Thought, pause: Pause, id: u32) -> bool {
        let mind = &self.state.character(thought.me).mind;
        let until = mind.rest(pause, id).map_or(0, |rest| rest.until);
        if until > self.state.now {
            thought.changes_at(until);
        }
        until > self.state.now
    }

    /// Whether a rule's `pace` holds it back.
    #[inline]
    pub fn paced(&self, thought: &mut Thought, id: u32) -> bool {
        let mind = &self.state.character(thought.me).mind;
        match self.program.rules[id as usize].pace {
            None => false,
            Some(Gap::Time(_)) => self.rests(thought, Pause::Pace, id),
            Some(Gap::Decisions(gap)) => mind
                .rest(Pause::Pace, id)
                .is_some_and(|rest| mind.turn.wrapping_sub(rest.count) < gap),
        }
    }

    /// Whether any rule is waiting for some number of decisions to pass.
    fn awaits_decisions(&self, who: u32) -> bool {
        let mut paces =
            self.state.character(who).mind.rests.iter().filter(|rest| rest.pause() == Pause::Pace);
        paces.any(|rest| rest.until == 0 && self.paced(&mut Thought::new(who, 0), rest.id()))
    }

    /// Whether any pause keeps a rule from starting.
    #[inline]
    pub fn held_back(&self, thought: &mut Thought, id: u32) -> bool {
        self.state.character(thought.me).mind.rests.iter().any(|rest| rest.id() == id)
            && (self.rests(thought, Pause::Every, id)
                || self.rests(thought, Pause::Rule, id)
                || self.paced(thought, id))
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
                let started = match rules[n].scored {
                    true => self.start_best(thought, rules[n].rule, &mut weighed),
                    false => match self.start(thought, rules[n].rule, rules[n].settles) {
                        Start::Unable { reads, due } if rules.is_costly => {
                            self.rule_out(who, &rules[n], n, reads, due);
                            false
                        }
                        start => matches!(start, Start::Runs),
                    },
                };
                if started {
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

    /// The first of some rules that is not ruled out and passes its quick test. `watched` is what
    /// was read by those that earlier decisions ruled out.
    #[inline(always)]
    fn next_likely(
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

    /// Rules out one that could not start, if there will be notice of any change to that.
    #[inline]
    fn rule_out(&mut self, who: u32, rule: &Standing, n: usize, reads: u64, due: u64) {
        let until =
            if rule.may_read[0] & topic::PERIOD != 0 { due } else { Record::whole_hours(due) };
        if reads & !rule.may_read[0] == 0 && until > self.state.now {
            self.state.schedule.ruled_out.of(who).rule_out(n, until);
        }
    }

    fn count_turn(&mut self, who: u32) {
        let mind = &mut self.state.character_mut(who).mind;
        mind.turn = mind.turn.wrapping_add(1);
        self.state.rouse(who);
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
