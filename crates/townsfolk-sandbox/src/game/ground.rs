//! Where everyone is, how long it takes to get anywhere, and who can see what.
//!
//! With a map, characters walk round walls, and see along lines. Without one, they go from place to
//! place through exits, and see what happens in the place they are in.

use std::sync::Arc;

use pathfinding::prelude::bfs;
use rand::Rng;
use serde::{Deserialize, Serialize};
use townsfolk::{CharacterId, Event, Pack, PlaceId, Status};

use super::{Body, Game, Lasting, Notice, Result, Settings};
use crate::map::{Layout, Map, Tile};

#[derive(Debug, Clone)]
pub(super) struct Ground(Option<Arc<(Map, Layout)>>);

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Walk {
    from: Option<PlaceId>,
    pub to: PlaceId,
    started: u64,
    pub arrives: u64,
}

impl Ground {
    pub fn new(pack: &Pack, settings: &Settings, lasting: &Lasting) -> Result<Self> {
        let mut files = pack.program().sources.files().map(|(_, file)| file);
        let own = settings
            .map
            .as_ref()
            .and_then(|name| files.rfind(|file| file.name.eq_ignore_ascii_case(name)));
        let map = match (&lasting.map, own) {
            (Some(path), _) => Map::load(path)?,
            (None, Some(file)) => Map::parse(file.text.as_bytes())?,
            (None, None) => return Ok(Self(None)),
        };
        let layout =
            map.lay_out(&lasting.place_keys.iter().map(String::as_str).collect::<Vec<_>>())?;
        Ok(Self(Some(Arc::new((map, layout)))))
    }

    pub fn mapped(&self) -> Option<(&Map, &Layout)> {
        self.0.as_deref().map(|(map, layout)| (map, layout))
    }
}

impl Body {
    pub(super) fn tile(&self) -> Option<Tile> {
        self.tile.map(|(x, y)| Tile::new(x, y))
    }
}

impl Game {
    /// Puts a character in a place at once, as a script might.
    pub fn teleport(&mut self, who: CharacterId, place: PlaceId) -> Result {
        let body = self.body(who)?;
        self.abort(body, "was taken elsewhere")?;
        self.put(body, place)
    }

    pub(super) fn put(&mut self, position: usize, place: PlaceId) -> Result {
        let &(town, site) = self.sites.get(&place).ok_or(townsfolk::Error::UnknownPlace(place))?;
        let body = &mut self.lasting.bodies[position];
        if body.town != town && self.present[body.town as usize].remove(&position) {
            self.present[town as usize].insert(position);
        }
        let spots = self.ground.mapped().map(|(_, layout)| &layout.site(site).spots);
        (body.town, body.tile) =
            (town, spots.map(|spots| spots[position % spots.len()]).map(|tile| (tile.x, tile.y)));
        self.set_place(position, Some(place))
    }

    pub(super) fn set_place(&mut self, body: usize, place: Option<PlaceId>) -> Result {
        let who = self.lasting.bodies[body].id;
        let from = self.world.place_of(who)?;
        self.notice(|_| (from != place).then_some(Notice::Moved(who, from, place)));
        Ok(self.world.set_place(who, place)?)
    }

    /// The places on the way from one to another in the same village, both included.
    fn way(&self, from: PlaceId, to: PlaceId) -> Option<Vec<PlaceId>> {
        let town = self.sites.get(&from)?.0;
        let exits = |place: &PlaceId| {
            let exits = self.world.exits(*place).into_iter().flatten();
            exits
                .filter(|exit| self.sites.get(exit).is_some_and(|site| site.0 == town))
                .collect::<Vec<_>>()
        };
        // A pack that lists no exits has every place next to every other.
        let open_plan =
            || self.lasting.towns[town as usize].places.iter().all(|place| exits(place).is_empty());
        bfs(&from, exits, |&place| place == to).or_else(|| open_plan().then(|| vec![from, to]))
    }

    /// Milliseconds from a tile, or failing that a place, to a place in the same village.
    fn time_within(&self, tile: Option<Tile>, from: Option<PlaceId>, to: PlaceId) -> Option<u64> {
        match self.ground.mapped() {
            Some((_, layout)) => {
                let tile = tile.or_else(|| Some(self.site(from?)?.centre))?;
                Some(
                    u64::from(layout.distance(tile, self.sites.get(&to)?.1)?)
                        * self.settings.tile_time,
                )
            }
            None => Some(
                (self.way(from?, to)?.len() as u64 - 1).saturating_mul(self.settings.exit_time),
            ),
        }
    }

