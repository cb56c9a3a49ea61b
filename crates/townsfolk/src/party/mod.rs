//! Parties: who is in one, which part each plays, who leads, and who is trusted.
//!
//! A party has no id of its own: any member stands for it. The engine never makes a member act.
//! It keeps roles and orders, which members' own plans read.

mod estimate;
mod imagine;
mod lead;
mod role;
mod save;
mod trust;
mod weigh;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use lead::{Alternative, PartyOrder};
pub use role::Capability;
use rustc_hash::FxHashMap;
pub use save::Input;
pub(crate) use save::Saved;
use serde::Serialize;
use townsfolk_pack::program::{Detail, Expr, Function, number};

use crate::believe::Thought;
use crate::limit::MEMBERS;
use crate::schedule::topic;
use crate::world::{Details, Sim, State, Status, View};
use crate::{CharacterId, Error, Result, World, dice};

#[derive(Debug, Clone, Default)]
pub(crate) struct Parties {
    list: Vec<Party>,
    /// The positions of those with no members.
    free: BTreeSet<u32>,
    /// Each member's party, and its position in it.
    seats: FxHashMap<u32, (u32, u32)>,
    /// Parties with something to do at the next step, in order.
    waiting: BTreeSet<u32>,
}

#[derive(Debug, Clone, Default)]
struct Party {
    members: Vec<Seat>,
    /// Who last assigned the roles; 0 if nobody has.
    assigner: u32,
    /// Whether someone has fallen, risen, come or gone since the last step.
    shaken: bool,
    /// 0 if it has never had one.
    leader: u32,
    /// The foe in the latest order to harm one.
    focus: u32,
}

#[derive(Debug, Clone, Default)]
struct Seat {
    who: u32,
    role: Option<u16>,
    /// What it said of each capability when roles were last assigned.
    claims: Vec<f32>,
    order: Option<lead::Given>,
    /// Whether it waits for an order.
    asking: bool,
    record: trust::Record,
}

/// One member of a party, as it stands.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// Who.
    pub who: CharacterId,
    /// Its role, if it has one.
    pub role: Option<Arc<str>>,
    /// Whether it is the leader.
    pub leads: bool,
    /// How much of what it could have done it has done, from 0 to 1.
    pub trust: f32,
    /// Whether that is under the pack's bar.
    pub distrusted: bool,
}

impl Parties {
    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    #[inline]
    fn of(&self, who: u32) -> Option<&Party> {
        self.seats.get(&who).map(|&(party, _)| &self.list[party as usize])
    }

    #[inline]
    fn seat(&self, who: u32) -> Option<&Seat> {
        let &(party, n) = self.seats.get(&who)?;
        Some(&self.list[party as usize].members[n as usize])
    }

    fn seat_mut(&mut self, who: u32) -> Option<&mut Seat> {
        let &(party, n) = self.seats.get(&who)?;
        Some(&mut self.list[party as usize].members[n as usize])
    }

    /// The seat of `who`, if it is in the same party as `me`.
    #[inline]
    fn seat_beside(&self, me: u32, who: u32) -> Option<&Seat> {
        let &(party, n) = self.seats.get(&who)?;
        (who == me || self.seats.get(&me)?.0 == party)
            .then(|| &self.list[party as usize].members[n as usize])
    }

    fn attend_to(&mut self, party: u32) {
        self.waiting.insert(party);
    }

    fn number_seats(&mut self, party: u32) {
        let members = self.list[party as usize].members.iter();
        if members.len() == 0 {
            self.free.insert(party);
        }
        self.seats.extend(members.zip(0..).map(|(seat, n)| (seat.who, (party, n))));
    }
}

impl State {
    /// A character, and the members of its party who are with it.
    pub fn comrades(&self, me: u32) -> impl Iterator<Item = u32> {
        let party = self.parties.of(me);
        let members = party.into_iter().flat_map(|party| &party.members).map(|seat| seat.who);
        let present = members.filter(move |&who| who == me || self.together(me, who));
        present.chain(party.is_none().then_some(me))
    }

    /// The position of a character, and that of its party.
    fn find_party(&self, member: CharacterId) -> Result<(u32, u32)> {
        let who = self.find_character(member)?;
        let seat = self.parties.seats.get(&who);
        Ok((who, seat.ok_or(Error::Impossible("this character is in no party"))?.0))
    }

    fn touch_party(&mut self, party: u32) {
        for n in 0..self.parties.list[party as usize].members.len() {
            self.touch(self.parties.list[party as usize].members[n].who, topic::PARTY);
        }
    }

    fn shake_party(&mut self, party: u32) {
        self.parties.list[party as usize].shaken = true;
        self.parties.attend_to(party);
        self.touch_party(party);
    }

    fn leave_party(&mut self, who: u32) {
        let Some(&(party, n)) = self.parties.seats.get(&who) else { return };
        self.shake_party(party);
        self.parties.seats.remove(&who);
        self.parties.list[party as usize].members.remove(n as usize);
        self.parties.number_seats(party);
    }
}

