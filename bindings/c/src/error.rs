//! Turns errors and panics into a status and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use outflank::notation::{ParseError, ReadError};
use outflank::{IllegalMove, SettingError};

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum OutflankStatus {
    Ok = 0,
    /// A pointer is NULL, a value is out of range, or there is not enough memory for it.
    InvalidArgument = 1,
    /// A text or a record cannot be read.
    ParseError = 2,
    IllegalMove = 3,
    /// A file cannot be opened.
    FileError = 4,
    /// The stop flag ended a solve or a review.
    Stopped = 5,
    /// The engine is in another call.
    Busy = 6,
    /// A bug in the library. An engine that gave it can only be freed.
    InternalError = 7,
}

pub struct Failure(pub OutflankStatus, pub String);

pub type Result<T> = std::result::Result<T, Failure>;

macro_rules! status_of {
    ($($error:ty => $status:ident),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self(OutflankStatus::$status, error.to_string())
            }
        }
    )*};
}

status_of!(
    ParseError => ParseError,
    ReadError => ParseError,
    IllegalMove => IllegalMove,
    SettingError => InvalidArgument
);

pub fn invalid(cause: impl Into<String>) -> Failure {
    Failure(OutflankStatus::InvalidArgument, cause.into())
}

pub fn file_error(path: &str, error: std::io::Error) -> Failure {
    Failure(OutflankStatus::FileError, format!("{path}: {error}"))
}

/// A pointer that may not be null.
pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| invalid(format!("{name} is NULL")))
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).expect("it has no zero")
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The cause of this thread's last failure, or "". It lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a call.
pub fn guard(body: impl FnOnce() -> Result<()>) -> OutflankStatus {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return OutflankStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
            Failure(OutflankStatus::InternalError, format!("a bug in outflank: {message}"))
        }
    };
    // `try_with`, since thread-local storage is gone while a thread exits.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

/// Runs the body of a call that gives a value.
///
/// # Safety
/// `out` is null or can be written. It may be uninitialised, so it cannot be a reference.
pub unsafe fn give<T>(out: *mut T, body: impl FnOnce() -> Result<T>) -> OutflankStatus {
    guard(|| {
        let out = required(std::ptr::NonNull::new(out), "the pointer for the result")?;
        // SAFETY: the caller vouches for it.
        body().map(|value| unsafe { out.write(value) })
    })
}

/// [`give`] for a pointer, which is null after a failure.
///
/// # Safety
/// As for [`give`].
pub unsafe fn give_pointer<T>(
    out: *mut *mut T,
    body: impl FnOnce() -> Result<*mut T>,
) -> OutflankStatus {
    // SAFETY: the caller vouches for it.
    unsafe {
        if !out.is_null() {
            out.write(std::ptr::null_mut());
        }
        give(out, body)
    }
}

pub fn boxed<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("no square {}", 65)), OutflankStatus::InternalError);
        let message = LAST_ERROR.with_borrow(CString::clone);
        assert_eq!(message.to_str(), Ok("a bug in outflank: no square 65"));
    }
}
