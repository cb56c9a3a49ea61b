//! Why a map was refused, and the limits behind the refusals.

use std::path::{Path, PathBuf};

pub(super) const MAX_TILES: u64 = 512 * 512;
pub(super) const MAX_CELLS: u64 = 64 * MAX_TILES;
pub(super) const MAX_FILE_MIB: u64 = 32;
pub(super) const MAX_PLACES: usize = 256;

/// A map that cannot be used. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct MapError {
    file: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("cannot be read: {0}")]
    Io(#[from] std::io::Error),
    #[error("is not UTF-8 text ({0}); save it again from Tiled")]
    Text(#[from] std::str::Utf8Error),
    #[error("is not a Tiled XML file; in Tiled, save maps as .tmx and tilesets as .tsx")]
    NotTiled,
    #[error("line {line}: {problem}")]
    Malformed { line: usize, problem: String },
    #[error("is not a valid Tiled map: {0}")]
    Invalid(String),
    #[error("is larger than the limit of {MAX_FILE_MIB} MiB")]
    FileTooLarge,
    #[error("{0} x {1} tiles is over the limit of {MAX_TILES} tiles (512 x 512)")]
    TooLarge(u64, u64),
    #[error("{0} maps are not supported; use an orthogonal or isometric grid")]
    Orientation(tiled::Orientation),
    #[error("its tiles may mark walls, but a tileset is unusable: {0}")]
    Tileset(String),
    #[error("its largest stretch of open ground has {open} tiles, too few for {places} places")]
    TooLittleGround { open: usize, places: usize },
    #[error("{0} places is over the limit of {MAX_PLACES}")]
    TooManyPlaces(usize),
}

impl Cause {
    pub(super) fn in_file(self, file: &Path) -> MapError {
        MapError { file: file.to_owned(), cause: self }
    }
}

/// The number of tiles in a grid of this size, if that is within the limit.
pub(super) fn check_size(width: u64, height: u64) -> Result<u64, Cause> {
    match width.max(1).saturating_mul(height.max(1)) {
        ..=MAX_TILES => Ok(width * height),
        _ => Err(Cause::TooLarge(width, height)),
    }
}
