//! A snapshot, its pack and every call made since: a bug report in one file.

use serde::{Deserialize, Serialize};

use super::envelope::{FileKind, SaveError, from_cbor, open, seal, to_cbor};
use crate::{Input, Pack, World};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Tape {
    #[serde(with = "serde_bytes")]
    pack: Vec<u8>,
    #[serde(with = "serde_bytes")]
    save: Vec<u8>,
    /// Whether the world had been loaded, and had yet to take a step.
    just_loaded: bool,
    inputs: Vec<Input>,
}

/// A recorded run.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Recording {
    /// The world as it was when recording began.
    pub start: World,
    /// Every call that the host made, those that were refused included.
    pub inputs: Vec<Input>,
    /// The [`World::state_hash`] at its end.
    pub state_hash: u64,
}

impl World {
    /// Starts recording from now, or stops. A recording grows with every call.
    pub fn record(&mut self, on: bool) {
        self.tape = on.then(|| {
            let (pack, save) = (self.pack().to_bytes(), self.save());
            Box::new(Tape { pack, save, just_loaded: self.owes_intents(), inputs: Vec::new() })
        });
    }

    /// The recording so far, as bytes; `None` if none is being made.
    pub fn recording(&self) -> Option<Vec<u8>> {
        let tape = self.tape.as_ref()?;
        Some(seal(FileKind::Recording, |body| to_cbor(&(tape, self.state_hash()), body)))
    }

    /// Notes a call, if a recording is being made. Every public call that changes a world does this.
    #[inline]
    pub(crate) fn log(&mut self, input: impl FnOnce() -> Input) {
        #[cold]
        #[inline(never)]
        fn push(tape: &mut Tape, input: impl FnOnce() -> Input) {
            tape.inputs.push(input());
        }
        if let Some(tape) = &mut self.tape {
            push(tape, input);
        }
    }
}

impl Recording {
    /// Reads the bytes from [`World::recording`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let (Tape { pack, save, just_loaded, inputs }, state_hash) =
            from_cbor(open(FileKind::Recording, bytes)?)?;
        let mut start = World::restore(&Pack::from_bytes(&pack)?, &save)?.world;
        if just_loaded {
            start.owe_intents();
        }
        Ok(Self { start, inputs, state_hash })
    }

    /// The world after the first `count` calls. Calls that were refused are refused again.
    pub fn replay(&self, count: usize) -> World {
        let mut world = self.start.clone();
        self.inputs.iter().take(count).for_each(|input| drop(world.apply(input)));
        world
    }
}
