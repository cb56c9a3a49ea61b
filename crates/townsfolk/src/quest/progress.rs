//! How a quest moves on: by what is said about it, and by what its two parties learn.

use smallvec::SmallVec;
use townsfolk_pack::program::{Detail, Meaning, Occasion, Rule, StockReason, Term};

use super::offer::same_task;
use super::{Draft, Errand, QuestState};
use crate::Telling;
use crate::believe::Thought;
use crate::schedule::topic;
use crate::world::{Details, Message, Sim, View};

impl View<'_> {
    fn accepted(&self, who: u32) -> SmallVec<[u32; 4]> {
        self.errands(who)
            .filter(|(_, e)| e.state == QuestState::Accepted)
            .map(|(id, _)| id)
            .collect()
    }

    fn is_done(&self, errand: &Errand) -> bool {
        usize::from(errand.step) >= self.program.quests[errand.kind].steps.len()
    }
}

impl Sim<'_> {
    /// Does what a speech about a quest means. False if it no longer makes sense.
    pub fn quest_speech(
        &mut self,
        means: Meaning,
        details: &mut Details,
        draft: Option<Box<Draft>>,
    ) -> bool {
        const ABOUT: usize = Detail::About as usize;
        let objection = match draft.map(|draft| *draft) {
            // Of several who speak up at once, only the first is heard.
            Some(Draft::Offer(proposal)) if self.view().is_crowded_out(&proposal) => return false,
            Some(Draft::Offer(proposal)) => {
                let id = self.create_quest(proposal);
                details[Detail::Quest as usize] = id;
                details[ABOUT] = self.state.quests.get(id).map_or(0, |errand| errand[Term::Cause]);
                return true;
            }
            Some(Draft::Refusal(line)) => Some(line),
            None => None,
        };
        let (view, id, speaker) =
            (self.view(), details[Detail::Quest as usize], details[Detail::Actor as usize]);
        let (Ok(()), Some(errand)) =
            (view.check_quest_speech(means, details), view.state.quests.get(id))
        else {
            return false;
        };
        match means {
            Meaning::Accept => {
                self.amend(id, |errand| {
                    (errand.state, errand.due) = (QuestState::Accepted, errand.deadline)
                });
                self.announce(id);
            }
            Meaning::Refuse => {
                self.end_quest(
                    id,
                    QuestState::Refused,
                    objection.unwrap_or(view.stock(StockReason::Unwilling)),
                    0,
                );
            }
            Meaning::Claim if view.is_done(errand) => details[ABOUT] = errand.proof,
            Meaning::Claim if details[ABOUT] == 0 => details[ABOUT] = self.false_proof(id),
            Meaning::Settle => self.complete(id),
            Meaning::Abandon => {
                let (line, event) = match errand.ending.filter(|_| speaker == errand[Term::Giver]) {
                    Some(ending) => ending,
                    None if speaker == errand[Term::Giver] => {
                        (view.stock(StockReason::NotNeeded), 0)
                    }
                    None => (view.stock(StockReason::Abandoned), 0),
                };
                details[ABOUT] = event;
                self.end_quest(id, QuestState::Failed, line, event);
            }
            _ => {}
        }
        true
    }

    /// The deed that a taker who has not done the quest says that they did.
    fn false_proof(&mut self, id: u32) -> u32 {
        let Some(errand) = self.state.quests.get(id) else { return 0 };
        let last = self.program.quests[errand.kind].steps.last();
        let Some(&kind) = last.and_then(|step| step.on.first()) else { return 0 };
        let (taker, mut details) = (errand[Term::Taker], Details::default());
        let target =
            if errand[Term::Target] == 0 { errand[Term::Giver] } else { errand[Term::Target] };
        for (detail, value) in [
            (Detail::Actor, taker),
            (Detail::Target, target),
            (Detail::Item, errand[Term::Item]),
            (Detail::Place, errand[Term::Place]),
        ] {
            details[detail as usize] = value;
        }
        self.invent(taker, kind, details)
    }

    /// A giver has been told that a quest is done, and has made what it could of the proof.
    pub fn weigh_claim(&mut self, giver: u32, id: u32, proof: Telling) {
        let Some(errand) = self.state.quests.get(id).filter(|e| e[Term::Giver] == giver) else {
            return;
        };
        let believed = match proof {
            Telling::News(_) | Telling::Known(_) => true,
            Telling::Doubted(_) => false,
            Telling::Nothing => self.view().is_done(errand),
        };
        if believed {
            self.amend(id, |errand| errand.claimed = true);
        }
    }

    fn complete(&mut self, id: u32) {
        let Some(errand) = self.state.quests.get(id).cloned() else { return };
        let (giver, parent) = (errand[Term::Giver], errand[Term::Parent]);
        self.bring_to_mind(giver, errand.proof);
        self.end_quest(
            id,
            QuestState::Completed,
            self.view().stock(StockReason::Done),
            errand.proof,
        );
        if parent == 0 {
            self.settle(giver, errand[Term::Cause]);
        }
        let view = self.view();
        let rivals = view.errands(giver).filter(|(_, e)| {
            e[Term::Giver] == giver && e.is_live() && same_task(errand.kind, &errand.terms, e)
        });
        let (rivals, beaten): (Vec<_>, _) =
            (rivals.map(|(rival, _)| rival).collect(), view.stock(StockReason::Beaten));
        rivals.into_iter().for_each(|rival| self.give_up(giver, rival, beaten, errand.proof));
        if errand.passed_on
            && self
                .state
                .quests
                .get(parent)
                .is_some_and(|above| above.state == QuestState::Accepted)
        {
            // What is to be brought to the giver has so far only come as far as the go-between.
            let all = &self.program.quests[errand.kind].steps;
            let proof = &self.state.events[errand.proof];
            let handed_over = proof[Detail::Target] == giver && proof[Detail::Item] != 0;
            let steps = (all.len() - usize::from(handed_over)) as u8;
            self.amend(parent, |above| {
                (above.step, above.count, above.proof) = (steps, 0, errand.proof)
            });
            self.announce(parent);
        }
    }

    /// The deadline of an accepted quest has come.
    pub(super) fn run_out(&mut self, id: u32) {
        let Some(errand) = self.state.quests.get(id) else { return };
        let (giver, taker) = (errand[Term::Giver], errand[Term::Taker]);
        match errand.ending {
            Some((line, event)) => self.end_quest(id, QuestState::Failed, line, event),
            // The giver knows that it was done, though the two never met to say so.
            None if errand.claimed => self.complete(id),
            None => {
                self.fail_quest(id, StockReason::TooLate);
                let place = self.state.character(giver).place;
                let details = [
                    (Detail::Actor, taker),
                    (Detail::Target, giver),
                    (Detail::Quest, id),
                    (Detail::Place, place),
                ];
                self.raise(Occasion::Letdown, &[giver], &details);
            }
        }
    }

    fn finish_step(&mut self, id: u32, event: u32, times: f32) {
        self.amend(id, |errand| {
            errand.count = errand.count.saturating_add(1);
            if f32::from(errand.count) >= times {
                (errand.step, errand.count) = (errand.step + 1, 0);
            }
            if event != 0 {
                errand.proof = event;
            }
        });
        self.announce(id);
    }

    /// A character has seen or heard of an event that some quest may wait for.
    pub fn note_for_quests(&mut self, who: u32, event: u32) {
        let kind = self.state.events[event].kind;
        for id in self.view().accepted(who) {
            // A host may report two steps' worth of doings between two steps of the world.
            self.review_steps(&mut Thought::new(who, 0), id);
            let view = self.view();
            let Some(errand) = view.state.quests.get(id).filter(|errand| errand.is_live()) else {
                continue;
            };
            let (declared, taken) = (&self.program.quests[errand.kind], errand[Term::Taker] == who);
            let thought = &mut Thought::about(view, who, event, id);
            let step = declared
                .steps
                .get(usize::from(errand.step))
                .filter(|step| taken && step.on.contains(&kind));
            if let Some(step) = step.filter(|step| view.holds(thought, &step.when)) {
                let times = view.number(thought, &step.times);
                self.finish_step(id, event, times);
                // A giver who witnessed it too may have been told first.
                let giver = self.state.quests.get(id).map_or(0, |errand| errand[Term::Giver]);
                if self.view().version_known(giver, event).is_some() {
                    self.note_proof(id, event);
                }
            } else if !taken && errand.proof == event {
                self.note_proof(id, event);
            } else if let Some(ending) = declared
                .endings
                .iter()
                .find(|e| e.on.contains(&kind) && view.holds(thought, &e.when))
            {
                self.give_up(who, id, ending.line, event);
            } else if taken
                && self.program.events[kind].fatal
                && view.state.events[event][Detail::Target] == errand[Term::Giver]
            {
                self.give_up(who, id, view.stock(StockReason::GiverDead), event);
            }
        }
    }

    /// Lets givers take an event that they saw as proof. One that is not remembered would
    /// otherwise be lost on a giver whom it reached before the taker.
    pub fn note_proofs(&mut self, event: u32, witnesses: &[u32]) {
        for &who in witnesses {
            for id in self.view().accepted(who) {
                if self.state.quests.get(id).is_some_and(|errand| errand[Term::Giver] == who) {
                    self.note_proof(id, event);
                }
            }
        }
    }

    fn note_proof(&mut self, id: u32, event: u32) {
        if self
            .state
            .quests
            .get(id)
            .is_some_and(|errand| errand.proof == event && self.view().is_done(errand))
        {
            self.amend(id, |errand| errand.claimed = true);
        }
    }

    /// Finishes the steps that wait for a state of things rather than an event, as far as they hold.
    fn review_steps(&mut self, thought: &mut Thought, id: u32) {
        (thought.registers[0], thought.registers[usize::from(Rule::TRIGGER)]) = (id, 0);
        while let Some(errand) =
            self.state.quests.get(id).filter(|e| e.is_live() && e[Term::Taker] == thought.me)
            && let Some(step) = self.program.quests[errand.kind].steps.get(usize::from(errand.step))
            && step.on.is_empty()
            && self.view().holds(thought, &step.when)
        {
            self.finish_step(id, 0, 1.0);
        }
    }

    /// Checks those steps, and the endings of the same sort.
    pub fn review_quests(&mut self, thought: &mut Thought) {
        let who = thought.me;
        thought.reads |= topic::QUEST;
        for id in self.view().accepted(who) {
            self.review_steps(thought, id);
            let (view, Some(errand)) = (self.view(), self.state.quests.get(id)) else { continue };
            let settled = match errand[Term::Taker] == who {
                true => view.is_done(errand),
                false => errand.claimed || errand.ending.is_some(),
            };
            let mut endings = self.program.quests[errand.kind]
                .endings
                .iter()
                .filter(|ending| !settled && ending.on.is_empty());
            if let Some(ending) = endings.find(|ending| view.holds(thought, &ending.when)) {
                self.state.outbox.push(Message::GiveUp { who, quest: id, line: ending.line });
            }
        }
    }
}
