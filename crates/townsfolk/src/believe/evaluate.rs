//! The walk over an expression's tree, where most of a decision's time goes.
//!
//! Each sort of part has a small function of its own, and each of those chooses among them afresh.
//! One large function would save every register at every part, and would give the processor a single
//! jump to guess from.

use townsfolk_pack::program::{Detail, Expr, Known, Math, Subject, Term, number};

use super::Thought;
use crate::dice;
use crate::schedule::topic;
use crate::world::View;

impl View<'_> {
    #[inline]
    pub fn eval(&self, thought: &mut Thought, expr: &Expr) -> u32 {
        match *expr {
            Expr::Const(value) => value,
            Expr::Var(register) => *thought.register(register),
            _ => self.eval_branch(thought, expr),
        }
    }

    /// Whether a clause holds. Most compare one of the thinker's facts with a constant.
    #[inline(always)]
    pub(super) fn test(&self, thought: &mut Thought, clause: &Expr) -> bool {
        match clause {
            Expr::Math(math, parts) if let [Expr::Own(fact), Expr::Const(value)] = **parts => {
                math.apply(self.own(thought, fact), value) != 0
            }
            _ => self.eval_branch(thought, clause) != 0,
        }
    }

    #[inline(never)]
    fn eval_branch(&self, thought: &mut Thought, expr: &Expr) -> u32 {
        self.part(thought, expr)
    }

    #[inline(always)]
    pub(super) fn part(&self, thought: &mut Thought, expr: &Expr) -> u32 {
        match expr {
            Expr::Const(value) => *value,
            Expr::Var(register) => *thought.register(*register),
            Expr::Me => thought.me,
            Expr::Own(fact) => self.own_fact(thought, *fact),
            Expr::Fact(fact, of) => self.fact_about(thought, *fact, of),
            Expr::Not(inner) => self.not(thought, inner),
            Expr::All(parts) => self.all(thought, parts),
            Expr::Any(parts) => self.any(thought, parts),
            Expr::Same(parts) => self.same(thought, parts),
            Expr::Math(math, parts) => self.math(thought, *math, parts),
            Expr::If(parts) => self.choose(thought, parts),
            Expr::Let(register, parts) => self.with(thought, *register, parts),
            Expr::Detail(detail, event) => self.detail(thought, *detail, event),
            Expr::Term(term, quest) => self.term_of(thought, *term, quest),
            Expr::Feeling(emotion, toward) => self.feeling_toward(thought, *emotion, toward),
            Expr::Call(function, arguments) => self.call(thought, *function, arguments),
            Expr::Roll(site) => self.chance(thought, *site),
            Expr::Search(search) => self.search(thought, search),
        }
    }

    /// The right side of an operator, which is most often a constant.
    #[inline(always)]
    fn right(&self, thought: &mut Thought, expr: &Expr) -> u32 {
        if let Expr::Const(value) = *expr { value } else { self.part(thought, expr) }
    }

    #[inline(never)]
    fn not(&self, thought: &mut Thought, inner: &Expr) -> u32 {
        (self.part(thought, inner) == 0).into()
    }

    #[inline(never)]
    fn all(&self, thought: &mut Thought, parts: &[Expr]) -> u32 {
        parts.iter().all(|part| self.part(thought, part) != 0).into()
    }

    #[inline(never)]
    fn any(&self, thought: &mut Thought, parts: &[Expr]) -> u32 {
        let holds = |part: &Expr| match part {
            // What `x in [...]` comes to.
            Expr::Same(sides) if let [Expr::Var(register), Expr::Const(value)] = **sides => {
                *thought.register(register) == value
            }
            _ => self.part(thought, part) != 0,
        };
        parts.iter().any(holds).into()
    }

    #[inline(never)]
    fn same(&self, thought: &mut Thought, [left, right]: &[Expr; 2]) -> u32 {
        (self.part(thought, left) == self.right(thought, right)).into()
    }

    #[inline(never)]
    fn math(&self, thought: &mut Thought, math: Math, [left, right]: &[Expr; 2]) -> u32 {
        math.apply(self.part(thought, left), self.right(thought, right))
    }

    #[inline(never)]
    fn choose(&self, thought: &mut Thought, [test, yes, no]: &[Expr; 3]) -> u32 {
        let taken = if self.part(thought, test) != 0 { yes } else { no };
        self.part(thought, taken)
    }

    #[inline(never)]
    fn with(&self, thought: &mut Thought, register: u8, [value, body]: &[Expr; 2]) -> u32 {
        *thought.register(register) = self.part(thought, value);
        self.part(thought, body)
    }

    #[inline(never)]
    fn detail(&self, thought: &mut Thought, detail: Detail, event: &Expr) -> u32 {
        match (self.eval(thought, event), detail) {
            (0, _) => 0,
            (event, Detail::Kind) => self.program.events[self.state.events[event].kind].word,
            (event, detail) => self.state.events[event][detail],
        }
    }

    #[inline(never)]
    fn term_of(&self, thought: &mut Thought, term: Term, quest: &Expr) -> u32 {
        let quest = self.eval(thought, quest);
        self.term(thought, quest, term)
    }

    #[inline(never)]
    fn feeling_toward(&self, thought: &mut Thought, emotion: u16, toward: &Expr) -> u32 {
        let toward = self.eval(thought, toward);
        let opinion = self.read_opinion(thought, toward);
        opinion.map_or(0, |n| number(self.feeling(thought.me, n, emotion)))
    }

    #[inline(never)]
    fn chance(&self, thought: &mut Thought, site: u64) -> u32 {
        dice::unit(self.roll(thought, site)).to_bits()
    }

    #[inline(never)]
    fn own_fact(&self, thought: &mut Thought, position: u16) -> u32 {
        self.own(thought, position)
    }

    /// One of the thinker's own facts, or one of the world's.
    #[inline(always)]
    fn own(&self, thought: &mut Thought, position: u16) -> u32 {
        let fact = &self.program.facts[position];
        if fact.of == Subject::Character {
            thought.reads |= topic::own(position);
            return self.state.read(fact, thought.me);
        }
        thought.reads |= topic::far(position);
        self.state.read(fact, 0)
    }

    #[inline(never)]
    fn fact_about(&self, thought: &mut Thought, position: u16, of: &Expr) -> u32 {
        let of = self.eval(thought, of);
        self.fact(thought, position, of)
    }

    /// A fact of `of`, or its default if the thinker is in no position to know.
    #[inline(always)]
    pub(super) fn fact(&self, thought: &mut Thought, position: u16, of: u32) -> u32 {
        let fact = &self.program.facts[position];
        thought.reads |= match fact.of {
            Subject::Character if of == thought.me => topic::own(position),
            Subject::World => return self.own_fact(thought, position),
            _ if self.in_sight(thought.me, fact.of, of) => {
                topic::near(position) | topic::COMPANY | topic::CARRIED
            }
            _ if fact.known == Known::All || thought.all_knowing => topic::far(position),
            _ => {
                thought.reads |= topic::COMPANY | topic::CARRIED;
                return fact.default;
            }
        };
        self.state.read(fact, of)
    }
}
