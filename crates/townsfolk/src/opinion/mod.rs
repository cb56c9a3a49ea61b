//! What one character feels about another, and how events change it.
//!
//! Fading is worked out when a feeling is read, so a sleeping character costs nothing. Reputation
//! is never stored: it is only ever the sum of these.

mod fading;

pub(crate) use fading::{Fading, hundredths};
use smallvec::SmallVec;
use townsfolk_pack::program::{Curve, Detail, Subject, Type};

use crate::believe::Thought;
use crate::error::{Result, find};
use crate::memory::{Held, Lore};
use crate::schedule::topic;
use crate::world::{Sim, View};
use crate::{CharacterId, World};

/// One emotion's move toward one character, and the level that it may not push past.
#[derive(Clone, Copy)]
struct Response {
    toward: u32,
    emotion: u16,
    amount: f32,
    ceiling: f32,
}

fn shape(curve: &Curve, size: f32) -> f32 {
    let after = curve.points.partition_point(|point| point.0 < size);
    let (from, to) =
        (after.checked_sub(1).map_or((0.0, 0.0), |n| curve.points[n]), curve.points.get(after));
    match to {
        Some(to) if to.0 > from.0 => from.1 + (to.1 - from.1) * (size - from.0) / (to.0 - from.0),
        Some(to) => to.1,
        None => from.1,
    }
}

impl View<'_> {
    /// One emotion in a character's `n`th opinion, as it stands now.
    #[inline]
    pub fn feeling(&self, who: u32, n: usize, emotion: u16) -> f32 {
        self.derived.tables.fading.feeling(self.state.lore(who), n, emotion.into(), self.hour())
    }

    pub fn regard(&self, who: u32, n: usize) -> f32 {
        self.derived.tables.fading.regard(self.state.lore(who), n, self.hour())
    }

    /// Passes a response through the curves of a character's traits.
    #[inline]
    fn temper(&self, who: u32, emotion: u16, mut amount: f32) -> f32 {
        for curve in &self.program.emotions[emotion].curves {
            let fact = &self.program.facts[curve.fact];
            let strength = match (fact.read(self.state.words(Subject::Character, who)), fact.ty) {
                (0, _) => continue,
                (_, Type::Flag) => 1.0,
                (bits, _) => (f32::from_bits(bits) / 100.0).clamp(0.0, 1.0),
            };
            amount += (shape(curve, amount.abs()) * amount.signum() - amount) * strength;
        }
        amount
    }

    /// All are worked out before any is applied, so the order of appraisals never matters.
    #[inline]
    fn responses(&self, who: u32, event: u32, teller: u32, out: &mut SmallVec<[Response; 8]>) {
        let thought = &mut Thought::about(*self, who, event, teller);
        for appraisal in &self.program.events[self.state.events[event].kind].appraisals {
            let toward = self.eval(thought, &appraisal.toward);
            if toward == 0 || toward == who || !self.holds(thought, &appraisal.when) {
                continue;
            }
            for &(emotion, ref amount) in &appraisal.feel {
                let usual = self.number(thought, amount).clamp(-200.0, 200.0);
                if usual != 0.0 {
                    let amount = self.temper(who, emotion, usual);
                    let ceiling = appraisal.up_to.map_or(2.0 * amount.abs(), |level| {
                        level * (amount / usual).abs().max(1.0)
                    });
                    out.push(Response { toward, emotion, amount, ceiling });
                }
            }
        }
    }
}

