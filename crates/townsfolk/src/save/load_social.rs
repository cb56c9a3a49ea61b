//! Restores what each character remembers and feels.

use std::cmp::Reverse;

use townsfolk_pack::program::{Subject, Type};

use super::changes::{Change, Fate};
use super::load::{Loader, Read, require};
use super::load_names::Sort;
use super::snapshot as saved;
use crate::limit;
use crate::memory::{Held, Lore, Memory, Percept};
use crate::opinion::hundredths;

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

    pub fn social(&mut self, who: u32, saved: saved::Social) -> Read {
        let most = saved.percepts.len().max(saved.memories.len()).max(saved.quests.len());
        require(
            most <= u16::MAX.into() && saved.speeches.len() <= limit::SPEECHES,
            "a mind is overfull",
        )?;
        let (before, now) = (self.emotions.len(), self.program.emotions.len());
        require(
            saved.feelings.len() as u64 == saved.opinions.len() as u64 * before as u64,
            "opinions and feelings do not match",
        )?;
        let mut affairs = std::mem::take(self.world.state.affairs_mut(who));
        let archetype = self.world.state.character(who).archetype_in(self.program);
        let mut lore = Lore::with_room(saved.memories.len() as u16, saved.opinions.len(), now);
        for (serial, source, belief) in saved.percepts {
            require((0.0..=1.0).contains(&belief), "a belief is out of range")?;
            let source = self.position(Subject::Character, source)?;
            affairs.percepts.extend(self.held(serial).map(|event| Percept {
                event,
                source,
                belief,
            }));
        }
        for (serial, source, fades_at, weight, marks, actor, target) in saved.memories {
            let (source, moved) = (self.position(Subject::Character, source)?, [actor, target]);
            if let Some(event) = self.held(serial) {
                lore.push_memory(
                    Memory { event, source, fades_at, weight, marks, moved },
                    archetype,
                    now,
                );
            }
        }
        let latest = saved.opinions.iter().map(|opinion| opinion.1).max().unwrap_or(0);
        let latest = latest.min(self.world.view().hour());
        for (of, saved_at, tie, dead) in saved.opinions {
            let faded_to = saved_at.clamp(Lore::era_of(latest), latest);
            let (of, tie) = (self.someone(of)?, self.bits(tie.into(), Type::Word)? as u16);
            let n = lore.push_opinion(archetype, now);
            lore.begin_opinion(n, of, faded_to, now);
            lore.held_mut()[n].mark(Held::DEAD, dead);
            lore.held_mut()[n].mark(Held::TIED, tie != 0);
            affairs.ties.extend((tie != 0).then_some((of, tie)));
            for (emotion, &feeling) in self.emotions.iter().zip(&saved.feelings[n * before..]) {
                if let Some(emotion) = *emotion {
                    let least = (self.program.emotions[emotion].min * 100.0 - 0.5).min(0.0) as i16;
                    let (feeling, fading) =
                        (feeling.clamp(least, 10_000), &self.world.derived.tables.fading);
                    // One that was last felt in an earlier era than the rest is brought up to theirs.
                    lore.feelings_mut(now)[n * now + usize::from(emotion)] = match faded_to
                        .saturating_sub(saved_at)
                    {
                        0 => feeling,
                        hours => hundredths(fading.after(hours, feeling, tie != 0, emotion.into())),
                    };
                }
            }
        }
        affairs.speeches.extend(saved.speeches.into_iter().filter_map(|serial| self.held(serial)));
        let quests = saved.quests.into_iter();
        affairs.quests.extend(quests.filter(|&id| self.world.state.quests.get(id).is_some()));
        affairs.floor = saved.floor.filter(|floor| floor.is_finite());
        (0..).zip(saved.forgotten).for_each(|(tier, story)| lore.mark_forgotten(tier, story));
        for (n, (line, wording)) in saved.said.into_iter().enumerate() {
            let line = self.names.find_quietly(Sort::Line, line)?.map_or(0, |line| line + 1);
            (lore.said_mut().lines[n], lore.said_mut().wordings[n]) = (line, wording);
        }
        *self.world.state.affairs_mut(who) = affairs;
        *self.world.state.lore_mut(who) = lore;
        Ok(())
    }

    /// Deals with what an edit to the pack leaves behind: percepts and speeches that no rule will
    /// now attend to, and more memories and opinions than there is room for.
    pub fn catch_up(&mut self) {
        let mut lost = [0; 2];
        for who in 1..=self.counts[0] as u32 {
            if self.world.state.lore(who).is_empty() {
                continue;
            }
            lost[0] += self.fit_memories(who);
            lost[1] += self.fit_opinions(who);
            let mut sim = self.world.sim();
            let view = sim.view();
            let (reflects, listens) = (view.plan(who).reflects, view.plan(who).listens);
            let room = usize::from(view.archetype(who).short_term);
            if !reflects || view.state.affairs(who).percepts.len() > room {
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
        let (view, lore) = (self.world.view(), self.world.state.lore(who));
        let surplus @ 1.. =
            lore.memories().len().saturating_sub(view.archetype(who).memories.into())
        else {
            return 0;
        };
        let worths = lore.memories().iter().map(|memory| (memory.weight, memory.fades_at));
        for n in least(worths.enumerate(), surplus) {
            self.world.state.forget(who, n);
        }
        surplus
    }

    fn fit_opinions(&mut self, who: u32) -> usize {
        let (view, lore) = (self.world.view(), self.world.state.lore(who));
        let emotions = self.program.emotions.len();
        let untied = || (0..lore.held().len()).filter(|&n| !lore.held()[n].is(Held::TIED));
        let surplus @ 1.. = untied().count().saturating_sub(view.archetype(who).opinions.into())
        else {
            return 0;
        };
        let size = |n| (0..emotions as u16).map(|e| view.feeling(who, n, e).abs()).sum::<f32>();
        for n in least(untied().map(|n| (n, size(n).to_bits())), surplus) {
            self.world.state.lore_mut(who).remove_opinion(n, emotions);
        }
        surplus
    }
}
