//! One step of the world.
//!
//! While minds decide, each writes only its own state. What they do to one another goes into the
//! outbox and takes effect afterwards, in order. So no decision depends on who else was awake.

use super::{Details, Sim, World};
use crate::quest::Draft;
use crate::{Error, Output, Result, Time};

/// Something that one mind does to the world beyond itself.
#[derive(Debug, Clone)]
pub(crate) enum Message {
    /// A speech, and the quest that it offers.
    Speak(u16, Details, Option<Box<Draft>>),
    /// A listener has pulled a speech.
    Hear { who: u32, speech: u32 },
    /// A character has appraised an event that a rule or a faction may wait for.
    Learn { who: u32, event: u32 },
    /// A character has seen that a quest is pointless, and has a line for why.
    GiveUp { who: u32, quest: u32, line: u16 },
}

impl World {
    /// Moves the clock to `now`, lets those who need to think, and returns what they want done.
    ///
    /// Time may stand still or jump. After a jump each character thinks once, at `now`.
    pub fn advance_to(&mut self, now: Time) -> Result<Vec<Output>> {
        let mut outputs = Vec::new();
        self.advance_into(now, &mut outputs)?;
        Ok(outputs)
    }

    /// The same, into a buffer that is cleared first. Given the same buffer each time, a steady step
    /// allocates nothing.
    pub fn advance_into(&mut self, now: Time, outputs: &mut Vec<Output>) -> Result {
        self.log(|| crate::Input::AdvanceTo { now });
        if now.0 < self.state.now {
            return Err(Error::TimeWentBack { now: self.now(), asked: now });
        } else if now > Time::MAX {
            return Err(Error::Limit("100,000 years of game time"));
        }
        self.state.outputs.borrow(outputs);
        self.state.now = now.0;
        self.sim().step();
        self.state.end_step(outputs);
        Ok(())
    }
}

impl Sim<'_> {
    fn step(&mut self) {
        self.deliver();
        self.expire_quests();
        self.lead_parties();
        self.commit();
        self.state.gather_thinkers();
        let thinkers = std::mem::take(&mut self.state.schedule.thinkers);
        self.think_all(&thinkers);
        self.state.schedule.thinkers = thinkers;
        self.commit();
        while let Some(place) = self.state.eventful.pop() {
            self.state.places[place as usize].crowd_events = 0;
        }
        self.state.events.sweep();
    }

    /// Carries out the messages, and those that they give rise to.
    #[inline]
    pub fn commit(&mut self) {
        let mut n = 0;
        while n < self.state.outbox.len() {
            if self.state.outgrows_cache() {
                self.state.fetch_for_messages(n);
            }
            let spent = Message::Learn { who: 0, event: 0 };
            match std::mem::replace(&mut self.state.outbox[n], spent) {
                Message::Speak(kind, details, draft) => self.say(kind, details, draft),
                Message::Hear { who, speech } => self.hear(who, speech),
                Message::Learn { who, event } => self.trigger(who, event, true),
                Message::GiveUp { who, quest, line } => self.give_up(who, quest, line, 0),
            }
            n += 1;
        }
        self.state.room.outbox.note(n);
        self.state.outbox.clear();
    }
}
