//! Encounters.
