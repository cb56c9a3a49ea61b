//! Finds the tiles that an outline covers.
//!
//! A shape covers a tile when it covers its middle. Where it slips between two middles it covers
//! the nearer tile, so a thin fence or a polyline has no gaps.

use super::outline::Outline;
use super::projection::{ONE, Point, scale};
use super::{Area, Tile};

/// The tiles of `within` under an outline in grid coordinates. A tile may be listed twice.
pub(super) fn cover(outline: &Outline, within: Area) -> Vec<Tile> {
    let mut tiles = scan(outline, within);
    let flip = |tile: Tile| Tile::new(tile.y, tile.x);
    let flipped = outline.moved(|point| Point::new(point.y, point.x));
    let columns = scan(&flipped, Area { min: flip(within.min), max: flip(within.max) });
    tiles.extend(columns.into_iter().map(flip));
    if tiles.is_empty() {
        // Too small to cross the middle of any row or column.
        let middle = |axis: fn(&Point) -> i64| {
            let values = || outline.points.iter().map(axis);
            Some(values().min()?.midpoint(values().max()?))
        };
        let point = middle(|point| point.x).zip(middle(|point| point.y));
        let small = Area::around(outline.points.iter().map(|point| point.tile()))
            .is_some_and(|area| area.max.x - area.min.x <= 1 && area.max.y - area.min.y <= 1);
        let tile = point.map(|(x, y)| Point::new(x, y).tile());
        tiles.extend(tile.filter(|&tile| small && within.contains(tile)));
    }
    tiles
}

/// Follows a line through the middle of each row.
fn scan(outline: &Outline, within: Area) -> Vec<Tile> {
    let points = &outline.points;
    let edges = points.len().saturating_sub(usize::from(!outline.closed));
    let mut crossings = Vec::new();
    for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)).take(edges) {
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        for row in middles(top.y, bottom.y, within.min.y, within.max.y) {
            let down = i64::from(row) * ONE + ONE / 2 - top.y;
            crossings.push((row, top.x + scale(bottom.x - top.x, down, bottom.y - top.y)));
        }
    }
    crossings.sort_unstable();
    let mut tiles = Vec::new();
    // A closed outline crosses every row an even number of times: in, then out.
    for span in crossings.chunks(if outline.closed { 2 } else { 1 }) {
        let ((row, left), (_, right)) = (span[0], span[span.len() - 1]);
        let columns = middles(left, right, within.min.x, within.max.x);
        if columns.is_empty() {
            let nearest = Tile::new(left.midpoint(right).div_euclid(ONE) as i32, row);
            tiles.extend(within.contains(nearest).then_some(nearest));
        }
        tiles.extend(columns.map(|column| Tile::new(column, row)));
    }
    tiles
}

/// The rows or columns in `min..=max` whose middles lie in `from..to`.
fn middles(from: i64, to: i64, min: i32, max: i32) -> std::ops::Range<i32> {
    let first = |at: i64| (at + ONE / 2 - 1).div_euclid(ONE) as i32;
    first(from).max(min)..first(to).min(max + 1)
}