    /// Plans a walk; `None` if there is no way.
    pub(super) fn plan_walk(&self, position: usize, to: PlaceId, now: u64) -> Option<Walk> {
        let (body, town) = (&self.lasting.bodies[position], self.sites.get(&to)?.0);
        let (from, tile) = (self.world.place_of(body.id).ok()?, body.tile());
        let time = match town.abs_diff(body.town) {
            0 => self.time_within(tile, from, to)?,
            apart => (self.time_within(tile, from, self.gate_of(body.town)?)?)
                .saturating_add(u64::from(apart) * self.settings.road_time)
                .saturating_add(self.time_within(None, self.gate_of(town), to)?),
        };
        Some(Walk { from, to, started: now, arrives: now.saturating_add(time.max(1)) })
    }

    pub(super) fn tile_at(&self, position: usize, now: u64) -> Option<Tile> {
        let body = &self.lasting.bodies[position];
        let (start, (_, layout)) = (body.tile()?, self.ground.mapped()?);
        let Some(walk) = body.action.as_ref().and_then(|action| action.walk) else {
            return Some(start);
        };
        let steps = (now.saturating_sub(walk.started) / self.settings.tile_time) as usize;
        // On the road between villages, nobody is on the map.
        let &(_, site) = self.sites.get(&walk.to).filter(|site| site.0 == body.town)?;
        layout.route(start, site).take(steps).last().or(Some(start))
    }

    /// Stops a walker where they have got to.
    pub(super) fn halt(
        &mut self,
        position: usize,
        walk: Walk,
        tile: Option<Tile>,
        now: u64,
    ) -> Result {
        let (town, gone) = (self.lasting.bodies[position].town, now.saturating_sub(walk.started));
        if let (Some(tile), Some((_, layout))) = (tile, self.ground.mapped()) {
            let place =
                layout.site_at(tile).map(|site| self.lasting.towns[town as usize].places[site]);
            self.lasting.bodies[position].tile = Some((tile.x, tile.y));
            return self.set_place(position, place);
        }
        let along = walk
            .from
            .and_then(|from| self.way(from, walk.to))
            .and_then(|way| way.get((gone / self.settings.exit_time) as usize).copied());
        self.put(position, along.or(self.gate_of(town)).unwrap_or(walk.to))
    }

    /// Who notices an event that a character causes, where it stands or in the event's own place.
    pub(super) fn witnesses(
        &mut self,
        position: usize,
        event: &Event<'_>,
        now: u64,
    ) -> Vec<CharacterId> {
        let (chance, mut luck) =
            (self.settings.noticed.get(event.kind()).copied().unwrap_or(1.0), self.luck());
        let actor = &self.lasting.bodies[position];
        let own = self.world.place_of(actor.id).ok().flatten();
        let (tile, place) = match event.given_place().filter(|&place| Some(place) != own) {
            Some(place) => (self.site(place).map(|site| site.centre), Some(place)),
            None => (self.tile_at(position, now), own),
        };
        let mut seeing: Vec<usize> = match (self.map(), place) {
            (Some(map), _) => {
                let sees = |&other: &usize| {
                    let ends = tile.zip(self.tile_at(other, now));
                    ends.is_some_and(|(a, b)| map.sees(a, b, self.settings.sight))
                };
                self.present[actor.town as usize].iter().copied().filter(sees).collect()
            }
            (None, Some(place)) => (self.world.occupants(place).into_iter().flatten())
                .filter_map(|who| self.bodies.get(&who).copied())
                .filter(|other| self.present[actor.town as usize].contains(other))
                .collect(),
            (None, None) => Vec::new(),
        };
        seeing.sort_unstable();
        let is_aware = |body: &&Body| {
            let verb = body.action.as_ref().map(|action| &action.verb);
            // One who causes an event without being its actor, as by finding something out, sees it.
            (body.id != actor.id || event.actor() != Some(actor.id))
                && verb.is_none_or(|verb| !self.settings.unaware.contains(verb))
                && self.world.status(body.id) == Some(Status::Active)
        };
        (seeing.into_iter().map(|other| &self.lasting.bodies[other]).filter(is_aware))
            .filter(|body| {
                body.id == actor.id || f64::from(luck.next_u32()) < chance * 2_f64.powi(32)
            })
            .map(|body| body.id)
            .collect()
    }
}
