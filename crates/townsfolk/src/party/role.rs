//! Capabilities and the assignment of roles, after Matuszek.
//!
//! Each member says what it is good at, truthfully or not. Whoever assigns the roles fills them in
//! the pack's order from what was said, so a later role can refer to who holds an earlier one.

use std::sync::Arc;

use serde::Serialize;
use townsfolk_pack::program::{Role, number};

use crate::believe::Thought;
use crate::world::{Sim, View};
use crate::{CharacterId, Result, World};

/// How good a character is at something.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Capability {
    /// Its name in the pack.
    pub name: Arc<str>,
    /// The truth.
    pub value: f32,
    /// What the character says if asked.
    pub claimed: f32,
}

impl View<'_> {
    /// The truth of a capability, and what its owner says of it.
    pub(super) fn capability(&self, thought: &mut Thought, position: u16) -> (f32, f32) {
        let party = &self.program.party;
        let declared = &party.capabilities[position];
        let truth = self.rate(thought, &declared.value, 0, 0);
        let claim = |claims| self.rate(thought, claims, number(truth), declared.word);
        (truth, party.claims.as_ref().map_or(truth, claim))
    }

    /// How well a member suits a role, if it may hold it. `lean` is 1 for one who holds it now, and
    /// -1 for one who must clear the bar by the margin.
    fn suits(&self, thought: &mut Thought, role: &Role, who: u32, lean: f32) -> Option<f32> {
        if role.when.as_ref().is_some_and(|when| self.judge(thought, when, who, 0) == 0) {
            return None;
        }
        let score = role.score.as_ref().map_or(0.0, |score| self.rate(thought, score, who, 0));
        let slack = |bar: f32| bar.abs() * role.margin * lean;
        (role.at_least.is_none_or(|bar| score >= bar - slack(bar))
            && role.below.is_none_or(|bar| score < bar + slack(bar)))
        .then(|| score + slack(score))
    }
}

impl Sim<'_> {
    /// Fills the roles again after a change of members, if they have ever been assigned.
    pub(super) fn close_ranks(&mut self, position: u32) {
        let party = &self.state.parties.list[position as usize];
        let members = party.members.iter().map(|seat| seat.who);
        let standing = members.filter(|&who| self.state.is_active(who));
        match standing.min_by_key(|&who| who != party.assigner) {
            _ if party.assigner == 0 => {}
            Some(assigner) => self.assign_roles(position, assigner, false),
            None => {
                let members = &mut self.state.parties.list[position as usize].members;
                members.iter_mut().for_each(|seat| seat.role = None);
            }
        }
    }

    /// Announces every role if `asked`, and otherwise only those that change.
    fn assign_roles(&mut self, party: u32, assigner: u32, asked: bool) {
        let (declared, at) = (&self.program.party, party as usize);
        let mut before = Vec::new();
        for n in 0..self.state.parties.list[at].members.len() {
            let who = self.state.parties.list[at].members[n].who;
            let mut claims = std::mem::take(&mut self.state.parties.list[at].members[n].claims);
            let (view, stands) = (self.view(), self.state.is_active(who));
            let thought = &mut view.party_thought(who);
            // Roles are filled again at every fall, so only what can sway them is asked again.
            let in_full = asked || claims.is_empty();
            claims.resize(if stands { declared.capabilities.len() } else { 0 }, 0.0);
            for (claim, (position, capability)) in
                claims.iter_mut().zip(declared.capabilities.iter())
            {
                if in_full || capability.consulted {
                    *claim = view.capability(thought, position).1;
                }
            }
            let seat = &mut self.state.parties.list[at].members[n];
            seat.claims = claims;
            before.push(seat.role.take());
        }
        let mut suited = Vec::new();
        for (position, role) in declared.roles.iter() {
            let view = self.view();
            let thought = &mut view.party_thought(assigner);
            for (n, seat) in view.state.parties.list[at].members.iter().enumerate() {
                let lean = match before[n] {
                    Some(was) if was == position => 1.0,
                    // It was passed over for this role though there was room.
                    Some(was) if was > position && role.holders.is_none() => -1.0,
                    _ => 0.0,
                };
                if seat.role.is_none() && view.state.is_active(seat.who) {
                    suited.extend(view.suits(thought, role, seat.who, lean).map(|s| (n, s)));
                }
            }
            suited.sort_by(|a, b| b.1.total_cmp(&a.1));
            for (n, _) in suited.drain(..).take(role.holders.map_or(usize::MAX, |p| p as usize)) {
                self.state.parties.list[at].members[n].role = Some(position);
            }
        }
        self.state.parties.list[at].assigner = assigner;
        self.state.touch_party(party);
        for (n, was) in before.into_iter().enumerate() {
            let seat = &self.state.parties.list[at].members[n];
            if let Some(role) = seat.role.filter(|_| asked || seat.role != was) {
                self.address(declared.announces, assigner, seat.who, 0, declared.roles[role].word);
            }
        }
    }
}

impl World {
    /// Has a member ask the others what they can do, and give each a role. It says so aloud at the
    /// next step. From then on the roles are filled again whenever someone falls, comes or goes.
    pub fn assign_roles(&mut self, assigner: CharacterId) -> Result {
        self.log_party(|| super::Input::AssignRoles(assigner));
        self.state.find_active(assigner)?;
        let (assigner, party) = self.state.find_party(assigner)?;
        let mut sim = self.sim();
        sim.assign_roles(party, assigner, true);
        sim.commit();
        Ok(())
    }

    /// A character's role in its party, if it has one.
    pub fn role(&self, who: CharacterId) -> Result<Option<&str>> {
        let seat = self.state.parties.seat(self.state.find_character(who)?);
        Ok(seat.and_then(|seat| Some(self.view().program.party.roles.name(seat.role?))))
    }

    /// Every capability of a character as its facts now stand. It need not be in a party.
    pub fn capabilities(&self, who: CharacterId) -> Result<Vec<Capability>> {
        let view = self.view();
        let thought = &mut view.party_thought(self.state.find_present(who)?);
        let declared = &view.program.party.capabilities;
        let describe = |(position, _)| {
            let (value, claimed) = view.capability(thought, position);
            Capability { name: declared.shared_name(position), value, claimed }
        };
        Ok(declared.iter().map(describe).collect())
    }
}
