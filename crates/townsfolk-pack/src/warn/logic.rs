//! Decides whether some claims can hold at once.
//!
//! It errs one way only: "impossible" is certain, while whatever it does not understand, or runs
//! out of steps on, is "possible". That is what keeps warnings free of false alarms.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::values::Values;

/// Steps for one question, which also bounds how deep it recurses.
const QUESTION_STEPS: u32 = 1_000;
/// Steps for all the questions about one pack.
const PACK_STEPS: u32 = 20_000_000;

/// A value that is the same wherever it appears in one question. It holds if it is not zero.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Term(u32);

#[derive(PartialEq, Eq, Hash)]
enum Form {
    Fixed(u32),
    Not(Term),
    All(Box<[Term]>),
    Same(Term, Term),
    Below(Term, Term),
    /// Something read or worked out: its sort, which one of that sort, and what it rests on.
    Opaque(&'static str, u64, Box<[Term]>),
}

pub(super) struct Logic {
    forms: IndexSet<Form, FxBuildHasher>,
    /// What each term can be, given what is being supposed.
    values: Vec<Values>,
    /// What to put back when a supposition is withdrawn.
    trail: Vec<(Term, Values)>,
    steps: u32,
    last_step: u32,
}

impl Logic {
    pub fn new() -> Self {
        Self { forms: IndexSet::default(), values: vec![], trail: vec![], steps: 0, last_step: 0 }
    }

    fn term(&mut self, form: Form, values: impl FnOnce() -> Values) -> Term {
        let (position, is_new) = self.forms.insert_full(form);
        self.values.extend(is_new.then(values));
        Term(position as u32)
    }

    pub fn values(&self, term: Term) -> &Values {
        &self.values[term.0 as usize]
    }

    pub fn fixed(&mut self, bits: u32) -> Term {
        self.term(Form::Fixed(bits), || Values::only(bits))
    }

    pub fn as_fixed(&self, term: Term) -> Option<u32> {
        if let Form::Fixed(bits) = self.forms[term.0 as usize] { Some(bits) } else { None }
    }

    pub fn opaque(&mut self, sort: &'static str, which: u64, on: &[Term], values: Values) -> Term {
        match values.ends() {
            [low, high] if low == high => self.fixed(crate::program::number(low)),
            _ => self.term(Form::Opaque(sort, which, on.into()), || values),
        }
    }

    pub fn not(&mut self, term: Term) -> Term {
        self.term(Form::Not(term), Values::flags)
    }

    pub fn all(&mut self, terms: Vec<Term>) -> Term {
        self.term(Form::All(terms.into()), Values::flags)
    }

    pub fn any(&mut self, terms: Vec<Term>) -> Term {
        let opposites = terms.into_iter().map(|term| self.not(term)).collect();
        let none = self.all(opposites);
        self.not(none)
    }

    pub fn same(&mut self, a: Term, b: Term) -> Term {
        match a == b {
            true => self.fixed(1),
            false => self.term(Form::Same(a.min(b), a.max(b)), Values::flags),
        }
    }

    pub fn below(&mut self, a: Term, b: Term) -> Term {
        let ([least, most], [low, high]) = (self.values(a).ends(), self.values(b).ends());
        match (most < low, a == b || least >= high) {
            (false, false) => self.term(Form::Below(a, b), Values::flags),
            (always, _) => self.fixed(always.into()),
        }
    }

    /// Whether all of `holding` can hold while none of `failing` does.
    pub fn allows(&mut self, holding: &[Term], failing: &[Term]) -> bool {
        self.last_step = (self.steps + QUESTION_STEPS).min(PACK_STEPS);
        let failing = failing.iter().map(|&term| (term, false));
        self.suppose(failing.chain(holding.iter().map(|&term| (term, true))).collect(), &[])
    }

    /// `open` lists terms of the form "all of these" that must fail, with no part picked yet.
    fn suppose(&mut self, claims: Vec<(Term, bool)>, open: &[Term]) -> bool {
        let (mark, mut open) = (self.trail.len(), open.to_vec());
        let possible = self.follow(claims, &mut open) && self.pick(open);
        for (term, values) in self.trail.drain(mark..).rev() {
            self.values[term.0 as usize] = values;
        }
        possible
    }

    /// Tries each way in which one of the open terms could fail.
    fn pick(&mut self, mut open: Vec<Term>) -> bool {
        let Some(term) = open.pop().filter(|_| self.steps < self.last_step) else { return true };
        let Form::All(parts) = &self.forms[term.0 as usize] else { return true };
        parts.clone().iter().any(|&part| self.suppose(vec![(part, false)], &open))
    }

    /// Draws every conclusion that needs no guess. False on a contradiction.
    fn follow(&mut self, mut claims: Vec<(Term, bool)>, open: &mut Vec<Term>) -> bool {
        let zero = Values::only(0);
        while self.steps < self.last_step
            && let Some((term, holds)) = claims.pop()
        {
            self.steps += 1;
            let mut bound = None;
            match self.forms[term.0 as usize] {
                Form::Not(inner) => claims.push((inner, !holds)),
                Form::All(ref parts) if holds => claims.extend(parts.iter().map(|&p| (p, true))),
                Form::All(_) => open.push(term),
                Form::Same(a, b) => {
                    let fixed = |x, y| Some((x, Values::only(self.as_fixed(y)?)));
                    bound = fixed(a, b).or_else(|| fixed(b, a));
                }
                Form::Below(a, b) => {
                    bound = (self.as_fixed(b).map(|bits| (a, Values::below(bits))))
                        .or_else(|| Some((b, Values::above(self.as_fixed(a)?))));
                    let reverse = self.forms.get_index_of(&Form::Below(b, a)).filter(|_| holds);
                    claims.extend(reverse.map(|reverse| (Term(reverse as u32), false)));
                }
                Form::Fixed(_) | Form::Opaque(..) => {}
            }
            if !self.narrow(term, &zero, !holds)
                || bound.is_some_and(|(term, values)| !self.narrow(term, &values, holds))
            {
                return false;
            }
        }
        true
    }

    fn narrow(&mut self, term: Term, to: &Values, among: bool) -> bool {
        let values = &mut self.values[term.0 as usize];
        let narrowed = values.keep(to, among);
        self.trail.push((term, std::mem::replace(values, narrowed)));
        !values.is_empty()
    }
}
