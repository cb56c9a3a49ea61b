//! Notices when a pack on disk has been edited.
//!
//! It compares the text itself. Times of change are too coarse on some file systems, and say that a
//! folder has changed when all that happened was a save being written into it.

use std::path::PathBuf;

use townsfolk::{Mistakes, Pack};
use townsfolk_pack::Sources;
use townsfolk_pack::source::Bundle;

/// Polls a pack's files, and those of the packs that it builds on.
#[derive(Debug, Clone)]
pub struct Watcher {
    path: PathBuf,
    /// The files as they last were, or why they could not be read.
    seen: Result<Bundle, Mistakes>,
}

impl Watcher {
    /// Starts watching a pack as it is now.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { seen: Sources::load(&path).map(|sources| sources.bundle()), path }
    }

    /// The edited pack, or what is wrong with it, if it has changed since the last call. Each call
    /// reads the files, so a few a second are plenty.
    pub fn poll(&mut self) -> Option<Result<Pack, Mistakes>> {
        let sources = Sources::load(&self.path);
        let now = sources.as_ref().map(Sources::bundle).map_err(Clone::clone);
        let changed = now != self.seen;
        self.seen = now;
        changed.then(|| sources.and_then(Pack::from_sources))
    }
}
