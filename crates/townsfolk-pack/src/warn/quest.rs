//! Quests that can never be asked for, taken or completed.

use super::Survey;
use super::claim::is_off;
use crate::program::{Expr, Meaning, QuestKind, Term};

/// The terms without which a step has nothing to go by.
const SUBJECTS: [Term; 5] = [Term::Target, Term::Other, Term::Item, Term::Place, Term::Word];

impl<'p> Survey<'p> {
    pub(super) fn quests(&mut self) {
        let quests = &self.program.quests;
        for (position, quest) in quests.iter() {
            let name = quests.name(position);
            self.motives(name, quest);
            self.objections(name, quest);
            self.steps(name, quest);
            self.endings(name, quest);
            for meaning in [Meaning::Offer, Meaning::Accept] {
                if self.program.meanings[meaning as usize].is_none() && !quest.motives.is_empty() {
                    let message = format!("no character can {} the quest `{name}`", meaning.word());
                    let help = format!("declare a speech with `means = \"{}\"`", meaning.word());
                    self.warn(quest.span, message, help);
                }
            }
        }
    }

    fn motives(&mut self, name: &str, quest: &'p QuestKind) {
        let always = self.claims.event_among(&[]);
        for (motive, written) in quest.motives.iter().zip(self.listed("quest", name, "motive")) {
            let outcome = format!("nobody asks for `{name}` from this motive");
            let (claims, urge) =
                self.claims.guard(&motive.guard, |claims| claims.term(&motive.urge));
            if let Some(flaw) = self.claims.flaw(always, &claims) {
                self.blame(&outcome, flaw);
            } else if let Some(written) = written.get("urge")
                && self.claims.logic.values(urge).ends()[1] <= 0.0
            {
                let message = format!("{outcome}: its `urge` is never above 0");
                self.warn(
                    written.span,
                    message,
                    "the greatest urge above 0 wins; the usual one is 50",
                );
            }
        }
    }

    fn objections(&mut self, name: &str, quest: &'p QuestKind) {
        self.first_that_applies(
            "objection",
            quest.objections.iter().map(|o| (&[][..], &o.when, o.line)),
        );
        for objection in &quest.objections {
            let claims = self.claims.condition(&objection.when);
            let all = self.claims.all(&claims);
            // A bare `true` keeps a quest for players.
            if let Some(first) = claims.first().filter(|first| first.text != "true")
                && !self.claims.logic.allows(&[], &[all])
            {
                let message = format!("every NPC refuses `{name}`: this objection always applies");
                self.warn(
                    first.span,
                    message,
                    "if the quest is only for players, write just `true`",
                );
            }
        }
    }

    fn steps(&mut self, name: &str, quest: &'p QuestKind) {
        let outcome = format!("the quest `{name}` can never be completed");
        let is_unnamed = |term: &Term| {
            quest
                .motives
                .iter()
                .all(|motive| matches!(motive.terms[*term as usize], Expr::Const(0)))
        };
        let by_motive = !quest.motives.is_empty() && !self.is_by_host("quest", name);
        let unnamed: Vec<_> = SUBJECTS.into_iter().filter(|t| by_motive && is_unnamed(t)).collect();
        for (step, written) in quest.steps.iter().zip(self.listed("quest", name, "step")) {
            let (trigger, claims) =
                (self.claims.event_among(&step.on), self.claims.condition(&step.when));
            if let Some(flaw) = self.claims.flaw(trigger, &claims) {
                self.blame(&outcome, flaw);
            }
            for clause in step.when.0.iter().filter(|_| !is_off(&claims)) {
                // The quest in hand is in register 0.
                let read = clause.probes.iter().find_map(|probe| match &probe.expr {
                    Expr::Term(term, of) if matches!(**of, Expr::Var(0)) => {
                        unnamed.contains(term).then(|| term.word())
                    }
                    _ => None,
                });
                if let Some(term) = read {
                    let message =
                        format!("this step goes by `{term}`, which no motive of `{name}` names");
                    let help = format!(
                        "name it in a motive's `with`, as in `{term} = ...` or `{term} in ...`"
                    );
                    self.warn(clause.span, message, help);
                }
            }
            if let Some(times) = written.get("times").filter(|_| step.on.is_empty()) {
                let message = "`times` counts events, and this step waits for none".into();
                self.warn(times.span, message, "name the events with `on`");
            }
        }
        if let [deadline] = self.listed("quest", name, "deadline")
            && quest.deadline == 0
        {
            self.warn(
                deadline.span,
                format!("{outcome}: it allows no time"),
                "give it longer, as in \"3d\"",
            );
        }
    }

    fn endings(&mut self, name: &str, quest: &'p QuestKind) {
        // Those that wait for an event are tried apart from those that do not.
        for waits in [false, true] {
            let endings = quest.endings.iter().filter(|ending| ending.on.is_empty() != waits);
            self.first_that_applies("ending", endings.map(|e| (&*e.on, &e.when, e.line)));
        }
        // A step that waits for no event may be done before any ending is looked at.
        let takes_time = quest.steps.iter().any(|step| !step.on.is_empty());
        for ending in quest.endings.iter().filter(|ending| takes_time && ending.on.is_empty()) {
            let claims = self.claims.condition(&ending.when);
            let all = self.claims.all(&claims);
            if let Some(first) = claims.first().filter(|_| !self.claims.logic.allows(&[], &[all])) {
                let message =
                    format!("the quest `{name}` fails at once: this ending always applies");
                self.warn(first.span, message, "narrow it, or have it wait for an event with `on`");
            }
        }
    }
}
