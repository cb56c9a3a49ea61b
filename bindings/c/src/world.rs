//! Making, saving, loading and replaying worlds.

use std::ffi::c_void;

use townsfolk_contract::{Result, Session};

use crate::handle::{PACKS, TfPack, TfWorld, WORLDS};
use crate::memory::{TfBuffer, array, give};
use crate::status::{TfStatus, status};

/// For `tf_replay`: the whole recording.
pub const TF_ALL: u64 = 0xFFFF_FFFF_FFFF_FFFF;

unsafe fn made(result: *mut TfWorld, make: impl FnOnce() -> Result<Session>) -> TfStatus {
    status(|| make().and_then(|session| unsafe { give(result, || session.into()) }))
}

pub(crate) unsafe fn buffered<T: Into<Vec<u8>>>(
    result: *mut TfBuffer,
    make: impl FnOnce() -> Result<T>,
) -> TfStatus {
    status(|| make().and_then(|bytes| unsafe { give(result, || TfBuffer::new(bytes)) }))
}

/// An empty world at time 0. The same pack, seed and calls always give the same outputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_new(pack: TfPack, seed: u64, world: *mut TfWorld) -> TfStatus {
    unsafe { made(world, || Session::new(&PACKS.get(pack.handle)?, seed)) }
}

/// Frees a world. Freeing a zero handle does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tf_world_free(world: TfWorld) -> TfStatus {
    status(|| WORLDS.remove(world.handle))
}

/// The whole world as bytes, with any of your own under the same checksum. Any moment will do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_save(
    world: TfWorld,
    attachment: *const c_void,
    size: usize,
    save: *mut TfBuffer,
) -> TfStatus {
    unsafe {
        buffered(save, || world.with(|session| session.save(array(attachment.cast(), size)?)))
    }
}

/// Reads a save. The pack may have been edited since: the call "changes" says what that did. The
/// next step starts again, marked as resumed, every action that was under way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_load(
    pack: TfPack,
    save: *const c_void,
    size: usize,
    world: *mut TfWorld,
) -> TfStatus {
    unsafe { made(world, || Session::load(&PACKS.get(pack.handle)?, array(save.cast(), size)?)) }
}

/// The same, for a game whose own save holds the actions under way: none is started again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_restore(
    pack: TfPack,
    save: *const c_void,
    size: usize,
    world: *mut TfWorld,
) -> TfStatus {
    unsafe { made(world, || Session::restore(&PACKS.get(pack.handle)?, array(save.cast(), size)?)) }
}

/// Reads your own bytes from a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_attachment_of(
    save: *const c_void,
    size: usize,
    attachment: *mut TfBuffer,
) -> TfStatus {
    unsafe { buffered(attachment, || Session::attachment_of(array(save.cast(), size)?)) }
}

/// Moves a running world onto an edited pack. Look verbs up again afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn tf_switch_pack(world: TfWorld, pack: TfPack) -> TfStatus {
    status(|| world.with(|session| session.switch_pack(&PACKS.get(pack.handle)?)))
}

/// Everything since the call "record", with the pack and the world as it then was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_recording(world: TfWorld, recording: *mut TfBuffer) -> TfStatus {
    unsafe { buffered(recording, || world.with(Session::recording)) }
}

/// The world after the first so many calls of a recording. With TF_ALL it is also checked against
/// the recording's own hash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_replay(
    recording: *const c_void,
    size: usize,
    calls: u64,
    world: *mut TfWorld,
) -> TfStatus {
    let calls = (calls != TF_ALL).then(|| calls.try_into().unwrap_or(usize::MAX));
    unsafe { made(world, || Session::replay(array(recording.cast(), size)?, calls)) }
}
