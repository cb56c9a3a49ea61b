//! Saving, loading, changing packs under a running world, and replay.
//!
//! All four go through one [`Snapshot`], which names content by name. Loading builds a new world
//! and checks every reference, so a refused save changes nothing and a forged one cannot panic.

mod changes;
mod envelope;
mod load;
mod load_minds;
mod load_names;
mod load_schedule;
mod load_social;
mod recording;
mod reissue;
mod snapshot;
mod steps;
mod write;

pub use changes::{Change, Changes, Fate};
pub use envelope::{FileKind, SaveError};
use envelope::{damaged, from_cbor, from_postcard, open, seal, to_cbor, to_postcard};
pub use recording::Recording;
pub(crate) use recording::Tape;
use serde_bytes::Bytes;
use snapshot::Snapshot;

use crate::{Pack, World};

/// A world that has been loaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The world.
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
        let snapshot = write::snapshot(self.view(), true);
        seal(FileKind::Save, |body| to_postcard(&(Bytes::new(attachment), snapshot), body))
    }

    /// Reads a save. The pack may have been edited since.
    ///
    /// The next step starts again every action that is still under way, marked as resumed and under
    /// the same ticket. As for any resumed action, its arguments are worked out afresh.
    pub fn load(pack: &Pack, bytes: &[u8]) -> Result<Loaded, SaveError> {
        let mut loaded = Self::restore(pack, bytes)?;
        loaded.world.owe_intents();
        Ok(loaded)
    }

    /// The same, for a host whose own save holds the actions under way. None is started again, and
    /// the world goes on exactly as if it had never been saved.
    pub fn restore(pack: &Pack, bytes: &[u8]) -> Result<Loaded, SaveError> {
        let ((attachment, snapshot), rest) =
            from_postcard::<(&[u8], Snapshot)>(open(FileKind::Save, bytes)?)?;
        if !rest.is_empty() {
            return Err(damaged("there are bytes after its end"));
        }
        let (world, changes) = load::restore(pack, snapshot)?;
        Ok(Loaded { world, changes, attachment: attachment.to_vec() })
    }

    /// Reads only the host's own bytes from a save, as when they say which pack it needs.
    pub fn attachment_of(bytes: &[u8]) -> Result<Vec<u8>, SaveError> {
        Ok(from_postcard::<&[u8]>(open(FileKind::Save, bytes)?)?.0.to_vec())
    }

    /// Moves a running world onto an edited pack. Actions whose steps are unchanged go on; the rest
    /// are cancelled at the next step. Look any [`Fact`](crate::Fact) up again afterwards.
    pub fn switch_pack(&mut self, pack: &Pack) -> Result<Changes, SaveError> {
        let (mut world, changes) = load::restore(pack, write::snapshot(self.view(), true))?;
        let (old, new) = (&mut self.state, &mut world.state);
        (new.chronicle, new.history, new.history_limit) =
            (old.chronicle.take(), std::mem::take(&mut old.history), old.history_limit);
        if self.owes_intents() {
            world.owe_intents();
        }
        self.log(|| crate::Input::SwitchPack { pack: pack.to_bytes() });
        world.tape = self.tape.take();
        *self = world;
        Ok(changes)
    }

    /// A hash of everything that the characters know and intend. Two worlds with the same hash and
    /// pack have the same future, unless a budget or reduced attention makes it matter who is
    /// asleep. It takes about as long as saving.
    pub fn state_hash(&self) -> u64 {
        let mut bytes = Vec::new();
        to_postcard(&write::snapshot(self.view(), false), &mut bytes);
        xxhash_rust::xxh3::xxh3_64(&bytes)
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
        seal(FileKind::PackBundle, |body| to_cbor(&self.program().sources.bundle(), body))
    }

    /// Compiles a bundle from [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let sources =
            townsfolk_pack::Sources::from_bundle(from_cbor(open(FileKind::PackBundle, bytes)?)?);
        sources.and_then(Self::from_sources).map_err(SaveError::Pack)
    }
}
