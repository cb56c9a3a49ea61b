//! Places and their exits, for a world with no map.

use serde_json::json;
use townsfolk::CharacterId;

use super::View;
use crate::question::Answered;

const PLACES: usize = 36;
const OCCUPANTS: usize = 16;

impl View<'_> {
    /// The places nearest to a character, or to the first place.
    pub(super) fn places(self, around: Option<CharacterId>) -> Answered {
        let world = self.world;
        let first = around.and_then(|who| self.whereabouts(who));
        let (mut seeds, mut shown) = (first.into_iter().chain(world.places()), Vec::new());
        for next in 0..PLACES {
            if next == shown.len() {
                shown.extend(seeds.find(|place| !shown.contains(place)));
            }
            let Some(&place) = shown.get(next) else { break };
            let fresh: Vec<_> = world.exits(place)?.filter(|exit| !shown.contains(exit)).collect();
            shown.extend(fresh);
        }
        shown.truncate(PLACES);
        shown.sort();
        let mut rows = Vec::new();
        for &place in &shown {
            let mut here = world.occupants(place)?;
            let people: Vec<_> =
                here.by_ref().take(OCCUPANTS).map(|who| self.person(who)).collect();
            let exits: Vec<_> =
                world.exits(place)?.take(PLACES).map(|exit| self.place(exit)).collect();
            rows.push(json!({ "place": self.place(place), "people": people, "more": here.count(), "exits": exits }));
        }
        Ok(json!({ "rows": rows, "more": world.places().count() - shown.len() }))
    }
}
