//! What a speech looks like to the host: a line id with typed arguments.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use townsfolk_pack::program::{Detail, Reach, Speech};

use crate::believe::Thought;
use crate::memory::Said;
use crate::world::Sim;
use crate::{CharacterId, Happening, Quest, dice};

/// Something said. [`Text`](crate::Text) renders it, or the game can use its own voice lines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// Which line, such as `say-greet-warm`.
    pub id: Arc<str>,
    /// Which of its wordings, from 0. A speaker does not soon repeat one.
    pub wording: u8,
    /// Who speaks.
    pub speaker: CharacterId,
    /// To whom.
    pub listener: Option<CharacterId>,
    /// Whether only the listener hears it, as with a god's voice.
    pub private: bool,
    /// The speech as an event: its kind, place and other details.
    pub speech: Happening,
    /// The event that it tells of.
    pub tale: Option<Happening>,
    /// Who told the speaker that, unless they saw it.
    pub source: Option<CharacterId>,
    /// What the speech's `other`, or else its listener, is to the speaker.
    pub tie: Option<Arc<str>>,
    /// The quest that it concerns.
    pub quest: Option<Box<Quest>>,
}

impl Sim<'_> {
    #[inline]
    pub(super) fn compose(&mut self, event: u32, speech: &Speech) -> Option<Line> {
        let (view, stored) = (self.view(), &self.state.events[event]);
        let (speaker, about) = (stored[Detail::Actor], stored[Detail::About]);
        let thought = &mut Thought::about(view, speaker, event, 0);
        let (_, line) = *speech.lines.iter().find(|(when, _)| view.holds(thought, when))?;

        let (wordings, said) = (self.program.lines[line].max(1), view.state.lore(speaker).said());
        let first = dice::below(view.roll(thought, 0), wordings.into()) as u8;
        let staleness = |wording: &u8| {
            said.lines.iter().zip(&said.wordings).rposition(|said| said == (&(line + 1), wording))
        };
        let wording = (0..wordings).map(|n| (first + n) % wordings).min_by_key(staleness)?;

        let tied =
            if stored[Detail::Other] == 0 { stored[Detail::Target] } else { stored[Detail::Other] };
        let composed = Line {
            id: self.program.lines.shared_name(line),
            wording,
            speaker: view.state.character_id(speaker)?,
            listener: view.state.character_id(stored[Detail::Target]),
            private: speech.reach == Reach::Anywhere,
            speech: view.happening(event)?,
            tale: view.happening(about),
            source: view.state.character_id(view.source_of(thought, about).unwrap_or(0)),
            tie: view.word(view.state.affairs(speaker).tie_with(tied)),
            quest: view.quest(stored[Detail::Quest]).map(Box::new),
        };
        if wordings > 1 {
            let ([_, a, b, c], [_, x, y, z]) = (said.lines, said.wordings);
            *self.state.lore_mut(speaker).said_mut() =
                Said { lines: [a, b, c, line + 1], wordings: [x, y, z, wording] };
        }
        Some(composed)
    }
}