impl Sim<'_> {
    /// Changes a character's opinions for an event. Returns how far its regard moved for the
    /// event's actor and target.
    #[inline]
    pub fn appraise(&mut self, who: u32, event: u32, teller: u32, belief: f32) -> [f32; 2] {
        let (mut responses, mut moved) = (SmallVec::new(), [0.0; 2]);
        self.view().responses(who, event, teller, &mut responses);
        let parties =
            [Detail::Actor, Detail::Target].map(|detail| self.state.events[event][detail]);
        for &Response { toward, emotion, amount, ceiling } in &responses {
            let change = self.feel(who, toward, emotion, amount * belief, ceiling);
            if let Some(party) = parties.iter().position(|&party| party == toward) {
                moved[party] += change;
            }
        }
        moved
    }

    /// Takes back an appraisal, by no more than it moved regard in the first place.
    pub fn unappraise(&mut self, who: u32, event: u32, teller: u32, moved: [i8; 2]) {
        let mut responses = SmallVec::new();
        self.view().responses(who, event, teller, &mut responses);
        for (detail, moved) in [Detail::Actor, Detail::Target].into_iter().zip(moved) {
            let party = self.state.events[event][detail];
            // A feeling that was at its floor was not lowered, so must not be raised now.
            let (view, known) = (self.view(), self.state.lore(who).opinion_of(party));
            let at_floor = |emotion| {
                known.is_none_or(|n| {
                    view.feeling(who, n, emotion) <= self.program.emotions[emotion].min
                })
            };
            let mut own = responses.clone();
            own.retain(|r| r.toward == party && !(r.amount < 0.0 && at_floor(r.emotion)));
            let own = || own.iter();
            let full: f32 =
                own().map(|r| r.amount * self.program.emotions[r.emotion].valence).sum();
            let share = if full == 0.0 { 0.0 } else { (f32::from(moved) / full).clamp(0.0, 1.0) };
            for response in own() {
                self.feel(who, party, response.emotion, -response.amount * share, 100.0);
            }
        }
    }

    /// Moves a feeling, but not past `ceiling` on the far side of zero. Returns the change in regard.
    #[inline]
    pub fn feel(&mut self, who: u32, toward: u32, emotion: u16, amount: f32, ceiling: f32) -> f32 {
        let declared = &self.program.emotions[emotion];
        let known = self.state.lore(who).opinion_of(toward);
        let n = match known {
            _ if toward == 0 || toward == who || amount == 0.0 => return 0.0,
            Some(n) => n,
            None if amount < 0.0 && declared.min == 0.0 => return 0.0,
            None if let Some(n) = self.make_acquaintance(who, toward, amount.abs()) => n,
            None => return 0.0,
        };
        let before = known.map_or(0.0, |_| {
            self.fade(who, n);
            self.view().feeling(who, n, emotion)
        });
        let view = self.view();
        let mut after = match amount > 0.0 {
            true => (before + amount).min(ceiling.min(100.0)).max(before),
            false => (before + amount).max((-ceiling).max(declared.min)).min(before),
        };
        if let Some(floor) = view.state.affairs(who).floor
            && (after - before) * declared.valence < 0.0
        {
            let room = (view.regard(who, n) - floor).max(0.0) / declared.valence.abs();
            after = before + (after - before).clamp(-room, room);
        }
        self.store_feeling(who, n, emotion, after);
        (after - before) * declared.valence
    }

    #[inline]
    fn store_feeling(&mut self, who: u32, n: usize, emotion: u16, strength: f32) {
        let (emotions, new) = (self.program.emotions.len(), hundredths(strength));
        let stored = &mut self.state.lore_mut(who).feelings_mut(emotions)
            [n * emotions + usize::from(emotion)];
        if std::mem::replace(stored, new) != new {
            self.state.touch(who, topic::OPINION);
        }
    }

    /// Brings an opinion's stored feelings up to the present hour.
    #[inline]
    fn fade(&mut self, who: u32, n: usize) {
        let (hour, lore) = (self.view().hour(), self.state.lore_mut(who));
        if fading::age(lore.held()[n], lore.era(), hour) != 0 {
            self.derived.tables.fading.settle(lore, n, hour);
            self.state.touch(who, topic::OPINION);
        }
    }

    /// Makes room for a new opinion of this strength, if need be by losing a weaker one.
    fn make_acquaintance(&mut self, who: u32, of: u32, strength: f32) -> Option<usize> {
        let (view, archetype, emotions) =
            (self.view(), self.archetype(who), self.program.emotions.len());
        let (hour, full) =
            (view.hour(), view.state.lore(who).known().len() >= archetype.opinions.into());
        let n = match full
            .then(|| view.derived.tables.fading.weakest(view.state.lore(who), hour, strength))
            .flatten()
        {
            Some(weakest) => weakest,
            None if full && strength.is_finite() => return None,
            None => self.state.lore_mut(who).push_opinion(archetype, emotions),
        };
        if self.state.lore(who).era() != Lore::era_of(hour) {
            self.derived.tables.fading.settle(self.state.lore_mut(who), n, hour);
        }
        self.state.lore_mut(who).begin_opinion(n, of, hour, emotions);
        self.state.touch(who, topic::OPINION);
        Some(n)
    }

    /// An opinion that the host or the pack insists on.
    fn insist(&mut self, who: u32, of: u32) -> Option<usize> {
        let n = self
            .state
            .lore(who)
            .opinion_of(of)
            .or_else(|| self.make_acquaintance(who, of, f32::INFINITY))?;
        self.fade(who, n);
        Some(n)
    }

    pub fn set_feeling(&mut self, who: u32, toward: u32, emotion: u16, strength: f32) {
        if let Some(n) = self.insist(who, toward) {
            self.store_feeling(
                who,
                n,
                emotion,
                strength.clamp(self.program.emotions[emotion].min, 100.0),
            );
        }
    }

    pub fn pin(&mut self, who: u32, other: u32, tie: u32) {
        if let Some(n) = self.insist(who, other) {
            self.state.lore_mut(who).held_mut()[n].mark(Held::TIED, tie != 0);
            let ties = &mut self.state.affairs_mut(who).ties;
            ties.retain(|&(of, _)| of != other);
            ties.extend((tie != 0).then_some((other, tie as u16)));
            self.state.touch(who, topic::OPINION);
        }
    }

    /// Notes that someone is believed alive, or dead.
    #[inline]
    pub fn note_life(&mut self, who: u32, of: u32, alive: bool) {
        let known = self.state.lore(who).opinion_of(of);
        // Worth keeping in mind, though not at the cost of a real feeling.
        let worth_noting =
            || (!alive && of != 0 && of != who).then(|| self.make_acquaintance(who, of, 10.0));
        if let Some(n) = known.or_else(|| { worth_noting }().flatten())
            && self.state.lore(who).held()[n].is(Held::DEAD) == alive
        {
            self.state.lore_mut(who).held_mut()[n].mark(Held::DEAD, !alive);
            self.state.touch(who, topic::OPINION);
        }
    }
}

