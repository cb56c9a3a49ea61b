//! Finds the best order for one member within a budget, by successive halving: every promising
//! order is tried in a few imagined fights, and the better half goes on to be tried in more.

use townsfolk_pack::program::{Impact, Leadership};

use super::estimate::Model;
use super::imagine::{Choice, Dream, Habit};
use crate::dice;

/// The orders that are tried at all.
pub(super) const CANDIDATES: usize = 16;
/// How many of them may be a tactic's second or later choice of target.
const RUNNERS_UP: usize = 5;
/// What the most promising order gets on top of its outlook.
const GLANCE: f32 = 0.025;
/// What the foes are supposed to do, in turn.
const HABITS: [Habit; 4] = [Habit::Shrewd, Habit::Nearest, Habit::Shrewd, Habit::Weakest];

/// An order, and how it has fared.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tried {
    pub choice: Choice,
    promise: f32,
    total: f32,
    pub fights: u32,
}

impl Tried {
    pub fn outlook(&self) -> f32 {
        self.total / self.fights.max(1) as f32
    }
}

/// The orders that `allowed` lets through, best first, and the imagined turns that were spent.
pub(super) fn weigh(
    model: &Model,
    rules: &Leadership,
    key: u64,
    mut allowed: impl FnMut(Choice) -> bool,
) -> (Vec<Tried>, u32) {
    let mut tried = Vec::new();
    let impact = |choice: Choice| model.units[0].moves[choice.position].impact;
    let hangs_back = |choice| matches!(impact(choice), Impact::Retreat | Impact::Wait);
    Dream::new(model).survey(0, Habit::Shrewd, |choice, promise| {
        let used = &model.units[0].moves[choice.position];
        let mut affected = Dream::new(model).affected(0, used, choice.target);
        let needs = |n: usize| match used.impact {
            Impact::Heal => model.start.health[n] < model.units[n].max_health,
            _ => used.amount[n] > 0.0 || used.impact == Impact::Summon,
        };
        if hangs_back(choice) || affected.any(needs) {
            tried.push(Tried { choice, promise, total: 0.0, fights: 0 });
        }
    });
    tried.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    // The best use of every tactic gets a hearing, however poor it looks at a glance.
    let (mut seen, mut others) = (0_u32, 0);
    tried.retain(|tried| {
        let fresh = seen >> tried.choice.position & 1 == 0;
        let keep = (fresh || others < RUNNERS_UP) && allowed(tried.choice);
        seen |= u32::from(keep) << tried.choice.position;
        others += usize::from(keep && !fresh);
        keep
    });
    tried.truncate(CANDIDATES);

    let top = tried.first().map_or(0.0, |tried| tried.promise.abs()).max(f32::EPSILON);
    // A few imagined fights can mislead, so the first glance keeps a small say.
    let merit = |t: &Tried| t.outlook() + GLANCE * (t.promise / top).max(-1.0);
    let longest = rules.rounds * model.units.len() as u32;
    let (mut left, mut spent, mut fights) = (tried.len(), 0, 0);
    while left > 1 {
        let stages = left.next_power_of_two().ilog2();
        let until = spent + (rules.budget - spent) / stages;
        let before = fights;
        // All who are left meet the same fights, so luck does not decide between them.
        while (spent < until || fights == before) && spent + longest * left as u32 <= rules.budget {
            let habit = HABITS[fights as usize % HABITS.len()];
            for each in &mut tried[..left] {
                let key = dice::mix(key, fights.into());
                let (outlook, turns) =
                    Dream::new(model).play(each.choice, habit, rules.rounds, key);
                (each.total, each.fights, spent) =
                    (each.total + outlook, fights + 1, spent + turns);
            }
            fights += 1;
        }
        tried[..left].sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        left = left.div_ceil(2);
    }
    (tried, spent)
}
