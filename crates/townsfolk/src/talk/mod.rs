//! Speech. Something said is an event, whose actor speaks and whose target listens.
//!
//! Conversation is pulled, as Grey and Bryson have it: a speech waits with its listener until the
//! listener's own plan attends to it, so one who is fighting or asleep hears nothing.

mod gossip;
mod line;

pub use gossip::Telling;
pub use line::Line;
use smallvec::SmallVec;
use townsfolk_pack::name::fold;
use townsfolk_pack::program::{Detail, Meaning, Reach, Speech};

use crate::believe::Thought;
use crate::id::MINUTE;
use crate::memory::Percept;
use crate::quest::Draft;
use crate::schedule::topic;
use crate::world::{Details, Message, Sim, View};
use crate::{Error, Event, Result, World, limit};

/// How long a speech waits to be taken in.
pub(crate) const PATIENCE: u64 = 5 * MINUTE;

/// Why something cannot be said.
pub(crate) type Refusal = &'static str;

impl<'a> View<'a> {
    fn speech(self, kind: u16) -> std::result::Result<&'a Speech, Refusal> {
        self.program.events[kind].speech.as_ref().ok_or("that is an event, not a speech: report it")
    }

    /// Checks that a speech makes sense. For an offer, chooses the quest.
    pub fn prepare_speech(
        self,
        thought: &mut Thought,
        kind: u16,
        details: &Details,
    ) -> std::result::Result<Option<Box<Draft>>, Refusal> {
        let (speech, listener) = (self.speech(kind)?, details[Detail::Target as usize]);
        thought.reads |= topic::COMPANY | topic::QUEST;
        let heard = match speech.reach {
            _ if listener == thought.me => false,
            // An NPC answers an offer within moments, if need be over its shoulder.
            Reach::Listener
                if matches!(speech.means, Some(Meaning::Accept | Meaning::Refuse))
                    && !self.is_player(thought.me) =>
            {
                true
            }
            Reach::Listener => self.state.together(thought.me, listener),
            Reach::Anywhere => listener != 0,
            Reach::Everyone => true,
        };
        if !heard {
            return Err("the listener is not there");
        }
        let about = details[Detail::About as usize];
        match speech.means {
            None => {}
            Some(Meaning::Offer) => {
                return self
                    .choose_quest(thought, listener)
                    .map(|proposal| Some(Box::new(Draft::Offer(proposal))))
                    .ok_or("the speaker has nothing to ask of the listener");
            }
            Some(Meaning::Tell) if self.source_of(thought, about).is_none() => {
                return Err("the speaker does not know of that");
            }
            Some(Meaning::Tell) => {
                thought.reads |= topic::STORY;
                if self.state.events[about].is_secret() && !self.is_player(thought.me) {
                    return Err("that is a secret");
                }
            }
            Some(Meaning::Deny) if about == 0 => return Err("there is nothing to deny"),
            Some(Meaning::Deny) => {}
            Some(Meaning::Refuse) if !self.is_player(thought.me) => {
                self.check_quest_speech(Meaning::Refuse, details)?;
                let objection = self.objection(thought, details[Detail::Quest as usize]);
                return Ok(objection.map(|line| Box::new(Draft::Refusal(line))));
            }
            Some(means) => self.check_quest_speech(means, details)?,
        }
        Ok(None)
    }
}

