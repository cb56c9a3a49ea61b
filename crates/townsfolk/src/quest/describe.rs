//! A quest as the host sees it: all that a journal needs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use townsfolk_pack::program::{Detail, Term};

use crate::believe::Thought;
use crate::world::View;
use crate::{CharacterId, Happening, ItemId, PlaceId, QuestId, Time};

/// Where a quest stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestState {
    /// Asked, and not yet answered.
    Offered,
    /// Turned down.
    Refused,
    /// Under way.
    Accepted,
    /// Its giver believes that it was done.
    Completed,
    /// Ended in any other way.
    Failed,
}

/// Why a quest was asked, or why it ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reason {
    /// The line that states it.
    pub line: Arc<str>,
    /// The event behind it, if it is more than a feeling.
    pub event: Option<Happening>,
    /// What the event's target, or else the quest's, is to the giver.
    pub tie: Option<Arc<str>>,
}

/// A quest as it stands, for a journal. [`Text`](crate::Text) puts it into words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quest {
    /// Its id.
    pub id: QuestId,
    /// Its kind.
    pub kind: Arc<str>,
    /// The need that its motive serves, if the pack names one.
    pub need: Option<Arc<str>>,
    /// Where it stands.
    pub state: QuestState,
    /// Who asked.
    pub giver: CharacterId,
    /// Who was asked.
    pub taker: CharacterId,
    /// The quest that it serves.
    pub parent: Option<QuestId>,
    /// The person that it is about.
    pub target: Option<CharacterId>,
    /// A second person.
    pub other: Option<CharacterId>,
    /// The item that it is about.
    pub item: Option<ItemId>,
    /// The place that it is about.
    pub place: Option<PlaceId>,
    /// How many or how much.
    pub amount: f32,
    /// The kind of thing that is wanted.
    pub word: Option<Arc<str>>,
    /// What was promised.
    pub reward: f32,
    /// When it fails if it is not done.
    pub deadline: Time,
    /// The line for each step.
    pub steps: Vec<Arc<str>>,
    /// How many of those are done. A completed quest with steps left was falsely claimed.
    pub steps_done: usize,
    /// Within the step in hand: how many times it has been done, and how many it must be.
    pub progress: (u32, u32),
    /// Why it was asked.
    pub reason: Reason,
    /// Why it ended.
    pub ending: Option<Reason>,
}

impl View<'_> {
    pub fn quest(self, id: u32) -> Option<Quest> {
        let (state, errand) = (self.state, self.state.quests.get(id)?);
        let (kind, giver) = (&self.program.quests[errand.kind], state.affairs(errand[Term::Giver]));
        let reason = |line: u16, event: u32| {
            let tied =
                if event == 0 { errand[Term::Target] } else { state.events[event][Detail::Target] };
            let tie = self.word(giver.tie_with(tied));
            Reason { line: self.program.lines.shared_name(line), event: self.happening(event), tie }
        };
        let mut thought = Thought::new(errand[Term::Taker], 0);
        thought.registers[0] = id;
        let times = kind
            .steps
            .get(usize::from(errand.step))
            .map_or(0.0, |step| self.number(&mut thought, &step.times));
        let need = errand.motive.map(|n| &*kind.motives[usize::from(n)].need);
        Some(Quest {
            id: QuestId(id.into()),
            kind: self.program.quests.shared_name(errand.kind),
            need: need.filter(|need| !need.is_empty()).map(Into::into),
            state: errand.state,
            giver: state.character_id(errand[Term::Giver])?,
            taker: state.character_id(errand[Term::Taker])?,
            parent: (errand[Term::Parent] != 0).then(|| QuestId(errand[Term::Parent].into())),
            target: state.character_id(errand[Term::Target]),
            other: state.character_id(errand[Term::Other]),
            item: state.item_id(errand[Term::Item]),
            place: state.place_id(errand[Term::Place]),
            amount: f32::from_bits(errand[Term::Amount]),
            word: self.word(errand[Term::Word]),
            reward: f32::from_bits(errand[Term::Reward]),
            deadline: Time(errand.deadline),
            steps: kind
                .steps
                .iter()
                .map(|step| self.program.lines.shared_name(step.line))
                .collect(),
            steps_done: errand.step.into(),
            progress: (errand.count.into(), libm::ceilf(times) as u32),
            reason: reason(errand.line, errand[Term::Cause]),
            ending: errand
                .ending
                .filter(|_| !errand.is_live())
                .map(|(line, event)| reason(line, event)),
        })
    }
}
