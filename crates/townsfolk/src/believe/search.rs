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

#[inline(never)]
fn gather(spare: &mut Members, members: impl Iterator<Item = u32>) -> [&[u32]; 2] {
    spare.extend(members);
    [spare, &[]]
}

impl View<'_> {
    /// The members of a search's collection, in two runs. Those that are not in a list already are
    /// gathered in `spare`.
    #[inline]
    #[must_use]
    pub fn members<'m>(
        &'m self,
        thought: &mut Thought,
        search: &Search,
        spare: &'m mut Members,
    ) -> [&'m [u32]; 2] {
        let (state, me) = (self.state, thought.me);
        let person = state.character(me);
        let (here, notices) =
            (|| &state.places[person.place as usize], || usize::from(self.archetype(me).notices));
        thought.reads |= topics::of_collection(search.among);
        let list: &[u32] = match search.among {
            Collection::Nearby => return state.company_lists(me, notices()),
            Collection::Known => return [person.lore.known(), &[]],
            Collection::Party => return gather(spare, state.comrades(me)),
            Collection::Memories => {
                let events = self.recall(thought).map(|memory| memory.event);
                return gather(spare, events.inspect(|&event| state.events.fetch(event)));
            }
            Collection::Errands | Collection::Requests => {
                return gather(spare, self.open_quests(me, search.among == Collection::Errands));
            }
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
                let most = if thought.all_knowing { limit::SEARCHED } else { notices() };
                &living[..if seen { living.len().min(most) } else { 0 }]
            }
            Collection::Bodies => {
                &here().bodies[here().bodies.len().saturating_sub(limit::NOTICED)..]
            }
            Collection::Carried => &state.affairs(me).carried,
            Collection::Items => &here().items,
            Collection::Places => &state.regions[state.region_of(me) as usize].places,
            Collection::Exits => &here().exits,
        };
        [&list[..list.len().min(limit::SEARCHED)], &[]]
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
        let mut spare = Members::new();
        let [front, back] = self.members(thought, search, &mut spare);
        let count = (front.len() + back.len()).min(thought.fuel as usize);
        if count == 0 {
            return 0;
        }
        thought.fuel -= count as u32;
        let (salt, mut total, mut best) = (thought.salt, 0.0, (0, f32::NEG_INFINITY));
        let (first, clauses) = split_filter(search);
        let first = first.map(|(fact, wanted)| (fact, self.eval(thought, wanted)));
        for n in 0..count {
            let member = front.get(n).copied().unwrap_or_else(|| back[n - front.len()]);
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
