//! Line of sight between the middles of two tiles.

use std::cmp::Ordering;

use super::{Map, Tile};

impl Map {
    /// Whether `a` and `b` see each other: both on the map, at most `range` tiles apart in a
    /// straight line, and with nothing between them that blocks sight.
    ///
    /// A line that grazes the corner of a wall is blocked. The two ends never block, so a
    /// character in a doorway sees both in and out.
    pub(crate) fn sees(&self, a: Tile, b: Tile, range: u32) -> bool {
        let area = self.squares.area();
        if !area.contains(a) || !area.contains(b) || a.squared_distance(b) > u64::from(range).pow(2)
        {
            return false;
        }
        let (wide, high) = (i64::from((b.x - a.x).abs()), i64::from((b.y - a.y).abs()));
        let (dx, dy) = ((b.x - a.x).signum(), (b.y - a.y).signum());
        // Negative while the line leaves the tile by its side, zero if by its corner.
        let mut lead = high - wide;
        let mut at = a;
        while at != b {
            let (across, down) = (Tile::new(at.x + dx, at.y), Tile::new(at.x, at.y + dy));
            (at, lead) = match lead.cmp(&0) {
                Ordering::Less => (across, lead + 2 * high),
                Ordering::Greater => (down, lead - 2 * wide),
                Ordering::Equal if self.blocks_sight(across) || self.blocks_sight(down) => {
                    return false;
                }
                Ordering::Equal => (Tile::new(across.x, down.y), 2 * (high - wide)),
            };
            if at != b && self.blocks_sight(at) {
                return false;
            }
        }
        true
    }
}
