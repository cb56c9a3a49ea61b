//! The files that commands read and write, and the text that they print.

use std::borrow::Cow;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use townsfolk::{Changes, FileKind, Pack, limit};
use townsfolk_sandbox::Game;

/// A pack by its path, or a built-in one by its name.
pub fn pack(path: Option<&Path>) -> Result<Pack> {
    let Some(path) = path else { return Ok(Pack::builtin("village")?) };
    let builtin =
        path.to_str().filter(|_| !path.exists()).and_then(|name| Pack::builtin(name).ok());
    Ok(builtin.map_or_else(|| Pack::load(path), Ok)?)
}

/// The bytes of a save or a recording.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let context = || format!("cannot read {}", path.display());
    let metadata = std::fs::metadata(path).with_context(context)?;
    if !metadata.is_file() || metadata.len() > limit::SAVE_BYTES {
        bail!("{} is not a file of at most 4 GiB", path.display());
    }
    // The start of anything else is enough for it to be refused.
    let start = start_of(path).with_context(context)?;
    if FileKind::of(&start).is_some() {
        std::fs::read(path).with_context(context)
    } else {
        Ok(start)
    }
}

fn start_of(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    std::fs::File::open(path)?.take(8).read_to_end(&mut start)?;
    Ok(start)
}

/// Goes on from a save, under `pack` or else the pack that is in it.
pub fn load(save: &Path, pack: Option<&Path>, map: Option<&Path>) -> Result<(Game, Changes)> {
    let (bytes, context) = (read(save)?, || format!("cannot load {}", save.display()));
    let pack = if pack.is_some() {
        self::pack(pack)?
    } else {
        Game::pack_of(&bytes).with_context(context)?
    };
    Game::load(&pack, &bytes, map).with_context(context)
}

/// Replaces a file in one move, so that a crash or a full disk leaves the old one whole.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        if bytes.len() as u64 > limit::SAVE_BYTES {
            bail!("it would be past the limit of 4 GiB, and could not be loaded");
        }
        // Through a link, it is the file behind the link that is meant.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let mut file = staging(&path)?;
        file.as_file_mut().write_all(bytes)?;
        if let Ok(old) = std::fs::metadata(&path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&path)?;
        // This makes the move itself last through a power cut. Not every system can do it, and
        // where it fails, the file is still whole.
        drop(std::fs::File::open(folder_of(&path)).and_then(|folder| folder.sync_all()));
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails now if a file could not be written later, after a long run.
pub fn check_writable(path: &Path) -> Result<()> {
    staging(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

fn staging(path: &Path) -> Result<tempfile::NamedTempFile> {
    if path.exists() && !path.is_file() {
        bail!("it is not a file");
    }
    let start = if path.exists() { start_of(path)? } else { Vec::new() };
    if !start.is_empty()
        && !matches!(FileKind::of(&start), Some(FileKind::Save | FileKind::Recording))
    {
        bail!("it exists, and is not a save or a recording; choose another name");
    }
    // A plain new file has the user's usual permissions, where a temporary one would be private.
    let mut builder = tempfile::Builder::new();
    Ok(builder
        .prefix(".townsfolk-")
        .make_in(folder_of(path), |path| std::fs::File::create_new(path))?)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Names and lines come from packs and players, so they may not send commands to the terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let commands = |c: char| c.is_control() && c != '\n' && c != '\t';
    if text.contains(commands) { text.replace(commands, "\u{fffd}").into() } else { text.into() }
}

/// Prints a line of such text.
pub fn show(out: &mut dyn Write, text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(out, "{}", printable(&text.to_string()))?)
}
