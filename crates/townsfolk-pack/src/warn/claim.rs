//! Turns expressions into terms, with what is known of each built-in's range, and finds the clause
//! to blame when a condition cannot hold.

use super::AT_ONCE;
use super::logic::{Logic, Term};
use super::values::Values;
use crate::limit::REGISTERS;
use crate::program::{
    Condition, Detail, Expr, Function, Guard, Math, Program, Rule, Search, Tally, Type, number,
};
use crate::source::Span;

/// One clause or search of a condition.
#[derive(Clone, Copy)]
pub(super) struct Claim<'p> {
    pub term: Term,
    pub text: &'p str,
    pub span: Span,
}

/// Why a condition cannot hold: the clauses that are needed to show it, and those in words.
pub(super) struct Flaw {
    pub spans: Vec<Span>,
    pub why: String,
}

/// Whether the writer has switched something off on purpose, with a bare `false`.
pub(super) fn is_off(claims: &[Claim<'_>]) -> bool {
    claims.iter().any(|claim| claim.text.eq_ignore_ascii_case("false"))
}

pub(super) struct Claims<'p> {
    pub logic: Logic,
    program: &'p Program,
    registers: [Term; REGISTERS],
    unknown: [Term; REGISTERS],
}

fn of_type(ty: Type) -> Values {
    if ty == Type::Flag { Values::flags() } else { Values::any() }
}

impl<'p> Claims<'p> {
    pub fn new(program: &'p Program) -> Self {
        let mut logic = Logic::new();
        let unknown =
            std::array::from_fn(|n| logic.opaque("register", n as u64, &[], Values::any()));
        Self { logic, program, registers: unknown, unknown }
    }

    /// That the event in hand is of one of these kinds. With none, nothing is claimed.
    pub fn event_among(&mut self, kinds: &[u16]) -> Term {
        if kinds.is_empty() {
            return self.logic.fixed(1);
        }
        let kind = self.term(&Expr::Detail(Detail::Kind, Box::new(Expr::Var(Rule::TRIGGER))));
        let each = kinds.iter().map(|&each| {
            let word = self.logic.fixed(self.program.events[each].word);
            self.logic.same(kind, word)
        });
        let each = each.collect();
        self.logic.any(each)
    }

