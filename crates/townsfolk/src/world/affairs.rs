//! The lists that most characters, most of the time, have nothing in.
//!
//! A character with nothing in any of them hands them back, with their room, for the next to use.
//! So they cost only those who need them, and a steady step allocates nothing.

use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::State;
use crate::decide::Setback;
use crate::memory::Percept;

#[derive(Debug, Clone, Default)]
pub(crate) struct Affairs {
    /// Short-term memory, oldest first.
    pub percepts: SmallVec<[Percept; 1]>,
    /// Speeches that wait to be pulled.
    pub speeches: SmallVec<[u32; 4]>,
    /// Quests given and taken, with some that have lately ended.
    pub quests: ThinVec<u32>,
    pub carried: ThinVec<u32>,
    /// What others are to this character, as words. Each goes with an opinion that is marked tied.
    pub ties: ThinVec<(u32, u16)>,
    /// Why its actions and rules are backing off.
    pub setbacks: ThinVec<Setback>,
    /// The least regard that the story allows it.
    pub floor: Option<f32>,
}

impl Affairs {
    pub fn tie_with(&self, other: u32) -> u32 {
        self.ties.iter().find(|(of, _)| *of == other).map_or(0, |&(_, word)| word.into())
    }

    fn is_empty(&self) -> bool {
        let Self { percepts, speeches, quests, carried, ties, setbacks, floor } = self;
        carried.is_empty()
            && percepts.is_empty()
            && speeches.is_empty()
            && quests.is_empty()
            && ties.is_empty()
            && setbacks.is_empty()
            && floor.is_none()
    }
}

impl State {
    #[inline]
    pub fn affairs(&self, who: u32) -> &Affairs {
        self.character(who).affairs.as_deref().unwrap_or(&self.no_affairs)
    }

    #[inline]
    pub fn affairs_mut(&mut self, who: u32) -> &mut Affairs {
        let (affairs, spares) =
            (&mut self.characters[who as usize].affairs, &mut self.room.affairs);
        affairs.get_or_insert_with(|| spares.take().unwrap_or_default())
    }

    /// Hands a character's lists back, if they are empty.
    #[inline]
    pub fn tidy_affairs(&mut self, who: u32) {
        let person = &mut self.characters[who as usize];
        let Some(affairs) = &mut person.affairs else { return };
        if !affairs.setbacks.is_empty() {
            affairs.setbacks.retain(|it| person.mind.rests.iter().any(|rest| it.explains(rest)));
        }
        if let Some(empty) = person.affairs.take_if(|affairs| affairs.is_empty()) {
            self.room.affairs.give(empty);
        }
    }
}
