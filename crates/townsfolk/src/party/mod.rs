//! Parties.

use serde::{Deserialize, Serialize};

use crate::world::{Sim, View};
use crate::{Result, World};

#[derive(Debug, Clone, Default)]
pub(crate) struct Parties {}

impl Parties {
    pub fn is_busy(&self) -> bool {
        false
    }
}

/// Parties as a save holds them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Saved {}

/// A host's call on a party, as data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Input {}

impl View<'_> {
    pub fn save_parties(self) -> Saved {
        Saved {}
    }
}

impl Sim<'_> {
    #[inline]
    pub fn lead_parties(&mut self) {}

    pub fn party_status_changed(&mut self, _who: u32) {}
}

impl World {
    /// Runs once all characters are in place. Fails if the save is not consistent.
    pub(crate) fn restore_parties(
        &mut self,
        _saved: Saved,
    ) -> std::result::Result<(), &'static str> {
        Ok(())
    }

    pub(crate) fn apply_to_party(&mut self, input: &Input) -> Result {
        match *input {}
    }
}
