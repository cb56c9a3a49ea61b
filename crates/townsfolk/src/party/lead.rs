//! The leader, and its orders.
//!
//! An order is only something that a member's plan can read. Whether it is obeyed is up to the pack.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use townsfolk_pack::program::Impact;

use super::Input;
use super::estimate::UNITS;
use super::weigh::{CANDIDATES, weigh};
use crate::error::find;
use crate::schedule::topic;
use crate::world::{Sim, View};
use crate::{CharacterId, Error, Result, World, dice};

/// An order as a member holds it. A save names its tactics; the engine counts them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Given<T = u16> {
    pub tactic: T,
    pub target: u32,
    pub giver: u32,
    /// Whether it came from the host, and so stands until it is lifted.
    standing: bool,
    /// Tactic, target, outlook and imagined fights, best first.
    weighed: Vec<(T, u32, f32, u32)>,
    work: u32,
}

/// An order, and why it was given.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PartyOrder {
    /// Who gave it.
    pub giver: CharacterId,
    /// What to do.
    pub tactic: Arc<str>,
    /// To whom.
    pub target: Option<CharacterId>,
    /// What the leader weighed, starting with this order. Empty for an order from the host.
    pub weighed: Vec<Alternative>,
    /// The imagined turns that it took, which is never more than the pack's budget.
    pub work: u32,
}

/// One order that a leader thought of.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Alternative {
    /// What to do.
    pub tactic: Arc<str>,
    /// To whom.
    pub target: Option<CharacterId>,
    /// How the fight looked a few rounds after it, on average: -1 is lost, and about 1 is won.
    pub outlook: f32,
    /// In how many imagined fights. Poor orders are dropped after a few.
    pub fights: u32,
}

impl<T> Given<T> {
    /// The same with its tactics known another way; `None` if its own is not known.
    pub fn renamed<U>(&self, rename: impl Fn(&T) -> Option<U>) -> Option<Given<U>> {
        let weighed = self.weighed.iter().take(CANDIDATES);
        let weighed = weighed.filter_map(|w| Some((rename(&w.0)?, w.1, w.2, w.3))).collect();
        let Self { target, giver, standing, work, .. } = *self;
        Some(Given { tactic: rename(&self.tactic)?, target, giver, standing, weighed, work })
    }

    /// Everyone whom it names.
    pub fn characters(&self) -> impl Iterator<Item = u32> {
        self.weighed.iter().map(|weighed| weighed.1).chain([self.target, self.giver])
    }
}

impl View<'_> {
    /// The best order for a member, as its leader sees the fight.
    fn think_of_order(&self, leader: u32, member: u32) -> Option<Given> {
        let (declared, thought) = (&self.program.party, &mut self.party_thought(leader));
        let model = self.estimate(thought, member, UNITS)?;
        let named = |choice: super::imagine::Choice| {
            (model.units[0].moves[choice.position].tactic, model.units[choice.target].who)
        };
        let key = dice::mix(dice::mix(self.state.seed, self.state.now), member.into());
        let (tried, work) = weigh(&model, &declared.leader, key, |choice| {
            let (tactic, target) = named(choice);
            let when = declared.tactics[tactic].when.as_ref();
            let hostile = matches!(declared.tactics[tactic].impact, Impact::Harm | Impact::Hinder);
            let spared =
                self.state.character(target).flags & crate::world::flag::NEVER_A_TARGET != 0;
            !(hostile && spared && target != member)
                && when.is_none_or(|when| self.judge(thought, when, member, target) != 0)
        });
        let (tactic, target) = named(tried.first()?.choice);
        let weighed = tried.iter().map(|t| (named(t.choice), t.outlook(), t.fights));
        let weighed = weighed.map(|((tactic, on), outlook, n)| (tactic, on, outlook, n)).collect();
        Some(Given { tactic, target, giver: leader, standing: false, weighed, work })
    }
}

