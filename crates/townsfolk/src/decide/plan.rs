//! A set of goals, laid out for deciding. All characters with the same goals share one.

use rustc_hash::FxHashMap;
use townsfolk_pack::program::{Expr, Math, Node, Occasion, Op, Program, Subject, Verb};

use super::{Intention, Stage};
use crate::believe::Thought;
use crate::error::{Result, find};
use crate::schedule::topic;
use crate::world::View;
use crate::{CharacterId, World};

/// A standing rule, with a test of one of the character's own facts that it must pass first. Most
/// rules are turned down by that alone, without touching anything else.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Standing {
    pub rule: u32,
    priority: i16,
    offset: u16,
    mask: u32,
    /// The test is that the fact's `rank` lies from `low` to `low + span`, wrapping.
    low: u32,
    span: u32,
    /// The topic of that fact; facts have those from 16 to 31.
    topic: u32,
    /// Whether the quick test is the whole guard.
    pub settles: bool,
    pub scored: bool,
    pub opening: Option<Opening>,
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

impl Standing {
    fn new(program: &Program, id: u32) -> Self {
        let rule = &program.rules[id as usize];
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
        let always = Self {
            rule: id,
            priority: rule.priority,
            offset: 0,
            mask: 0,
            low: 0,
            span: u32::MAX,
            topic: 0,
            settles,
            scored: rule.score.is_some(),
            opening: Opening::new(program, id).filter(|_| settles),
        };
        quick.map_or(always, |(position, low, high)| {
            let fact = &program.facts[position];
            let mask = if fact.bit == 0 { u32::MAX } else { fact.bit };
            Self {
                offset: fact.offset,
                mask,
                low,
                span: high.wrapping_sub(low),
                topic: topic::own(position) as u32,
                ..always
            }
        })
    }

    /// Takes rules that outrank `bar` off the front of a list, until one passes its quick test.
    #[inline]
    pub fn next_likely<'a>(
        rules: &mut &'a [Self],
        bar: i32,
        facts: &[u32],
        thought: &mut Thought,
    ) -> Option<&'a Self> {
        let (mut topics, mut found) = (0, None);
        while let Some((rule, rest)) =
            rules.split_first().filter(|(rule, _)| i32::from(rule.priority) > bar)
        {
            *rules = rest;
            topics |= rule.topic;
            if rank(facts[usize::from(rule.offset)] & rule.mask).wrapping_sub(rule.low) <= rule.span
            {
                found = Some(rule);
                break;
            }
        }
        thought.reads |= u64::from(topics);
        found
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Plan {
    /// The character's own goals.
    pub goals: Vec<u16>,
    /// Those and its factions'.
    pub all_goals: Vec<u16>,
    pub standing: Vec<Standing>,
    /// Rules by event kind and by whether they wait for its appraisal, in priority order.
    triggers: FxHashMap<(u16, bool), Vec<u32>>,
    pub heartbeat: Option<u16>,
    /// Whether a rule empties short-term memory. If none does, it is emptied at once.
    pub reflects: bool,
    /// Whether a rule pulls what others say. If none does, it is heard at once.
    pub listens: bool,
}

impl Plan {
    fn new(program: &Program, goals: Vec<u16>, all_goals: Vec<u16>) -> Self {
        let mut rules: Vec<u32> =
            all_goals.iter().flat_map(|&goal| &program.goals[goal]).copied().collect();
        rules.sort_by_key(|&id| (std::cmp::Reverse(program.rules[id as usize].priority), id));
        let mut plan = Self { goals, all_goals, ..Self::default() };
        for id in rules {
            let rule = &program.rules[id as usize];
            if rule.is_standing() {
                plan.standing.push(Standing::new(program, id));
            }
            let (seen, learned) =
                (rule.on.iter().map(|&k| (k, false)), rule.on_learning.iter().map(|&k| (k, true)));
            seen.chain(learned).for_each(|key| plan.triggers.entry(key).or_default().push(id));
            for node in &program.nodes[rule.nodes.start as usize..rule.nodes.end as usize] {
                plan.reflects |= matches!(node.op, Op::Reflect);
                plan.listens |= matches!(node.op, Op::Listen);
            }
        }
        plan.heartbeat =
            program.occasions[Occasion::Heartbeat as usize].filter(|&kind| plan.reacts_to(kind));
        plan
    }

    pub fn triggers(&self, kind: u16, learning: bool) -> &[u32] {
        self.triggers.get(&(kind, learning)).map_or(&[], |rules| rules)
    }

