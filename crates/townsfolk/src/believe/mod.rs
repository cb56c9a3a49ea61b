//! Evaluates expressions from one character's point of view.
//!
//! This is the only way that a plan sees the world, so it is where "NPCs act on what they believe"
//! is enforced. It changes nothing, and notes what it read so that the scheduler knows when the
//! answer could change.

mod evaluate;
mod function;
mod search;
mod topics;

pub(crate) use topics::may_read;

pub(crate) use search::Members;

use townsfolk_pack::limit::{REGISTERS, VARIABLES};
use townsfolk_pack::program::{
    Binding, Clause, Condition, Detail, Details as Given, Expr, Guard, Rule, Subject,
};

use crate::id::{HOUR, NEVER};
use crate::schedule::topic;
use crate::world::{Details, Held, Status, View};
use crate::{dice, limit};

/// One character's train of thought.
pub(crate) struct Thought {
    pub me: u32,
    pub registers: [u32; REGISTERS],
    /// What the rolls are for.
    pub salt: u64,
    /// The topics read so far.
    pub reads: u64,
    /// The first time at which anything read so far changes by itself.
    pub due: u64,
    pub fuel: u32,
    pub all_knowing: bool,
}

impl Thought {
    #[inline]
    pub fn new(me: u32, salt: u64) -> Self {
        let registers = [0; REGISTERS];
        Self { me, registers, salt, reads: 0, due: NEVER, fuel: limit::FUEL, all_knowing: false }
    }

    /// Reuses the registers for another character. Every rule loads its own before it reads them.
    #[inline]
    pub fn begin(&mut self, me: u32) {
        (self.me, self.reads, self.due, self.fuel) = (me, 0, NEVER, limit::FUEL);
    }

    /// With an event and one other value where formulas about an event expect them.
    pub fn about(view: View<'_>, me: u32, event: u32, other: u32) -> Self {
        let mut thought = Self::new(me, view.state.events[event].serial);
        (thought.registers[usize::from(Rule::TRIGGER)], thought.registers[0]) = (event, other);
        thought
    }

    #[inline]
    pub fn load(&mut self, variables: &[u32; VARIABLES]) {
        self.registers[..VARIABLES].copy_from_slice(variables);
    }

    #[inline]
    pub fn variables(&self) -> [u32; VARIABLES] {
        std::array::from_fn(|n| self.registers[n])
    }

    #[inline]
    pub fn register(&mut self, register: u8) -> &mut u32 {
        &mut self.registers[usize::from(register) % REGISTERS]
    }

    #[inline]
    pub fn changes_at(&mut self, time: u64) {
        self.due = self.due.min(time);
    }

    pub fn changes_every(&mut self, period: u64, now: u64) {
        self.changes_at((now / period + 1) * period);
    }

    /// Thinks about something else with fresh registers, and keeps what that read.
    pub fn aside<T>(&mut self, first: u32, think: impl FnOnce(&mut Self) -> T) -> T {
        let (registers, salt) = (std::mem::replace(&mut self.registers, [0; REGISTERS]), self.salt);
        self.registers[0] = first;
        let result = think(self);
        (self.registers, self.salt) = (registers, salt);
        result
    }
}

impl View<'_> {
    /// Whole hours since time began. Memories and feelings fade by the hour.
    #[inline]
    pub fn hour(self) -> u32 {
        (self.state.now / HOUR) as u32
    }

    pub fn roll(self, thought: &mut Thought, site: u64) -> u64 {
        thought.reads |= topic::TURN;
        let who = dice::mix(self.state.seed, thought.me.into());
        dice::mix(dice::mix(who, thought.salt), site)
    }

    #[inline]
    pub fn holds(&self, thought: &mut Thought, condition: &Condition) -> bool {
        self.all_hold(thought, &condition.0)
    }

    #[inline(always)]
    fn all_hold(&self, thought: &mut Thought, clauses: &[Clause]) -> bool {
        clauses.is_empty() || self.test_each(thought, clauses)
    }

    #[inline(never)]
    fn test_each(&self, thought: &mut Thought, clauses: &[Clause]) -> bool {
        clauses.iter().all(|clause| self.test(thought, &clause.expr))
    }

    pub fn bind(&self, thought: &mut Thought, binding: &Binding) -> bool {
        let value = self.eval(thought, &binding.expr);
        *thought.register(binding.register) = value;
        value != 0 || binding.wanted.is_none()
    }

    #[inline(always)]
    pub fn passes(&self, thought: &mut Thought, guard: &Guard) -> bool {
        let (early, late) = guard.when.0.split_at(guard.early);
        self.all_hold(thought, early)
            && guard.with.iter().all(|binding| self.bind(thought, binding))
            && self.all_hold(thought, late)
    }

    pub fn number(&self, thought: &mut Thought, expr: &Expr) -> f32 {
        f32::from_bits(self.eval(thought, expr))
    }

    /// The details of a new event, whose actor is the thinker unless they say otherwise.
    pub fn details(&self, thought: &mut Thought, given: &Given) -> Details {
        let mut details = Details::default();
        details[Detail::Actor as usize] = thought.me;
        for (detail, expr) in given {
            details[*detail as usize] = self.eval(thought, expr);
        }
        details
    }

    #[inline(always)]
    fn in_sight(&self, me: u32, subject: Subject, of: u32) -> bool {
        let (state, here) = (self.state, self.state.character(me).place);
        let place = match subject {
            Subject::Character if state.character(of).status == Status::Unloaded => 0,
            Subject::Character => state.character(of).place,
            Subject::Item if state.items[of as usize].held == Held::By(me) => return true,
            Subject::Item => state.place_of_item(of),
            Subject::Place | Subject::World => of,
        };
        here != 0 && place == here
    }

    /// The position of the thinker's opinion of someone.
    #[inline]
    fn read_opinion(&self, thought: &mut Thought, of: u32) -> Option<usize> {
        thought.reads |= topic::OPINION;
        let found = self.state.lore(thought.me).opinion_of(of)?;
        thought.changes_every(HOUR, self.state.now);
        Some(found)
    }
}
