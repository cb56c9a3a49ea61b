//! Conditions that can never hold, and entries of a list that an earlier one always beats.

use std::collections::{BTreeMap, BTreeSet};

use super::claim::{Claim, Flaw, is_off};
use super::{AT_ONCE, Survey};
use crate::program::{Condition, Effect, FAILED, Op, Rule};
use crate::source::Span;

/// What is found of conditions that are used in several places, by their first and last clause.
/// One use that can hold clears them all.
#[derive(Default)]
struct Verdicts(BTreeMap<(Span, Span), Option<Flaw>>);

impl Verdicts {
    fn note(&mut self, claims: &[Claim<'_>], flaw: Option<Flaw>) {
        let Some((first, last)) = claims.first().zip(claims.last()) else { return };
        let key = (first.span, last.span);
        if flaw.is_none() || !self.0.contains_key(&key) {
            self.0.insert(key, flaw);
        }
    }

    fn flaws(self) -> impl Iterator<Item = Flaw> {
        self.0.into_values().flatten()
    }
}

impl<'p> Survey<'p> {
    pub(super) fn conditions(&mut self) {
        self.strategies();
        self.appraisals();
        self.variants();
        self.effects();
        self.roles();
    }

    /// What must hold for a rule to start.
    pub(super) fn opening(&mut self, rule: &'p Rule) -> Vec<Claim<'p>> {
        let holds = rule.holds_differ.then_some(&rule.holds);
        let (mut claims, more) =
            self.claims.guard(&rule.guard, |claims| holds.map(|holds| claims.condition(holds)));
        claims.extend(more.into_iter().flatten());
        claims
    }

    fn strategies(&mut self) {
        let (program, mut verdicts) = (self.program, Verdicts::default());
        let untils = program.scopes.iter().filter(|scope| scope.ends_on);
        let untils: BTreeSet<_> = untils.flat_map(|s| &s.condition.0).map(|c| c.span).collect();
        for rule in &program.rules {
            let trigger = self.claims.event_among(&[&*rule.on, &*rule.on_learning].concat());
            let opening = self.opening(rule);
            if let Some(flaw) = self.claims.flaw(trigger, &opening) {
                self.blame(&format!("`{}` can never start", rule.name), flaw);
                continue;
            }
            let nodes = &program.nodes[rule.nodes.start as usize..rule.nodes.end as usize];
            // A rule's `while` holds at each of its steps, unless one of them has just changed that.
            let steady = nodes.iter().all(|node| {
                matches!(
                    node.op,
                    Op::Pass | Op::Test(_) | Op::Act { .. } | Op::Wait(_) | Op::Repeat
                )
            });
            let mut holds = self.claims.condition(&rule.holds);
            holds.truncate(AT_ONCE / 2);
            for node in nodes {
                let Op::Test(guard) = &node.op else { continue };
                let (own, ()) = self.claims.guard(guard, |_| ());
                // An `until` or `unless` may harmlessly repeat what the rule's `while` sees to.
                let is_stop = own.iter().any(|claim| untils.contains(&claim.span))
                    || (node.next > FAILED
                        && matches!(program.nodes[node.next as usize].op, Op::Reset(_)));
                let around = if steady && !is_stop { &holds[..] } else { &[] };
                verdicts.note(&own, self.claims.flaw(trigger, &[around, &own].concat()));
            }
        }
        verdicts.flaws().for_each(|flaw| self.blame("this never applies", flaw));
    }

    fn appraisals(&mut self) {
        let mut verdicts = Verdicts::default();
        for (kind, event) in self.program.events.iter() {
            let trigger = self.claims.event_among(&[kind]);
            for appraisal in &event.appraisals {
                let claims = self.claims.condition(&appraisal.when);
                verdicts.note(&claims, self.claims.flaw(trigger, &claims));
            }
        }
        verdicts.flaws().for_each(|flaw| self.blame("this appraisal never applies", flaw));
    }

    /// Checks a list of which the first entry that applies is taken. Each has the events that it
    /// waits for, a condition and a line.
    pub(super) fn first_that_applies(
        &mut self,
        sort: &str,
        entries: impl Iterator<Item = (&'p [u16], &'p Condition, u16)>,
    ) {
        let mut earlier = Vec::new();
        for (on, when, line) in entries.take(AT_ONCE) {
            let (trigger, claims) = (self.claims.event_among(on), self.claims.condition(when));
            let outcome =
                format!("the line `{}` is never said here", self.program.lines.name(line));
            let all = self.claims.all(&claims);
            if let Some(flaw) = self.claims.flaw(trigger, &claims) {
                self.blame(&outcome, flaw);
            } else if let Some(first) = claims.first().filter(|_| !is_off(&claims))
                && !self.claims.logic.allows(&[trigger, all], &earlier)
            {
                let message = format!("{outcome}: an earlier {sort} always applies first");
                self.warn(first.span, message, "put the narrower case first");
            }
            earlier.push(self.claims.logic.all(vec![trigger, all]));
        }
    }

    fn variants(&mut self) {
        let events = &self.program.events;
        for (kind, speech) in events.iter().filter_map(|(kind, e)| Some((kind, e.speech.as_ref()?)))
        {
            let variants = speech.lines.iter().map(|(when, line)| (&[][..], when, *line));
            self.first_that_applies("variant", variants);
            if let Some(variant) = self.listed("speech", events.name(kind), "variant").first()
                && speech.silent
            {
                let message = format!("`{}` is silent, so no variant is said", events.name(kind));
                self.warn(variant.span, message, "take out `silent` or the variants");
            }
        }
    }

    fn effects(&mut self) {
        let (verbs, always) = (&self.program.verbs, self.claims.event_among(&[]));
        for (position, verb) in verbs.iter() {
            for (n, effect) in verb.effects.iter().enumerate() {
                let Effect::SkipUnless(guard, length) = effect else { continue };
                let (claims, ()) = self.claims.guard(guard, |_| ());
                if *length != 1 || !matches!(verb.effects.get(n + 1), Some(Effect::Fail(_))) {
                    if let Some(flaw) = self.claims.flaw(always, &claims) {
                        self.blame("this effect never happens", flaw);
                    }
                // A `needs` is kept as its opposite, which guards the failure.
                } else if let [unmet] = claims[..]
                    && !is_off(&claims)
                    && !self.claims.logic.allows(&[], &[unmet.term])
                {
                    let message =
                        format!("what `{}` needs here is never true", verbs.name(position));
                    self.warn(unmet.span, message, "check the numbers and names in it");
                }
            }
        }
    }

    fn roles(&mut self) {
        let (roles, mut takes_all) = (&self.program.party.roles, None);
        for (position, role) in roles.iter() {
            let Some(entry) = self.declaration("role", roles.name(position)) else { continue };
            let outcome = format!("nobody can hold the role `{}`", entry.key);
            let when = role.when.as_ref().map(|when| self.claims.term(when));
            let when = when.filter(|&when| self.claims.logic.as_fixed(when) != Some(0));
            if let Some(earlier) = takes_all {
                let help = format!("declare it before `{earlier}`, or give that a limit");
                self.warn(entry.span, format!("{outcome}: `{earlier}` takes everyone first"), help);
            } else if !self.claims.logic.allows(when.as_slice(), &[]) {
                let message = format!("{outcome}: its `when` is never true");
                self.warn(entry.span, message, "check the numbers and names in it");
            } else if role.holders.is_none()
                && role.when.is_none()
                && role.at_least.or(role.below).is_none()
            {
                takes_all = Some(&entry.key);
            }
        }
    }
}