impl View<'_> {
    /// The built-in functions that ask about the thinker's party.
    pub fn ask_party(&self, me: u32, function: Function, first: u32, second: u32) -> u32 {
        let parties = &self.state.parties;
        let order = || parties.seat(me)?.order.as_ref();
        let answer = match function {
            Function::HasRole => {
                parties.seat_beside(me, first).map(|seat| (seat.role == Some(second as u16)).into())
            }
            Function::InRole => parties.of(me).and_then(|party| {
                party.members.iter().find(|seat| seat.role == Some(first as u16)).map(|s| s.who)
            }),
            Function::Claimed => parties
                .seat_beside(me, first)
                .and_then(|seat| seat.claims.get(second as usize).copied().map(number)),
            Function::TrustIn => parties.seat_beside(me, first).map(|s| number(s.record.trust())),
            Function::PartyLeader => parties.of(me).map(|party| party.leader),
            Function::PartyFocus => parties.of(me).map(|party| party.focus),
            Function::Ordered => order().map(|order| (order.tactic == first as u16).into()),
            Function::OrderTarget => order().map(|order| order.target),
            Function::OrderGiver => order().map(|order| order.giver),
            _ => None,
        };
        answer.unwrap_or(0)
    }

    fn party_thought(&self, me: u32) -> Thought {
        Thought::new(me, dice::mix(self.state.now, self.state.character(me).mind.turn.into()))
    }

    /// Works out one of the party formulas about `who` and `target`.
    #[inline]
    fn judge(&self, thought: &mut Thought, expr: &Expr, who: u32, target: u32) -> u32 {
        (thought.registers[0], thought.registers[1], thought.fuel) =
            (who, target, crate::limit::FUEL);
        self.eval(thought, expr)
    }

    fn rate(&self, thought: &mut Thought, expr: &Expr, who: u32, target: u32) -> f32 {
        f32::from_bits(self.judge(thought, expr, who, target))
    }
}

impl Sim<'_> {
    #[inline]
    pub fn lead_parties(&mut self) {
        if self.state.parties.is_busy() {
            for party in std::mem::take(&mut self.state.parties.waiting) {
                if std::mem::take(&mut self.state.parties.list[party as usize].shaken) {
                    self.replace_leader(party);
                    self.close_ranks(party);
                }
                self.answer_calls(party);
            }
        }
    }

    pub fn party_status_changed(&mut self, who: u32) {
        match self.state.parties.seats.get(&who) {
            Some(_) if self.state.character(who).status == Status::Removed => {
                self.state.leave_party(who)
            }
            Some(&(party, _)) => self.state.shake_party(party),
            None => {}
        }
    }

    /// Has one member say something to another, or of itself, if the pack has a speech for it.
    fn address(&mut self, speech: Option<u16>, speaker: u32, member: u32, other: u32, word: u32) {
        let mut details = Details::default();
        details[Detail::Actor as usize] = speaker;
        details[Detail::Target as usize] = if member == speaker { 0 } else { member };
        details[Detail::Other as usize] = other;
        details[Detail::Word as usize] = word;
        if let Some(kind) = speech {
            self.say(kind, details, None);
        }
    }
}

impl World {
    fn log_party(&mut self, input: impl FnOnce() -> Input) {
        self.log(|| crate::Input::Party(input()));
    }

    /// Makes a party of these characters. Any of them who is in another party leaves it.
    pub fn form_party(&mut self, members: impl IntoIterator<Item = CharacterId>) -> Result {
        let ids: Vec<_> = members.into_iter().take(MEMBERS + 1).collect();
        self.log_party(|| Input::FormParty(ids.clone()));
        let members = ids.iter().map(|&id| self.state.find_living(id));
        let members = members.collect::<Result<Vec<_>>>()?;
        if members.len() > MEMBERS {
            return Err(Error::Limit("1,024 members in a party"));
        } else if (1..members.len()).any(|n| members[..n].contains(&members[n])) {
            return Err(Error::Impossible("a party cannot list one character twice"));
        }
        members.iter().for_each(|&who| self.state.leave_party(who));
        let Parties { list, free, .. } = &mut self.state.parties;
        let free = free.pop_first().map_or(list.len(), |free| free as usize);
        list.resize_with(list.len().max(free + 1), Party::default);
        let members = members.into_iter().map(|who| Seat { who, ..Seat::default() }).collect();
        list[free] = Party { members, ..Party::default() };
        self.state.parties.waiting.remove(&(free as u32));
        self.state.parties.number_seats(free as u32);
        self.state.touch_party(free as u32);
        Ok(())
    }

    /// Adds a character to the party that `member` is in.
    pub fn join_party(&mut self, who: CharacterId, member: CharacterId) -> Result {
        self.log_party(|| Input::JoinParty(who, member));
        let (who, (_, party)) = (self.state.find_living(who)?, self.state.find_party(member)?);
        if self.state.parties.seats.get(&who).is_some_and(|seat| seat.0 == party) {
            return Ok(());
        } else if self.state.parties.list[party as usize].members.len() >= MEMBERS {
            return Err(Error::Limit("1,024 members in a party"));
        }
        self.state.leave_party(who);
        self.state.parties.list[party as usize].members.push(Seat { who, ..Seat::default() });
        self.state.parties.number_seats(party);
        self.state.shake_party(party);
        Ok(())
    }

    /// Takes a character out of its party, if it is in one.
    pub fn leave_party(&mut self, who: CharacterId) -> Result {
        self.log_party(|| Input::LeaveParty(who));
        let who = self.state.find_character(who)?;
        self.state.leave_party(who);
        Ok(())
    }

    /// Everyone in a character's party, the dead included; empty if it is in none.
    pub fn party(&self, member: CharacterId) -> Result<Vec<Member>> {
        let party = self.state.parties.of(self.state.find_character(member)?);
        let declared = &self.view().program.party;
        let describe = |seat: &Seat| Member {
            who: self.state.id_of(seat.who),
            role: seat.role.map(|role| declared.roles.shared_name(role)),
            leads: party.is_some_and(|party| party.leader == seat.who),
            trust: seat.record.trust(),
            distrusted: seat.record.trust() < declared.trust.distrust_below,
        };
        Ok(party.into_iter().flat_map(|party| &party.members).map(describe).collect())
    }
}
