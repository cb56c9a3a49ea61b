//! How actions end: by the host's answer, or by running out of time.

use townsfolk_pack::program::{DONE, Op, Program};

use super::{Cause, Mind, Pause, Stage};
use crate::id::NEVER;
use crate::world::{Events, Sim, State, fetch};
use crate::{CharacterId, Error, Outcome, Result, Ticket, World, limit};

impl World {
    /// Says how an action ended. Returns false, and does nothing, if the ticket has ended already:
    /// an answer may be late or repeated without harm.
    #[inline]
    pub fn finish(&mut self, ticket: Ticket, outcome: Outcome<'_>) -> Result<bool> {
        self.log(|| crate::Input::Finish {
            ticket,
            failed: if let Outcome::Failed(reason) = outcome { Some(reason.into()) } else { None },
            answer: if let Outcome::Answer(value) = outcome { Some(value.into()) } else { None },
        });
        let Some((who, position)) = self.state.acting(ticket) else { return Ok(false) };
        match outcome {
            Outcome::Done => self.sim().succeed(who, position, 0),
            Outcome::Answer(value) => {
                let (view, intentions) = (self.view(), &self.state.character(who).mind.intentions);
                let Op::Act { verb, .. } =
                    view.program.nodes[intentions[position].node as usize].op
                else {
                    return Ok(false);
                };
                let name = view.program.verbs.name(verb);
                let expected = "answered with no value, as it `gives` none";
                let ty = view.program.verbs[verb]
                    .gives
                    .ok_or_else(|| Error::WrongType { name: name.into(), expected })?;
                let answer = view.import(value, ty, || name)?;
                self.sim().succeed(who, position, answer);
            }
            Outcome::Failed(reason) => self.sim().fail(who, position, reason),
        }
        self.state.rouse(who);
        Ok(true)
    }

    /// Says that all these actions are done, which is quicker than one by one. Returns how many had
    /// not ended already.
    pub fn finish_all(&mut self, tickets: &[Ticket]) -> usize {
        if self.tape.is_some() {
            return tickets
                .iter()
                .filter(|&&ticket| self.finish(ticket, Outcome::Done) == Ok(true))
                .count();
        }
        let (mut sim, mut ended) = (self.sim(), 0);
        for (n, &ticket) in tickets.iter().enumerate() {
            if let Some(soon) = tickets.get(n + fetch::FAR) {
                sim.state.fetch_person(soon.parts().0);
            }
            if let Some((who, position)) = sim.state.acting(ticket) {
                sim.succeed(who, position, 0);
                sim.state.rouse(who);
                ended += 1;
            }
        }
        ended
    }

    /// The character to whom a ticket was issued.
    pub fn actor_of(&self, ticket: Ticket) -> Option<CharacterId> {
        let who = ticket.parts().0;
        self.state.characters.get(who as usize).and_then(|_| self.state.character_id(who))
    }
}

impl State {
    /// Whose ticket this is and which of their intentions holds it, unless it has ended.
    #[inline(always)]
    fn acting(&self, ticket: Ticket) -> Option<(u32, usize)> {
        let (who, serial) = ticket.parts();
        let mind =
            &self.characters.get(who as usize).filter(|person| person.mind.serial == serial)?.mind;
        Some((who, mind.intentions.iter().position(|intention| intention.stage == Stage::Acting)?))
    }
}

impl Mind {
    #[inline(always)]
    fn succeed(&mut self, position: usize, answer: u32, program: &Program, events: &mut Events) {
        let intention = &mut self.intentions[position];
        let (at, node) = (intention.node, &program.nodes[intention.node as usize]);
        (self.deadline, self.turn) = (NEVER, self.turn.wrapping_add(1));
        if node.next == DONE {
            self.conclude(position, program, events);
        } else {
            if let Op::Act { answer: Some(register), .. } = node.op {
                intention.variables[usize::from(register)] = answer;
            }
            (intention.node, intention.stage) = (node.next, Stage::Ready);
        }
        self.end_rest(Pause::Node, at);
    }
}

impl Sim<'_> {
    #[inline(always)]
    fn succeed(&mut self, who: u32, position: usize, answer: u32) {
        let mind = &mut self.state.characters[who as usize].mind;
        mind.succeed(position, answer, self.program, &mut self.state.events);
    }

    /// The back-off starts at the next decision, when the time is known.
    fn fail(&mut self, who: u32, position: usize, reason: &str) {
        let mind = &mut self.state.character_mut(who).mind;
        mind.intentions[position].stage = Stage::Failed;
        (mind.deadline, mind.turn) = (NEVER, mind.turn.wrapping_add(1));
        let reason = &reason[..reason.floor_char_boundary(limit::TEXT)];
        let node = mind.intentions[position].node;
        mind.rest_mut(Pause::Node, node);
        self.state.note_setback(who, Pause::Node, node, Some(Cause::Host(reason.into())));
    }

    /// Ends the wait in hand, or times the action out.
    pub(super) fn pass_deadline(&mut self, who: u32) {
        let intentions = &self.state.character(who).mind.intentions;
        match intentions.iter().position(|i| matches!(i.stage, Stage::Acting | Stage::Waiting)) {
            Some(position) if intentions[position].stage == Stage::Waiting => {
                self.succeed(who, position, 0)
            }
            Some(position) => {
                self.stop_action(who, position);
                self.fail(who, position, "the host never answered");
            }
            None => {}
        }
    }
}
