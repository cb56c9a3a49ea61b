//! What the map view draws: the ground once, and then whoever is in the window.

use serde::Deserialize;
use serde_json::{Value, json};
use townsfolk::CharacterId;
use townsfolk_sandbox::map::Tile;

use super::run::Village;
use crate::question::{Answered, Id};
use crate::view::View;

/// The most people in a scene.
const CROWD: usize = 300;

/// The part of a village that is on screen.
#[derive(Debug, Deserialize)]
pub(crate) struct Window {
    town: usize,
    /// Left, top, right and bottom, in tiles.
    tiles: [i32; 4],
    /// For how many game milliseconds speech stays up.
    linger: u64,
    /// Someone to find, wherever they are.
    follow: Option<Id>,
}

/// Each tile as a position in a list of kinds, and where a village's places are.
pub(super) fn ground(run: &Village, view: View<'_>, town: usize) -> Answered {
    let map = run.game.map().ok_or("this pack has no map")?;
    let (name, places) = run.game.towns().nth(town).ok_or("there is no such village")?;
    let (mut kinds, mut tiles) = (Vec::new(), Vec::new());
    for y in 0..map.height() as i32 {
        for tile in (0..map.width() as i32).map(|x| Tile::new(x, y)) {
            let kind = (map.ground(tile).unwrap_or_default(), map.is_open(tile));
            tiles.push(kinds.iter().position(|known| *known == kind).unwrap_or_else(|| {
                kinds.push(kind);
                kinds.len() - 1
            }));
        }
    }
    let sites = places.iter().filter_map(|&place| {
        let centre = run.game.site(place)?.centre;
        Some(json!({ "place": view.place(place), "x": centre.x, "y": centre.y }))
    });
    Ok(json!({
        "name": name, "width": map.width(), "height": map.height(), "kinds": kinds, "tiles": tiles,
        "sites": sites.collect::<Vec<_>>(),
    }))
}

pub(super) fn scene(run: &Village, view: View<'_>, window: &Window) -> Value {
    let (game, [left, top, right, bottom]) = (&run.game, window.tiles);
    let locals = view.world.characters().filter(|&who| game.town_of(who) == Some(window.town));
    let figures = locals.filter_map(|who| {
        let tile = game
            .tile(who)
            .filter(|tile| (left..=right).contains(&tile.x) && (top..=bottom).contains(&tile.y))?;
        let said =
            run.speech.get(&who).filter(|(at, _)| view.now.0.saturating_sub(at.0) <= window.linger);
        Some(json!({
            "who": view.person(who), "x": tile.x, "y": tile.y, "doing": game.doing(who),
            "said": said.map(|(at, line)| (at, view.annals.text.render(view.world, line))),
        }))
    });
    let followed = window.follow.map(|who| CharacterId(who.0)).and_then(|who| {
        let tile = game.tile(who)?;
        Some(json!({ "town": game.town_of(who), "x": tile.x, "y": tile.y }))
    });
    json!({ "figures": figures.take(CROWD).collect::<Vec<_>>(), "followed": followed })
}

/// The player's transcript and choices; null before anyone has joined.
pub(super) fn player(run: &Village, view: View<'_>) -> Value {
    let Some(player) = run.player else { return Value::Null };
    let place = view.world.place_of(player).ok().flatten();
    let company =
        place.into_iter().flat_map(|place| view.world.occupants(place).into_iter().flatten());
    let company = company.filter(|&who| who != player).take(CROWD).map(|who| view.person(who));
    json!({
        "place": place.map(|place| view.place(place)), "company": company.collect::<Vec<_>>(),
        "transcript": run.transcript, "suggestions": run.session.suggestions(&run.game, player),
    })
}
