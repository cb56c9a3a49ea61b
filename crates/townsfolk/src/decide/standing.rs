//! A plan's standing rules, laid out so that most can be turned down without being touched.
//!
//! A rule's quick test is one clause of its guard that compares one of the character's own facts
//! with a constant. Eight are tried at once and without a branch, since which of them passes is
//! just what a processor cannot guess.

use townsfolk_pack::program::{Expr, Math, Node, Op, Program, Subject, Verb};

use super::{Intention, Stage};
use crate::schedule::{RuledOut, topic};

const LANES: usize = 8;
const SIGN: u32 = 1 << 31;

/// Rules from the highest priority down.
#[derive(Debug, Clone, Default)]
pub(crate) struct StandingRules {
    rules: Vec<Standing>,
    sieves: Vec<Sieve>,
    priorities: Vec<i16>,
    /// For each topic in turn, the rules that may read it, as bits.
    readers: Vec<u64>,
    pub has_openings: bool,
    /// Whether any guard is more than a quick test, and so is worth ruling out.
    pub is_costly: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Standing {
    pub rule: u32,
    /// The topics of its quick test and of all before it.
    pub topics: u64,
    /// The topics that its conditions may read, and those that all the rules up to it may.
    pub may_read: [u64; 2],
    /// Whether the quick test is the whole guard.
    pub settles: bool,
    pub scored: bool,
    pub opening: Option<Opening>,
}

/// Quick tests side by side. Each is that some bits of a word lie from `low` to `low + span`,
/// wrapping.
#[derive(Debug, Clone, Copy)]
struct Sieve {
    offset: [u32; LANES],
    mask: [u32; LANES],
    low: [u32; LANES],
    span: [u32; LANES],
}

impl Sieve {
    const OPEN: Self =
        Self { offset: [0; LANES], mask: [0; LANES], low: [0; LANES], span: [u32::MAX; LANES] };

    #[inline(always)]
    fn passes(&self, lane: usize, word: u32) -> bool {
        (word & self.mask[lane]).wrapping_sub(self.low[lane]) <= self.span[lane]
    }

    /// The tests that pass, as bits.
    #[inline(always)]
    fn sift(&self, facts: &[u32]) -> u32 {
        let words = self.offset.map(|offset| facts[offset as usize]);
        (0..LANES).fold(0, |bits, lane| bits | u32::from(self.passes(lane, words[lane])) << lane)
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

    /// Adds a rule that outranks none so far, and may read the topics in `own`.
    pub fn push(&mut self, program: &Program, id: u32, own: u64) {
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
            self.sieves.push(Sieve::OPEN);
        }
        let mut topics = self.rules.last().map_or(0, |last| last.topics);
        if let (Some((position, low, high)), Some(sieve)) = (quick, self.sieves.last_mut()) {
            let fact = &program.facts[position];
            let mask = if fact.bit == 0 { u32::MAX } else { fact.bit };
            (sieve.offset[lane], sieve.mask[lane]) = (fact.offset.into(), mask);
            (sieve.low[lane], sieve.span[lane]) = (low, high.wrapping_sub(low));
            topics |= topic::own(position);
        }
        let opening = Opening::new(program, id).filter(|_| settles);
        self.has_openings |= opening.is_some();
        self.is_costly |= !settles;
        self.priorities.push(rule.priority);
        self.rules.push(Standing {
            rule: id,
            may_read: [own, own | self.rules.last().map_or(0, |last| last.may_read[1])],
            topics,
            settles,
            scored: rule.score.is_some(),
            opening,
        });
    }

    /// The words of a mind's record of what it has ruled out.
    pub fn record_words(&self) -> usize {
        RuledOut::words_for(self.len()) * usize::from(self.is_costly)
    }

    /// Once every rule has been added.
    pub fn index_readers(&mut self) {
        let words = self.rules.len().div_ceil(64) * usize::from(self.is_costly);
        self.readers = vec![0; 64 * words];
        for (n, rule) in self.rules.iter().enumerate().take(64 * words) {
            let mut topics = rule.may_read[0];
            while topics != 0 {
                self.readers[topics.trailing_zeros() as usize * words + n / 64] |= 1 << (n % 64);
                topics &= topics - 1;
            }
        }
    }

    #[inline]
    pub fn readers(&self, topic: u32) -> &[u64] {
        let words = self.readers.len() / 64;
        &self.readers[topic as usize * words..][..words]
    }

    /// How many rules outrank an intention, or all if there is none.
    #[inline]
    pub fn outranking(&self, intention: Option<&Intention>) -> usize {
        intention.map_or(self.len(), |it| self.priorities.partition_point(|&p| p > it.priority))
    }

    /// The first rule that passes its quick test.
    #[inline(always)]
    pub fn first_likely(&self, facts: &[u32]) -> Option<&Standing> {
        self.sieves
            .iter()
            .enumerate()
            .find_map(|(n, sieve)| {
                let passing = sieve.sift(facts);
                (passing != 0).then(|| n * LANES + passing.trailing_zeros() as usize)
            })
            .and_then(|first| self.rules.get(first))
    }

    #[inline(always)]
    pub fn is_likely(&self, rule: usize, facts: &[u32]) -> bool {
        let (sieve, lane) = (&self.sieves[rule / LANES], rule % LANES);
        sieve.passes(lane, facts[sieve.offset[lane] as usize])
    }
}

impl std::ops::Index<usize> for StandingRules {
    type Output = Standing;

    #[inline]
    fn index(&self, rule: usize) -> &Standing {
        &self.rules[rule]
    }
}
