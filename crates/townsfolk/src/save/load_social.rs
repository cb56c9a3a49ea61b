//! Restores what each character remembers and feels.

use std::cmp::Reverse;

use townsfolk_pack::program::{Subject, Type};

use super::changes::{Change, Fate};
use super::load::{Loader, Read, require};
use super::load_names::Sort;
use super::snapshot as saved;
use crate::limit;
use crate::memory::{Memory, Percept, Social};
use crate::opinion::Held;

/// The positions of the `count` least of some values, last first.
fn least<T: Ord>(values: impl Iterator<Item = (usize, T)>, count: usize) -> Vec<usize> {
    let mut ranked: Vec<_> = values.map(|(n, value)| (value, n)).collect();
    ranked.sort_unstable();
    let mut positions: Vec<_> = ranked.into_iter().take(count).map(|(_, n)| n).collect();
    positions.sort_unstable_by_key(|&n| Reverse(n));
    positions
}

impl Loader<'_> {
    /// Holds an event, unless its kind is gone.
    pub fn held(&mut self, serial: u64) -> Option<u32> {
        let event = self.find_event(serial);
        self.world.state.events.hold(event);
        (event != 0).then_some(event)
    }

    pub fn social(&mut self, saved: saved::Social) -> Read<Social> {
        let most = saved.percepts.len().max(saved.memories.len()).max(saved.quests.len());
        require(
            most <= u16::MAX.into() && saved.offers.len() <= limit::SPEECHES,
            "a mind is overfull",
        )?;
        let mut social = Social {
            forgotten: saved.forgotten,
            floor: saved.floor.filter(|f| f.is_finite()),
            ..Social::default()
        };
        for (serial, source, belief) in saved.percepts {
            require((0.0..=1.0).contains(&belief), "a belief is out of range")?;
            let source = self.position(Subject::Character, source)?;
            social.percepts.extend(self.held(serial).map(|event| Percept {
                event,
                source,
                belief,
            }));
        }
        social.memories.reserve_exact(saved.memories.len());
        for (serial, source, fades_at, weight, marks, actor, target) in saved.memories {
            let (source, moved) = (self.position(Subject::Character, source)?, [actor, target]);
            social.memories.extend(self.held(serial).map(|event| Memory {
                event,
                source,
                fades_at,
                weight,
                marks,
                moved,
            }));
        }
        let (before, now) = (self.emotions.len(), self.program.emotions.len());
        require(
            saved.feelings.len() as u64 == saved.opinions.len() as u64 * before as u64,
            "opinions and feelings do not match",
        )?;
        social.feelings = vec![0; saved.opinions.len() * now];
        social.opinions.reserve_exact(saved.opinions.len());
        for (n, (of, faded_to, tie, dead)) in saved.opinions.into_iter().enumerate() {
            social.opinions.push(Held {
                of: self.someone(of)?,
                faded_to,
                tie: self.bits(tie.into(), Type::Word)? as u16,
                dead,
            });
            for (emotion, &feeling) in self.emotions.iter().zip(&saved.feelings[n * before..]) {
                if let Some(emotion) = *emotion {
                    let least = (self.program.emotions[emotion].min * 100.0 - 0.5).min(0.0) as i16;
                    social.feelings[n * now + usize::from(emotion)] = feeling.clamp(least, 10_000);
                }
            }
        }
        social.offers = saved.offers.into_iter().filter_map(|serial| self.held(serial)).collect();
        social.quests = saved
            .quests
            .into_iter()
            .filter(|&id| self.world.state.quests.get(id).is_some())
            .collect();
        for (said, (line, wording)) in social.said.iter_mut().zip(saved.said) {
            *said =
                (self.names.find_quietly(Sort::Line, line)?.map_or(0, |line| line + 1), wording);
        }
        Ok(social)
    }

    /// Deals with what an edit to the pack leaves behind: percepts and speeches that no rule will
    /// now attend to, and more memories and opinions than there is room for.
    pub fn catch_up(&mut self) {
        let mut lost = [0; 2];
        for who in 1..=self.counts[0] as u32 {
            if self.world.state.character(who).social.is_none() {
                continue;
            }
            lost[0] += self.fit_memories(who);
            lost[1] += self.fit_opinions(who);
            let mut sim = self.world.sim();
            let view = sim.view();
            let (reflects, listens) = (view.plan(who).reflects, view.plan(who).listens);
            let room = usize::from(view.archetype(who).short_term);
            if !reflects || view.state.social(who).percepts.len() > room {
                sim.reflect(who);
            }
            if !listens {
                sim.listen(who);
            }
        }
        self.world.sim().commit();
        for (name, count) in
            ["memories", "opinions"].into_iter().zip(lost).filter(|lost| lost.1 > 0)
        {
            let (name, count) = (name.into(), count as u64);
            self.changes.changed.push(Change { sort: "surplus", name, fate: Fate::Dropped, count });
        }
    }

    fn fit_memories(&mut self, who: u32) -> usize {
        let (view, social) = (self.world.view(), self.world.state.social(who));
        let surplus @ 1.. =
            social.memories.len().saturating_sub(view.archetype(who).memories.into())
        else {
            return 0;
        };
        let worths = social.memories.iter().map(|memory| (memory.weight, memory.fades_at));
        for n in least(worths.enumerate(), surplus) {
            let state = &mut self.world.state;
            let event = state.social_mut(who).memories.remove(n).event;
            // Or it would be news again, and move opinions a second time.
            let (tier, story) = (usize::from(state.events[event].tier), state.events[event].story);
            let mark = &mut state.social_mut(who).forgotten[tier];
            *mark = story.max(*mark);
            state.events.release(event);
        }
        surplus
    }

    fn fit_opinions(&mut self, who: u32) -> usize {
        let (view, social) = (self.world.view(), self.world.state.social(who));
        let emotions = self.program.emotions.len();
        let untied = || (0..social.opinions.len()).filter(|&n| social.opinions[n].tie == 0);
        let surplus @ 1.. = untied().count().saturating_sub(view.archetype(who).opinions.into())
        else {
            return 0;
        };
        let size = |n| (0..emotions as u16).map(|e| view.feeling(who, n, e).abs()).sum::<f32>();
        for n in least(untied().map(|n| (n, size(n).to_bits())), surplus) {
            let social = self.world.state.social_mut(who);
            social.opinions.remove(n);
            social.feelings.drain(n * emotions..(n + 1) * emotions);
        }
        surplus
    }
}
