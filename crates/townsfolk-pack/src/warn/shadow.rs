//! Strategies that never get their turn, because another always comes first.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::claim::is_off;
use super::logic::Term;
use super::values::Values;
use super::{AT_ONCE, Survey};
use crate::program::{DONE, Effect, FAILED, Op, Rule, Type};

/// How surely a standing strategy keeps a character busy for as long as it applies.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Loose,
    /// Only the host could make one of its actions fail.
    UnlessFailed,
    Firm,
}

#[derive(Clone, Copy)]
struct Contender<'p> {
    rule: &'p Rule,
    /// Where it comes in a plan: the least goes first.
    rank: (Reverse<i16>, u32),
    /// That it could start, its trigger included.
    opens: Term,
    is_off: bool,
    grip: Grip,
}

impl<'p> Survey<'p> {
    pub(super) fn shadows(&mut self) {
        let whole = self.is_whole();
        let goals = self.program.goals.iter().map(|(_, rules)| {
            let mut rules: Vec<_> = rules.iter().map(|&id| self.contender(id, whole)).collect();
            rules.sort_by_key(|contender| contender.rank);
            rules
        });
        let goals: Vec<_> = goals.collect();
        let gripping = |goal: u16| goals[usize::from(goal)].iter().filter(|c| c.grip > Grip::Loose);
        let companions = self.companions(|goal| gripping(goal).next().is_some());
        for (own, companions) in goals.iter().zip(companions) {
            let others = companions.iter().flatten().flat_map(|&goal| gripping(goal));
            let others: Vec<_> = others.take(AT_ONCE).collect();
            for (n, later) in own.iter().enumerate() {
                if later.is_off || !self.claims.logic.allows(&[later.opens], &[]) {
                    continue;
                }
                let above = &own[..n.min(AT_ONCE)];
                self.outrun(later, above);
                self.crowded_out(later, above.iter().chain(others.iter().copied()));
            }
        }
    }

