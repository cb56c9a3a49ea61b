//! An open field of squares, and where on it a fighter chooses to stand.

use super::{Battle, Dice, Side};

/// How near someone may stop before a bystander takes it ill.
pub(super) const PERSONAL_SPACE: i32 = 2;
/// The field runs this far from its middle each way.
const FIELD: i32 = 100;
const AROUND: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// A square of the field. One fighter fits in it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Square {
    /// Across.
    pub x: i32,
    /// Down.
    pub y: i32,
}

/// Ground that hurts whoever ends a turn on it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hazard {
    /// Its middle.
    pub at: Square,
    /// How far it spreads.
    pub radius: i32,
    /// What it does each turn.
    pub damage: Dice,
}

impl Square {
    /// The square of the distance.
    pub(super) fn gap(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// Whether the distance, to the nearest square, is at most `range`. Diagonal neighbours are
    /// one square apart.
    pub fn within(self, range: i32, other: Self) -> bool {
        self.gap(other) <= range * (range + 1)
    }

    fn around(self) -> impl Iterator<Item = Self> {
        AROUND.into_iter().map(move |(x, y)| Self { x: self.x + x, y: self.y + y })
    }

    /// So many squares along the line to `goal`; away from it if negative.
    pub(super) fn toward(self, goal: Self, squares: f32) -> Self {
        let part = squares / (self.gap(goal).max(1) as f32).sqrt();
        let along = |from: i32, to: i32| {
            (from + ((to - from) as f32 * part).round() as i32).clamp(-FIELD, FIELD)
        };
        Self { x: along(self.x, goal.x), y: along(self.y, goal.y) }
    }

    /// Whether a straight walk comes next to this square.
    pub(super) fn borders(self, from: Self, to: Self) -> bool {
        let (walk, off) = ((to.x - from.x, to.y - from.y), (self.x - from.x, self.y - from.y));
        let (along, across) = (walk.0 * off.0 + walk.1 * off.1, walk.0 * off.1 - walk.1 * off.0);
        let length = from.gap(to);
        self.within(1, from)
            || ((0..length).contains(&along) && i64::from(across).pow(2) <= i64::from(length))
    }
}

impl Battle<'_> {
    /// Whether a square lies in a hazard.
    pub fn is_hazardous(&self, square: Square) -> bool {
        self.hazards.iter().any(|hazard| hazard.at.within(hazard.radius, square))
    }

    /// Whether a foe stands next to a fighter.
    pub(crate) fn is_engaged(&self, who: usize) -> bool {
        let me = &self.fighters[who].now;
        self.living().any(|(_, f)| f.now.side == me.side.opposite() && f.now.at.within(1, me.at))
    }

    /// Whether a fighter would willingly stop there: it is free, safe, and disturbs no bystander.
    fn is_inviting(&self, who: usize, square: Square) -> bool {
        !self.is_hazardous(square)
            && self.living().all(|(other, fighter)| {
                let space = if fighter.now.side == Side::Neither { PERSONAL_SPACE } else { 0 };
                other == who || !fighter.now.at.within(space, square)
            })
    }

    /// Whether a friend of `who` stands on the far side of `foe` from `square`.
    pub(super) fn flanks(&self, who: usize, square: Square, foe: usize) -> bool {
        let (side, middle) = (self.fighters[who].now.side, self.fighters[foe].now.at);
        self.living().any(|(other, friend)| {
            let at = friend.now.at;
            (other != who && friend.now.side == side && friend.now.held == 0)
                && at.within(1, middle)
                && (at.x - middle.x) * (square.x - middle.x)
                    + (at.y - middle.y) * (square.y - middle.y)
                    < 0
        })
    }

    /// The best square next to `target` within a move: one that flanks a foe, and then the nearest.
    pub(super) fn square_beside(&self, who: usize, target: usize) -> Option<Square> {
        let (me, them) = (&self.fighters[who], self.fighters[target].now);
        let (from, hostile) = (me.now.at, me.now.side != them.side);
        let near = from.within(1, them.at);
        let reach = if near { 1 } else { me.sheet.speed };
        let squares = them.at.around().filter(|&square| {
            square == from || (from.within(reach, square) && self.is_inviting(who, square))
        });
        squares.min_by_key(|&square| {
            let flanks = hostile && self.flanks(who, square, target);
            (self.is_hazardous(square), !flanks, from.gap(square))
        })
    }

    /// The inviting square nearest to `wanted` that is no farther than `reach` from the fighter.
    pub(super) fn square_near(&self, who: usize, wanted: Square, reach: i32) -> Option<Square> {
        let from = self.fighters[who].now.at;
        let fits = |square: &Square| from.within(reach, *square) && self.is_inviting(who, *square);
        (0..=reach).find_map(|ring| {
            let row = |y| (-ring..=ring).map(move |x| Square { x: wanted.x + x, y: wanted.y + y });
            (-ring..=ring).flat_map(row).filter(fits).min_by_key(|square| square.gap(wanted))
        })
    }
}
