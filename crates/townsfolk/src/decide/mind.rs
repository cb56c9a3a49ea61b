//! The running state of one mind, and the ways that an intention loses control.
//!
//! Intentions are sorted by priority, with the incumbent first among its equals. At most one is
//! acting or waiting, and it is the incumbent.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use thin_vec::ThinVec;
use townsfolk_pack::limit::VARIABLES;
use townsfolk_pack::program::{DONE, Detail, Interrupted, Occasion, Op, Program, Rule};

use super::{Cause, Pause, Rest};
use crate::id::NEVER;
use crate::world::{Events, Sim, State};
use crate::{Output, Ticket};

#[derive(Debug, Clone)]
pub(crate) struct Mind {
    pub intentions: SmallVec<[Intention; 1]>,
    /// The topics that the last decision read.
    pub watch: u64,
    /// When the action in hand times out, or the wait ends.
    pub deadline: u64,
    /// The number of the latest ticket.
    pub serial: u32,
    /// How many things the character has done.
    pub turn: u32,
    /// At most one for each rule or node and sort of pause.
    pub rests: ThinVec<Rest>,
}

impl Default for Mind {
    fn default() -> Self {
        Self {
            intentions: SmallVec::new(),
            watch: 0,
            deadline: NEVER,
            serial: 0,
            turn: 0,
            rests: ThinVec::new(),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Intention {
    pub variables: [u32; VARIABLES],
    pub rule: u32,
    pub node: u32,
    /// Milliseconds left of a suspended wait.
    pub left: u32,
    pub priority: i16,
    pub stage: Stage,
    /// Whether it is the one that last had control.
    pub incumbent: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    /// Its node has yet to run.
    Ready,
    /// Its node was under way and was interrupted.
    Suspended,
    Acting,
    Waiting,
    /// The host has said that its node failed.
    Failed,
}

impl Intention {
    #[inline]
    pub fn new(id: u32, rule: &Rule, variables: [u32; VARIABLES]) -> Self {
        let (node, priority) = (rule.entry, rule.priority);
        Self { variables, rule: id, node, left: 0, priority, stage: Stage::Ready, incumbent: false }
    }

    /// Calls `count` on each event that its registers hold.
    #[inline(always)]
    pub fn each_event(&self, rule: &Rule, events: &mut Events, count: fn(&mut Events, u32)) {
        if rule.event_registers != 0 {
            let held = rule.event_registers.count_ones() as usize;
            self.variables[VARIABLES - held..].iter().for_each(|&event| count(events, event));
        }
    }
}

impl Mind {
    /// Ends an intention that has succeeded.
    #[inline(always)]
    pub(super) fn conclude(&mut self, position: usize, program: &Program, events: &mut Events) {
        let id = self.remove(position, program, events);
        self.end_rest(Pause::Rule, id);
    }

    /// Returns its rule.
    #[inline(always)]
    fn remove(&mut self, position: usize, program: &Program, events: &mut Events) -> u32 {
        let (intention, last) = (&self.intentions[position], position + 1 == self.intentions.len());
        let (id, rule) = (intention.rule, &program.rules[intention.rule as usize]);
        intention.each_event(rule, events, Events::release);
        if last {
            self.intentions.pop();
        } else {
            self.intentions.remove(position);
        }
        if !self.rests.is_empty() {
            self.forget_run(rule);
        }
        id
    }
}

impl State {
    /// A mind has room for one intention, and borrows room for more.
    #[inline]
    pub(super) fn insert_intention(&mut self, who: u32, position: usize, intention: Intention) {
        let intentions = &mut self.characters[who as usize].mind.intentions;
        if intentions.is_empty() {
            return intentions.push(intention);
        } else if !intentions.spilled() {
            let mut room = self.room.intentions.take().unwrap_or_else(|| Vec::with_capacity(2));
            room.extend_from_slice(intentions);
            *intentions = SmallVec::from_vec(room);
        }
        intentions.reserve_exact(1);
        intentions.insert(position, intention);
    }

    /// Hands back the room that a mind has borrowed, if it has done with it.
    #[inline]
    pub(super) fn tidy_intentions(&mut self, who: u32) {
        let intentions = &mut self.characters[who as usize].mind.intentions;
        if intentions.spilled() && intentions.len() <= 1 {
            let kept = SmallVec::from_slice(intentions);
            let mut room = std::mem::replace(intentions, kept).into_vec();
            room.clear();
            self.room.intentions.give(room);
        }
    }
}

impl Sim<'_> {
    /// Notes that an action failed, and says where its plan goes next.
    pub(super) fn stumble(&mut self, who: u32, at: u32) -> u32 {
        let (now, node) = (self.state.now, &self.program.nodes[at as usize]);
        self.state.character_mut(who).mind.back_off(Pause::Node, at, now);
        if let Op::Act { verb, .. } = node.op {
            let word = self.program.words.find(self.program.verbs.name(verb)).map_or(0, u32::from);
            self.raise(Occasion::Failure, &[who], &[(Detail::Actor, who), (Detail::Word, word)]);
        }
        node.fail
    }

    /// Cancels an intention's action or wait, if it has one, and leaves it able to resume.
    #[inline]
    pub(super) fn stop_action(&mut self, who: u32, position: usize) {
        let now = self.state.now;
        let mind = &mut self.state.characters[who as usize].mind;
        let intention = &mut mind.intentions[position];
        match intention.stage {
            Stage::Acting => self.state.outputs.push(Output::Cancel(Ticket::new(who, mind.serial))),
            Stage::Waiting => {
                intention.left = mind.deadline.saturating_sub(now).min(u32::MAX.into()) as u32
            }
            _ => return,
        }
        (intention.stage, mind.deadline) = (Stage::Suspended, NEVER);
    }

    /// Takes control from the incumbent, and does with it what its rule says.
    #[inline]
    pub(super) fn interrupt(&mut self, who: u32, position: usize) {
        self.stop_action(who, position);
        let mind = &mut self.state.character_mut(who).mind;
        let intention = &mut mind.intentions[position];
        let (id, rule) = (intention.rule, &self.program.rules[intention.rule as usize]);
        intention.incumbent = false;
        match rule.interrupted {
            Interrupted::Resume | Interrupted::KeepPlace => {}
            Interrupted::Restart if !rule.is_standing() => {
                (intention.node, intention.stage) = (rule.entry, Stage::Ready)
            }
            Interrupted::Restart => {
                mind.end_rest(Pause::Every, id);
                self.drop_intention(who, position);
            }
            Interrupted::Drop => self.drop_intention(who, position),
        }
    }

    #[inline]
    pub fn interrupt_all(&mut self, who: u32) {
        if let Some(position) =
            self.state.character(who).mind.intentions.iter().position(|i| i.incumbent)
        {
            self.interrupt(who, position);
        }
    }

    /// Removes an intention that has no action under way.
    pub(super) fn drop_intention(&mut self, who: u32, position: usize) {
        let mind = &mut self.state.characters[who as usize].mind;
        mind.remove(position, self.program, &mut self.state.events);
    }

    /// Drops every intention that `unwanted` picks, cancelling as need be.
    pub fn drop_where(&mut self, who: u32, unwanted: impl Fn(&Intention, &Rule) -> bool) {
        for position in (0..self.state.character(who).mind.intentions.len()).rev() {
            let intention = &self.state.character(who).mind.intentions[position];
            if unwanted(intention, &self.program.rules[intention.rule as usize]) {
                self.stop_action(who, position);
                self.drop_intention(who, position);
            }
        }
    }

    /// Leaves no intention, ticket or timer.
    pub fn clear_mind(&mut self, who: u32) {
        self.drop_where(who, |_, _| true);
        let mind = &mut self.state.character_mut(who).mind;
        // The serial stays, so that no ticket is ever issued twice.
        *mind = Mind { serial: mind.serial, turn: mind.turn, ..Mind::default() };
    }

    /// Ends an intention that has failed. `at` is the step that could not be taken, or `DONE` if
    /// the last thing to fail was an action, whose own back-off holds the host's reason.
    pub(super) fn give_in(&mut self, who: u32, position: usize, at: u32) {
        let now = self.state.now;
        let mind = &mut self.state.character_mut(who).mind;
        let id = mind.intentions[position].rule;
        let rule = &self.program.rules[id as usize];
        if rule.is_standing() && rule.interrupted != Interrupted::KeepPlace {
            mind.back_off(Pause::Rule, id, now);
            self.state.note_setback(who, Pause::Rule, id, (at != DONE).then_some(Cause::Step(at)));
        }
        self.drop_intention(who, position);
    }
}