    fn contender(&mut self, id: u32, whole: bool) -> Contender<'p> {
        let rule = &self.program.rules[id as usize];
        let claims = self.opening(rule);
        let mut opens = self.claims.all(&claims);
        if !rule.is_standing() {
            let learning = self.claims.logic.opaque("learning", 0, &[], Values::flags());
            let stages =
                [(&rule.on, self.claims.logic.not(learning)), (&rule.on_learning, learning)];
            let ways =
                stages.iter().filter(|(kinds, _)| !kinds.is_empty()).map(|(kinds, stage)| {
                    let among = self.claims.event_among(kinds);
                    self.claims.logic.all(vec![among, *stage, opens])
                });
            let ways = ways.collect();
            opens = self.claims.logic.any(ways);
        }
        let (rank, grip) = ((Reverse(rule.priority), id), self.grip(rule, whole));
        Contender { rule, rank, opens, is_off: is_off(&claims), grip }
    }

    /// Follows every way through a rule. Each must take time, and none may fail of itself.
    fn grip(&self, rule: &Rule, whole: bool) -> Grip {
        if !rule.is_standing() || rests(rule) || rule.score.is_some() {
            return Grip::Loose;
        }
        let loops = matches!(self.program.nodes[rule.entry as usize].op, Op::Repeat);
        let (mut grip, mut seen, mut ways) =
            (Grip::Firm, BTreeSet::new(), vec![(rule.entry, loops)]);
        while let Some((at, took_time)) = ways.pop() {
            if (at == DONE && took_time) || !seen.insert((at, took_time)) {
                continue;
            }
            let node = &self.program.nodes[at as usize];
            match node.op {
                _ if at <= FAILED || node.scope != 0 => return Grip::Loose,
                Op::Test(_) => ways.extend([(node.next, took_time), (node.fail, took_time)]),
                Op::Set(..) | Op::Feel(..) => ways.push((node.next, took_time)),
                Op::Wait(_) => ways.push((node.next, true)),
                // A round that takes no time fails.
                Op::Repeat if took_time => ways.push((node.next, false)),
                Op::Act { verb, .. } if self.cannot_fail(verb) => {
                    grip = if whole { grip } else { Grip::UnlessFailed };
                    ways.push((node.next, true));
                }
                _ => return Grip::Loose,
            }
        }
        grip
    }

    /// As far as the pack says.
    fn cannot_fail(&self, verb: u16) -> bool {
        let verb = &self.program.verbs[verb];
        verb.parameters.iter().all(|(_, ty)| matches!(ty, Type::Flag | Type::Number | Type::Word))
            && !verb.leaves
            && verb.walks_to.is_none()
            && verb
                .effects
                .iter()
                .all(|effect| matches!(effect, Effect::Set(..) | Effect::Report(..)))
    }

    /// For each goal that anyone has, the `wanted` goals that all who have it also have.
    fn companions(&self, wanted: impl Fn(u16) -> bool) -> Vec<Option<BTreeSet<u16>>> {
        let program = self.program;
        let wanted: Vec<bool> = program.goals.iter().map(|(goal, _)| wanted(goal)).collect();
        let mut companions: Vec<Option<BTreeSet<u16>>> = vec![None; program.goals.len()];
        for (own, inherited) in self.holders().filter(|(own, _)| !own.is_empty()) {
            let had = own.iter().chain(inherited).copied().filter(|&g| wanted[usize::from(g)]);
            let had: BTreeSet<u16> = had.take(AT_ONCE).collect();
            for &goal in own {
                let common = companions[usize::from(goal)].get_or_insert_with(|| had.clone());
                common.retain(|other| *other != goal && had.contains(other));
            }
        }
        companions
    }

    /// A goal answers an event with the first of its strategies that applies.
    fn outrun(&mut self, later: &Contender<'p>, above: &[Contender<'p>]) {
        if later.rule.is_standing() || later.rule.score.is_some() {
            return;
        }
        let rivals: Vec<_> =
            above.iter().filter(|c| !c.rule.is_standing() && !rests(c.rule)).collect();
        if let Some(winners) = self.winners(&[later.opens], &rivals) {
            let message = format!(
                "`{}` can never start: {} always answers first",
                later.rule.name,
                names(&winners)
            );
            let help = "a goal answers an event with one strategy; put the narrower one first";
            self.warn(later.rule.span, message, help);
        }
    }

    fn crowded_out<'c>(
        &mut self,
        later: &Contender<'p>,
        all: impl Iterator<Item = &'c Contender<'p>>,
    ) where
        'p: 'c,
    {
        let rule = later.rule;
        // Among equals, a triggered strategy goes first, and a scored one may.
        let in_turn = rule.is_standing() && rule.score.is_none();
        let outranks = |c: &&Contender<'_>| {
            c.grip > Grip::Loose
                && (c.rule.priority > rule.priority || (in_turn && c.rank < later.rank))
        };
        let mut rivals: Vec<_> = all.filter(outranks).collect();
        // One that asks no more than the rival does is plainly meant for when that fails.
        rivals.retain(|c| {
            c.grip == Grip::Firm || self.claims.logic.allows(&[c.opens], &[later.opens])
        });
        // What held when an event came need not hold by the time that its turn comes.
        let given = rule.is_standing().then_some(later.opens);
        let Some(winners) = self.winners(given.as_slice(), &rivals) else { return };
        let outcome = match winners.iter().all(|winner| winner.grip == Grip::Firm) {
            true => format!("never runs: {} always comes first", names(&winners)),
            false => {
                format!("runs only when {} fails, since that always comes first", names(&winners))
            }
        };
        let mut spans =
            [rule.span].into_iter().chain(winners.iter().map(|winner| winner.rule.span));
        if let Some(span) = spans.find(|&span| self.is_own(span)) {
            let help = "raise its `priority`, or give what comes first a `when` or an `every`";
            self.warn(span, format!("`{}` {outcome}", rule.name), help);
        }
    }

    /// The fewest rivals of which one always applies, if there are any such.
    fn winners<'c>(
        &mut self,
        given: &[Term],
        rivals: &[&'c Contender<'p>],
    ) -> Option<Vec<&'c Contender<'p>>> {
        let mut cover = |rivals: &[&Contender<'_>]| {
            let terms: Vec<_> = rivals.iter().map(|rival| rival.opens).collect();
            !self.claims.logic.allows(given, &terms)
        };
        if let Some(&winner) = rivals.iter().find(|&&rival| cover(&[rival])) {
            return Some(vec![winner]);
        }
        let mut winners = Some(rivals.to_vec()).filter(|all| all.len() > 1 && cover(all))?;
        for n in (0..winners.len()).rev() {
            let spared = winners.remove(n);
            if !cover(&winners) {
                winners.insert(n, spared);
            }
        }
        Some(winners)
    }
}

/// Whether a rule sometimes stands aside though its conditions hold.
fn rests(rule: &Rule) -> bool {
    rule.every > 0 || rule.pace.is_some()
}

fn names(rules: &[&Contender<'_>]) -> String {
    rules.iter().map(|each| format!("`{}`", each.rule.name)).collect::<Vec<_>>().join(" or ")
}
