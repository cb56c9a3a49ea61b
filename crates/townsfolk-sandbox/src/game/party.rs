//! Makes the host's calls for the pack's parties, so that roles, orders and trust need no Rust.
//!
//! In each village, the members of a faction listed in `parties` are one party. A verb with the
//! name of a tactic is that tactic, and a fight lasts while any member has a foe beside it.

use townsfolk::party::Member;
use townsfolk::{CharacterId, FactKey, Formula, Status, Subject, Value};

use super::{Game, Result};

/// The health of everyone in a place, just before a tactic has its effects.
pub(super) struct Attempt(Vec<(CharacterId, f32)>);

impl Game {
    /// Sets a fact. One who joins or leaves a faction by it joins or leaves that faction's party.
    pub fn set_fact(&mut self, subject: Subject, fact: impl FactKey, value: Value<'_>) -> Result {
        let Subject::Character(who) = subject else {
            return Ok(self.world.set_fact(subject, fact, value)?);
        };
        let before = self.banner(who);
        self.world.set_fact(who, fact, value)?;
        if self.banner(who) == before { Ok(()) } else { self.enlist(who) }
    }

    /// The parties of a village, each with the name of its faction.
    pub fn parties(&self, town: usize) -> impl Iterator<Item = (&str, Vec<Member>)> {
        self.settings.parties.iter().enumerate().filter_map(move |(banner, faction)| {
            Some((&**faction, self.world.party(self.under(banner, town).next()?).ok()?))
        })
    }

    /// The first of the pack's `parties` whose faction a character is in.
    fn banner(&self, who: CharacterId) -> Option<usize> {
        let is_in = |faction: &String| self.world.fact(who, &**faction) == Ok(Value::Flag(true));
        self.settings.parties.iter().position(is_in)
    }

    fn under(&self, banner: usize, town: usize) -> impl Iterator<Item = CharacterId> {
        let living = self.present.get(town).into_iter().flatten();
        let living = living.map(|&body| self.lasting.bodies[body].id);
        living.filter(move |&who| self.banner(who) == Some(banner))
    }

    fn is_active(&self, who: CharacterId) -> bool {
        self.world.status(who) == Some(Status::Active)
    }

    pub(super) fn form_parties(&mut self, town: usize) -> Result {
        for banner in 0..self.settings.parties.len() {
            let members: Vec<_> = self.under(banner, town).collect();
            self.form_party(&members)?;
        }
        Ok(())
    }

    fn form_party(&mut self, members: &[CharacterId]) -> Result {
        let Some(&first) = members.first() else { return Ok(()) };
        self.world.form_party(members.iter().copied())?;
        self.world.choose_leader(first)?;
        self.hand_out_roles(first)
    }

    fn hand_out_roles(&mut self, member: CharacterId) -> Result {
        let party = self.world.party(member)?;
        let standing = party.iter().filter(|member| self.is_active(member.who));
        match standing.min_by_key(|member| !member.leads) {
            Some(assigner) => Ok(self.world.assign_roles(assigner.who)?),
            None => Ok(()),
        }
    }

    /// Puts a character in the party that its factions call for, or in none.
    pub(super) fn enlist(&mut self, who: CharacterId) -> Result {
        if self.settings.parties.is_empty() {
            return Ok(());
        }
        self.lasting.fighting.remove(&who);
        let banner = self.banner(who).filter(|_| self.world.status(who) != Some(Status::Dead));
        let Some((banner, town)) = banner.zip(self.town_of(who)) else {
            return Ok(self.world.leave_party(who)?);
        };
        let seated = |&other: &CharacterId| {
            other != who && self.world.party(other).is_ok_and(|party| !party.is_empty())
        };
        let comrade = self.under(banner, town).find(seated);
        match comrade {
            Some(comrade) => Ok(self.world.join_party(who, comrade)?),
            None => self.form_party(&[who]),
        }
    }

    /// Those in a character's place, itself included.
    fn around(&self, who: CharacterId) -> impl Iterator<Item = CharacterId> {
        let place = self.world.place_of(who).ok().flatten();
        let all = place.and_then(|place| self.world.occupants(place).ok()).into_iter().flatten();
        all.filter(|&other| self.is_active(other))
    }

    fn estimate(&self, formula: &Formula, me: CharacterId, who: CharacterId) -> Value<'_> {
        self.world.evaluate(formula, me, &[who.into()]).unwrap_or(Value::Nothing)
    }

    fn health_of(&self, me: CharacterId, who: CharacterId) -> f32 {
        let rules = self.settings.estimate.as_ref().filter(|_| self.is_active(who));
        let health = rules.and_then(|rules| self.estimate(&rules.health, me, who).number());
        health.unwrap_or(0.0).max(0.0)
    }

    fn faces_a_foe(&self, me: CharacterId) -> bool {
        let rules = self.settings.estimate.as_ref().filter(|_| self.is_active(me));
        rules.is_some_and(|rules| {
            self.around(me).any(|who| {
                self.estimate(&rules.foe, me, who) == Value::Flag(true)
                    && self.health_of(me, who) > 0.0
            })
        })
    }

    fn can_fight_in_a_party(&self, who: CharacterId) -> bool {
        self.settings.estimate.is_some()
            && self.banner(who).is_some()
            && self.world.party(who).is_ok_and(|party| !party.is_empty())
    }

    /// Tells the engine what a member has spent its turn on, if it is a tactic used in a fight.
    pub(super) fn note_attempt(
        &mut self,
        who: CharacterId,
        verb: &str,
        target: impl FnOnce() -> Option<CharacterId>,
    ) -> Result<Option<Attempt>> {
        if !self.can_fight_in_a_party(who) || !self.faces_a_foe(who) {
            return Ok(None);
        }
        self.lasting.fighting.insert(who);
        if self.world.pack().program().party.tactics.find(verb).is_none() {
            return Ok(None);
        }
        self.world.note_attempt(who, verb, target())?;
        let health = self.around(who).map(|other| (other, self.health_of(who, other)));
        Ok(Some(Attempt(health.collect())))
    }

    /// Tells it what came of that, and asks for the next order or reviews the fight.
    pub(super) fn end_turn(&mut self, who: CharacterId, attempt: Option<Attempt>) -> Result {
        if !self.can_fight_in_a_party(who) {
            return Ok(());
        }
        if let Some(Attempt(before)) = attempt {
            let moved = before.iter().map(|&(other, was)| (was - self.health_of(who, other)).abs());
            self.world.note_result(who, moved.sum())?;
        }
        if self.faces_a_foe(who) {
            return Ok(self.world.call_for_orders(who)?);
        } else if !self.lasting.fighting.contains(&who) {
            return Ok(());
        }
        let party = self.world.party(who)?;
        if party.iter().any(|member| self.faces_a_foe(member.who)) {
            return Ok(());
        }
        for member in party {
            self.lasting.fighting.remove(&member.who);
        }
        self.world.review_fight(who)?;
        self.hand_out_roles(who)
    }
}