impl World {
    fn pair(&self, who: CharacterId, other: CharacterId) -> Result<(u32, u32)> {
        let pair = (self.state.find_living(who)?, self.state.find_character(other)?);
        if who == other {
            Err(crate::Error::Impossible("nobody has an opinion of themselves"))
        } else {
            Ok(pair)
        }
    }

    /// A character's good feelings toward another, less its bad ones. Strangers have 0.
    pub fn regard(&self, who: CharacterId, other: CharacterId) -> Result<f32> {
        let (who, other) = (self.state.find_character(who)?, self.state.find_character(other)?);
        Ok(self.state.lore(who).opinion_of(other).map_or(0.0, |n| self.view().regard(who, n)))
    }

    /// The strength of one emotion, up to 100.
    pub fn feeling(&self, who: CharacterId, toward: CharacterId, emotion: &str) -> Result<f32> {
        let (who, toward) = (self.state.find_character(who)?, self.state.find_character(toward)?);
        let emotion = find(&self.view().program.emotions, "emotion", emotion)?;
        Ok(self
            .state
            .lore(who)
            .opinion_of(toward)
            .map_or(0.0, |n| self.view().feeling(who, n, emotion)))
    }

    /// The mean regard for a character among some others. There is no reputation apart from this.
    pub fn reputation(
        &self,
        of: CharacterId,
        among: impl IntoIterator<Item = CharacterId>,
    ) -> Result<f32> {
        let others = among.into_iter().filter(|&who| who != of);
        let mut regards = others.map(|who| self.regard(who, of));
        let (sum, count) = regards
            .try_fold((0.0, 0.0), |(sum, count), r| r.map(|r| (sum + f64::from(r), count + 1.0)))?;
        Ok((sum / f64::max(count, 1.0)) as f32)
    }

    /// Sets a feeling outright, with no memory behind it. It is kept within the emotion's range.
    pub fn set_feeling(
        &mut self,
        who: CharacterId,
        toward: CharacterId,
        emotion: &str,
        strength: f32,
    ) -> Result {
        self.log(|| crate::Input::SetFeeling { who, toward, emotion: emotion.into(), strength });
        let (who, toward) = self.pair(who, toward)?;
        let emotion = find(&self.view().program.emotions, "emotion", emotion)?;
        self.view().import(strength.into(), Type::Number, || "strength")?;
        self.sim().set_feeling(who, toward, emotion, strength);
        Ok(())
    }

    /// Says what `other` is to `who`, such as `"sister"`; or with `None`, that it is nothing. An
    /// opinion with a tie is never crowded out, and its good feelings do not fade.
    pub fn set_tie(&mut self, who: CharacterId, other: CharacterId, tie: Option<&str>) -> Result {
        self.log(|| crate::Input::SetTie { who, other, tie: tie.map(Into::into) });
        let (who, other) = self.pair(who, other)?;
        let tie = self.view().import(tie.into(), Type::Word, || "tie")?;
        self.sim().pin(who, other, tie);
        Ok(())
    }
}
