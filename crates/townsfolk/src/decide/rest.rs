//! What keeps a rule or an action from being tried for a while, and why.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;
use townsfolk_pack::program::{Gap, Interrupted, Rule};

use super::Mind;
use crate::believe::Thought;
use crate::id::{MINUTE, SECOND};
use crate::limit;
use crate::world::{Sim, State, View};

/// A failure's back-off starts at a second, and doubles up to this.
const LONGEST_BACK_OFF: u64 = 10 * MINUTE;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pause {
    Every,
    Pace,
    /// A rule's back-off.
    Rule,
    /// An action's back-off.
    Node,
    /// Not a pause, but a count of attempts at a node.
    Attempts,
    Heartbeat,
}

/// A sort of pause, and the rule or node that it is for, in one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Key(u32);

impl Key {
    #[inline]
    fn new(pause: Pause, id: u32) -> Self {
        Self(id << 3 | pause as u32)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Rest {
    key: Key,
    pub until: u64,
    pub count: u32,
}

impl Rest {
    #[inline]
    pub fn pause(&self) -> Pause {
        use Pause::*;
        [Every, Pace, Rule, Node, Attempts, Heartbeat][(self.key.0 as usize & 7).min(5)]
    }

    /// Its rule or node.
    #[inline]
    pub fn id(&self) -> u32 {
        self.key.0 >> 3
    }
}

/// The cause of a back-off. One that outlasts its rest means nothing.
#[derive(Debug, Clone)]
pub(crate) struct Setback(Key, Cause);

#[derive(Debug, Clone)]
pub(crate) enum Cause {
    /// In the host's words, or a save's.
    Host(Box<str>),
    /// The node that could not be taken.
    Step(u32),
}

impl Setback {
    pub fn explains(&self, rest: &Rest) -> bool {
        self.0 == rest.key
    }
}

impl Mind {
    #[inline]
    pub fn rest(&self, pause: Pause, id: u32) -> Option<&Rest> {
        self.rests.iter().find(|rest| rest.key == Key::new(pause, id))
    }

    pub fn rest_mut(&mut self, pause: Pause, id: u32) -> &mut Rest {
        let key = Key::new(pause, id);
        let position = self.rests.iter().position(|rest| rest.key == key).unwrap_or_else(|| {
            self.rests.reserve_exact(1);
            self.rests.push(Rest { key, until: 0, count: 0 });
            self.rests.len() - 1
        });
        &mut self.rests[position]
    }

    #[inline(always)]
    pub fn end_rest(&mut self, pause: Pause, id: u32) {
        #[inline(never)]
        fn remove(rests: &mut ThinVec<Rest>, key: Key) {
            if let Some(position) = rests.iter().position(|rest| rest.key == key) {
                rests.remove(position);
            }
        }
        if !self.rests.is_empty() {
            remove(&mut self.rests, Key::new(pause, id));
        }
    }

    /// Forgets what held for one run of a rule. Attempts do, except in a rule that keeps its place.
    /// So do the failures of an order: the next one deserves its try.
    #[inline(never)]
    pub(super) fn forget_run(&mut self, rule: &Rule) {
        let of_the_run = |rest: &Rest| {
            rule.nodes.contains(&rest.id())
                && match rest.pause() {
                    Pause::Attempts => rule.interrupted != Interrupted::KeepPlace,
                    Pause::Node => rule.goal.is_none(),
                    _ => false,
                }
        };
        if self.rests.iter().any(of_the_run) {
            self.rests.retain(|rest| !of_the_run(rest));
        }
    }

    /// Each failure in a row doubles the wait.
    pub(super) fn back_off(&mut self, pause: Pause, id: u32, now: u64) {
        let rest = self.rest_mut(pause, id);
        let in_a_row = now <= rest.until + LONGEST_BACK_OFF;
        rest.count = if in_a_row { rest.count.saturating_add(1) } else { 1 };
        rest.until = now + (SECOND << (rest.count - 1).min(20)).min(LONGEST_BACK_OFF);
    }
}

impl State {
    pub fn note_setback(&mut self, who: u32, pause: Pause, id: u32, cause: Option<Cause>) {
        let (key, setbacks) = (Key::new(pause, id), &mut self.affairs_mut(who).setbacks);
        setbacks.retain(|setback| setback.0 != key);
        setbacks.extend(cause.map(|cause| Setback(key, cause)));
    }
}

impl<'a> View<'a> {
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
    pub(super) fn awaits_decisions(&self, who: u32) -> bool {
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

    /// Why a rule or an action is backing off.
    pub fn reason_for(self, who: u32, rest: &Rest) -> Option<Cow<'a, str>> {
        Some(match &self.state.affairs(who).setbacks.iter().find(|it| it.explains(rest))?.1 {
            Cause::Host(reason) => Cow::Borrowed(reason),
            Cause::Step(node) => {
                let step = &self.program.origins[*node as usize].text;
                format!("at `{}`", &step[..step.floor_char_boundary(limit::TEXT / 2)]).into()
            }
        })
    }
}

impl Sim<'_> {
    #[inline]
    pub(super) fn begin_rest(&mut self, who: u32, rule: u32, length: u64) {
        if length > 0 {
            let now = self.state.now;
            let mind = &mut self.state.character_mut(who).mind;
            // Those that are over make room, so that a mind holds few however many rules it has.
            mind.rests.retain(|rest| rest.until > now || rest.pause() != Pause::Every);
            mind.rest_mut(Pause::Every, rule).until = now + length;
        }
    }
}
