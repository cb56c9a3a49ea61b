//! Hands a map's files to the `tiled` crate, with a blank for each tileset that cannot be read.
//!
//! Whether the walls can do without such a tileset is decided later, once they are known.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::error::MAX_FILE_MIB;
use super::mend::{Mended, mend};
use super::{Cause, MapError};

const BLANK_TILESET: &str = r#"<tileset tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#;

pub(super) struct Document {
    pub map: tiled::Map,
    /// Why each blanked tileset could not be read.
    pub unread: BTreeMap<PathBuf, MapError>,
}

pub(super) fn open(path: &Path) -> Result<Document, MapError> {
    let tmx = from_disk(path).map_err(|cause| cause.in_file(path))?;
    load(path, &tmx, from_disk)
}

pub(super) fn embedded(tmx: &[u8]) -> Result<Document, MapError> {
    load(Path::new("embedded map"), tmx, |_| Err(io::Error::other("it is not embedded").into()))
}

fn from_disk(path: &Path) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    // One byte over the limit is enough for `mend` to refuse it.
    File::open(path)?.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

type Fetch = fn(&Path) -> Result<Vec<u8>, Cause>;

fn load(path: &Path, tmx: &[u8], fetch: Fetch) -> Result<Document, MapError> {
    let Mended { xml, tilesets } = mend(tmx, "map").map_err(|cause| cause.in_file(path))?;
    let mut files = Files { fetch, map: Some(xml), tilesets: vec![], unread: BTreeMap::new() };
    files.expect(path, tilesets);
    let mut loader = tiled::Loader::with_reader(files);
    let map = loader.load_tmx_map(path).map_err(|error| {
        let problem = match error {
            tiled::Error::ResourceLoadingError { err, .. } => format!("template {err}"),
            other => other.to_string(),
        };
        Cause::Invalid(problem).in_file(path)
    })?;
    Ok(Document { map, unread: loader.into_inner().1.unread })
}

struct Files {
    fetch: Fetch,
    map: Option<Vec<u8>>,
    tilesets: Vec<PathBuf>,
    unread: BTreeMap<PathBuf, MapError>,
}

impl Files {
    fn expect(&mut self, referrer: &Path, tilesets: Vec<String>) {
        let folder = referrer.parent().unwrap_or(referrer);
        self.tilesets.extend(tilesets.iter().map(|source| folder.join(source)));
    }
}

impl tiled::ResourceReader for Files {
    type Resource = Cursor<Vec<u8>>;
    type Error = MapError;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, MapError> {
        // The loader asks for the map first.
        if let Some(xml) = self.map.take() {
            return Ok(Cursor::new(xml));
        }
        let is_tileset = self.tilesets.iter().any(|tileset| tileset == path);
        let root = if is_tileset { "tileset" } else { "template" };
        match (self.fetch)(path).and_then(|bytes| mend(&bytes, root)) {
            Ok(Mended { xml, tilesets }) => {
                self.expect(path, tilesets);
                Ok(Cursor::new(xml))
            }
            Err(cause) if is_tileset => {
                self.unread.insert(path.to_owned(), cause.in_file(path));
                Ok(Cursor::new(BLANK_TILESET.into()))
            }
            Err(cause) => Err(cause.in_file(path)),
        }
    }
}
