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

/// Rules from the highest priority down.
#[derive(Debug, Clone, Default)]
pub(crate) struct StandingRules {
    rules: Vec<Standing>,
    sieves: Vec<Sieve>,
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

/// Each test is that a fact's `rank` lies from `low` to `low + span`, wrapping.
#[derive(Debug, Clone, Copy)]
struct Sieve {
    offset: [u16; LANES],
    mask: [u32; LANES],
    low: [u32; LANES],
    span: [u32; LANES],
}

impl Sieve {
    const OPEN: Self =
        Self { offset: [0; LANES], mask: [0; LANES], low: [0; LANES], span: [u32::MAX; LANES] };

    /// Which tests pass, as bits.
    #[inline(always)]
    fn passing(&self, facts: &[u32]) -> u32 {
        let words: [u32; LANES] = std::array::from_fn(|n| facts[usize::from(self.offset[n])]);
        let passes =
            |n: usize| rank(words[n] & self.mask[n]).wrapping_sub(self.low[n]) <= self.span[n];
        (0..LANES).fold(0, |bits, n| bits | u32::from(passes(n)) << n)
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

/// Maps the bits of a number to an integer in the same order.
#[inline]
fn rank(bits: u32) -> u32 {
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// The range of ranks of a fact for which a clause holds.
fn range(expr: &Expr) -> Option<(u16, u32, u32)> {
    match expr {
        Expr::Own(fact) => Some((*fact, rank(0) + 1, rank(0) - 1)),
        Expr::Not(inner) => {
            range(inner).map(|(fact, low, high)| (fact, high.wrapping_add(1), low.wrapping_sub(1)))
        }
        Expr::Same(parts) if let [Expr::Own(fact), Expr::Const(value)] = **parts => {
            Some((fact, rank(value), rank(value)))
        }
        // Finite numbers never rank at either end, so none of these ranges is empty or whole.
        Expr::Math(math, parts) if let [Expr::Own(fact), Expr::Const(value)] = **parts => {
            match math {
                Math::Below => Some((fact, 0, rank(value) - 1)),
                Math::AtMost => Some((fact, 0, rank(value))),
                Math::Above => Some((fact, rank(value) + 1, u32::MAX)),
                Math::AtLeast => Some((fact, rank(value), u32::MAX)),
                _ => None,
            }
        }
        _ => None,
    }
}

impl StandingRules {
    /// Adds a rule that outranks none so far.
    pub fn push(&mut self, program: &Program, id: u32) {
        let (rule, lane) = (&program.rules[id as usize], self.rules.len() % LANES);
        let clauses = &rule.guard.when.0;
        let quick =
            clauses.iter().filter_map(|clause| range(&clause.expr)).find(|&(fact, low, high)| {
                let (fact, zero) = (&program.facts[fact], rank(0));
                // A flag is tested in place, where "true" is its bit and not 1.
                let about_zero = (low, high) == (zero, zero) || (low, high) == (zero + 1, zero - 1);
                fact.of == Subject::Character && (fact.bit == 0 || about_zero)
            });
        let settles = rule.guard.with.is_empty()
            && !rule.holds_differ
            && clauses.len() == usize::from(quick.is_some());
        if lane == 0 {
            self.sieves.push(Sieve::OPEN);
        }
        let mut topics = self.rules.last().map_or(0, |last| last.topics);
        if let (Some((position, low, high)), Some(sieve)) = (quick, self.sieves.last_mut()) {
            let fact = &program.facts[position];
            sieve.offset[lane] = fact.offset;
            sieve.mask[lane] = if fact.bit == 0 { u32::MAX } else { fact.bit };
            (sieve.low[lane], sieve.span[lane]) = (low, high.wrapping_sub(low));
            topics |= topic::own(position);
        }
        self.rules.push(Standing {
            rule: id,
            priority: rule.priority,
            topics,
            has_test: quick.is_some(),
            settles,
            scored: rule.score.is_some(),
            opening: Opening::new(program, id).filter(|_| settles),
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
            match sieve.passing(facts) >> (at % LANES) {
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
