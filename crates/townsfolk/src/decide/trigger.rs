//! Turns events into intentions, after Bennett: each goal is offered the event in priority order,
//! and answers with its most suitable strategy.

use smallvec::SmallVec;
use townsfolk_pack::program::{Detail, Rule};

use super::{Intention, Pause};
use crate::believe::Thought;
use crate::limit;
use crate::world::{Details, Events, Sim};

impl Sim<'_> {
    pub fn trigger(&mut self, who: u32, event: u32, learning: bool) {
        let kind = self.state.events[event].kind;
        // A standing rule may be what answers it, so it is urgent whether or not it triggers one.
        let may_wait =
            self.state.schedule.attention.get(who) > 0 || self.state.schedule.budget.is_some();
        if may_wait && self.program.events[kind].urgent && self.state.is_active(who) {
            self.state.wake_urgently(who);
        }
        let rules = self.derived.plans.get(self.state.character(who).plan).triggers(kind, learning);
        if rules.is_empty() || !self.state.is_active(who) {
            return;
        }
        let view = self.view();
        let mut chosen: SmallVec<[(Option<u16>, f32, Intention); 2]> = SmallVec::new();
        for &id in rules {
            let rule = &self.program.rules[id as usize];
            let rival = chosen.iter().position(|(goal, ..)| *goal == rule.goal);
            if rival.is_some() && rule.score.is_none() {
                continue;
            }
            let thought = &mut Thought::about(view, who, event, 0);
            if view.held_back(thought, id) || !view.eligible(thought, rule) {
                continue;
            }
            let score = rule.score.as_ref().map_or(0.0, |score| view.number(thought, score));
            let choice = (rule.goal, score, Intention::new(id, rule, thought.variables()));
            match rival {
                Some(rival) if score > chosen[rival].1 => chosen[rival] = choice,
                Some(_) => {}
                None => chosen.push(choice),
            }
        }
        for (.., intention) in chosen {
            if !self.merge(who, &intention) {
                self.begin_rest(
                    who,
                    intention.rule,
                    self.program.rules[intention.rule as usize].every,
                );
                self.intend(who, intention);
            }
            self.state.rouse(who);
        }
    }

    /// If the same strategy is already in hand for the same people and things, it takes over the
    /// newer event, and no second one is made.
    fn merge(&mut self, who: u32, new: &Intention) -> bool {
        const TRIGGER: usize = Rule::TRIGGER as usize;
        let (events, mind) =
            (&mut self.state.events, &mut self.state.characters[who as usize].mind);
        let subject = |event: u32| {
            [
                Detail::Actor,
                Detail::Target,
                Detail::Item,
                Detail::Word,
                Detail::About,
                Detail::Quest,
            ]
            .map(|d| events[event][d])
        };
        let wanted = subject(new.variables[TRIGGER]);
        let bindings = &self.program.rules[new.rule as usize].guard.with;
        let same = mind.intentions.iter_mut().find(|old| {
            old.rule == new.rule
                && subject(old.variables[TRIGGER]) == wanted
                && bindings
                    .iter()
                    .map(|b| usize::from(b.register))
                    .all(|r| old.variables[r] == new.variables[r])
        });
        same.map(|old| events.replace(&mut old.variables[TRIGGER], new.variables[TRIGGER]))
            .is_some()
    }

    /// Queues an intention behind those of its priority. When there is no room, the last of the
    /// lowest that events have triggered gives way.
    pub(super) fn intend(&mut self, who: u32, intention: Intention) {
        let rules = &self.program.rules;
        intention.each_event(&rules[intention.rule as usize], &mut self.state.events, Events::hold);
        let intentions = &self.state.character(who).mind.intentions;
        let position = intentions.partition_point(|other| other.priority >= intention.priority);
        self.state.insert_intention(who, position, intention);
        let intentions = &self.state.character(who).mind.intentions;
        let queued = |intention: &Intention| {
            let rule = &rules[intention.rule as usize];
            rule.goal.is_some() && !rule.is_standing()
        };
        if intentions.iter().filter(|i| queued(i)).count() > limit::TRIGGERED
            && let Some(last) = intentions.iter().rposition(queued)
        {
            self.stop_action(who, last);
            self.drop_intention(who, last);
            self.state.drops.intentions += 1;
        }
    }

    /// Only a plan with a rule for the heartbeat ever comes here.
    pub(super) fn beat(&mut self, thought: &mut Thought, kind: u16) {
        let (who, now) = (thought.me, self.state.now);
        let rest = self.state.character_mut(who).mind.rest_mut(Pause::Heartbeat, 0);
        let (due, every) = (rest.until, self.program.events[kind].every);
        if due <= now {
            rest.until = if due == 0 { now + every } else { now + every - (now - due) % every };
        }
        thought.changes_at(rest.until);
        if due != 0 && due <= now {
            let mut details = Details::default();
            details[Detail::Actor as usize] = who;
            let event = self.store(kind, details);
            self.trigger(who, event, false);
        }
    }
}
