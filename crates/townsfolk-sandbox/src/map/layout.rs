//! Gives each place of a pack a site on the map, and answers how to walk there.
//!
//! All sites lie in one connected region, and no tile belongs to two of them.

use std::cmp::Reverse;

use pathfinding::prelude::bfs_reach;

use super::error::MAX_PLACES;
use super::region::{Region, nearest};
use super::walk::{Exits, UNREACHABLE};
use super::{Area, Cause, Grid, Landmark, LandmarkKind, Map, MapError, Tile, names};

const MAX_SPOTS: usize = 24;
/// How far a spot may be from its centre.
const RADIUS: u32 = 6;
/// An object with this much ground inside it is a room or a yard, and keeps its spots within.
const ROOM: usize = 6;

/// Where one place is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// The open tile that routes lead to.
    pub centre: Tile,
    /// Up to 24 open tiles in sight of the centre, nearest first. The first is the centre.
    pub spots: Vec<Tile>,
    /// The name of the map object that the site took, if any.
    pub object: Option<String>,
}

/// The sites of a pack's places, indexed like the keys given to [`Map::lay_out`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    sites: Vec<Site>,
    fields: Vec<Grid<u32>>,
    owners: Grid<Option<usize>>,
    exits: Exits,
}

impl Layout {
    /// The site of place `index`.
    ///
    /// # Panics
    /// If there is no such place.
    pub fn site(&self, index: usize) -> &Site {
        &self.sites[index]
    }

    /// Every site, in the order of the keys.
    #[cfg(test)]
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// The site that has this tile among its spots.
    pub fn site_at(&self, tile: Tile) -> Option<usize> {
        self.owners.get(tile)?
    }

    /// The length of [`route`](Self::route) in steps, or `None` if there is no way.
    pub fn distance(&self, from: Tile, to_site: usize) -> Option<u32> {
        self.fields.get(to_site)?.get(from).filter(|&steps| steps != UNREACHABLE)
    }

    /// A shortest walk, from the tile after `from` to the site's centre. A diagonal is one step.
    /// Empty if `from` is the centre or there is no way.
    pub fn route(&self, from: Tile, to_site: usize) -> impl Iterator<Item = Tile> {
        let step = move |&at: &Tile| {
            let closer = self.distance(at, to_site)?.checked_sub(1)?;
            self.exits.neighbours(at).find(|&next| self.distance(next, to_site) == Some(closer))
        };
        std::iter::successors(Some(from), step).skip(1)
    }
}

impl Map {
    /// Gives each place key a site, all within walking reach of each other.
    ///
    /// A key takes the object with its name, or else one whose name contains it. The other keys
    /// take spare named objects that are well apart, and then the emptiest ground.
    pub(crate) fn lay_out(&self, places: &[&str]) -> Result<Layout, MapError> {
        if places.len() > MAX_PLACES {
            return Err(Cause::TooManyPlaces(places.len()).in_file(&self.file));
        }
        let exits = Exits::of(self);
        let region = Region::main(self, &exits, places).map_err(|c| c.in_file(&self.file))?;
        let mut plan = Plan {
            map: self,
            exits,
            region,
            picks: places.iter().map(|_| None).collect(),
            clearance: self.squares.blank(UNREACHABLE),
            taken: vec![false; self.landmarks.len()],
        };
        plan.match_names(places);
        plan.spread();
        Ok(plan.finish())
    }
}

struct Pick<'map> {
    centre: Tile,
    landmark: Option<&'map Landmark>,
    field: Grid<u32>,
}

struct Plan<'map> {
    map: &'map Map,
    exits: Exits,
    region: Region,
    picks: Vec<Option<Pick<'map>>>,
    /// Steps to the nearest centre so far.
    clearance: Grid<u32>,
    /// Which landmarks have a site.
    taken: Vec<bool>,
}