impl Sim<'_> {
    /// Does what a speech means, tells the host, and brings it to those who may hear.
    pub fn say(&mut self, kind: u16, mut details: Details, draft: Option<Box<Draft>>) {
        const ABOUT: usize = Detail::About as usize;
        let Some(speech) = &self.program.events[kind].speech else { return };
        let (speaker, listener) =
            (details[Detail::Actor as usize], details[Detail::Target as usize]);
        self.bring_to_mind(speaker, details[ABOUT]);
        match speech.means {
            Some(Meaning::Tell) => details[ABOUT] = self.retell(speaker, listener, details[ABOUT]),
            Some(Meaning::Deny) => self.withdraw(speaker, details[ABOUT], 0, true),
            Some(means) if !self.quest_speech(means, &mut details, draft) => return,
            _ => {}
        }
        self.bring_to_mind(speaker, details[ABOUT]);
        // Nobody passes on what they do not themselves believe, or what the story keeps secret.
        let (about, hour) = (details[ABOUT], self.view().hour());
        let hushed = self.state.events[about].is_secret() && !self.view().is_player(speaker);
        if about != 0 && speech.means != Some(Meaning::Deny) {
            let believed =
                self.rehearse(speaker, about).is_some_and(|memory| memory.is_believed(hour));
            if hushed || !believed {
                details[ABOUT] = 0;
            }
        }

        let event = self.store(kind, details);
        if !speech.silent
            && let Some(line) = self.compose(event, speech)
        {
            self.state.outputs.say(line);
        }
        let hearers = self.hearers(event, speech);
        self.chronicle_event(event, &hearers);
        self.take_in(speaker, Percept { event, source: 0, belief: 1.0 });
        for who in hearers {
            match speech.reach == Reach::Listener
                && who == listener
                && self.view().plan(who).listens
            {
                true => self.hold_speech(who, event),
                false => self.hear(who, event),
            }
        }
    }

    fn hearers(&mut self, event: u32, speech: &Speech) -> SmallVec<[u32; 8]> {
        let stored = &self.state.events[event];
        let (speaker, listener) = (stored[Detail::Actor], stored[Detail::Target]);
        let mut hearers: SmallVec<[u32; 8]> = [listener].into_iter().collect();
        if speech.reach == Reach::Everyone {
            hearers.retain(|&mut who| self.state.together(speaker, who));
            let first = self.state.witnesses.len();
            self.state.gather_bystanders(self.state.character(speaker).place);
            hearers.extend(
                self.state
                    .witnesses
                    .drain(first..)
                    .filter(|&who| who != speaker && who != listener),
            );
        } else if let Some(overheard) =
            speech.overheard.as_ref().filter(|_| speech.reach == Reach::Listener)
        {
            let view = self.view();
            let near =
                view.state.company(speaker, limit::EAVESDROPPERS).filter(|&who| who != listener);
            hearers.extend(near.filter(|&who| {
                view.eval(&mut Thought::about(view, who, event, 0), overheard) != 0
            }));
        }
        hearers.retain(|&mut who| {
            self.state.is_active(who) && !(speech.silent && self.view().is_player(who))
        });
        hearers
    }

    fn hold_speech(&mut self, who: u32, speech: u32) {
        self.state.events.hold(speech);
        let speeches = &mut self.state.affairs_mut(who).speeches;
        speeches.push(speech);
        if speeches.len() > limit::SPEECHES {
            let oldest = speeches.remove(0);
            self.state.events.release(oldest);
            self.state.drops.speeches += 1;
        }
        self.state.touch(who, topic::SPEECH);
    }

    /// Pulls what has been said to a character, unless the moment has passed.
    pub fn listen(&mut self, who: u32) {
        while !self.state.affairs(who).speeches.is_empty() {
            let speech = self.state.affairs_mut(who).speeches.remove(0);
            match self.state.now <= self.state.events[speech].time + PATIENCE {
                true => self.state.outbox.push(Message::Hear { who, speech }),
                false => self.state.drops.speeches += 1,
            }
            self.state.events.release(speech);
            self.state.touch(who, topic::SPEECH);
        }
    }

    pub fn hear(&mut self, who: u32, speech: u32) {
        let stored = &self.state.events[speech];
        let (speaker, about, quest) =
            (stored[Detail::Actor], stored[Detail::About], stored[Detail::Quest]);
        let addressed = stored[Detail::Target] == who;
        let means =
            self.program.events[stored.kind].speech.as_ref().and_then(|speech| speech.means);
        let telling = match means {
            _ if about == 0 => Telling::Nothing,
            Some(Meaning::Deny) => {
                self.withdraw(who, about, speaker, addressed);
                Telling::Nothing
            }
            _ => self.receive(who, about, speaker),
        };
        match (means, telling) {
            (Some(Meaning::Tell), Telling::Known(_)) if addressed => {
                self.grow_stale(speaker, about)
            }
            // A quest is weighed in the light of its cause, and a report in the light of the quest.
            (Some(Meaning::Offer), _) if addressed => self.bring_to_mind(who, about),
            (Some(Meaning::Claim), _) if addressed => {
                self.bring_to_mind(who, about);
                self.weigh_claim(who, quest, telling);
            }
            _ => {}
        }
        self.perceive(who, speech);
    }
}

impl World {
    /// Has a character say something: a player's greeting, tale, answer to a quest or report. It
    /// takes the same path as an NPC's speech, and its line comes with the next step's outputs.
    pub fn speak(&mut self, speech: Event<'_>) -> Result {
        self.log(|| crate::Input::Speak((&speech).into()));
        let (view, actor) =
            (self.view(), speech.actor().ok_or(Error::Impossible("a speech needs a speaker"))?);
        let (who, (kind, details)) = (view.state.find_active(actor)?, speech.resolve(view)?);
        let thought = &mut Thought::new(who, view.state.events.last_serial);
        let draft = view.prepare_speech(thought, kind, &details).map_err(Error::Impossible)?;
        let mut sim = self.sim();
        sim.say(kind, details, draft);
        sim.commit();
        Ok(())
    }

    /// The first of the pack's keywords that free text mentions, for [`Event::word`].
    pub fn keyword_in(&self, text: &str) -> Option<&str> {
        let words = |text: &str| {
            let folded = fold(text);
            let words: Vec<_> =
                folded.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
            format!(" {} ", words.join(" "))
        };
        let (program, text) = (self.view().program, words(text));
        let phrases = program
            .keywords
            .iter()
            .flat_map(|(word, phrases)| phrases.iter().map(move |p| (p, *word)));
        let mentioned =
            phrases.filter_map(|(phrase, word)| Some((text.find(&words(phrase))?, word)));
        mentioned.min_by_key(|(at, _)| *at).map(|(_, word)| program.words.name(word as u16))
    }
}
