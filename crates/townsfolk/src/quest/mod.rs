//! Quests: asked for a reason, weighed, carried out and reported.
//!
//! A quest moves on by what its taker perceives, so players and NPCs share one path. Every quest
//! has a deadline, so every quest ends. An ended quest is kept a while, so that its giver does not
//! ask the same thing of the same person again.

mod describe;
mod offer;
mod progress;
mod request;

use std::collections::BTreeSet;

pub use describe::{Quest, QuestState, Reason};
pub(crate) use offer::Draft;
pub use request::Request;
use rustc_hash::FxHashMap;
use townsfolk_pack::program::{StockReason, Term};

use crate::believe::Thought;
use crate::id::{DAY, NEVER};
use crate::schedule::topic;
use crate::world::{Sim, View};
use crate::{CharacterId, ChronicleEntry, Error, Output, QuestId, Result, Time, World};

pub(crate) type Terms = [u32; Term::STORED];

#[derive(Debug, Clone)]
pub(crate) struct Errand {
    pub kind: u16,
    /// Which of its kind's motives, unless it was passed on or asked for by the host.
    pub motive: Option<u16>,
    /// The line that states why it was asked.
    pub line: u16,
    pub terms: Terms,
    pub state: QuestState,
    /// How many steps are done.
    pub step: u8,
    /// How many events have counted toward the step in hand.
    pub count: u16,
    /// The event that finished the latest step.
    pub proof: u32,
    /// Whether its giver believes that it is done.
    pub claimed: bool,
    /// Whether it stands for the whole of its parent.
    pub passed_on: bool,
    pub deadline: u64,
    /// When it next needs looking at: to lapse, to fail, or to be forgotten.
    pub due: u64,
    /// The line and event that say why it ended. In an open quest: what its giver has learned and
    /// has yet to tell the taker.
    pub ending: Option<(u16, u32)>,
}

impl std::ops::Index<Term> for Errand {
    type Output = u32;

    fn index(&self, term: Term) -> &u32 {
        &self.terms[term as usize]
    }
}

impl Errand {
    pub fn is_live(&self) -> bool {
        matches!(self.state, QuestState::Offered | QuestState::Accepted)
    }

