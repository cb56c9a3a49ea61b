//! A plan's standing rules, laid out so that most can be turned down without being touched.
//!
//! A rule's quick test is one clause of its guard that compares one of the character's own facts
//! with a constant. Eight are tried at once and without a branch, since which of them passes is
//! just what a processor cannot guess.

use townsfolk_pack::program::{Expr, Math, Node, Op, Program, Subject, Verb};

use super::{Intention, Stage};
use crate::believe::Thought;
use crate::schedule::topic;

const LANES: usize = 8;
const SIGN: u32 = 1 << 31;

/// Rules from the highest priority down.
#[derive(Debug, Clone, Default)]
pub(crate) struct StandingRules {
    rules: Vec<Standing>,
    sieves: Vec<[Test; LANES]>,
    pub has_openings: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Standing {
    pub rule: u32,
    priority: i16,
    /// The topics of its quick test and of all before it.
    topics: u64,
    has_test: bool,
    /// Whether the quick test is the whole guard.
    pub settles: bool,
    pub scored: bool,
    pub opening: Option<Opening>,
}

/// The test is that some bits of a word lie from `low` to `low + span`, wrapping.
#[derive(Debug, Clone, Copy)]
struct Test {
    offset: u32,
    mask: u32,
    low: u32,
    span: u32,
}

impl Test {
    const ALWAYS: Self = Self { offset: 0, mask: 0, low: 0, span: u32::MAX };

    #[inline(always)]
    fn passes(&self, facts: &[u32]) -> bool {
        (facts[self.offset as usize] & self.mask).wrapping_sub(self.low) <= self.span
    }
}

/// What starting a rule comes to, where that is the same every time: its quick test is its whole
/// guard, and its first step is an action with nothing to work out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Opening {
    pub intention: Intention,
    pub verb: u16,
    pub timeout: u64,
}

impl Opening {
    fn new(program: &Program, id: u32) -> Option<Self> {
        let rule = &program.rules[id as usize];
        let Node { op: Op::Act { verb, .. }, scope: 0, .. } = program.nodes[rule.entry as usize]
        else {
            return None;
        };
        let Verb { ref parameters, leaves, timeout, .. } = program.verbs[verb];
        let intention = Intention {
            stage: Stage::Acting,
            incumbent: true,
            ..Intention::new(id, rule, Default::default())
        };
        let unconditional = rule.score.is_none() && rule.every == 0 && rule.pace.is_none();
        (unconditional && parameters.is_empty() && !leaves).then_some(Self {
            intention,
            verb,
            timeout,
        })
    }
}

/// The bits of a fact for which a clause holds: from one value to another, wrapping.
fn range(expr: &Expr) -> Option<(u16, u32, u32)> {
    let others =
        |(fact, low, high): (u16, u32, u32)| (fact, high.wrapping_add(1), low.wrapping_sub(1));
    match expr {
        Expr::Own(fact) => Some((*fact, 1, u32::MAX)),
        Expr::Not(inner) => range(inner).map(others),
        Expr::Same(parts) if let [Expr::Own(fact), Expr::Const(value)] = **parts => {
            Some((fact, value, value))
        }
        // Round the circle of bits, numbers rise from 0 and then fall from just below it. No fact
        // is ever a negative zero or a NaN, so none of these ranges is empty or whole.
        Expr::Math(math, parts) if let [Expr::Own(fact), Expr::Const(value)] = **parts => {
            let below = |equal: u32| match value < SIGN {
                true => (fact, SIGN, (value + equal).wrapping_sub(1)),
                false => (fact, value + 1 - equal, u32::MAX),
            };
            match math {
                Math::Below => Some(below(0)),
                Math::AtMost => Some(below(1)),
                Math::Above => Some(others(below(1))),
                Math::AtLeast => Some(others(below(0))),
                _ => None,
            }
        }
        _ => None,
    }
}

impl StandingRules {
    pub fn len(&self) -> usize {
        self.rules.len()
    }

    /// Adds a rule that outranks none so far.
    pub fn push(&mut self, program: &Program, id: u32) {
        let (rule, lane) = (&program.rules[id as usize], self.rules.len() % LANES);
        let clauses = &rule.guard.when.0;
        let quick =
            clauses.iter().filter_map(|clause| range(&clause.expr)).find(|&(fact, low, high)| {
                let fact = &program.facts[fact];
                // A flag is tested in place, where "true" is its bit and not 1.
                let about_zero = matches!((low, high), (0, 0) | (1, u32::MAX));
                fact.of == Subject::Character && (fact.bit == 0 || about_zero)
            });
        let settles = rule.guard.with.is_empty()
            && !rule.holds_differ
            && clauses.len() == usize::from(quick.is_some());
        if lane == 0 {
            self.sieves.push([Test::ALWAYS; LANES]);
        }
        let mut topics = self.rules.last().map_or(0, |last| last.topics);
        if let (Some((position, low, high)), Some(sieve)) = (quick, self.sieves.last_mut()) {
            let fact = &program.facts[position];
            let mask = if fact.bit == 0 { u32::MAX } else { fact.bit };
            sieve[lane] =
                Test { offset: fact.offset.into(), mask, low, span: high.wrapping_sub(low) };
            topics |= topic::own(position);
        }
        let opening = Opening::new(program, id).filter(|_| settles);
        self.has_openings |= opening.is_some();
        self.rules.push(Standing {
            rule: id,
            priority: rule.priority,
            topics,
            has_test: quick.is_some(),
            settles,
            scored: rule.score.is_some(),
            opening,
        });
    }

    /// The first rule from `next` on that outranks `bar` and passes its quick test. Moves `next`
    /// past those that it has looked at.
    #[inline(always)]
    pub fn next_likely(
        &self,
        next: &mut usize,
        bar: i32,
        facts: &[u32],
        thought: &mut Thought,
    ) -> Option<&Standing> {
        let outranks = |rule: &&Standing| i32::from(rule.priority) > bar;
        let (first, mut at) = (self.rules.get(*next).filter(outranks)?, *next);
        while first.has_test
            && let Some(sieve) = self.sieves.get(at / LANES)
        {
            let passing =
                sieve.iter().rev().fold(0, |bits, test| bits * 2 + u32::from(test.passes(facts)));
            match passing >> (at % LANES) {
                0 => at += LANES - at % LANES,
                passing => {
                    at += passing.trailing_zeros() as usize;
                    break;
                }
            }
        }
        if let Some(found) = self.rules.get(at).filter(outranks) {
            (*next, thought.reads) = (at + 1, thought.reads | found.topics);
            return Some(found);
        }
        *next = self.rules.partition_point(|rule| outranks(&rule));
        thought.reads |= self.rules[*next - 1].topics;
        None
    }
}
