//! Searches through what a character can see or remember.

use smallvec::SmallVec;
use townsfolk_pack::program::{Collection, Expr, Search, Subject, Tally, number};

use super::{Thought, topics};
use crate::world::View;
use crate::{dice, limit};

pub(crate) type Members = SmallVec<[u32; limit::NOTICED]>;

/// A filter's clauses. Many start with `member.fact == ...` and the same value for every member;
/// that one is given apart, as it turns most members down without any evaluating.
fn split_filter(search: &Search) -> (Option<(u16, &Expr)>, &[Expr]) {
    let clauses = match &search.filter {
        Some(Expr::All(clauses)) => clauses,
        filter => filter.as_slice(),
    };
    if let [Expr::Same(sides), rest @ ..] = clauses
        && let [Expr::Fact(fact, of), wanted @ (Expr::Own(_) | Expr::Const(_) | Expr::Me)] =
            &**sides
        && matches!(**of, Expr::Var(register) if register == search.register)
    {
        return (Some((*fact, wanted)), rest);
    }
    (None, clauses)
}

impl View<'_> {
    pub fn members(&self, thought: &mut Thought, search: &Search, out: &mut Members) {
        let (state, me) = (self.state, thought.me);
        let person = state.character(me);
        let here = &state.places[person.place as usize];
        thought.reads |= topics::of_collection(search.among);
        let list: &[u32] = match search.among {
            Collection::Nearby => {
                return state
                    .company_lists(me, self.archetype(me).notices.into())
                    .iter()
                    .for_each(|list| out.extend_from_slice(list));
            }
            Collection::Party => return out.extend(state.comrades(me)),
            Collection::Known => return out.extend_from_slice(person.lore.known()),
            Collection::Memories => {
                let events = self.recall(thought).map(|memory| memory.event);
                return out.extend(events.inspect(|&event| state.events.fetch(event)));
            }
            Collection::Errands => return out.extend(self.open_quests(me, true)),
            Collection::Requests => return out.extend(self.open_quests(me, false)),
            Collection::CarriedBy => {
                let of = self.eval(thought, &search.of);
                let seen =
                    of == me || thought.all_knowing || self.in_sight(me, Subject::Character, of);
                if seen { &state.affairs(of).carried } else { &[] }
            }
            Collection::PeopleIn => {
                let place = self.eval(thought, &search.of);
                let seen = thought.all_knowing || place == person.place;
                let living = &state.places[place as usize].living;
                let most = if thought.all_knowing {
                    limit::SEARCHED
                } else {
                    self.archetype(me).notices.into()
                };
                &living[..if seen { living.len().min(most) } else { 0 }]
            }
            Collection::Bodies => &here.bodies[here.bodies.len().saturating_sub(limit::NOTICED)..],
            Collection::Carried => &state.affairs(me).carried,
            Collection::Items => &here.items,
            Collection::Places => &state.regions[state.region_of(me) as usize].places,
            Collection::Exits => &here.exits,
        };
        out.extend_from_slice(&list[..list.len().min(limit::SEARCHED)]);
    }

    /// Puts a member in the search's register. Each member gets rolls of its own.
    #[inline]
    pub fn consider(
        &self,
        thought: &mut Thought,
        search: &Search,
        member: u32,
        n: usize,
        salt: u64,
    ) {
        *thought.register(search.register) = member;
        thought.salt = dice::mix(salt, n as u64 + 1);
    }

    #[inline(never)]
    pub(super) fn search(&self, thought: &mut Thought, search: &Search) -> u32 {
        let mut members = Members::new();
        self.members(thought, search, &mut members);
        members.truncate(thought.fuel as usize);
        thought.fuel -= members.len() as u32;
        let (salt, mut total, mut best) = (thought.salt, 0.0, (0, f32::NEG_INFINITY));
        let (first, clauses) = split_filter(search);
        let first = first.map(|(fact, wanted)| (fact, self.eval(thought, wanted)));
        for (n, &member) in members.iter().enumerate() {
            if first.is_some_and(|(fact, wanted)| self.fact(thought, fact, member) != wanted) {
                continue;
            }
            self.consider(thought, search, member, n, salt);
            if clauses.iter().any(|clause| self.part(thought, clause) == 0) {
                continue;
            }
            let scored =
                search.score.as_ref().filter(|_| matches!(search.tally, Tally::Sum | Tally::Best));
            let score = scored.map_or(1.0, |score| self.number(thought, score));
            total += score;
            if score > best.1 {
                best = (member, score);
            }
            if search.tally == Tally::Any || (search.tally == Tally::Best && scored.is_none()) {
                break;
            }
        }
        thought.salt = salt;
        match search.tally {
            Tally::Any => (best.0 != 0).into(),
            Tally::Count | Tally::Sum => number(total),
            Tally::Best => best.0,
        }
    }
}
