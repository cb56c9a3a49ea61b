//! The built-in functions.

use townsfolk_pack::program::{Detail, Expr, Function, Subject, number};

use super::{Thought, topics};
use crate::Time;
use crate::id::{DAY, HOUR, MINUTE, from_seconds};
use crate::memory::{self, Memory};
use crate::schedule::topic;
use crate::world::{Held, Status, View, flag};

impl<'a> View<'a> {
    /// The commonest functions are quick, and are kept apart from the rest.
    #[inline(never)]
    pub(super) fn call(
        &self,
        thought: &mut Thought,
        function: Function,
        arguments: &[Expr],
    ) -> u32 {
        let (state, me) = (self.state, thought.me);
        let mut argument = |n| arguments.get(n).map_or(0, |expr| self.eval(thought, expr));
        let (first, second) = (argument(0), argument(1));
        thought.reads |= topics::of_function(function);
        match function {
            Function::Here => state.character(me).place,
            Function::Near => state.together(me, first).into(),
            Function::Regard => {
                self.read_opinion(thought, first).map_or(0, |n| number(self.regard(me, n)))
            }
            _ => self.call_rarer(thought, function, first, second),
        }
    }

    #[inline(never)]
    fn call_rarer(
        &self,
        thought: &mut Thought,
        function: Function,
        first: u32,
        second: u32,
    ) -> u32 {
        let (state, program, me) = (self.state, self.program, thought.me);
        let mut clock = |period, value: u64| {
            thought.changes_every(period, state.now);
            number(value as f32)
        };
        match function {
            Function::Hour => clock(HOUR, Time(state.now).hour()),
            Function::Minute => clock(MINUTE, Time(state.now).minute()),
            Function::Day => clock(DAY, Time(state.now).day()),
            Function::Abs => number(f32::from_bits(first).abs()),
            Function::Floor => number(libm::floorf(f32::from_bits(first))),
            Function::Here | Function::Near | Function::Regard => {
                unreachable!("`call` answers these")
            }
            Function::PlaceOfKind => {
                let kinds = &state.regions[state.region_of(me) as usize].first_of_kind;
                kinds.get(&first).copied().unwrap_or(0)
            }
            Function::PlaceKind => state.places[first as usize]
                .kind
                .checked_sub(1)
                .map_or(0, |kind| program.places[kind].word),
            Function::ItemKind => state.items[first as usize]
                .kind
                .checked_sub(1)
                .map_or(0, |kind| program.items[kind].word),
            Function::Archetype => self.archetype(first).word,
            Function::InSight => u32::from(self.in_sight(me, Subject::Item, first)),
            Function::Holder => {
                let seen = thought.all_knowing || self.in_sight(me, Subject::Item, first);
                match state.items[first as usize].held {
                    Held::By(who) if seen => who,
                    _ => 0,
                }
            }
            Function::PlaceOf => {
                let seen = thought.all_knowing || self.in_sight(me, Subject::Character, first);
                state.character(first).place * u32::from(seen)
            }
            Function::Alive => self.believes_alive(thought, first).into(),
            Function::Player => u32::from(first != 0 && self.is_player(first)),
            Function::Protected => {
                u32::from(state.character(first).flags & flag::NEVER_A_TARGET != 0)
            }
            Function::Tie => state.affairs(me).tie_with(first),
            Function::Grievance | Function::Favour => {
                let sign = if function == Function::Favour { 1 } else { -1 };
                let moved = |memory: &Memory| sign * i32::from(self.moved_toward(memory, first));
                let causes = self.recall(thought).filter(|memory| moved(memory) > 0);
                causes.max_by_key(|memory| moved(memory)).map_or(0, |memory| memory.event)
            }
            Function::LastSeen => {
                let events = self.recall(thought).map(|memory| &state.events[memory.event]);
                let with = events.filter(|e| {
                    first != 0 && (e[Detail::Actor] == first || e[Detail::Target] == first)
                });
                with.max_by_key(|event| event.time).map_or(0, |event| event[Detail::Place])
            }
            Function::Remembers => self.source_of(thought, first).is_some().into(),
            Function::Saw => (self.source_of(thought, first) == Some(0)
                && state.events[first].inventor == 0)
                .into(),
            Function::Source => self.source_of(thought, first).unwrap_or(0),
            Function::Weight => self
                .recall(thought)
                .find(|m| m.event == first)
                .map_or(0, |m| number(m.weight.into())),
            Function::Settled => {
                self.recall(thought).any(|m| m.event == first && m.settled()).into()
            }
            Function::Fatal => {
                (first != 0 && program.events[state.events[first].kind].fatal).into()
            }
            // Someone who garbles a tale does not know that they have.
            Function::Invented => {
                let event = &state.events[first];
                (event.inventor == me && event.story == event.serial).into()
            }
            Function::Within => {
                let until = state.events[first].time + from_seconds(second);
                let within = first != 0 && state.now <= until;
                if within {
                    thought.changes_at(until + 1);
                }
                within.into()
            }
            Function::Unprocessed => number(state.affairs(me).percepts.len() as f32),
            Function::Addressed => u32::from(!state.affairs(me).speeches.is_empty()),
            Function::News => self.news(thought, first),
            Function::Willing => self.objection(thought, first).is_none().into(),
            Function::Distance => {
                let (a, b) = (self.position(thought, first), self.position(thought, second));
                let (x, y) = (a[0] - b[0], a[1] - b[1]);
                number(libm::sqrtf(x * x + y * y))
            }
            Function::HasRole
            | Function::InRole
            | Function::Claimed
            | Function::TrustIn
            | Function::PartyLeader
            | Function::PartyFocus
            | Function::Ordered
            | Function::OrderTarget
            | Function::OrderGiver => self.ask_party(me, function, first, second),
        }
    }

