//! Steps between open tiles: eight directions, never across the corner of a closed tile.

use std::collections::VecDeque;

use super::{Grid, Map, Tile};

/// Straight steps come first, so that routes do not zigzag where they need not.
const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

pub(super) const UNREACHABLE: u32 = u32::MAX;

/// For each tile, one bit for each of `STEPS` that can be taken from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Exits(Grid<u8>);

impl Exits {
    pub fn of(map: &Map) -> Self {
        let mut exits = map.squares.blank(0);
        for tile in map.squares.area().tiles().filter(|&tile| map.is_open(tile)) {
            let open = |dx, dy| map.is_open(Tile::new(tile.x + dx, tile.y + dy));
            let bits = STEPS.iter().enumerate().map(|(bit, &(dx, dy))| {
                u8::from(open(dx, dy) && open(dx, 0) && open(0, dy)) << bit
            });
            exits.set(tile, bits.sum());
        }
        Self(exits)
    }

    pub fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> + use<> {
        let bits = self.0.get(tile).unwrap_or(0);
        let taken = STEPS.into_iter().enumerate().filter(move |(bit, _)| bits >> bit & 1 == 1);
        taken.map(move |(_, (dx, dy))| Tile::new(tile.x + dx, tile.y + dy))
    }

    /// The number of steps from every tile to `goal`.
    pub fn field(&self, goal: Tile) -> Grid<u32> {
        let mut field = self.0.blank(UNREACHABLE);
        // The field is its own record of where the search has been, which spares a hash table.
        let mut frontier = VecDeque::from([(goal, 0)]);
        field.set(goal, 0);
        while let Some((tile, steps)) = frontier.pop_front() {
            for next in self.neighbours(tile) {
                if field.get(next) == Some(UNREACHABLE) {
                    field.set(next, steps + 1);
                    frontier.push_back((next, steps + 1));
                }
            }
        }
        field
    }
}
