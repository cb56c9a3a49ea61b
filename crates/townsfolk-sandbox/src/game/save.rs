//! A game's save: the engine's own, with the game's state and its pack attached. So one file is
//! enough to go on from, or to ask why.

use std::path::Path;

use rustc_hash::FxHashSet;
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
    #[derive(Deserialize)]
    struct Mark {
        sandbox: u32,
    }
    // A newer format may not read at all, and must still be called newer.
    let read = ciborium::from_reader::<Attachment, _>(bytes);
    let format = match &read {
        Ok(attachment) => Some(attachment.sandbox),
        Err(_) => ciborium::from_reader::<Mark, _>(bytes).ok().map(|mark| mark.sandbox),
    };
    match format {
        None => Err(GameError::Other(
            "this save is from another game, so it needs that game's pack".into(),
        )),
        Some(format) if format > FORMAT => Err(SaveError::Newer(format).into()),
        Some(_) => Ok(read.map_err(|_| SaveError::Damaged("its game cannot be read".into()))?),
    }
}

impl Lasting {
    /// Whether it is safe to go on from, since a save may be a stranger's.
    fn adds_up(&self) -> bool {
        const MOST: u64 = 1 << 62;
        let mut ids = FxHashSet::default();
        self.next_id < MOST
            && self.rolls < MOST
            && !self.towns.is_empty()
            && self.towns.iter().all(|town| town.places.len() == self.place_keys.len())
            && self.bodies.iter().all(|body| {
                (body.town as usize) < self.towns.len()
                    && body.died.unwrap_or(0) < MOST
                    && ids.insert(body.id)
            })
    }

    /// Follows places that the pack has renamed, so that they are still found on its map.
    fn under(mut self, pack: &Pack) -> Self {
        let places = &pack.program().places;
        for key in &mut self.place_keys {
            if let Some(place) = places.find(key) {
                places.name(place).clone_into(key);
            }
        }
        self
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
        // Our own state holds the actions under way, so none needs starting again.
        let loaded = World::restore(pack, save)?;
        let mut lasting = attachment(&loaded.attachment)?.game.under(pack);
        if !lasting.adds_up() {
            return Err(SaveError::Damaged("its villages do not add up".into()).into());
        }
        // A pipe or a device would never finish being read.
        if let Some(gone) = lasting.map.as_ref().filter(|path| map.is_none() && !path.is_file()) {
            let gone = gone.display();
            return Err(GameError::Other(format!(
                "its map is no longer at {gone}; say where it is with --map"
            )));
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
        let mut game = Self::assemble(world, self.lasting.clone().under(pack))?;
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
            let stranded = match (self.ground.mapped(), body.tile()) {
                (Some((_, layout)), Some(tile)) => {
                    self.gate().is_some_and(|gate| layout.distance(tile, gate).is_none())
                }
                (Some(_), None) => place.is_some(),
                (None, tile) => tile.is_some(),
            };
            let gate = self.gate_of(body.town);
            if let Some(place) = place.or(walk.map(|walk| walk.to)).or(gate).filter(|_| stranded) {
                self.put(position, place)?;
            }
        }
        Ok(())
    }
}
