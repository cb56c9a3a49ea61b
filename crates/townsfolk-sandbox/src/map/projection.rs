//! Converts between Tiled's pixels and the square grid that characters walk on.
//!
//! Screen points count in `1 / ONE` of a pixel, grid points in `1 / ONE` of a tile.

use std::ops::Add;

use tiled::{Orientation, StaggerAxis, StaggerIndex};

use super::{Cause, Tile};

pub(super) const ONE: i64 = 1024;

/// Far beyond any map, yet small enough that sums of tile coordinates cannot overflow.
const FAR: i64 = ONE << 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Point {
    pub x: i64,
    pub y: i64,
}

/// The one place where floats are touched. Scaling by a power of two is exact.
pub(super) fn fixed(value: f32) -> i64 {
    ((value * ONE as f32) as i64).clamp(-FAR, FAR)
}

/// `value * over / under`, rounded down.
pub(super) fn scale(value: i64, over: i64, under: i64) -> i64 {
    let exact = (i128::from(value) * i128::from(over)).div_euclid(under.max(1).into());
    exact.clamp((-FAR).into(), FAR.into()) as i64
}

impl Point {
    pub fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn pixels(x: f32, y: f32) -> Self {
        Self::new(fixed(x), fixed(y))
    }

    pub fn whole(x: impl Into<i64>, y: impl Into<i64>) -> Self {
        Self::new(x.into() * ONE, y.into() * ONE)
    }

    /// The tile that holds this grid point.
    pub fn tile(self) -> Tile {
        Tile::new(self.x.div_euclid(ONE) as i32, self.y.div_euclid(ONE) as i32)
    }

    /// Turned clockwise about the origin by `angle / ONE` degrees.
    pub fn turned(self, angle: i64) -> Self {
        if angle == 0 {
            return self;
        }
        let (sin, cos) = (sine(angle), sine(angle + 90 * ONE));
        let part = |value, by| scale(value, by, 1 << 24);
        Self::new(part(self.x, cos) - part(self.y, sin), part(self.x, sin) + part(self.y, cos))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

/// The sine times 2^24, by Taylor series, since `f32::sin` differs between platforms.
fn sine(angle: i64) -> i64 {
    const PI: i128 = 3_454_217_652_358; // times 2^40
    let half_turn = 180 * ONE;
    let angle = (angle + half_turn).rem_euclid(2 * half_turn) - half_turn;
    let x = i128::from(angle) * PI / i128::from(half_turn);
    let (mut sum, mut term) = (0, x);
    for n in 1..=12 {
        sum += term;
        term = -((term * x * x) >> 80) / (2 * n * (2 * n + 1));
    }
    ((sum + (1 << 15)) >> 16) as i64
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lattice {
    Square,
    Diamond,
    Staggered(StaggerAxis, StaggerIndex),
}

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub lattice: Lattice,
    /// The size of a cell on screen.
    pub cell: Point,
    /// The tile that becomes `(0, 0)`.
    pub origin: Tile,
}

impl Projection {
    pub fn of(map: &tiled::Map) -> Result<Self, Cause> {
        let lattice = match map.orientation {
            Orientation::Orthogonal => Lattice::Square,
            Orientation::Isometric => Lattice::Diamond,
            Orientation::Staggered => Lattice::Staggered(map.stagger_axis, map.stagger_index),
            other => return Err(Cause::Orientation(other)),
        };
        if [map.tile_width, map.tile_height].iter().any(|side| !(1..=4096).contains(side)) {
            return Err(Cause::Invalid("tiles must be 1 to 4096 pixels wide and high".into()));
        }
        let cell = Point::whole(map.tile_width, map.tile_height);
        Ok(Self { lattice, cell, origin: Tile::default() })
    }

    /// Where an object's coordinates fall on screen. Isometric maps measure along the grid's
    /// axes, one tile height to a tile.
    pub fn screen(&self, Point { x, y }: Point) -> Point {
        match self.lattice {
            Lattice::Diamond => Point::new(scale(x - y, self.cell.x, 2 * self.cell.y), (x + y) / 2),
            _ => Point::new(x, y),
        }
    }

    /// The bottom left corner of a cell's box on screen, where Tiled anchors its image.
    pub fn anchor(&self, cell: Tile) -> Point {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        let (across, down) = match self.lattice {
            Lattice::Square => (2 * x, 2 * y),
            Lattice::Diamond => (x - y - 1, x + y),
            Lattice::Staggered(axis, index) => {
                let even = i64::from(index == StaggerIndex::Even);
                match axis {
                    StaggerAxis::X => (x, 2 * y + ((x + even) & 1)),
                    StaggerAxis::Y => (2 * x + ((y + even) & 1), y),
                }
            }
        };
        Point::new(across * self.cell.x / 2, (down + 2) * self.cell.y / 2)
    }

    /// The tile under the middle of a cell whose layer is moved by `offset`.
    pub fn tile(&self, cell: Tile, offset: Point) -> Tile {
        self.grid(self.anchor(cell) + offset + Point::new(self.cell.x / 2, -self.cell.y / 2)).tile()
    }

    pub fn grid(&self, screen: Point) -> Point {
        let (x, y) = (scale(screen.x, ONE, self.cell.x), scale(screen.y, ONE, self.cell.y));
        let point = match self.lattice {
            Lattice::Square => Point::new(x, y),
            Lattice::Staggered(_, StaggerIndex::Odd) => {
                Point::new(y + x - ONE / 2, y - x + ONE / 2)
            }
            _ => Point::new(y + x, y - x),
        };
        point + Point::whole(-self.origin.x, -self.origin.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_angles_turn_exactly() {
        let point = Point::whole(500, 3);
        assert_eq!(point.turned(90 * ONE), Point::whole(-3, 500));
        assert_eq!(point.turned(-180 * ONE), Point::whole(-500, -3));
        assert_eq!(point.turned(630 * ONE), Point::whole(3, -500));
        assert_eq!(sine(30 * ONE), 1 << 23);
    }
}
