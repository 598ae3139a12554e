//! Our own files: saved so that they survive a crash, and loaded only if they are whole.

pub(crate) mod assets;
mod header;
mod load;
#[cfg(feature = "cli")]
mod lock;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod save;

pub(crate) use header::{FileHeader, field};
pub(crate) use load::{Fault, read_up_to, records_in};
#[cfg(feature = "cli")]
pub(crate) use load::{LoadError, load};
#[cfg(feature = "cli")]
pub(crate) use {
    lock::WriteLock,
    output::{check_output, regular_file},
    save::{append_line, file_beside, is_special, save_atomically},
};
