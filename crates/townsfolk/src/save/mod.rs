//! Saving, loading, changing packs under a running world, and replay.
//!
//! All four go through one [`Snapshot`], which names content by name. Loading builds a new world
//! and checks every reference, so a refused save changes nothing and a forged one cannot panic.

mod changes;
mod envelope;
mod load;
mod load_minds;
mod recording;
mod snapshot;
mod steps;
mod write;

pub use changes::{Change, Changes, Fate};
pub use envelope::SaveError;
use envelope::{SAVE, open, seal};
pub use recording::Recording;
pub(crate) use recording::Tape;
use serde::{Deserialize, Serialize};
use snapshot::Snapshot;
use xxhash_rust::xxh3::Xxh3;

use crate::{Pack, World};

#[derive(Serialize, Deserialize)]
struct Save {
    world: Snapshot,
    #[serde(with = "serde_bytes")]
    attachment: Vec<u8>,
}

/// A world that has been loaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The world. Its next step starts again, marked as resumed and under the same tickets, every
    /// action that was under way.
    pub world: World,
    /// What the pack has changed since the save was made.
    pub changes: Changes,
    /// The host's own bytes from [`World::save_with`].
    pub attachment: Vec<u8>,
}

impl World {
    /// The whole world as bytes. Any moment will do.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&[])
    }

    /// The same, with bytes of the host's own under the same checksum.
    pub fn save_with(&self, attachment: &[u8]) -> Vec<u8> {
        seal(
            SAVE,
            &Save { world: write::snapshot(self.view(), true), attachment: attachment.to_vec() },
        )
    }

    /// Reads a save. The pack may have been edited since.
    pub fn load(pack: &Pack, bytes: &[u8]) -> Result<Loaded, SaveError> {
        let Save { world, attachment } = open(SAVE, bytes)?;
        let (mut world, changes) = load::restore(pack, world)?;
        world.sim().reissue_intents();
        Ok(Loaded { world, changes, attachment })
    }

    /// Reads only the host's own bytes from a save, as when they say which pack it needs.
    pub fn attachment_of(bytes: &[u8]) -> Result<Vec<u8>, SaveError> {
        #[derive(Deserialize)]
        struct Attachment {
            #[serde(with = "serde_bytes")]
            attachment: Vec<u8>,
        }
        open::<Attachment>(SAVE, bytes).map(|save| save.attachment)
    }

    /// Moves a running world onto an edited pack. Actions whose steps are unchanged go on; the rest
    /// are cancelled at the next step. Look any [`Fact`](crate::Fact) up again afterwards.
    pub fn switch_pack(&mut self, pack: &Pack) -> Result<Changes, SaveError> {
        let (mut world, changes) = load::restore(pack, write::snapshot(self.view(), true))?;
        let (old, new) = (&mut self.state, &mut world.state);
        (new.chronicle, new.history, new.history_limit) =
            (old.chronicle.take(), std::mem::take(&mut old.history), old.history_limit);
        // Intents that a load has queued are not part of a snapshot.
        if old.outputs.iter().any(|output| matches!(output, crate::Output::Start(_))) {
            world.sim().reissue_intents();
        }
        self.log(|| crate::Input::SwitchPack { pack: pack.to_bytes() });
        world.tape = self.tape.take();
        *self = world;
        Ok(changes)
    }

    /// A hash of everything that the characters know and intend. Two worlds with the same hash and
    /// pack have the same future. It takes about as long as saving.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        hasher.update(&envelope::encode(&write::snapshot(self.view(), false), Vec::new()));
        hasher.digest()
    }

    /// Checks the engine's own invariants. This is for tests, and is slow.
    #[doc(hidden)]
    pub fn check_invariants(&self) -> Result<(), String> {
        crate::invariants::check(self.view())
    }
}

impl Pack {
    /// Its text, and that of the packs it builds on, as one bundle.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(envelope::PACK, &self.program().sources.bundle())
    }

    /// Compiles a bundle from [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let sources = townsfolk_pack::Sources::from_bundle(open(envelope::PACK, bytes)?);
        sources.and_then(Self::from_sources).map_err(SaveError::Pack)
    }
}
