//! Packs.

use std::ffi::{c_char, c_void};

use townsfolk_contract::{Pack, Result, pack};

use crate::handle::{PACKS, TfPack};
use crate::memory::{TfBuffer, array, give, text};
use crate::status::{TfStatus, status};

/// One file of a pack.
#[repr(C)]
pub struct TfFile {
    /// Its path within the pack, such as "pack.toml" or "text/en.ftl".
    pub path: *const c_char,
    /// Its contents.
    pub data: *const c_void,
    /// How many bytes that is.
    pub size: usize,
}

unsafe fn compiled(result: *mut TfPack, compile: impl FnOnce() -> Result<Pack>) -> TfStatus {
    status(|| compile().and_then(|pack| unsafe { give(result, || pack.into()) }))
}

/// A pack that ships with townsfolk, such as "standard" or "village".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_pack_builtin(name: *const c_char, pack: *mut TfPack) -> TfStatus {
    unsafe { compiled(pack, || pack::builtin(text(name, "name")?)) }
}

/// Reads a pack folder, a single `.toml` file or a POSH `.lap` plan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_pack_load(path: *const c_char, pack: *mut TfPack) -> TfStatus {
    unsafe { compiled(pack, || pack::load(text(path, "path")?)) }
}

/// Compiles a pack from memory, for games that keep files in their own archives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_pack_from_files(
    files: *const TfFile,
    count: usize,
    pack: *mut TfPack,
) -> TfStatus {
    unsafe {
        let read = |file: &TfFile| {
            Ok((text(file.path, "path")?, array(file.data.cast::<u8>(), file.size)?))
        };
        compiled(pack, || {
            pack::from_files(array(files, count)?.iter().map(read).collect::<Result<Vec<_>>>()?)
        })
    }
}

/// Compiles a bundle from `tf_pack_to_bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_pack_from_bytes(
    bundle: *const c_void,
    size: usize,
    pack: *mut TfPack,
) -> TfStatus {
    unsafe { compiled(pack, || pack::from_bytes(array(bundle.cast(), size)?)) }
}

/// A pack's text, and that of the packs it builds on, as one bundle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_pack_to_bytes(pack: TfPack, bundle: *mut TfBuffer) -> TfStatus {
    status(|| {
        let bytes = PACKS.get(pack.handle)?.to_bytes();
        unsafe { give(bundle, || TfBuffer::new(bytes)) }
    })
}

/// Frees a pack. Worlds that run it go on working. Freeing a zero handle does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tf_pack_free(pack: TfPack) -> TfStatus {
    status(|| PACKS.remove(pack.handle))
}
