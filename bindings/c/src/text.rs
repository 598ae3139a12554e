//! Text in both directions.

use std::ffi::{CStr, CString, c_char};

use crate::error::{Result, c_string, invalid, required};

/// # Safety
/// `text` is null, or ends in a zero and outlives the result.
pub unsafe fn borrowed<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: the caller vouches for it.
    let text = required((!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }), name)?;
    text.to_str().map_err(|_| invalid(format!("{name} is not UTF-8")))
}

/// A string for the caller to free.
pub fn owned(text: &str) -> *mut c_char {
    c_string(text).into_raw()
}

/// Frees text that a call gave through a `char **`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_string_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: it is from `owned`.
        drop(unsafe { CString::from_raw(text) });
    }
}