    pub fn condition(&mut self, condition: &'p Condition) -> Vec<Claim<'p>> {
        let clauses = condition.0.iter();
        clauses.map(|c| Claim { term: self.term(&c.expr), text: &c.text, span: c.span }).collect()
    }

    /// A guard's claims, and then whatever `also` makes while the guard's names are in force.
    pub fn guard<T>(
        &mut self,
        guard: &'p Guard,
        also: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Claim<'p>>, T) {
        let mut claims = Vec::new();
        for binding in &guard.with {
            let term = self.term(&binding.expr);
            self.registers[usize::from(binding.register)] = term;
            if let Some(wanted) = &binding.wanted {
                claims.extend(self.condition(wanted));
                claims.push(Claim { term, text: &binding.text, span: binding.span });
            }
        }
        claims.extend(self.condition(&guard.when));
        let also = also(self);
        self.registers = self.unknown;
        (claims, also)
    }

    pub fn all(&mut self, claims: &[Claim<'_>]) -> Term {
        self.logic.all(claims.iter().map(|claim| claim.term).collect())
    }

    /// Why claims cannot all hold along with `given`, if they cannot.
    pub fn flaw(&mut self, given: Term, claims: &[Claim<'_>]) -> Option<Flaw> {
        let mut allows = |given: Option<Term>, claims: &[Claim<'_>]| {
            let terms: Vec<_> = claims.iter().map(|claim| claim.term).chain(given).collect();
            self.logic.allows(&terms, &[])
        };
        if claims.len() > AT_ONCE || is_off(claims) || allows(Some(given), claims) {
            return None;
        }
        let mut needed = claims.to_vec();
        for n in (0..claims.len()).rev() {
            let spared = needed.remove(n);
            if allows(Some(given), &needed) {
                needed.insert(n, spared);
            }
        }
        needed.sort_by_key(|claim| claim.span);
        let (last, others) = needed.split_last()?;
        let others: Vec<_> = others.iter().map(|claim| format!("`{}`", claim.text)).collect();
        let mut why = match others.is_empty() {
            true => format!("`{}` is never true", last.text),
            false => format!("`{}` contradicts {}", last.text, others.join(" and ")),
        };
        if allows(None, &needed) {
            why += " of the events in `on`";
        }
        Some(Flaw { spans: needed.iter().map(|claim| claim.span).collect(), why })
    }

    pub fn term(&mut self, expr: &Expr) -> Term {
        let mut terms =
            |parts: &[Expr]| parts.iter().map(|part| self.term(part)).collect::<Vec<_>>();
        let (sort, which, on, values) = match expr {
            Expr::Const(bits) => return self.logic.fixed(*bits),
            Expr::Var(register) => return self.registers[usize::from(*register)],
            Expr::Not(inner) => {
                let inner = self.term(inner);
                return self.logic.not(inner);
            }
            Expr::All(parts) => {
                let parts = terms(parts);
                return self.logic.all(parts);
            }
            Expr::Any(parts) => {
                let parts = terms(parts);
                return self.logic.any(parts);
            }
            Expr::Same(parts) => {
                let parts = terms(&**parts);
                return self.logic.same(parts[0], parts[1]);
            }
            Expr::Math(math, parts) => {
                let parts = terms(&**parts);
                return self.math(*math, parts[0], parts[1]);
            }
            Expr::If(parts) => {
                let parts = terms(&**parts);
                return self.choice(parts[0], parts[1], parts[2]);
            }
            Expr::Let(register, parts) => {
                let value = self.term(&parts[0]);
                return self.with(*register, value, |this| this.term(&parts[1]));
            }
            Expr::Search(search) => return self.search(search),
            Expr::Me => ("me", 0, vec![], Values::any().keep(&Values::only(0), false)),
            Expr::Own(fact) => return self.term(&Expr::Fact(*fact, Box::new(Expr::Me))),
            Expr::Fact(fact, of) => (
                "fact",
                u64::from(*fact),
                vec![self.term(of)],
                of_type(self.program.facts[*fact].ty),
            ),
            Expr::Detail(detail, of) => {
                ("detail", *detail as u64, vec![self.term(of)], Values::any())
            }
            Expr::Term(term, of) => ("term", *term as u64, vec![self.term(of)], of_type(term.ty())),
            Expr::Feeling(emotion, toward) => {
                let values = Values::between(self.program.emotions[*emotion].min, 100.0);
                ("feeling", u64::from(*emotion), vec![self.term(toward)], values)
            }
            Expr::Call(function, arguments) => {
                let on = terms(arguments);
                let values = self.results(*function, &on);
                ("call", *function as u64, on, values)
            }
            Expr::Roll(site) => ("roll", *site, vec![], Values::between(0.0, 1_f32.next_down())),
        };
        self.logic.opaque(sort, which, &on, values)
    }

    fn with<T>(&mut self, register: u8, value: Term, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.registers[usize::from(register)], value);
        let result = work(self);
        self.registers[usize::from(register)] = outer;
        result
    }

    fn math(&mut self, math: Math, a: Term, b: Term) -> Term {
        let logic = &mut self.logic;
        let opposite = match math {
            Math::Below => return logic.below(a, b),
            Math::Above => return logic.below(b, a),
            Math::AtLeast => logic.below(a, b),
            Math::AtMost => logic.below(b, a),
            _ => {
                let values = logic.values(a).calculate(math, logic.values(b));
                return logic.opaque("math", math as u64, &[a, b], values);
            }
        };
        logic.not(opposite)
    }

    fn choice(&mut self, test: Term, yes: Term, no: Term) -> Term {
        let logic = &mut self.logic;
        let values = logic.values(yes).or(logic.values(no));
        if !values.is_flag() {
            return logic.opaque("if", 0, &[test, yes, no], values);
        }
        let otherwise = logic.not(test);
        let ways = vec![logic.all(vec![test, yes]), logic.all(vec![otherwise, no])];
        logic.any(ways)
    }

    fn results(&self, function: Function, arguments: &[Term]) -> Values {
        match function {
            Function::Hour => Values::counting(24),
            Function::Minute => Values::counting(60),
            Function::Day => Values::between(1.0, f32::MAX),
            Function::TrustIn => Values::between(0.0, 1.0),
            Function::Abs | Function::Distance | Function::Unprocessed | Function::Weight => {
                Values::between(0.0, f32::MAX)
            }
            Function::Floor => {
                let [low, high] = self.logic.values(arguments[0]).ends();
                Values::between(low.floor(), high.floor())
            }
            _ => of_type(function.signature().1),
        }
    }

    fn search(&mut self, search: &Search) -> Term {
        let of = self.term(&search.of);
        let member = self.logic.opaque("member", search.register.into(), &[], Values::any());
        let [filter, score] = self.with(search.register, member, |this| {
            let [all, one] = [Expr::Const(1), Expr::Const(number(1.0))];
            [search.filter.as_ref().unwrap_or(&all), search.score.as_ref().unwrap_or(&one)]
                .map(|part| this.term(part))
        });
        let values = match search.tally {
            // A search that gives a name has its clauses claimed one by one, which says more.
            Tally::Best => Values::any(),
            _ if !self.logic.allows(&[filter], &[]) => Values::only(0),
            Tally::Any => Values::flags(),
            Tally::Count if search.score.is_none() => Values::between(0.0, f32::MAX),
            Tally::Count | Tally::Sum => Values::any(),
        };
        let on = [of, member, filter, score];
        self.logic.opaque(search.tally.word(), search.among as u64, &on, values)
    }
}
