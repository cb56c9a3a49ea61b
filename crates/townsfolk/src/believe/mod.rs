//! Evaluates expressions from one character's point of view.
//!
//! This is the only way that a plan sees the world, so it is where "NPCs act on what they believe"
//! is enforced. It changes nothing, and notes what it read so that the scheduler knows when the
//! answer could change.

mod function;
mod search;
mod topics;

pub(crate) use topics::may_read;

pub(crate) use search::Members;

use townsfolk_pack::limit::{REGISTERS, VARIABLES};
use townsfolk_pack::program::{
    Binding, Condition, Detail, Details as Given, Expr, Guard, Known, Math, Rule, Subject, number,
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
        condition.0.iter().all(|clause| self.eval(thought, &clause.expr) != 0)
    }

    pub fn bind(&self, thought: &mut Thought, binding: &Binding) -> bool {
        let value = self.eval(thought, &binding.expr);
        *thought.register(binding.register) = value;
        value != 0 || binding.wanted.is_none()
    }

    #[inline]
    pub fn passes(&self, thought: &mut Thought, guard: &Guard) -> bool {
        let (early, late) = guard.when.0.split_at(guard.early);
        early.iter().all(|clause| self.eval(thought, &clause.expr) != 0)
            && guard.with.iter().all(|binding| self.bind(thought, binding))
            && late.iter().all(|clause| self.eval(thought, &clause.expr) != 0)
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

    /// Leaves are read in place, which spares most calls.
    #[inline(always)]
    pub fn eval(&self, thought: &mut Thought, expr: &Expr) -> u32 {
        match *expr {
            Expr::Const(value) => value,
            Expr::Var(register) => *thought.register(register),
            _ => self.eval_branch(thought, expr),
        }
    }

    fn eval_branch(&self, thought: &mut Thought, expr: &Expr) -> u32 {
        match expr {
            Expr::Const(value) => *value,
            Expr::Var(register) => *thought.register(*register),
            Expr::Me => thought.me,
            Expr::Own(fact) => self.fact(thought, *fact, thought.me),
            Expr::Fact(fact, of) => {
                let of = self.eval(thought, of);
                self.fact(thought, *fact, of)
            }
            Expr::Not(inner) => (self.eval(thought, inner) == 0).into(),
            Expr::All(parts) => parts.iter().all(|part| self.eval(thought, part) != 0).into(),
            Expr::Any(parts) => parts.iter().any(|part| self.eval(thought, part) != 0).into(),
            Expr::Same(parts) => {
                (self.eval(thought, &parts[0]) == self.eval(thought, &parts[1])).into()
            }
            Expr::Math(math, parts) => {
                let left = f32::from_bits(self.eval(thought, &parts[0]));
                calculate(*math, left, f32::from_bits(self.eval(thought, &parts[1])))
            }
            Expr::If(parts) => {
                let taken = if self.eval(thought, &parts[0]) != 0 { 1 } else { 2 };
                self.eval(thought, &parts[taken])
            }
            Expr::Let(register, parts) => {
                *thought.register(*register) = self.eval(thought, &parts[0]);
                self.eval(thought, &parts[1])
            }
            Expr::Detail(detail, event) => match (self.eval(thought, event), detail) {
                (0, _) => 0,
                (event, Detail::Kind) => self.program.events[self.state.events[event].kind].word,
                (event, detail) => self.state.events[event][*detail],
            },
            Expr::Term(term, quest) => {
                let quest = self.eval(thought, quest);
                self.term(thought, quest, *term)
            }
            Expr::Feeling(emotion, toward) => {
                let toward = self.eval(thought, toward);
                self.read_opinion(thought, toward)
                    .map_or(0, |n| number(self.feeling(thought.me, n, *emotion)))
            }
            Expr::Call(function, arguments) => {
                let first = arguments.first().map_or(0, |first| self.eval(thought, first));
                let second = arguments.get(1).map_or(0, |second| self.eval(thought, second));
                self.call(thought, *function, first, second)
            }
            Expr::Roll(site) => number(dice::unit(self.roll(thought, *site))),
            Expr::Search(search) => self.search(thought, search),
        }
    }

    /// A fact of `of`, or its default if the thinker is in no position to know.
    #[inline]
    fn fact(&self, thought: &mut Thought, position: u16, of: u32) -> u32 {
        let fact = &self.program.facts[position];
        match fact.of {
            Subject::Character if of == thought.me => thought.reads |= topic::own(position),
            Subject::World => {
                thought.reads |= topic::far(position);
                return fact.read(&self.state.facts[Subject::World as usize]);
            }
            _ if self.in_sight(thought.me, fact.of, of) => {
                thought.reads |= topic::near(position) | topic::COMPANY | topic::CARRIED;
            }
            _ if fact.known == Known::All || thought.all_knowing => {
                thought.reads |= topic::far(position)
            }
            _ => {
                thought.reads |= topic::COMPANY | topic::CARRIED;
                return fact.default;
            }
        }
        fact.read(self.state.words(fact.of, of))
    }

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

#[inline]
fn calculate(math: Math, left: f32, right: f32) -> u32 {
    number(match math {
        Math::Below => return (left < right).into(),
        Math::AtMost => return (left <= right).into(),
        Math::Above => return (left > right).into(),
        Math::AtLeast => return (left >= right).into(),
        Math::Add => left + right,
        Math::Subtract => left - right,
        Math::Multiply => left * right,
        Math::Divide | Math::Remainder if right == 0.0 => 0.0,
        Math::Divide => left / right,
        Math::Remainder => match libm::fmodf(left, right) {
            rest if rest < 0.0 => rest + right.abs(),
            rest => rest,
        },
        Math::Min => left.min(right),
        Math::Max => left.max(right),
    })
}
