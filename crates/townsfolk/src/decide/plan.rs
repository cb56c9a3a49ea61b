//! A set of goals, laid out for deciding. All characters with the same goals share one.

use rustc_hash::FxHashMap;
use townsfolk_pack::program::{Occasion, Op, Program, Subject};

use super::StandingRules;
use crate::error::{Result, find};
use crate::schedule::topic;
use crate::world::View;
use crate::{CharacterId, Pack, World};

#[derive(Debug, Clone, Default)]
pub(crate) struct Plan {
    /// The character's own goals.
    pub goals: Vec<u16>,
    /// Those and its factions'.
    pub all_goals: Vec<u16>,
    pub standing: StandingRules,
    /// Rules by event kind and by whether they wait for its appraisal, in priority order.
    triggers: FxHashMap<(u16, bool), Vec<u32>>,
    pub heartbeat: Option<u16>,
    /// Whether a rule empties short-term memory. If none does, it is emptied at once.
    pub reflects: bool,
    /// Whether a rule pulls what others say. If none does, it is heard at once.
    pub listens: bool,
}

impl Plan {
    fn new(pack: &Pack, goals: Vec<u16>, all_goals: Vec<u16>) -> Self {
        let program = pack.program();
        let mut rules: Vec<u32> =
            all_goals.iter().flat_map(|&goal| &program.goals[goal]).copied().collect();
        rules.sort_by_key(|&id| (std::cmp::Reverse(program.rules[id as usize].priority), id));
        let mut plan = Self { goals, all_goals, ..Self::default() };
        for id in rules {
            let rule = &program.rules[id as usize];
            if rule.is_standing() {
                plan.standing.push(program, id, pack.tables().rule_topics[id as usize]);
            }
            let (seen, learned) =
                (rule.on.iter().map(|&k| (k, false)), rule.on_learning.iter().map(|&k| (k, true)));
            seen.chain(learned).for_each(|key| plan.triggers.entry(key).or_default().push(id));
            for node in &program.nodes[rule.nodes.start as usize..rule.nodes.end as usize] {
                plan.reflects |= matches!(node.op, Op::Reflect);
                plan.listens |= matches!(node.op, Op::Listen);
            }
        }
        plan.standing.index_readers();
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

    fn intern(&mut self, pack: &Pack, mut goals: Vec<u16>, mut all: Vec<u16>) -> u32 {
        all.extend(&goals);
        for list in [&mut goals, &mut all] {
            list.sort_unstable();
            list.dedup();
        }
        *self.positions.entry((goals, all)).or_insert_with_key(|(goals, all)| {
            let plan = Plan::new(pack, goals.clone(), all.clone());
            self.meetings_matter |= pack.program().occasions[Occasion::Meeting as usize]
                .is_some_and(|k| plan.reacts_to(k));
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
        let plan = self.derived.plans.intern(&self.derived.pack, goals, shared);
        self.state.character_mut(who).plan = plan;
        let words = self.derived.plans.get(plan).standing.record_words();
        self.state.schedule.ruled_out.make_room(self.state.characters.len(), words);
        self.state.schedule.ruled_out.words_mut(who).fill(0);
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
