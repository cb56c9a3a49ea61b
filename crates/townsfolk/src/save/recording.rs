//! A snapshot, its pack and every call made since: a bug report in one file.

use serde::{Deserialize, Serialize};

use super::envelope::{RECORDING, SaveError, open, seal};
use crate::{Input, Pack, World};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Tape {
    #[serde(with = "serde_bytes")]
    pack: Vec<u8>,
    #[serde(with = "serde_bytes")]
    save: Vec<u8>,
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
            Box::new(Tape { pack: self.pack().to_bytes(), save: self.save(), inputs: Vec::new() })
        });
    }

    /// The recording so far, as bytes; `None` if none is being made.
    pub fn recording(&self) -> Option<Vec<u8>> {
        Some(seal(RECORDING, &(self.tape.as_ref()?, self.state_hash())))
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
    pub fn open(bytes: &[u8]) -> Result<Self, SaveError> {
        let (Tape { pack, save, inputs }, state_hash) = open(RECORDING, bytes)?;
        let saved = open::<super::Save>(super::SAVE, &save)?;
        let (start, _) = super::load::restore(&Pack::from_bytes(&pack)?, saved.world)?;
        Ok(Self { start, inputs, state_hash })
    }

    /// The world after the first `count` calls. Calls that were refused are refused again.
    pub fn replay(&self, count: usize) -> World {
        let mut world = self.start.clone();
        self.inputs.iter().take(count).for_each(|input| drop(world.apply(input)));
        world
    }
}
