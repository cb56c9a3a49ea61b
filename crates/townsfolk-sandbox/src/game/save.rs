//! A game's save: the engine's own, with the game's state and its pack attached. So one file is
//! enough to go on from, or to ask why.

use std::path::Path;

use serde::{Deserialize, Serialize};
use townsfolk::{Changes, Pack, SaveError, World};

use super::{Game, GameError, Lasting, Result};

#[derive(Serialize, Deserialize)]
struct Attachment {
    /// Marks the attachment as ours, and gives its format.
    sandbox: u32,
    #[serde(with = "serde_bytes")]
    pack: Vec<u8>,
    game: Lasting,
}

const FORMAT: u32 = 1;

fn attachment(bytes: &[u8]) -> Result<Attachment> {
    let foreign =
        |_| GameError::Other("this save is from another game, so it needs that game's pack".into());
    let attachment: Attachment = ciborium::from_reader(bytes).map_err(foreign)?;
    if attachment.sandbox > FORMAT {
        Err(SaveError::Newer(attachment.sandbox).into())
    } else {
        Ok(attachment)
    }
}

impl Game {
    /// The whole game as bytes.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (mut bytes, pack) = (Vec::new(), self.world.pack().to_bytes());
        ciborium::into_writer(
            &Attachment { sandbox: FORMAT, pack, game: self.lasting.clone() },
            &mut bytes,
        )
        .map_err(|error| GameError::Other(format!("cannot save: {error}")))?;
        Ok(self.world.save_with(&bytes))
    }

    /// The pack that a save was made with.
    pub fn pack_of(save: &[u8]) -> Result<Pack> {
        Ok(Pack::from_bytes(&attachment(&World::attachment_of(save)?)?.pack)?)
    }

    /// The key of each character in a save's attachment; none if it is not the sandbox's.
    pub fn keys_in(attached: &[u8]) -> Vec<(String, townsfolk::CharacterId)> {
        let bodies =
            attachment(attached).map(|attachment| attachment.game.bodies).unwrap_or_default();
        bodies.into_iter().map(|body| (body.key, body.id)).collect()
    }

    /// Goes on from a save, under its own pack or an edited one. `map` says where its map has moved to.
    pub fn load(pack: &Pack, save: &[u8], map: Option<&Path>) -> Result<(Self, Changes)> {
        let loaded = World::load(pack, save)?;
        let mut lasting = attachment(&loaded.attachment)?.game;
        let sound = lasting.next_id < 1 << 62
            && lasting.rolls < 1 << 62
            && lasting.towns.iter().all(|town| town.places.len() == lasting.place_keys.len())
            && lasting.bodies.iter().all(|body| {
                (body.town as usize) < lasting.towns.len() && body.died.unwrap_or(0) < 1 << 62
            });
        if !sound {
            return Err(SaveError::Damaged("its villages do not add up".into()).into());
        }
        lasting.map = map
            .map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into()))
            .or(lasting.map);
        let mut game = Self::assemble(loaded.world, lasting)?;
        game.find_footing()?;
        Ok((game, loaded.changes))
    }

    /// Moves the running game onto an edited pack. If that fails, the old pack goes on.
    pub fn switch_pack(&mut self, pack: &Pack) -> Result<Changes> {
        let mut world = self.world.clone();
        let changes = world.switch_pack(pack)?;
        let mut game = Self::assemble(world, self.lasting.clone())?;
        game.find_footing()?;
        game.notices = self.notices.take();
        *self = game;
        Ok(changes)
    }

    /// If the map has changed, puts anyone who is now in a wall, or off it, back in a place.
    fn find_footing(&mut self) -> Result {
        for position in 0..self.lasting.bodies.len() {
            let body = &self.lasting.bodies[position];
            let (place, walk) = (
                self.world.place_of(body.id)?,
                body.action.as_ref().and_then(|action| action.walk),
            );
            let stranded = match (self.ground.mapped(), body.tile) {
                (Some((_, layout)), Some((x, y))) => self.gate().is_some_and(|gate| {
                    layout.distance(crate::map::Tile::new(x, y), gate).is_none()
                }),
                (Some(_), None) => place.is_some(),
                (None, tile) => tile.is_some(),
            };
            let gate = self.gate().map(|gate| self.lasting.towns[body.town as usize].places[gate]);
            if let Some(place) = place.or(walk.map(|walk| walk.to)).or(gate).filter(|_| stranded) {
                self.put(position, place)?;
            }
        }
        Ok(())
    }
}