    /// Where a character stands, as far as the thinker can tell.
    pub fn position(&self, thought: &mut Thought, who: u32) -> [f32; 2] {
        let mut position = [0.0; 2];
        for (coordinate, &fact) in position.iter_mut().zip(&self.program.party.position) {
            *coordinate = f32::from_bits(self.fact(thought, fact, who));
        }
        position
    }

    /// The thinker's memories, faded and refuted ones too.
    #[inline]
    pub fn memories(&self, thought: &mut Thought) -> &'a [Memory] {
        let memories = self.state.lore(thought.me).memories();
        thought.reads |= topic::MEMORY;
        if !memories.is_empty() {
            thought.changes_every(HOUR, self.state.now);
        }
        memories
    }

    /// The memories that the thinker still has and believes.
    pub fn recall(&self, thought: &mut Thought) -> impl Iterator<Item = &'a Memory> + use<'a> {
        let hour = self.hour();
        self.memories(thought).iter().filter(move |memory| memory.is_believed(hour))
    }

    /// Who told the thinker of an event: 0 at first hand, `None` if it is not known.
    pub fn source_of(&self, thought: &mut Thought, event: u32) -> Option<u32> {
        thought.reads |= topic::PERCEPT;
        let fresh =
            self.state.affairs(thought.me).percepts.iter().find(|percept| percept.event == event);
        let remembered = self.recall(thought).find(|memory| memory.event == event);
        fresh.map(|percept| percept.source).or(remembered.map(|memory| memory.source))
    }

    fn believes_alive(&self, thought: &mut Thought, who: u32) -> bool {
        let lore = self.state.lore(thought.me);
        if who == thought.me
            || who == 0
            || thought.all_knowing
            || self.in_sight(thought.me, Subject::Character, who)
        {
            return matches!(self.state.character(who).status, Status::Active | Status::Unloaded);
        }
        match lore.opinion_of(who) {
            Some(n) => !lore.held()[n].is(memory::Held::DEAD),
            None => !self.recall(thought).any(|memory| {
                let event = &self.state.events[memory.event];
                event[Detail::Target] == who && self.program.events[event.kind].fatal
            }),
        }
    }
}
