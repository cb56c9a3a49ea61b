//! Picks the stretch of connected ground where the game is played.
//!
//! Size alone misleads, since the margin outside a town's walls can be larger than the town.
//! The map's named objects say where its author meant people to be.

use std::collections::BTreeMap;

use pathfinding::prelude::bfs_reach;

use super::walk::Exits;
use super::{Area, Cause, Grid, LandmarkKind, Map, Tile, names};

/// How far from an object, such as a door drawn on a wall, its ground may lie.
const REACH: i32 = 3;
/// Regions with fewer tiles than this for each place lose to any that has enough.
const ROOM_PER_PLACE: usize = 8;

pub(super) struct Region {
    /// In ascending order.
    pub tiles: Vec<Tile>,
    members: Grid<bool>,
}

impl Region {
    pub fn main(map: &Map, exits: &Exits, places: &[&str]) -> Result<Self, Cause> {
        let mut labels = map.squares.blank(None);
        let mut regions: Vec<Vec<Tile>> = Vec::new();
        for tile in map.squares.area().tiles() {
            if map.is_open(tile) && labels.get(tile) == Some(None) {
                let tiles: Vec<Tile> = bfs_reach(tile, |&tile| exits.neighbours(tile)).collect();
                tiles.iter().for_each(|&tile| labels.set(tile, Some(regions.len())));
                regions.push(tiles);
            }
        }
        let largest = regions.iter().map(Vec::len).max().unwrap_or(0);
        let enough = largest.min(places.len() * ROOM_PER_PLACE).max(places.len());
        let label = |tile| labels.get(tile).flatten().filter(|&i| regions[i].len() >= enough);

        // One vote to a tile: scripts are often stacked in a corner.
        let mut ballots = BTreeMap::new();
        for landmark in &map.landmarks {
            let weight = match landmark.kind {
                _ if places.iter().any(|key| names::extra_words(&landmark.name, key).is_some()) => {
                    4
                }
                LandmarkKind::Start => 2,
                LandmarkKind::Other => 1,
                LandmarkKind::Wall => continue,
            };
            // An object left at the origin holds settings and marks no spot.
            if landmark.area != Area::of(Tile::default())
                && let Some(tile) = nearest(landmark.area, |tile| label(tile).is_some())
            {
                ballots.entry(tile).and_modify(|old| *old = weight.max(*old)).or_insert(weight);
            }
        }
        let mut votes = vec![0_u32; regions.len()];
        for (tile, weight) in ballots {
            label(tile).into_iter().for_each(|region| votes[region] += weight);
        }

        let best = (0..regions.len())
            .filter(|&region| regions[region].len() >= enough)
            .max_by_key(|&region| (votes[region], worth(map, &regions[region])))
            .ok_or(Cause::TooLittleGround { open: largest, places: places.len() })?;
        let mut tiles = regions.swap_remove(best);
        tiles.sort_unstable();
        let mut members = map.squares.blank(false);
        tiles.iter().for_each(|&tile| members.set(tile, true));
        Ok(Self { tiles, members })
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.members.get(tile) == Some(true)
    }
}

/// Size, discounted for blank tiles and for a region that runs round the rim like a margin.
fn worth(map: &Map, tiles: &[Tile]) -> (usize, usize) {
    let inner = map.squares.area().grown(-1);
    let rim = tiles.iter().filter(|&&tile| !inner.contains(tile)).count();
    let discount = if 2 * rim > 3 * (map.width() + map.height()) as usize { 4 } else { 1 };
    let painted = tiles.iter().filter(|&&tile| map.squares.get(tile).is_some_and(|s| s.painted));
    (painted.count() / discount, tiles.len() / discount)
}

/// The usable tile that best stands for `area`: inside it if possible, and near its middle.
pub(super) fn nearest(area: Area, usable: impl Fn(Tile) -> bool) -> Option<Tile> {
    // Doors mostly face down the screen, so ties go that way.
    (area.grown(REACH).tiles().filter(|&tile| usable(tile)))
        .min_by_key(|&tile| (!area.contains(tile), tile.squared_distance(area.middle()), -tile.y))
}
