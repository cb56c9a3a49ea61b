//! Tells a host that has just loaded which actions are under way.
//!
//! This waits for the first step, so that nothing is started that has ended in the meantime.

use townsfolk_pack::program::Op;

use crate::believe::Thought;
use crate::decide::Stage;
use crate::id::NEVER;
use crate::world::{Pending, Sim};
use crate::{Output, Ticket, World};

impl World {
    pub(super) fn owe_intents(&mut self) {
        self.state.pending.insert(0, Pending::Reissue);
    }

    pub(super) fn owes_intents(&self) -> bool {
        matches!(self.state.pending.first(), Some(Pending::Reissue))
    }
}

impl Sim<'_> {
    #[cold]
    pub fn reissue_intents(&mut self) {
        for who in 1..self.state.characters.len() as u32 {
            let intentions = &self.state.character(who).mind.intentions;
            if let Some(position) = intentions.iter().position(|i| i.stage == Stage::Acting) {
                self.reissue(who, position);
            }
        }
    }

    fn reissue(&mut self, who: u32, position: usize) {
        let (view, mind) = (self.view(), &self.state.character(who).mind);
        let intention = &mind.intentions[position];
        let node = &self.program.nodes[intention.node as usize];
        let Op::Act { verb, .. } = node.op else { return };
        let (mut thought, mut arguments) =
            (Thought::new(who, mind.turn.into()), Default::default());
        thought.load(&intention.variables);
        let complete = view.arguments(&mut thought, node, &mut arguments);
        let mind = &mut self.state.characters[who as usize].mind;
        if complete {
            // Asking takes the next ticket, and this one must be the same as before.
            mind.serial = mind.serial.wrapping_sub(1);
            self.ask(who, verb, &arguments[..self.program.verbs[verb].parameters.len()], true);
        } else {
            // What it was aimed at has gone, and the host is never asked to act on nothing.
            (mind.intentions[position].stage, mind.deadline) = (Stage::Suspended, NEVER);
            self.state.outputs.push(Output::Cancel(Ticket::new(who, mind.serial)));
            self.state.wake(who);
        }
    }
}
