//! The bytes around a save, a recording or a pack bundle.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | What it is |
//! | 4 | The format version |
//! | 8 | The length of the body |
//! | 8 | XXH3-64 of the body |
//! | rest | The body: postcard for a save, and CBOR for the others |
//!
//! Numbers are little-endian.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Mistakes, limit};

/// The format that this version writes, and the newest that it reads.
const VERSION: u32 = 1;
const HEADER: usize = 28;

/// A kind of file that townsfolk writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// From [`World::save`](crate::World::save).
    Save,
    /// From [`World::recording`](crate::World::recording).
    Recording,
    /// From [`Pack::to_bytes`](crate::Pack::to_bytes).
    PackBundle,
}

impl FileKind {
    /// What a file says that it is. Its first eight bytes are enough.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let all = [Self::Save, Self::Recording, Self::PackBundle];
        all.into_iter().find(|kind| bytes.starts_with(kind.tag()))
    }

    fn tag(self) -> &'static [u8; 8] {
        match self {
            Self::Save => b"TFOLKSAV",
            Self::Recording => b"TFOLKREC",
            Self::PackBundle => b"TFOLKPAK",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Recording => "recording",
            Self::PackBundle => "pack bundle",
        }
    }
}

/// Why a save, a recording or a pack bundle was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes are something else.
    #[error("this is not a townsfolk {0}")]
    NotOurs(&'static str),
    /// The bytes are ours, but are not what was asked for.
    #[error("this is a {found}, not a {expected}")]
    WrongSort {
        /// What they are.
        found: &'static str,
        /// What they should be.
        expected: &'static str,
    },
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

const ALWAYS: &str = "plain data can always be written to memory";

/// Appends a value in postcard, which is small and quick but names no fields.
pub(super) fn to_postcard(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect(ALWAYS);
}

/// The value at the start of `bytes`, and the rest of them.
pub(super) fn from_postcard<'a, T: Deserialize<'a>>(
    bytes: &'a [u8],
) -> Result<(T, &'a [u8]), SaveError> {
    postcard::take_from_bytes(bytes).map_err(|_| damaged("its contents cannot be read"))
}

/// Appends a value in CBOR, which names its fields, so that a type can gain one with a default.
pub(super) fn to_cbor(value: &impl Serialize, bytes: &mut Vec<u8>) {
    ciborium::into_writer(value, bytes).expect(ALWAYS);
}

pub(super) fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveError> {
    ciborium::from_reader(bytes).map_err(|_| damaged("its contents cannot be read"))
}

pub(super) fn seal(kind: FileKind, write_body: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = vec![0; HEADER];
    write_body(&mut bytes);
    let (header, body) = bytes.split_at_mut(HEADER);
    let (length, checksum) = ((body.len() as u64).to_le_bytes(), xxh3_64(body).to_le_bytes());
    header.copy_from_slice(&[&kind.tag()[..], &VERSION.to_le_bytes(), &length, &checksum].concat());
    bytes
}

/// The body, once it is known to be whole.
pub(super) fn open(kind: FileKind, bytes: &[u8]) -> Result<&[u8], SaveError> {
    if let Some(other) = FileKind::of(bytes)
        && other != kind
    {
        return Err(SaveError::WrongSort { found: other.name(), expected: kind.name() });
    } else if bytes.is_empty() || !bytes.starts_with(&kind.tag()[..bytes.len().min(8)]) {
        return Err(SaveError::NotOurs(kind.name()));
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
        _ => Ok(body),
    }
}