impl Sim<'_> {
    /// Makes a member the leader. What the last one ordered lapses.
    fn take_command(&mut self, party: u32, who: u32) {
        let old = std::mem::replace(&mut self.state.parties.list[party as usize].leader, who);
        if old != who {
            self.lapse_orders(party);
            self.address(self.program.party.leader.takes_command, who, 0, 0, 0);
        }
    }

    /// Ends every order but the host's.
    pub(super) fn lapse_orders(&mut self, party: u32) {
        let held = &mut self.state.parties.list[party as usize];
        held.focus = 0;
        for seat in &mut held.members {
            seat.order.take_if(|order| !order.standing);
        }
        self.state.touch_party(party);
    }

    /// Has the fittest NPC among the living take the lead.
    fn elect(&mut self, party: u32) {
        let (view, score) = (self.view(), self.program.party.leader.score.as_ref());
        let members = view.state.parties.list[party as usize].members.iter().map(|seat| seat.who);
        let able = members.filter(|&who| view.state.is_active(who) && !view.is_player(who));
        let fitness = |who| score.map_or(0.0, |s| view.rate(&mut view.party_thought(who), s, 0, 0));
        match able.map(|who| (who, -fitness(who))).min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((who, _)) => self.take_command(party, who),
            None => self.lapse_orders(party),
        }
    }

    /// Finds a new leader, if the party had one who has fallen or left.
    pub(super) fn replace_leader(&mut self, party: u32) {
        let (parties, leader) =
            (&self.state.parties, self.state.parties.list[party as usize].leader);
        let stays = parties.seats.get(&leader).is_some_and(|seat| seat.0 == party);
        if leader != 0 && !(stays && self.state.is_active(leader)) {
            self.elect(party);
        }
    }

    /// Gives an order to each member who has called for one, or leaves it to itself.
    pub(super) fn answer_calls(&mut self, party: u32) {
        for n in 0..self.state.parties.list[party as usize].members.len() {
            let held = &mut self.state.parties.list[party as usize];
            let (leader, seat) = (held.leader, &mut held.members[n]);
            let member = seat.who;
            if !std::mem::take(&mut seat.asking) || seat.order.as_ref().is_some_and(|o| o.standing)
            {
                continue;
            }
            let view = self.view();
            let leads = view.state.parties.seat_beside(member, leader).is_some()
                && view.state.is_active(leader)
                && !view.is_player(leader);
            let heard = leads && view.state.together(leader, member);
            let order = heard.then(|| view.think_of_order(leader, member)).flatten();
            self.hand_order(party, member, order);
        }
    }

    /// An order is spoken unless it is the one that the member has already.
    fn hand_order(&mut self, party: u32, member: u32, order: Option<Given>) {
        let gist = |order: &Given| (order.giver, order.tactic, order.target);
        let Some(seat) = self.state.parties.seat_mut(member) else { return };
        let (new, old) = (order.as_ref().map(gist), seat.order.as_ref().map(gist));
        seat.order = order;
        self.state.touch(member, topic::PARTY);
        let Some((giver, tactic, target)) = new else { return };
        let declared = &self.program.party.tactics[tactic];
        let focus = &mut self.state.parties.list[party as usize].focus;
        if declared.impact == Impact::Harm && ![0, member, *focus].contains(&target) {
            *focus = target;
            self.state.touch_party(party);
        }
        if new != old && giver != member {
            self.address(self.program.party.leader.orders, giver, member, target, declared.word);
        }
    }
}

impl World {
    /// Makes a member its party's leader. If it falls or leaves, the fittest NPC takes over. A
    /// player who leads gives orders only through [`give_order`](Self::give_order).
    pub fn appoint_leader(&mut self, who: CharacterId) -> Result {
        self.log_party(|| Input::AppointLeader(who));
        self.state.find_active(who)?;
        let ((who, party), mut sim) = (self.state.find_party(who)?, self.sim());
        sim.take_command(party, who);
        sim.commit();
        Ok(())
    }

    /// Has the party of `member` take its fittest NPC for a leader, by the pack's score.
    pub fn choose_leader(&mut self, member: CharacterId) -> Result {
        self.log_party(|| Input::ChooseLeader(member));
        let ((_, party), mut sim) = (self.state.find_party(member)?, self.sim());
        sim.elect(party);
        sim.commit();
        Ok(())
    }

    /// Says that a member is about to choose an action. At the next step, before it does, its leader
    /// looks ahead and gives it an order. With no leader at hand, it is left with none.
    pub fn call_for_orders(&mut self, who: CharacterId) -> Result {
        self.log_party(|| Input::CallForOrders(who));
        self.state.find_active(who)?;
        let (who, party) = self.state.find_party(who)?;
        self.state.parties.seat_mut(who).into_iter().for_each(|seat| seat.asking = true);
        self.state.parties.attend_to(party);
        Ok(())
    }

    /// Has someone, such as the player, order a member to use a tactic. The order stands, whatever
    /// the leader thinks, until it is replaced or [lifted](Self::lift_order).
    pub fn give_order(
        &mut self,
        giver: CharacterId,
        who: CharacterId,
        tactic: &str,
        target: Option<CharacterId>,
    ) -> Result {
        self.log_party(|| Input::GiveOrder(giver, who, tactic.into(), target));
        self.state.find_living(who)?;
        let (giver, (who, party)) = (self.state.find_active(giver)?, self.state.find_party(who)?);
        let tactic = find(&self.view().program.party.tactics, "tactic", tactic)?;
        let target = target.map_or(Ok(0), |target| self.state.find_present(target))?;
        let order = Given { tactic, target, giver, standing: true, weighed: Vec::new(), work: 0 };
        let mut sim = self.sim();
        sim.hand_order(party, who, Some(order));
        sim.commit();
        Ok(())
    }

    /// Takes a member's order away, whoever gave it.
    pub fn lift_order(&mut self, who: CharacterId) -> Result {
        self.log_party(|| Input::LiftOrder(who));
        let (who, party) = self.state.find_party(who)?;
        self.sim().hand_order(party, who, None);
        Ok(())
    }

    /// The order that a character holds, and what was weighed in giving it.
    pub fn party_order(&self, who: CharacterId) -> Result<Option<PartyOrder>> {
        let (state, tactics) = (&self.state, &self.view().program.party.tactics);
        let order = state.parties.seat(state.find_character(who)?).and_then(|s| s.order.as_ref());
        let alternative = |&(tactic, target, outlook, fights): &(u16, u32, f32, u32)| Alternative {
            tactic: tactics.shared_name(tactic),
            target: state.character_id(target),
            outlook,
            fights,
        };
        order.map_or(Ok(None), |order| {
            Ok(Some(PartyOrder {
                giver: state
                    .character_id(order.giver)
                    .ok_or(Error::Impossible("nobody gave it"))?,
                tactic: tactics.shared_name(order.tactic),
                target: state.character_id(order.target),
                weighed: order.weighed.iter().map(alternative).collect(),
                work: order.work,
            }))
        })
    }
}
