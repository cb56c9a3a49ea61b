//! The names that an expression can see, and the registers behind them.
//!
//! Events take registers from the top down and all else from the bottom up, so that in one rule a
//! register holds events always or never. The engine relies on that to keep events alive.

use super::Compiler;
use super::expr::{Domain, Typed};
use crate::limit;
use crate::name::fold;
use crate::program::{Detail, Expr, Term, Type, Variable};
use crate::source::Span;

#[derive(Default)]
pub(super) struct Scope {
    names: Vec<(String, Typed)>,
    /// Names before this one belong to a caller, and are hidden.
    floor: usize,
    pub variables: Vec<Variable>,
    low: u8,
    high: u8,
    most_low: u8,
    most_high: u8,
    passing: u8,
    /// Host rules see the world as it is, not as anyone believes it.
    pub all_knowing: bool,
    /// Set within formulas that `news` and `willing` evaluate, which must not call them back.
    pub within_judgement: bool,
}

/// A point to which a scope can be wound back.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    names: usize,
    floor: usize,
    variables: usize,
    low: u8,
    high: u8,
    passing: u8,
}

impl Scope {
    pub fn mark(&self) -> Mark {
        let Self { floor, low, high, passing, .. } = *self;
        Mark { names: self.names.len(), variables: self.variables.len(), floor, low, high, passing }
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.names.truncate(mark.names);
        self.variables.truncate(mark.variables);
        (self.floor, self.low, self.high, self.passing) =
            (mark.floor, mark.low, mark.high, mark.passing);
    }

    /// Hides every name so far, as a formula or routine sees only what it is given.
    pub fn seal(&mut self) {
        self.floor = self.names.len();
    }

    pub fn name(&mut self, name: &str, value: Typed) {
        self.names.push((fold(name).into_owned(), value));
    }

    pub fn find(&self, name: &str) -> Option<&Typed> {
        self.names[self.floor..].iter().rev().find(|(each, _)| each == name).map(|(_, v)| v)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names[self.floor..].iter().map(|(name, _)| &**name)
    }

    /// The registers that have held events, as bits.
    pub fn event_registers(&self) -> u8 {
        (0xff00_u16 >> self.most_high.min(8)) as u8
    }
}

impl Compiler<'_> {
    /// Takes a register that lasts from step to step.
    pub(super) fn variable(&mut self, name: &str, ty: Type, span: Span) -> u8 {
        let scope = &mut self.scope;
        let (used, most, others) = match ty {
            Type::Event => (&mut scope.high, &mut scope.most_high, scope.most_low),
            _ => (&mut scope.low, &mut scope.most_low, scope.most_high),
        };
        if usize::from(*used + others) >= limit::VARIABLES {
            let message = format!("this needs more than {} names at once", limit::VARIABLES);
            self.report.error_with(span, message, "split it into two strategies");
            return 0;
        }
        *used += 1;
        *most = (*most).max(*used);
        let register = if ty == Type::Event { limit::VARIABLES as u8 - *used } else { *used - 1 };
        scope.variables.push(Variable { name: name.into(), register, ty });
        register
    }

    /// Takes a lasting register and brings its name into scope.
    pub(super) fn local(&mut self, name: &str, ty: Type, span: Span) -> u8 {
        let register = self.variable(name, ty, span);
        self.scope.name(name, Typed::new(Expr::Var(register), ty));
        register
    }

    /// Names the next of the first registers, whatever its type. For values that the engine holds.
    pub(super) fn parameter(&mut self, name: &str, ty: Type, span: Span) {
        let register = self.variable(name, Type::Number, span);
        self.scope.name(name, Typed::new(Expr::Var(register), ty));
    }

    /// Takes a register for the length of one expression.
    pub(super) fn passing(&mut self, span: Span) -> u8 {
        let register = limit::VARIABLES as u8 + self.scope.passing;
        if usize::from(register) >= limit::REGISTERS {
            self.report.error(span, "too many searches and formulas within one another");
            return 0;
        }
        self.scope.passing += 1;
        register
    }

    /// Brings `event` into scope, and with `details`, `actor`, `target` and the rest.
    pub(super) fn name_event(&mut self, details: bool, span: Span) {
        let event = Expr::Var(self.local("event", Type::Event, span));
        for &(name, detail) in Detail::ALL.iter().filter(|_| details) {
            self.scope.name(name, Typed::detail(detail, event.clone()));
        }
    }

    /// Brings `quest` and its stored terms into scope.
    pub(super) fn name_quest(&mut self, quest: &Expr) {
        self.scope.name("quest", Typed::new(quest.clone(), Type::Quest));
        for &(name, term) in &Term::ALL[..Term::STORED] {
            self.scope.name(name, Typed::term(term, quest.clone()));
        }
    }
}

impl Typed {
    pub(super) fn detail(detail: Detail, event: Expr) -> Self {
        let domain = (detail == Detail::Kind).then_some(Domain::Events);
        Self { domain, ..Self::new(Expr::Detail(detail, Box::new(event)), detail.ty()) }
    }

    pub(super) fn term(term: Term, quest: Expr) -> Self {
        let domain = match term {
            Term::Kind => Some(Domain::Quests),
            Term::Step => Some(Domain::Steps),
            _ => None,
        };
        Self { domain, ..Self::new(Expr::Term(term, Box::new(quest)), term.ty()) }
    }
}