    pub fn reacts_to(&self, kind: u16) -> bool {
        !self.triggers(kind, false).is_empty()
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Plans {
    plans: Vec<Plan>,
    positions: FxHashMap<(Vec<u16>, Vec<u16>), u32>,
    /// Whether anyone could care about a meeting. If not, moving raises none.
    pub meetings_matter: bool,
}

impl Plans {
    pub fn new(program: &Program) -> Self {
        let meeting =
            program.occasions[Occasion::Meeting as usize].map(|kind| &program.events[kind]);
        Self {
            plans: vec![Plan::default()],
            positions: [(Default::default(), 0)].into_iter().collect(),
            meetings_matter: meeting
                .is_some_and(|e| e.importance > 0 || e.awaited || !e.appraisals.is_empty()),
        }
    }

    #[inline]
    pub fn get(&self, plan: u32) -> &Plan {
        &self.plans[plan as usize]
    }

    fn intern(&mut self, program: &Program, mut goals: Vec<u16>, mut all: Vec<u16>) -> u32 {
        all.extend(&goals);
        for list in [&mut goals, &mut all] {
            list.sort_unstable();
            list.dedup();
        }
        *self.positions.entry((goals, all)).or_insert_with_key(|(goals, all)| {
            let plan = Plan::new(program, goals.clone(), all.clone());
            self.meetings_matter |=
                program.occasions[Occasion::Meeting as usize].is_some_and(|k| plan.reacts_to(k));
            self.plans.push(plan);
            self.plans.len() as u32 - 1
        })
    }
}

impl<'a> View<'a> {
    #[inline]
    pub fn plan(self, who: u32) -> &'a Plan {
        self.derived.plans.get(self.state.character(who).plan)
    }

    /// A player is a character with no goals of its own.
    pub fn is_player(self, who: u32) -> bool {
        self.state.character(who).plan == 0
    }
}

impl World {
    /// Sets a character's plan from its own goals and its factions', without waking it.
    pub(crate) fn assign_plan(&mut self, who: u32, goals: Vec<u16>) {
        let (program, facts) =
            (self.derived.pack.program(), self.state.words(Subject::Character, who));
        // Joining a faction does not put a player under a plan.
        let joined = program
            .factions
            .iter()
            .filter(|(_, f)| !goals.is_empty() && program.facts[f.fact].read(facts) != 0);
        let shared = joined.flat_map(|(_, faction)| &faction.goals).copied().collect();
        let plan = self.derived.plans.intern(program, goals, shared);
        self.state.character_mut(who).plan = plan;
    }

    /// Gives a character a new set of goals, and drops what it was doing for any that it lost.
    pub(crate) fn replan(&mut self, who: u32, goals: Vec<u16>) {
        let was_player = self.view().is_player(who);
        self.assign_plan(who, goals);
        let mut sim = self.sim();
        let plan = sim.derived.plans.get(sim.state.character(who).plan);
        sim.drop_where(who, |_, rule| {
            rule.goal.is_some_and(|goal| !plan.all_goals.contains(&goal))
        });
        if !plan.reflects {
            sim.reflect(who);
        }
        if !plan.listens {
            sim.listen(who);
        }
        sim.commit();
        // A newcomer has not been seen yet, so nobody need look again.
        if was_player != sim.view().is_player(who) && sim.state.character(who).place != 0 {
            sim.state.broadcast(topic::STORY);
        }
        if sim.state.is_active(who) {
            sim.state.wake(who);
        }
    }

    /// Gives a character a goal, or takes it away.
    pub fn set_goal(&mut self, who: CharacterId, goal: &str, pursued: bool) -> Result {
        self.log(|| crate::Input::SetGoal { who, goal: goal.into(), pursued });
        let (who, view) = (self.state.find_present(who)?, self.view());
        let goal = find(&view.program.goals, "goal", goal)?;
        let others = view.plan(who).goals.iter().copied().filter(|&other| other != goal);
        let goals = others.chain(pursued.then_some(goal)).collect();
        self.replan(who, goals);
        Ok(())
    }

    /// A character's goals, its factions' included.
    pub fn goals(&self, who: CharacterId) -> Result<impl Iterator<Item = &str>> {
        let (who, view) = (self.state.find_character(who)?, self.view());
        Ok(view.plan(who).all_goals.iter().map(move |&goal| view.program.goals.name(goal)))
    }
}
