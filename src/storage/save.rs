//! Saving a file, or adding a line to one, in one step.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Replaces a file in one step: after a kill or a full disk it is either all old or all new.
pub(crate) fn save_atomically(path: &Path, mut contents: impl Read) -> io::Result<()> {
    if is_special(path) {
        return io::copy(&mut contents, &mut File::create(path)?).map(drop);
    }
    let mut file = open_replacement(path)?;
    io::copy(&mut contents, &mut file)?;
    file.commit()
}

/// Appends in one write. If a kill has torn the last line, a line break goes first.
pub(crate) fn append_line(path: &Path, line: &str) -> io::Result<()> {
    let mut file = File::options().create(true).read(true).append(true).open(path)?;
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
    }
    let start = if last == [b'\n'] { "" } else { "\n" };
    file.write_all(format!("{start}{line}\n").as_bytes())
}

/// Whether a path is a device or a pipe, such as `/dev/stdout`, which must not be replaced.
pub(crate) fn is_special(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// `PATH.EXTENSION`, unless the path is a device or a pipe, which has no folder to keep a file in.
pub(crate) fn file_beside(path: &Path, extension: &str) -> Option<PathBuf> {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    (!is_special(path)).then(|| name.into())
}

/// The replacement of a file, or of the target of a symbolic link.
pub(super) fn open_replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_replaces_the_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let (saved, plain) = (folder.path().join("saved"), folder.path().join("plain"));
        save_atomically(&saved, &b"old"[..]).unwrap();
        save_atomically(&saved, &b"new"[..]).unwrap();
        assert_eq!(fs::read(&saved).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        fs::write(&plain, b"").unwrap();
        let permissions = |path| fs::metadata(path).unwrap().permissions();
        assert_eq!(permissions(&saved), permissions(&plain));
    }

    #[cfg(unix)]
    #[test]
    fn saving_keeps_links_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("link"));
        fs::write(&target, b"old").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&target, &link).unwrap();
        save_atomically(&link, &b"new"[..]).unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