impl Plan<'_> {
    fn clearance(&self, tile: Tile) -> u32 {
        self.clearance.get(tile).unwrap_or(0)
    }

    fn ground_of(&self, landmark: &Landmark) -> Option<Tile> {
        let free = |&tile: &Tile| self.region.contains(tile) && self.clearance(tile) > 0;
        let anchor = nearest(landmark.area, |tile| free(&tile))?;
        let is_room = landmark.area.tiles().filter(free).nth(ROOM - 1).is_some();
        // A doorway sees too little to gather in, so step out to the nearest open space.
        let bounds = if is_room { landmark.area } else { Area::of(anchor).grown(2) };
        let next = |&tile: &Tile| self.exits.neighbours(tile).filter(|&t| bounds.contains(t));
        let cramped = |&tile: &Tile| Reverse(self.exits.neighbours(tile).count());
        bfs_reach(anchor, next).take(25).filter(free).min_by_key(cramped)
    }

    fn pick(&mut self, place: usize, centre: Tile, landmark: Option<usize>) {
        let field = self.exits.field(centre);
        for (clearance, &steps) in self.clearance.values.iter_mut().zip(&field.values) {
            *clearance = steps.min(*clearance);
        }
        landmark.into_iter().for_each(|index| self.taken[index] = true);
        let landmark = landmark.map(|index| &self.map.landmarks[index]);
        self.picks[place] = Some(Pick { centre, landmark, field });
    }

    fn match_names(&mut self, places: &[&str]) {
        let mut matches = Vec::new();
        for (place, key) in places.iter().enumerate() {
            for (index, landmark) in self.map.landmarks.iter().enumerate() {
                matches.extend(names::extra_words(&landmark.name, key).map(|n| (n, place, index)));
            }
        }
        // Closest names first, so that `cottage` cannot take the object of `north_cottage`.
        matches.sort_unstable();
        for (_, place, index) in matches {
            if self.picks[place].is_none()
                && !self.taken[index]
                && let Some(centre) = self.ground_of(&self.map.landmarks[index])
            {
                self.pick(place, centre, Some(index));
            }
        }
    }

    fn spread(&mut self) {
        let share = self.region.tiles.len() / self.picks.len().max(1);
        let gap = (share.isqrt() as u32 * 2 / 3).max(4);
        let middle = Area::around(self.region.tiles.iter().copied()).map(Area::middle);
        let central = |tile: Tile| Reverse(middle.map(|middle| tile.squared_distance(middle)));
        let spare: Vec<(usize, Tile)> = (self.map.landmarks.iter().enumerate())
            .filter(|(_, landmark)| landmark.kind != LandmarkKind::Wall)
            .filter(|(_, landmark)| landmark.area != Area::of(Tile::default()))
            .filter_map(|(index, landmark)| Some((index, self.ground_of(landmark)?)))
            .collect();
        for place in 0..self.picks.len() {
            if self.picks[place].is_some() {
                continue;
            }
            let object = (spare.iter())
                .filter(|&&(index, tile)| !self.taken[index] && self.clearance(tile) >= gap)
                .max_by_key(|&&(_, tile)| (self.clearance(tile), central(tile)))
                .map(|&(index, tile)| (tile, Some(index)));
            // The farthest tile alone would be the end of some alley, so exits count too.
            let ground = || {
                let tile = self.region.tiles.iter().copied().max_by_key(|&tile| {
                    let room = 1 + self.exits.neighbours(tile).count() as u64;
                    (u64::from(self.clearance(tile)) * room, central(tile))
                });
                tile.map(|tile| (tile, None))
            };
            if let Some((centre, landmark)) = object.or_else(ground) {
                self.pick(place, centre, landmark);
            }
        }
    }

    /// The tiles that could be spots: in sight of the centre, and joined to it by others that are.
    fn surroundings(&self, pick: &Pick) -> Vec<Tile> {
        let within = |area: Area| -> Vec<Tile> {
            let fits = move |&t: &Tile| area.contains(t) && self.map.sees(pick.centre, t, RADIUS);
            let next = |&tile: &Tile| self.exits.neighbours(tile).filter(fits);
            bfs_reach(pick.centre, next).collect()
        };
        let room = pick.landmark.map(|landmark| within(landmark.area));
        room.filter(|tiles| tiles.len() >= ROOM).unwrap_or_else(|| within(self.map.squares.area()))
    }

    fn finish(mut self) -> Layout {
        // The region has a tile for every place, so none is left without a pick.
        let picks: Vec<Pick> = std::mem::take(&mut self.picks).into_iter().flatten().collect();
        let mut sites = Vec::new();
        let mut claims = Vec::new();
        for (index, pick) in picks.iter().enumerate() {
            let object = pick.landmark.map(|landmark| landmark.name.clone());
            sites.push(Site { centre: pick.centre, spots: Vec::new(), object });
            let tiles = self.surroundings(pick).into_iter();
            claims.extend(tiles.map(|tile| (tile.squared_distance(pick.centre), index, tile)));
        }
        claims.sort_unstable();
        let mut owners = self.map.squares.blank(None);
        for (_, index, tile) in claims {
            if sites[index].spots.len() < MAX_SPOTS && owners.get(tile) == Some(None) {
                owners.set(tile, Some(index));
                sites[index].spots.push(tile);
            }
        }
        let fields = picks.into_iter().map(|pick| pick.field).collect();
        Layout { sites, fields, owners, exits: self.exits }
    }
}
