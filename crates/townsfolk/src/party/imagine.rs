//! Plays an estimated fight forward.
//!
//! Friends are imagined to do what looks best at a glance. Nobody knows how the foes decide, so
//! each imagined fight supposes one of several habits, and an order must do well against them all.

use townsfolk_pack::program::Impact;

use super::estimate::{ENDLESS, Each, Field, Model, Move, Set, UNITS, is_hostile};
use crate::dice;

/// How far a blow strays from what is expected of it, as a fraction either way.
const LUCK: f32 = 0.8;
/// What it adds to an outlook that every member still lives.
const LIVES: f32 = 0.3;

/// How a side is supposed to pick its targets.
#[derive(Debug, Clone, Copy)]
pub(super) enum Habit {
    Shrewd,
    Nearest,
    Weakest,
}

/// One of a unit's moves, and whom it is used on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Choice {
    pub position: usize,
    pub target: usize,
}

/// An imagined fight.
pub(super) struct Dream<'a> {
    model: &'a Model,
    field: Field,
    /// Keys the luck of the turn in hand.
    luck: u64,
}

impl Field {
    /// Uses past this many are not expected to be needed.
    pub const RESERVES: u8 = 3;

    #[inline]
    fn gap(&self, a: usize, b: usize) -> f32 {
        let (x, y) = (self.x[a] - self.x[b], self.y[a] - self.y[b]);
        x * x + y * y
    }

    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> f32 {
        self.gap(a, b).sqrt()
    }

    /// Those of `among` within `radius` of a unit.
    #[inline]
    fn around(&self, middle: usize, radius: f32, among: Set) -> Set {
        // Measuring to everyone has no branches, and is quicker than picking them out.
        let within = |n| u32::from(self.gap(middle, n) <= radius * radius).wrapping_neg() & 1 << n;
        Set((0..UNITS).fold(0, |set, n| set | within(n)) & among.0)
    }
}

