//! A fight as one character sizes it up, from the pack's `[estimate]` and `[tactic.*]`.
//!
//! Everything here is read through that character's own beliefs. It holds expected amounts only:
//! no rule of the host's, no die, and nothing of how the other side decides.

use smallvec::SmallVec;
use townsfolk_pack::program::{Estimate, Expr, Impact, Tactic};

use crate::believe::Thought;
use crate::limit;
use crate::world::View;

/// The fighters that an estimate holds, helpers yet to be summoned included.
pub(super) const UNITS: usize = 24;
/// The tactics that it holds for each.
pub(super) const MOVES: usize = 16;
/// The uses of a tactic that is never used up.
pub(super) const ENDLESS: u8 = u8::MAX;
/// A tactic that is used up counts as if it were spread over this many turns.
const RESERVE_TURNS: f32 = 8.0;
/// Amounts and distances are cut to this, so that no sum of them overflows.
const LARGEST: f32 = 1e9;

pub(super) type Each<T> = [T; UNITS];

/// A set of fighters, by position.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Set(pub u32);

impl Set {
    #[inline]
    pub fn of(unit: usize) -> Self {
        Self(1 << unit)
    }

    #[inline]
    pub fn has(self, unit: usize) -> bool {
        self.0 >> unit & 1 != 0
    }
}

impl Iterator for Set {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let unit = self.0.trailing_zeros() as usize;
        self.0 &= self.0.wrapping_sub(1);
        (unit < UNITS).then_some(unit)
    }
}

/// One tactic, as one fighter has it.
#[derive(Debug, Clone)]
pub(super) struct Move {
    pub tactic: u16,
    pub impact: Impact,
    pub uses: u8,
    pub range: f32,
    pub radius: f32,
    pub on_the_move: f32,
    pub friendly_fire: bool,
    pub punishes: bool,
    pub drops_guard: bool,
    pub amount: Each<f32>,
    pub ganging_up: Each<f32>,
    /// Its mean amount over those it is meant for.
    pub usual: f32,
    /// What each use left adds to its owner's threat.
    pub reserve: f32,
    pub helper_health: f32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Unit {
    /// For a helper yet to be summoned, its master stands in for it.
    pub who: u32,
    pub max_health: f32,
    pub speed: f32,
    pub sprint: f32,
    pub step: f32,
    pub moves: Vec<Move>,
    /// Those who die with it.
    pub servants: Set,
    /// The harm that it can keep up each turn.
    pub steady: f32,
    /// The same, with what it has in reserve.
    pub threat: f32,
    /// How much more harm it suffers than the others of its side.
    pub softness: f32,
    /// The position of its move that punishes.
    pub punishment: Option<usize>,
}

/// All that an imagined fight changes.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Field {
    pub x: Each<f32>,
    pub y: Each<f32>,
    pub health: Each<f32>,
    pub strength: Each<f32>,
    pub frailty: Each<f32>,
    pub stunned: Each<u8>,
    pub uses: Each<[u8; MOVES]>,
    pub living: Set,
    /// Helpers yet to be summoned.
    pub waiting: Set,
    /// Who has punished someone since its last turn.
    pub reacted: Set,
}

/// The fight. The member in question is unit 0, and the rest follow in the order of their turns.
#[derive(Debug, Clone, Default)]
pub(super) struct Model {
    pub units: Vec<Unit>,
    pub friends: Set,
    /// Those whose death ends no fight.
    pub servants: Set,
    pub start: Field,
}

/// Whether a tactic is meant for foes.
pub(super) fn is_hostile(impact: Impact) -> bool {
    matches!(impact, Impact::Harm | Impact::Hinder | Impact::Summon)
}

impl Model {
    /// The side that a unit is on, and the other.
    #[inline]
    pub fn sides(&self, unit: usize, among: Set) -> (Set, Set) {
        let own = if self.friends.has(unit) { self.friends.0 } else { !self.friends.0 };
        (Set(among.0 & own), Set(among.0 & !own))
    }

