//! Reading the caller's memory, and handing it ours.

use std::ffi::{CStr, CString, c_char};
use std::ptr;

use townsfolk_contract::{Kind, Result};

/// Text or bytes that you own. Give it to `tf_buffer_free`.
#[repr(C)]
pub struct TfBuffer {
    /// A NUL follows the last byte, so text can be used as it is.
    pub data: *mut c_char,
    /// How many bytes there are, without that NUL.
    pub size: usize,
}

impl TfBuffer {
    pub(crate) fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        let size = bytes.len();
        bytes.reserve_exact(1);
        bytes.push(0);
        Self { data: Box::into_raw(bytes.into_boxed_slice()).cast(), size }
    }
}

/// Frees a buffer and zeroes it. One that is zero already is left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_buffer_free(buffer: *mut TfBuffer) {
    if let Some(buffer) = unsafe { buffer.as_mut() }.filter(|buffer| !buffer.data.is_null()) {
        let bytes = ptr::slice_from_raw_parts_mut(buffer.data.cast::<u8>(), buffer.size + 1);
        // `TfBuffer::new` made this from a box of that length.
        drop(unsafe { Box::from_raw(bytes) });
        *buffer = TfBuffer { data: ptr::null_mut(), size: 0 };
    }
}

/// C would take a NUL within the text for its end.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    if text.is_null() {
        return Err(Kind::BadCall.because(format!("`{name}` is NULL")));
    }
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|_| Kind::BadCall.because(format!("`{name}` is not UTF-8")))
}

pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if first.is_null() || count > isize::MAX as usize / size_of::<T>() {
        Err(Kind::BadCall.because(format!("there is no array of {count} entries at {first:?}")))
    } else {
        Ok(unsafe { std::slice::from_raw_parts(first, count) })
    }
}

/// Writes a result. One that is not wanted is never made, so it cannot leak.
pub(crate) unsafe fn give<T>(result: *mut T, make: impl FnOnce() -> T) -> Result {
    if !result.is_null() {
        unsafe { result.write(make()) };
    }
    Ok(())
}