impl<'a> Dream<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, field: model.start, luck: 0 }
    }

    /// Those whom a move affects when it is aimed at `target`.
    #[inline]
    pub fn affected(&self, unit: usize, used: &Move, target: usize) -> Set {
        if used.radius == 0.0 {
            return Set::of(target);
        }
        let (friends, foes) = self.model.sides(unit, self.field.living);
        let among = match is_hostile(used.impact) {
            true if used.friendly_fire => self.field.living,
            true => foes,
            false => friends,
        };
        self.field.around(target, used.radius, among)
    }

    /// Those at whom a move can be aimed.
    #[inline]
    fn targets(unit: usize, used: &Move, friends: Set, foes: Set) -> Set {
        match used.impact {
            Impact::Summon | Impact::Retreat | Impact::Wait => Set::of(unit),
            _ if used.range == 0.0 => Set::of(unit),
            Impact::Harm | Impact::Hinder => foes,
            _ => friends,
        }
    }

    /// The fraction of a move that comes off against a target so far away; `None` out of reach.
    #[inline]
    pub fn share(&self, unit: usize, used: &Move, distance: f32) -> Option<f32> {
        let (me, short) = (&self.model.units[unit], distance - used.range);
        (short <= me.speed).then_some(if short <= me.step { 1.0 } else { used.on_the_move })
    }

    #[inline]
    fn damage(&self, unit: usize, used: &Move, target: usize) -> f32 {
        let (field, mut amount) = (&self.field, used.amount[target]);
        if used.ganging_up[target] > 0.0 {
            let others = Set(self.model.sides(unit, field.living).0.0 & !(1 << unit));
            if field.stunned[target] > 0 || field.around(target, used.range, others).0 != 0 {
                amount += used.ganging_up[target];
            }
        }
        amount * field.strength[unit] * field.frailty[target]
    }

    /// At a glance, how much harm a turn a move would take from the foes or keep for the friends.
    #[inline(always)]
    fn promise(&self, unit: usize, used: &Move, whom: usize, share: f32) -> f32 {
        let (them, field) = (&self.model.units[whom], &self.field);
        let (amount, health) = (used.amount[whom], field.health[whom]);
        match used.impact {
            Impact::Harm => {
                let part = share * self.damage(unit, used, whom) / health;
                let worth = them.threat * if part >= 1.0 { 1.2 } else { part };
                let friendly = self.model.friends.has(unit) == self.model.friends.has(whom);
                if friendly { -worth } else { worth }
            }
            Impact::Hinder if field.stunned[whom] == 0 => them.threat * amount / 3.5,
            Impact::Heal => {
                let healed = amount.min(them.max_health - health);
                let worth = them.threat * healed / (health + healed);
                if healed < amount / 2.0 { 0.0 } else { 0.8 * worth }
            }
            Impact::Strengthen if field.strength[whom] == 1.0 => amount * them.steady,
            Impact::Protect if field.frailty[whom] == 1.0 => amount * them.steady / 2.0,
            Impact::Summon if them.servants.0 & field.waiting.0 != 0 => 2.0 * used.usual,
            _ => 0.0,
        }
    }

    /// Shows `each` everything that a unit of this habit could do, with its promise.
    #[inline]
    pub fn survey(&self, unit: usize, habit: Habit, mut each: impl FnMut(Choice, f32)) {
        let (model, field, me) = (self.model, &self.field, &self.model.units[unit]);
        let (friends, mut foes) = model.sides(unit, field.living);
        let distances: Each<f32> = std::array::from_fn(|other| field.distance(unit, other));
        let mut risk = 0.0;
        for foe in foes.filter(|&foe| field.stunned[foe] == 0) {
            let blow = model.units[foe].punishment.map(|n| &model.units[foe].moves[n]);
            let blow = blow.filter(|blow| distances[foe] <= blow.range);
            risk += blow.map_or(0.0, |blow| blow.amount[unit] * blow.on_the_move);
        }
        risk *= me.threat / field.health[unit];
        let least = |by: &Each<f32>| foes.min_by(|&a, &b| by[a].total_cmp(&by[b]));
        foes = match habit {
            Habit::Shrewd => foes,
            Habit::Nearest => least(&distances).map_or(foes, Set::of),
            Habit::Weakest => least(&field.health).map_or(foes, Set::of),
        };
        for (position, (used, _)) in
            me.moves.iter().zip(field.uses[unit]).enumerate().filter(|(_, (_, uses))| *uses > 0)
        {
            // Blasts overlap, so what each of those caught is worth is kept, for each share.
            let (mut worth, mut known) = ([[0.0; UNITS]; 2], [0; 2]);
            for target in Self::targets(unit, used, friends, foes) {
                let distance = distances[target];
                // What is out of reach is worth less, the farther off it is.
                let far = || 0.8 * used.on_the_move * (me.speed + used.range) / (3.0 * distance);
                let (share, later) = self
                    .share(unit, used, distance)
                    .map_or_else(|| (1.0, far()), |share| (share, 1.0));
                let promise = if used.radius == 0.0 {
                    self.promise(unit, used, target, share)
                } else {
                    let (affected, full) =
                        (self.affected(unit, used, target), usize::from(share == 1.0));
                    for n in Set(affected.0 & !known[full]) {
                        worth[full][n] = self.promise(unit, used, n, share);
                    }
                    known[full] |= affected.0;
                    affected.map(|n| worth[full][n]).sum()
                };
                let exposed = used.drops_guard || distance - used.range > me.step;
                each(
                    Choice { position, target },
                    promise * later - if exposed { risk } else { 0.0 },
                );
            }
        }
    }

    /// What an expected amount is multiplied by in this turn.
    #[inline]
    fn fortune(&self, site: usize) -> f32 {
        1.0 + LUCK * (2.0 * dice::unit(dice::mix(self.luck, site as u64)) - 1.0)
    }

    #[inline]
    fn wound(&mut self, unit: usize, damage: f32) {
        self.field.health[unit] -= damage;
        if self.field.health[unit] <= 0.0 {
            self.field.living.0 &= !(1 << unit | self.model.units[unit].servants.0);
        }
    }

    /// Lets each foe punish a unit, if `exposed` says so of where it stands and how far it reaches.
    #[inline]
    fn provoke(&mut self, unit: usize, exposed: impl Fn(f32, f32, f32) -> bool) {
        let model = self.model;
        for foe in Set(model.sides(unit, self.field.living).1.0 & !self.field.reacted.0) {
            let Some(n) = model.units[foe].punishment else { continue };
            let blow = &model.units[foe].moves[n];
            if exposed(self.field.x[foe], self.field.y[foe], blow.range)
                && self.field.stunned[foe] == 0
            {
                self.field.reacted.0 |= 1 << foe;
                let damage = self.damage(foe, blow, unit) * blow.on_the_move;
                self.wound(unit, damage * self.fortune(1 + foe));
            }
        }
    }

    /// Moves a unit so far toward another; away if negative.
    #[inline]
    fn shift(&mut self, unit: usize, toward: usize, length: f32) -> [f32; 2] {
        let field = &mut self.field;
        let part = length / field.distance(unit, toward).max(f32::EPSILON);
        let by =
            [(field.x[toward] - field.x[unit]) * part, (field.y[toward] - field.y[unit]) * part];
        (field.x[unit], field.y[unit]) = (field.x[unit] + by[0], field.y[unit] + by[1]);
        by
    }

    /// Brings a unit into range, past whoever may punish it. `None` if that takes the whole turn.
    #[inline]
    fn approach(&mut self, unit: usize, used: &Move, target: usize) -> Option<f32> {
        let (me, distance) = (&self.model.units[unit], self.field.distance(unit, target));
        let share = self.share(unit, used, distance);
        if distance <= used.range {
            return share;
        }
        let (from_x, from_y) = (self.field.x[unit], self.field.y[unit]);
        // It stops a little inside its range, so that rounding never leaves it outside.
        let length =
            (distance - (used.range - 0.4).max(0.7 * used.range)).min(me.sprint.max(me.speed));
        let [dx, dy] = self.shift(unit, target, length);
        if distance - used.range > me.step && length > 0.0 {
            self.provoke(unit, |x, y, reach| {
                let (x, y) = (x - from_x, y - from_y);
                let along = ((x * dx + y * dy) / (length * length)).clamp(0.0, 1.0);
                let within = |part: f32, reach: f32| {
                    (x - part * dx) * (x - part * dx) + (y - part * dy) * (y - part * dy)
                        <= reach * reach
                };
                !within(1.0, reach) && (within(0.0, reach) || within(along, 0.7 * reach))
            });
        }
        share
    }

    fn act(&mut self, unit: usize, Choice { position, target }: Choice) {
        let (model, used) = (self.model, &self.model.units[unit].moves[position]);
        let Some(share) = self.approach(unit, used, target) else { return };
        if used.drops_guard {
            let (here_x, here_y) = (self.field.x[unit], self.field.y[unit]);
            self.provoke(unit, |x, y, reach| {
                (x - here_x) * (x - here_x) + (y - here_y) * (y - here_y) <= reach * reach
            });
        }
        if !self.field.living.has(unit) {
            return;
        }
        self.field.uses[unit][position] -= u8::from(used.uses != ENDLESS);
        let fortune = self.fortune(0);
        // What is used up, such as a spell, is seldom as chancy as a blow.
        let fortune = if used.uses == ENDLESS { fortune } else { 1.0 + (fortune - 1.0) * 0.4 };
        for whom in self.affected(unit, used, target) {
            let (amount, field) = (used.amount[whom], &mut self.field);
            match used.impact {
                Impact::Harm => self.wound(whom, self.damage(unit, used, whom) * share * fortune),
                Impact::Hinder => {
                    let turns = amount + dice::unit(dice::mix(!self.luck, whom as u64));
                    field.stunned[whom] = field.stunned[whom].max(turns as u8);
                }
                Impact::Heal => {
                    let most = model.units[whom].max_health;
                    field.health[whom] = most.min(field.health[whom] + amount * fortune);
                }
                Impact::Strengthen => field.strength[whom] += amount,
                Impact::Protect => field.frailty[whom] *= (1.0 - amount).max(0.01),
                Impact::Summon => {
                    let Some(helper) = Set(model.units[unit].servants.0 & field.waiting.0).next()
                    else {
                        return;
                    };
                    (field.x[helper], field.y[helper]) = (field.x[unit], field.y[unit]);
                    field.health[helper] = used.helper_health.max(f32::EPSILON);
                    field.waiting.0 &= !(1 << helper);
                    field.living.0 |= 1 << helper;
                }
                Impact::Retreat => {
                    let foes = model.sides(unit, field.living).1;
                    let gap = |foe: &usize| field.gap(unit, *foe);
                    if let Some(foe) = foes.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
                        self.shift(unit, foe, -model.units[unit].speed);
                    }
                }
                Impact::Wait => {}
            }
        }
    }

    fn is_over(&self) -> bool {
        let (friends, foes) =
            self.model.sides(0, Set(self.field.living.0 & !self.model.servants.0));
        friends.0 == 0 || foes.0 == 0
    }

    /// How the fight looks for the friends, from -1 to a little over 1. By Lanchester's square law
    /// a side's strength is the sum of the roots of each one's harm times its health.
    fn outlook(&self) -> f32 {
        let (model, field) = (self.model, &self.field);
        let strength = |n: usize| {
            let unit = &model.units[n];
            let spent = |(m, left): (&Move, u8)| {
                m.reserve * f32::from(m.uses.min(Field::RESERVES) - left.min(Field::RESERVES))
            };
            let spent: f32 = unit.moves.iter().zip(field.uses[n]).map(spent).sum();
            let harm = (unit.threat - spent).max(0.0) + unit.steady * (field.strength[n] - 1.0);
            let health = field.health[n] / (unit.softness * field.frailty[n]);
            libm::sqrtf(harm * health / (1.0 + 0.25 * f32::from(field.stunned[n])))
        };
        let (friends, foes) = model.sides(0, field.living);
        let (ours, theirs): (f32, f32) = (friends.map(strength).sum(), foes.map(strength).sum());
        let members =
            |among: Set| (among.0 & model.friends.0 & !model.servants.0).count_ones() as f32;
        let kept = members(field.living) / members(model.start.living).max(1.0);
        (ours - theirs) / (ours + theirs).max(f32::EPSILON) + LIVES * kept
    }

    /// Has unit 0 make its choice, and plays on for so many rounds. Gives the mean outlook at the
    /// ends of those rounds, since later ones are less sure, and the turns that it took. Two fights
    /// with one key have the same luck turn for turn.
    pub fn play(mut self, first: Choice, habit: Habit, rounds: u32, key: u64) -> (f32, u32) {
        let (mut turns, mut total) = (0, 0.0);
        for round in 0..rounds {
            for unit in 0..self.model.units.len() {
                if !self.field.living.has(unit) {
                    continue;
                }
                self.luck = dice::mix(key, u64::from(round) << 8 | unit as u64);
                self.field.reacted.0 &= !(1 << unit);
                turns += 1;
                if turns == 1 {
                    self.act(unit, first);
                } else if self.field.stunned[unit] > 0 {
                    self.field.stunned[unit] -= 1;
                } else {
                    let habit = if self.model.friends.has(unit) { Habit::Shrewd } else { habit };
                    let mut best = (None, f32::NEG_INFINITY);
                    let moves = &self.model.units[unit].moves;
                    self.survey(unit, habit, |choice, promise| {
                        let idle =
                            matches!(moves[choice.position].impact, Impact::Retreat | Impact::Wait);
                        if promise > best.1 && !idle {
                            best = (Some(choice), promise);
                        }
                    });
                    best.0.into_iter().for_each(|choice| self.act(unit, choice));
                }
                if self.is_over() {
                    let rest = (rounds - round) as f32 * self.outlook();
                    return ((total + rest) / rounds as f32, turns);
                }
            }
            total += self.outlook();
        }
        (total / rounds as f32, turns.max(1))
    }
}