    pub fn events(&self) -> [u32; 3] {
        [self[Term::Cause], self.proof, self.ending.map_or(0, |(_, event)| event)]
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Quests {
    all: FxHashMap<u32, Errand>,
    pub last: u32,
    agenda: BTreeSet<(u64, u32)>,
    /// Live quests, by each person that they name.
    naming: BTreeSet<(u32, u32)>,
}

impl Quests {
    pub fn get(&self, id: u32) -> Option<&Errand> {
        self.all.get(&id)
    }

    pub fn find(&self, id: QuestId) -> Result<u32> {
        u32::try_from(id.0)
            .ok()
            .filter(|id| self.all.contains_key(id))
            .ok_or(Error::UnknownQuest(id))
    }

    pub fn ids(&self) -> Vec<u32> {
        let mut ids: Vec<_> = self.agenda.iter().map(|&(_, id)| id).collect();
        ids.sort_unstable();
        ids
    }

    pub fn next_due(&self) -> u64 {
        self.agenda.first().map_or(NEVER, |&(due, _)| due)
    }

    pub fn insert(&mut self, id: u32, errand: Errand) {
        self.agenda.insert((errand.due, id));
        if errand.is_live() {
            self.naming.extend(Self::named(&errand).map(|who| (who, id)));
        }
        self.all.insert(id, errand);
    }

    fn remove(&mut self, id: u32) -> Option<Errand> {
        let errand = self.all.remove(&id)?;
        self.agenda.remove(&(errand.due, id));
        for who in Self::named(&errand) {
            self.naming.remove(&(who, id));
        }
        Some(errand)
    }

    fn named(errand: &Errand) -> impl Iterator<Item = u32> {
        [Term::Giver, Term::Taker, Term::Target, Term::Other]
            .into_iter()
            .map(|term| errand[term])
            .filter(|&who| who != 0)
    }

    fn naming(&self, who: u32) -> Vec<u32> {
        self.naming.range((who, 0)..=(who, u32::MAX)).map(|&(_, id)| id).collect()
    }
}

impl<'a> View<'a> {
    /// The quests that a character has given or taken, ended ones included.
    pub fn errands(self, who: u32) -> impl Iterator<Item = (u32, &'a Errand)> {
        self.state
            .affairs(who)
            .quests
            .iter()
            .filter_map(move |&id| Some((id, self.state.quests.get(id)?)))
    }

    pub fn open_quests(self, who: u32, taken: bool) -> impl Iterator<Item = u32> {
        let role = if taken { Term::Taker } else { Term::Giver };
        self.errands(who)
            .filter(move |(_, e)| e[role] == who && e.state == QuestState::Accepted)
            .map(|(id, _)| id)
    }

    pub fn stock(self, reason: StockReason) -> u16 {
        self.program.lines.find(reason.word()).unwrap_or(0)
    }

    /// A term as the thinker knows it. Only the taker knows how far it has got.
    pub fn term(self, thought: &mut Thought, id: u32, term: Term) -> u32 {
        let me = thought.me;
        thought.reads |= topic::QUEST;
        let Some(errand) = self.state.quests.get(id) else { return 0 };
        if errand[Term::Giver] != me && errand[Term::Taker] != me {
            thought.reads |= topic::UNWATCHED;
        }
        let (kind, taken) = (&self.program.quests[errand.kind], errand[Term::Taker] == me);
        let (accepted, in_hand) =
            (errand.state == QuestState::Accepted, kind.steps.get(usize::from(errand.step)));
        match term {
            Term::Kind => kind.word,
            Term::Hostile => kind.hostile.into(),
            Term::Step => in_hand.filter(|_| taken && accepted).map_or(0, |step| step.word),
            Term::Open => (accepted && (taken || errand.ending.is_none())).into(),
            Term::Done => {
                (accepted && if taken { in_hand.is_none() } else { errand.claimed }).into()
            }
            Term::Proof => errand.proof * u32::from(taken),
            Term::Delegated => self
                .errands(me)
                .any(|(_, e)| e[Term::Parent] == id && e[Term::Giver] == me && e.is_live())
                .into(),
            stored => errand[stored],
        }
    }
}

impl Sim<'_> {
    /// Changes a quest, keeping its events held and its indexes right, and wakes both parties.
    fn amend(&mut self, id: u32, change: impl FnOnce(&mut Errand)) {
        let Some(mut errand) = self.state.quests.remove(id) else { return };
        errand.events().into_iter().for_each(|event| self.state.events.release(event));
        change(&mut errand);
        errand.events().into_iter().for_each(|event| self.state.events.hold(event));
        for who in [errand[Term::Giver], errand[Term::Taker]] {
            if self.state.is_active(who) {
                self.state.wake(who);
            }
        }
        self.state.quests.insert(id, errand);
    }

    fn announce(&mut self, id: u32) {
        let Some(quest) = self.view().quest(id).map(Box::new) else { return };
        self.chronicle(|view| ChronicleEntry::Quest {
            time: Time(view.state.now),
            quest: quest.clone(),
        });
        self.state.outputs.push(Output::Quest(quest));
    }

    /// Ends a live quest, and with it those that served it.
    pub fn end_quest(&mut self, id: u32, state: QuestState, line: u16, event: u32) {
        let mut ending = vec![(id, state, line, event)];
        while let Some((id, state, line, event)) = ending.pop() {
            let Some(errand) = self.state.quests.get(id).filter(|errand| errand.is_live()) else {
                continue;
            };
            let (taker, kept_until) =
                (errand[Term::Taker], errand.deadline.max(self.state.now + DAY));
            self.amend(id, |errand| {
                (errand.state, errand.due, errand.ending) = (state, kept_until, Some((line, event)))
            });
            self.announce(id);
            let not_needed = self.view().stock(StockReason::NotNeeded);
            let children =
                self.view().errands(taker).filter(|(_, e)| e[Term::Parent] == id && e.is_live());
            for child in children.map(|(child, _)| child).collect::<Vec<_>>() {
                if self.call_off(child, not_needed, 0) {
                    ending.push((child, QuestState::Failed, not_needed, 0));
                }
            }
        }
    }

    pub fn fail_quest(&mut self, id: u32, reason: StockReason) {
        self.end_quest(id, QuestState::Failed, self.view().stock(reason), 0);
    }

    /// The giver no longer wants a quest. An NPC taker cannot know that until told, so carries on.
    /// Returns whether it should end now instead.
    fn call_off(&mut self, id: u32, line: u16, event: u32) -> bool {
        let Some(errand) = self.state.quests.get(id) else { return false };
        let at_once =
            errand.state == QuestState::Offered || self.view().is_player(errand[Term::Taker]);
        if !at_once {
            self.amend(id, |errand| errand.ending = errand.ending.or(Some((line, event))));
        }
        at_once
    }

    /// One party has learned that a quest is pointless.
    pub fn give_up(&mut self, who: u32, id: u32, line: u16, event: u32) {
        let taken = self.state.quests.get(id).is_some_and(|errand| errand[Term::Taker] == who);
        if taken || self.call_off(id, line, event) {
            self.end_quest(id, QuestState::Failed, line, event);
        }
    }

    pub fn expire_quests(&mut self) {
        while let Some(&(due, id)) = self.state.quests.agenda.first()
            && due <= self.state.now
            && let Some(errand) = self.state.quests.get(id)
        {
            match errand.state {
                QuestState::Offered => self.fail_quest(id, StockReason::Unanswered),
                QuestState::Accepted => self.run_out(id),
                _ => self.forget_quest(id),
            }
        }
    }

    fn forget_quest(&mut self, id: u32) {
        let Some(errand) = self.state.quests.remove(id) else { return };
        errand.events().into_iter().for_each(|event| self.state.events.release(event));
        for who in [errand[Term::Giver], errand[Term::Taker]] {
            self.state.affairs_mut(who).quests.retain(|&other| other != id);
            self.state.tidy_affairs(who);
            self.state.touch(who, topic::QUEST);
        }
    }

    pub fn end_quests_of_the_dead(&mut self, who: u32) {
        for id in self.state.quests.naming(who) {
            let Some(errand) = self.state.quests.get(id) else { continue };
            if errand[Term::Taker] == who {
                self.fail_quest(id, StockReason::TakerDead);
            } else if errand[Term::Giver] == who {
                self.give_up(who, id, self.view().stock(StockReason::GiverDead), 0);
            }
        }
    }

    pub fn end_quests_needing(&mut self, who: u32) {
        self.state
            .quests
            .naming(who)
            .into_iter()
            .for_each(|id| self.fail_quest(id, StockReason::Gone));
    }

    pub fn end_quests_against(&mut self, who: u32) {
        for id in self.state.quests.naming(who) {
            if self
                .state
                .quests
                .get(id)
                .is_some_and(|e| e[Term::Target] == who && self.program.quests[e.kind].hostile)
            {
                self.fail_quest(id, StockReason::Vetoed);
            }
        }
    }
}

impl World {
    /// A quest, until some time after it has ended.
    pub fn quest(&self, id: QuestId) -> Result<Quest> {
        self.view().quest(self.state.quests.find(id)?).ok_or(Error::UnknownQuest(id))
    }

    /// Every quest that is live or has lately ended, oldest first.
    pub fn quests(&self) -> impl Iterator<Item = Quest> {
        self.state.quests.ids().into_iter().filter_map(|id| self.view().quest(id))
    }

    /// Those of them that a character has given or been offered: its journal.
    pub fn quests_of(&self, who: CharacterId) -> Result<impl Iterator<Item = Quest>> {
        let who = self.state.find_character(who)?;
        Ok(self.view().errands(who).filter_map(|(id, _)| self.view().quest(id)))
    }

    /// Ends a quest that the game does not want. Its offer comes out before the line that asks it,
    /// so a game that vetoes at once can leave that line unsaid.
    pub fn veto(&mut self, quest: QuestId) -> Result {
        self.log(|| crate::Input::Veto { quest });
        let id = self.state.quests.find(quest)?;
        self.sim().fail_quest(id, StockReason::Vetoed);
        Ok(())
    }
}
