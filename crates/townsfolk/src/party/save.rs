//! Parties in saves and in replays. Content goes by name, and characters by position.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lead::Given;
use super::trust::Record;
use super::{Parties, Party, Seat};
use crate::limit::MEMBERS;
use crate::world::{Status, View};
use crate::{CharacterId, Result, World};

/// Parties as a save holds them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    parties: Vec<SavedParty>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct SavedParty {
    members: Vec<SavedSeat>,
    assigner: u32,
    shaken: bool,
    leader: u32,
    focus: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct SavedSeat {
    who: u32,
    role: Option<Arc<str>>,
    claims: Vec<(Arc<str>, f32)>,
    order: Option<Given<Arc<str>>>,
    asking: bool,
    record: Record,
}

/// A host's call on a party, as data. Each stands for the [`World`] method of the same name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// The members.
    FormParty(Vec<CharacterId>),
    /// The newcomer, and a member.
    JoinParty(CharacterId, CharacterId),
    /// Who leaves.
    LeaveParty(CharacterId),
    /// Who assigns them.
    AssignRoles(CharacterId),
    /// The leader.
    AppointLeader(CharacterId),
    /// A member.
    ChooseLeader(CharacterId),
    /// Who calls.
    CallForOrders(CharacterId),
    /// The giver, the member, the tactic and its target.
    GiveOrder(CharacterId, CharacterId, String, Option<CharacterId>),
    /// The member.
    LiftOrder(CharacterId),
    /// The member, the tactic and its target.
    NoteAttempt(CharacterId, String, Option<CharacterId>),
    /// The member, and the amount.
    NoteResult(CharacterId, f32),
    /// A member.
    ReviewFight(CharacterId),
}

impl View<'_> {
    pub fn save_parties(self) -> Saved {
        let declared = &self.program.party;
        let seat = |seat: &Seat| SavedSeat {
            who: seat.who,
            role: seat.role.map(|role| declared.roles.shared_name(role)),
            claims: (0..)
                .zip(&seat.claims)
                .map(|(n, &claim)| (declared.capabilities.shared_name(n), claim))
                .collect(),
            order: (seat.order.as_ref())
                .and_then(|order| order.renamed(|&n| Some(declared.tactics.shared_name(n)))),
            asking: seat.asking,
            record: seat.record,
        };
        let party = |party: &Party| SavedParty {
            members: party.members.iter().map(seat).collect(),
            assigner: party.assigner,
            shaken: party.shaken,
            leader: party.leader,
            focus: party.focus,
        };
        Saved { parties: self.state.parties.list.iter().map(party).collect() }
    }

    /// The seat, and whether the pack has lost its role.
    fn restore_seat(self, saved: SavedSeat) -> Option<(Seat, bool)> {
        let declared = &self.program.party;
        self.state.characters.get(saved.who as usize).filter(|c| c.status != Status::Removed)?;
        let role = saved.role.as_ref().and_then(|role| declared.roles.find(role));
        let mut claims =
            vec![0.0; if saved.claims.is_empty() { 0 } else { declared.capabilities.len() }];
        for (name, claim) in saved.claims {
            if let Some(n) = declared.capabilities.find(&name) {
                claims[usize::from(n)] = claim.is_finite().then_some(claim)?;
            }
        }
        let named = saved.order.iter().flat_map(Given::characters);
        (self.all_exist(named) && saved.record.is_sound()).then_some(())?;
        let order = saved.order.and_then(|order| order.renamed(|name| declared.tactics.find(name)));
        let SavedSeat { who, asking, record, .. } = saved;
        Some((
            Seat { who, role, claims, order, asking, record },
            saved.role.is_some() && role.is_none(),
        ))
    }

    fn all_exist(self, mut characters: impl Iterator<Item = u32>) -> bool {
        characters.all(|who| (who as usize) < self.state.characters.len())
    }

    fn restore_party(self, saved: SavedParty) -> Option<Party> {
        let SavedParty { assigner, shaken, leader, focus, .. } = saved;
        self.all_exist([assigner, leader, focus].into_iter()).then_some(())?;
        let mut party = Party { members: Vec::new(), assigner, shaken, leader, focus };
        for seat in saved.members {
            let (seat, lost) = self.restore_seat(seat)?;
            party.shaken |= lost;
            party.members.push(seat);
        }
        (party.members.len() <= MEMBERS).then_some(party)
    }
}

impl World {
    /// Runs once all characters are in place. Fails if the save is not consistent.
    pub(crate) fn restore_parties(
        &mut self,
        saved: Saved,
    ) -> std::result::Result<(), &'static str> {
        let mut parties = Parties::default();
        for (position, saved) in (0..).zip(saved.parties) {
            let party = self.view().restore_party(saved).ok_or("a party is not consistent")?;
            let seats = parties.seats.len() + party.members.len();
            if party.shaken || party.members.iter().any(|seat| seat.asking) {
                parties.attend_to(position);
            }
            parties.list.push(party);
            parties.number_seats(position);
            if parties.seats.len() != seats {
                return Err("a character has two places in parties");
            }
        }
        self.state.parties = parties;
        Ok(())
    }

    pub(crate) fn apply_to_party(&mut self, input: &Input) -> Result {
        match *input {
            Input::FormParty(ref members) => self.form_party(members.iter().copied()),
            Input::JoinParty(who, member) => self.join_party(who, member),
            Input::LeaveParty(who) => self.leave_party(who),
            Input::AssignRoles(assigner) => self.assign_roles(assigner),
            Input::AppointLeader(who) => self.appoint_leader(who),
            Input::ChooseLeader(member) => self.choose_leader(member),
            Input::CallForOrders(who) => self.call_for_orders(who),
            Input::GiveOrder(giver, who, ref tactic, on) => self.give_order(giver, who, tactic, on),
            Input::LiftOrder(who) => self.lift_order(who),
            Input::NoteAttempt(who, ref tactic, on) => self.note_attempt(who, tactic, on),
            Input::NoteResult(who, amount) => self.note_result(who, amount),
            Input::ReviewFight(member) => self.review_fight(member),
        }
    }
}
