//! The ways to get a [`Pack`], with the contract's errors. [`Pack::to_bytes`] makes a bundle.

use std::path::Path;

use crate::{Pack, Result, guard};

/// A pack that ships with townsfolk, such as `"standard"` or `"village"`.
pub fn builtin(name: &str) -> Result<Pack> {
    guard(|| Ok(Pack::builtin(name)?))
}

/// Reads a pack folder, a single `.toml` file or a POSH `.lap` plan.
pub fn load(path: impl AsRef<Path>) -> Result<Pack> {
    guard(|| Ok(Pack::load(path)?))
}

/// Compiles a pack from paths and contents. A pack of one file calls it `pack.toml`.
pub fn from_files<N: AsRef<str>, B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (N, B)>,
) -> Result<Pack> {
    guard(|| Ok(Pack::from_files(files)?))
}

/// Compiles a bundle from [`Pack::to_bytes`].
pub fn from_bytes(bytes: &[u8]) -> Result<Pack> {
    guard(|| Ok(Pack::from_bytes(bytes)?))
}
