//! Notices when a pack on disk has been edited.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use townsfolk::{Mistakes, Pack};

/// Polls a pack's files, and those of the packs that it builds on.
#[derive(Debug, Clone)]
pub struct Watcher {
    path: PathBuf,
    /// Files and folders, with what they looked like. A folder changes when a file is added to it.
    seen: Vec<(PathBuf, Option<(SystemTime, u64)>)>,
}

fn look(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watcher {
    /// Starts watching a pack as it is now.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let mut watcher = Self { path: path.into(), seen: Vec::new() };
        drop(watcher.reload());
        watcher
    }

    /// The edited pack, or what is wrong with it, if it has changed since the last call.
    pub fn poll(&mut self) -> Option<Result<Pack, Mistakes>> {
        self.seen.iter().any(|(path, before)| look(path) != *before).then(|| self.reload())
    }

    fn reload(&mut self) -> Result<Pack, Mistakes> {
        // Looking comes before reading, so that an edit in between is seen next time.
        self.seen.iter_mut().for_each(|(path, before)| *before = look(path));
        let pack = Pack::load(&self.path);
        let files: Vec<PathBuf> = match &pack {
            Ok(pack) => {
                pack.program().sources.files().map(|(_, file)| (&file.path).into()).collect()
            }
            Err(mistakes) => mistakes.iter().map(|mistake| (&mistake.file).into()).collect(),
        };
        let folders: Vec<_> =
            files.iter().filter_map(|file| Some(file.parent()?.to_owned())).collect();
        for path in files.into_iter().chain(folders).chain([self.path.clone()]) {
            if path.exists() && self.seen.iter().all(|(known, _)| *known != path) {
                let now = look(&path);
                self.seen.push((path, now));
            }
        }
        pack
    }
}
