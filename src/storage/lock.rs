//! Keeping a second writer out of a file, while anyone may read it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::Context;
use same_file::Handle;

use super::output::regular_file;
use super::save::is_special;

/// The right to write a file, until this is dropped or the process ends.
///
/// The lock is on `.NAME.lock` beside the file. One on the file itself would be lost when the file
/// is replaced, and on Windows would keep readers out.
pub(crate) struct WriteLock(Option<(Handle, PathBuf)>);

impl WriteLock {
    /// Takes the lock, or fails if another process holds it. Where locking is impossible, as for a
    /// device or on some network file systems, it succeeds without a lock.
    pub fn acquire(path: &Path) -> anyhow::Result<Self> {
        Self::attempt(path, false)?.context("another process is writing to it")
    }

    /// Like [`Self::acquire`], but waits for the other process to release the lock.
    pub fn wait_for(path: &Path) -> anyhow::Result<Self> {
        loop {
            if let Some(lock) = Self::attempt(path, true)? {
                return Ok(lock);
            }
        }
    }

    fn attempt(path: &Path, waits: bool) -> anyhow::Result<Option<Self>> {
        if is_special(path) {
            return Ok(Some(Self(None)));
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let name = path.file_name().context("it names no file")?;
        let path = path.with_file_name(format!(".{}.lock", name.display()));
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let Ok(handle) = file.and_then(Handle::from_file) else { return Ok(Some(Self(None))) };
        let is_held = matches!(handle.as_file().try_lock(), Err(TryLockError::WouldBlock));
        if is_held && waits {
            log::info!("waiting for {}", path.display());
            handle.as_file().lock()?;
        }
        // Its last holder may have removed the file between our opening and locking it.
        let is_ours = (waits || !is_held) && regular_file(&path).as_ref() == Some(&handle);
        Ok(is_ours.then(|| Self(Some((handle, path)))))
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        if let Some((_, path)) = &self.0 {
            // Failure is harmless: a leftover lock file blocks nobody.
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_writer_is_kept_out_until_the_first_has_done() {
        let folder = tempfile::tempdir().unwrap();
        let acquire = || WriteLock::acquire(&folder.path().join("book"));
        let [first, second, third] = [acquire(), acquire(), acquire()];
        assert!(first.is_ok() && second.is_err() && third.is_err());
        drop(first);
        assert!(acquire().is_ok());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