    /// Gives each summoner's helpers a place, for as long as there is room.
    fn add_helpers(&mut self) {
        for master in self.start.living {
            let unit = self.units[master].clone();
            let Some(call) = unit.moves.iter().find(|m| m.impact == Impact::Summon) else {
                continue;
            };
            let reach = unit.punishment.map_or(call.range, |n| unit.moves[n].range);
            for n in self.units.len()..UNITS.min(self.units.len() + usize::from(call.uses.min(2))) {
                let (punishes, uses) = (unit.punishment.is_some(), ENDLESS);
                let (impact, range, drops_guard) = (Impact::Harm, reach, false);
                let blow = Move { impact, uses, range, punishes, drops_guard, ..call.clone() };
                self.units.push(Unit {
                    max_health: call.helper_health,
                    moves: vec![blow],
                    punishment: punishes.then_some(0),
                    servants: Set::default(),
                    ..unit.clone()
                });
                self.start.uses[n][0] = ENDLESS;
                self.units[master].servants.0 |= 1 << n;
                self.friends.0 |= u32::from(self.friends.has(master)) << n;
                self.servants.0 |= 1 << n;
                self.start.waiting.0 |= 1 << n;
            }
        }
        for master in self.start.living {
            for helper in Set(self.units[master].servants.0 & self.start.waiting.0) {
                for each in self.units.iter_mut().flat_map(|unit| &mut unit.moves) {
                    each.amount[helper] = each.amount[master];
                    each.ganging_up[helper] = each.ganging_up[master];
                }
            }
        }
    }

    /// Works out how dangerous and how soft each unit is.
    fn size_up(&mut self) {
        let everyone = Set((1 << self.units.len()) - 1);
        let steady = |m: &&Move| m.impact == Impact::Harm && m.uses == ENDLESS;
        for unit in &mut self.units {
            unit.steady = unit.moves.iter().filter(steady).map(|m| m.usual).fold(0.0, f32::max);
        }
        let mean = self.units.iter().map(|unit| unit.steady).sum::<f32>() / self.units.len() as f32;
        for n in everyone {
            let blows = self.sides(n, self.start.living).1.flat_map(|foe| &self.units[foe].moves);
            let (on_it, usual) =
                blows.filter(steady).fold((0.0, 0.0), |(a, b), m| (a + m.amount[n], b + m.usual));
            let unit = &mut self.units[n];
            unit.softness = if usual > 0.0 { (on_it / usual).max(0.1) } else { 1.0 };
            // Even one who can do no harm takes blows that others would have taken.
            unit.threat = unit.steady + 0.15 * mean + f32::EPSILON;
            for each in unit.moves.iter_mut().filter(|each| each.uses != ENDLESS) {
                let once = match each.impact {
                    Impact::Harm => each.usual,
                    Impact::Heal => 0.8 * each.usual,
                    Impact::Hinder => mean * each.usual,
                    Impact::Summon => 2.0 * each.usual + 0.5 * each.helper_health,
                    _ => 0.0,
                };
                let once = if each.radius > 0.0 { 1.8 * once } else { once };
                each.reserve = (once - unit.steady).max(0.0) / RESERVE_TURNS;
                unit.threat += each.reserve * f32::from(each.uses.min(Field::RESERVES));
            }
        }
    }
}

