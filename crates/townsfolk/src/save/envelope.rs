//! The bytes around a save, a recording or a pack bundle.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | What it is |
//! | 4 | The format version |
//! | 8 | The length of the body |
//! | 8 | XXH3-64 of the body |
//! | rest | The body, in CBOR |
//!
//! Numbers are little-endian.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Mistakes, limit};

/// The format that this version writes, and the newest that it reads.
const VERSION: u32 = 1;
const HEADER: usize = 28;

pub(super) type Sort = (&'static [u8; 8], &'static str);
pub(super) const SAVE: Sort = (b"TFOLKSAV", "save");
pub(super) const RECORDING: Sort = (b"TFOLKREC", "recording");
pub(super) const PACK: Sort = (b"TFOLKPAK", "pack bundle");

/// Why a save, a recording or a pack bundle was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are something else.
    #[error("this is not a townsfolk {0}")]
    NotOurs(&'static str),
    /// A later version of townsfolk wrote it.
    #[error("this is in format {0}, from a newer townsfolk; this one reads up to format {VERSION}")]
    Newer(u32),
    /// The end is missing.
    #[error("this is cut short: it has {found} of its {expected} bytes")]
    Cut {
        /// Its length.
        found: u64,
        /// The length that it should have.
        expected: u64,
    },
    /// It is past [`limit::SAVE_BYTES`].
    #[error("this is larger than the limit of 4 GiB")]
    TooLarge,
    /// Its contents have been altered, or contradict one another.
    #[error("this is damaged: {0}")]
    Damaged(String),
    /// The pack within it does not compile.
    #[error("the pack in it does not compile:\n{0}")]
    Pack(Mistakes),
}

pub(super) fn damaged(what: &str) -> SaveError {
    SaveError::Damaged(what.into())
}

pub(super) fn encode(body: &impl Serialize, mut bytes: Vec<u8>) -> Vec<u8> {
    ciborium::into_writer(body, &mut bytes).expect("plain data can always be written to memory");
    bytes
}

pub(super) fn seal(sort: Sort, body: &impl Serialize) -> Vec<u8> {
    let mut bytes = encode(body, vec![0; HEADER]);
    let (header, body) = bytes.split_at_mut(HEADER);
    let (length, checksum) = ((body.len() as u64).to_le_bytes(), xxh3_64(body).to_le_bytes());
    header.copy_from_slice(&[&sort.0[..], &VERSION.to_le_bytes(), &length, &checksum].concat());
    bytes
}

pub(super) fn open<T: DeserializeOwned>(sort: Sort, bytes: &[u8]) -> Result<T, SaveError> {
    if bytes.is_empty() || !bytes.starts_with(&sort.0[..bytes.len().min(8)]) {
        return Err(SaveError::NotOurs(sort.1));
    }
    let cut = |expected| SaveError::Cut { found: bytes.len() as u64, expected };
    let (header, body) = bytes.split_at_checked(HEADER).ok_or(cut(HEADER as u64))?;
    let number = |from: usize, to: usize| {
        header[from..to].iter().rfold(0, |n, &byte| n << 8 | u64::from(byte))
    };
    match (number(8, 12) as u32, number(12, 20)) {
        (0, _) => Err(damaged("it has no format version")),
        (version, _) if version > VERSION => Err(SaveError::Newer(version)),
        (_, length) if length > limit::SAVE_BYTES => Err(SaveError::TooLarge),
        (_, length) if length > body.len() as u64 => Err(cut(length + HEADER as u64)),
        (_, length) if length < body.len() as u64 => Err(damaged("there are bytes after its end")),
        _ if xxh3_64(body) != number(20, 28) => Err(damaged("its checksum does not match")),
        _ => ciborium::from_reader(body).map_err(|error| SaveError::Damaged(error.to_string())),
    }
}