impl View<'_> {
    fn measure(&self, thought: &mut Thought, expr: &Expr, who: u32, target: u32) -> f32 {
        self.rate(thought, expr, who, target).clamp(0.0, LARGEST)
    }

    /// The member, and the fighters nearest to it on each side, in the order of their turns.
    fn fighters(&self, thought: &mut Thought, rules: &Estimate, member: u32) -> Vec<(u32, bool)> {
        let (me, middle) = (thought.me, self.position(thought, member));
        let mut seen: SmallVec<[(u32, bool, f32); limit::NOTICED]> = SmallVec::new();
        let company = self.state.company(me, self.archetype(me).notices.into());
        for who in company.chain([me]).filter(|&who| who != member) {
            let foe = self.judge(thought, &rules.foe, who, 0) != 0;
            let fights = foe || self.judge(thought, &rules.friend, who, 0) != 0;
            if fights && self.measure(thought, &rules.health, who, 0) > 0.0 {
                let at = self.position(thought, who);
                seen.push((who, foe, (at[0] - middle[0]).abs() + (at[1] - middle[1]).abs()));
            }
        }
        seen.sort_by(|a, b| a.2.total_cmp(&b.2).then(a.0.cmp(&b.0)));
        let mut counts = [0, 0];
        let mut ranked: Vec<_> = (seen.into_iter())
            .map(|(who, foe, _)| {
                counts[usize::from(foe)] += 1;
                (counts[usize::from(foe)], who, foe, self.rate(thought, &rules.initiative, who, 0))
            })
            .collect();
        ranked.sort_by_key(|&(rank, ..)| rank);
        ranked.truncate(UNITS - 1);
        let own = self.rate(thought, &rules.initiative, member, 0);
        ranked.sort_by(|a, b| (a.3 > own).cmp(&(b.3 > own)).then(b.3.total_cmp(&a.3)));
        [(member, false)].into_iter().chain(ranked.into_iter().map(|r| (r.1, r.2))).collect()
    }

    fn size_move(
        &self,
        thought: &mut Thought,
        model: &Model,
        n: usize,
        tactic: u16,
    ) -> Option<Move> {
        let (declared, who): (&Tactic, _) =
            (&self.program.party.tactics[tactic], model.units[n].who);
        let uses = match &declared.uses {
            Some(uses) => (self.measure(thought, uses, who, 0) as u8).min(ENDLESS - 1),
            None => ENDLESS,
        };
        if uses == 0 {
            return None;
        }
        let (friends, foes) = model.sides(n, model.start.living);
        let meant = if is_hostile(declared.impact) { foes } else { friends };
        let (mut amount, mut ganging_up) = ([0.0; UNITS], [0.0; UNITS]);
        for target in if declared.friendly_fire { model.start.living } else { meant } {
            let whom = model.units[target].who;
            amount[target] = self.measure(thought, &declared.amount, who, whom);
            if let Some(more) = &declared.ganging_up {
                ganging_up[target] = self.measure(thought, more, who, whom);
            }
        }
        let total: f32 = meant.map(|target| amount[target] + ganging_up[target] / 2.0).sum();
        let idle = matches!(declared.impact, Impact::Retreat | Impact::Wait);
        // Only the member in question is imagined to hang back.
        (if idle { n == 0 } else { total > 0.0 }).then(|| Move {
            tactic,
            impact: declared.impact,
            uses,
            range: self.measure(thought, &declared.range, who, 0),
            radius: self.measure(thought, &declared.radius, who, 0),
            on_the_move: self.measure(thought, &declared.on_the_move, who, 0),
            helper_health: self.measure(thought, &declared.helper_health, who, 0),
            friendly_fire: declared.friendly_fire,
            punishes: declared.punishes,
            drops_guard: declared.drops_guard,
            usual: total / meant.count().max(1) as f32,
            reserve: 0.0,
            amount,
            ganging_up,
        })
    }

    /// The fight around `member`, with the moves of the first `detailed` units. `None` if the pack
    /// has no estimate, or the thinker sees no foe.
    pub(super) fn estimate(
        &self,
        thought: &mut Thought,
        member: u32,
        detailed: usize,
    ) -> Option<Model> {
        let (rules, mut model) = (self.program.party.estimate.as_ref()?, Model::default());
        let fighters = self.fighters(thought, rules, member);
        fighters.iter().find(|(_, foe)| *foe)?;
        for (n, &(who, foe)) in fighters.iter().enumerate() {
            let [x, y] = self.position(thought, who).map(|at| at.clamp(-LARGEST, LARGEST));
            let [health, max_health, speed, sprint, step, stunned] = [
                &rules.health,
                &rules.max_health,
                &rules.speed,
                &rules.sprint,
                &rules.step,
                &rules.stunned,
            ]
            .map(|expr| self.measure(thought, expr, who, 0));
            let (field, health) = (&mut model.start, health.max(f32::EPSILON));
            (field.x[n], field.y[n], field.health[n], field.stunned[n]) =
                (x, y, health, stunned as u8);
            field.living.0 |= 1 << n;
            model.friends.0 |= u32::from(!foe) << n;
            let max_health = max_health.max(health);
            model.units.push(Unit { who, max_health, speed, sprint, step, ..Unit::default() });
        }
        (model.start.strength, model.start.frailty) = ([1.0; UNITS], [1.0; UNITS]);
        for (n, &(who, _)) in fighters.iter().enumerate().take(detailed) {
            let master = self.judge(thought, &rules.master, who, 0);
            if let Some(master) = model.units.iter_mut().find(|unit| unit.who == master) {
                master.servants.0 |= 1 << n;
                model.servants.0 |= 1 << n;
            }
            let tactics = self.program.party.tactics.iter();
            let moves =
                tactics.filter_map(|(tactic, _)| self.size_move(thought, &model, n, tactic));
            let moves: Vec<_> = moves.take(MOVES).collect();
            model.start.uses[n].iter_mut().zip(&moves).for_each(|(uses, m)| *uses = m.uses);
            model.units[n].punishment = moves.iter().position(|m| m.punishes);
            model.units[n].moves = moves;
        }
        model.add_helpers();
        model.size_up();
        Some(model)
    }
}
