//! Files that survive a crash, and the envelope around each of our binary formats.
//!
//! | Bytes | Holds, little-endian |
//! |---|---|
//! | 0..8 | the format's magic |
//! | 8..12 | its version |
//! | 12..16 | the CRC-32 of all that follows |
//! | 16..24 | the length of the payload |
//! | 24..64 | zeros, which keep the payload as aligned as the file, up to 64 bytes |

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Replaces a file in one step: after a kill or a full disk it is either all old or all new.
pub(crate) fn save_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe is to be written to, not replaced.
        return fs::write(path, bytes);
    }
    // Through a symbolic link, it is the target that is saved.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // A temporary file is otherwise private to its owner.
    let ordinary_file = |name: &Path| fs::File::create_new(name);
    let mut draft = tempfile::Builder::new()
        .prefix(".outflank-")
        .make_in(folder.unwrap_or(Path::new(".")), ordinary_file)?;
    let file = draft.as_file_mut();
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// One of our binary formats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope {
    pub magic: [u8; 8],
    /// The version that is written, and the newest that can be read.
    pub version: u32,
}

/// What an envelope held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contents<'a> {
    pub version: u32,
    pub payload: &'a [u8],
}

/// Why a file was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EnvelopeError {
    #[error("it is another kind of file")]
    Foreign,
    #[error("it has format version {found}, and needs a newer outflank: this one reads {known}")]
    Newer { found: u32, known: u32 },
    #[error("it is cut short, at {found} bytes")]
    Truncated { found: usize },
    #[error("it is damaged: its checksum does not match")]
    Damaged,
}

impl Envelope {
    pub const HEADER_LEN: usize = 64;
    const CHECKSUM_AT: usize = 12;
    const CHECKED_FROM: usize = 16;

    /// The whole file for a payload.
    pub fn seal(&self, payload: &[u8]) -> Vec<u8> {
        let length = (payload.len() as u64).to_le_bytes();
        let mut file = [&self.magic[..], &self.version.to_le_bytes(), &[0; 4], &length].concat();
        file.resize(Self::HEADER_LEN, 0);
        file.extend_from_slice(payload);
        let checksum = crc32fast::hash(&file[Self::CHECKED_FROM..]);
        file[Self::CHECKSUM_AT..Self::CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
        file
    }

    /// The contents of a file that is of this format, whole and undamaged.
    pub fn open<'a>(&self, file: &'a [u8]) -> Result<Contents<'a>, EnvelopeError> {
        let contents = self.open_trusted(file)?;
        let intact = crc32fast::hash(&file[Self::CHECKED_FROM..]) == Self::stored_checksum(file);
        intact.then_some(contents).ok_or(EnvelopeError::Damaged)
    }

    /// The checksum in the header of a file that opens.
    pub fn stored_checksum(file: &[u8]) -> u32 {
        u32::from_le_bytes(field(file, Self::CHECKSUM_AT))
    }

    /// As [`Self::open`], but reads only the header: for large data inside the binary.
    pub fn open_trusted<'a>(&self, file: &'a [u8]) -> Result<Contents<'a>, EnvelopeError> {
        if !file.starts_with(&self.magic) {
            return Err(EnvelopeError::Foreign);
        }
        let truncated = EnvelopeError::Truncated { found: file.len() };
        let (header, payload) = file.split_at_checked(Self::HEADER_LEN).ok_or(truncated)?;
        let version = u32::from_le_bytes(field(header, self.magic.len()));
        let length = u64::from_le_bytes(field(header, Self::CHECKED_FROM));
        if version > self.version {
            Err(EnvelopeError::Newer { found: version, known: self.version })
        } else if (payload.len() as u64) < length {
            Err(truncated)
        } else {
            Ok(Contents { version, payload })
        }
    }
}

/// The bytes of a number at a fixed place in a header or record.
#[inline]
pub(crate) fn field<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    bytes[start..start + N].try_into().expect("the slice has N bytes")
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Envelope = Envelope { magic: *b"OUTFTEST", version: 2 };

    #[test]
    fn this_version_and_older_ones_open() {
        for version in [1, 2] {
            let file = Envelope { version, ..FORMAT }.seal(b"discs");
            assert_eq!(FORMAT.open(&file), Ok(Contents { version, payload: b"discs" }));
            assert_eq!(&file[64..], b"discs");
        }
    }

    #[test]
    fn each_kind_of_bad_file_is_told_apart() {
        let file = FORMAT.seal(b"discs");
        assert_eq!(FORMAT.open(b""), Err(EnvelopeError::Foreign));
        assert_eq!(FORMAT.open(&file[1..]), Err(EnvelopeError::Foreign));
        let newer = Envelope { version: 3, ..FORMAT }.seal(b"");
        assert_eq!(FORMAT.open(&newer), Err(EnvelopeError::Newer { found: 3, known: 2 }));
        for found in 8..file.len() {
            assert_eq!(FORMAT.open(&file[..found]), Err(EnvelopeError::Truncated { found }));
        }
        assert_eq!(FORMAT.open(&[&file[..], b"!"].concat()), Err(EnvelopeError::Damaged));
        for changed in (12..16).chain(24..file.len()) {
            let mut file = file.clone();
            file[changed] ^= 1;
            assert_eq!(FORMAT.open(&file), Err(EnvelopeError::Damaged));
        }
    }

    #[test]
    fn saving_replaces_the_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let (saved, plain) = (folder.path().join("saved"), folder.path().join("plain"));
        save_atomically(&saved, b"old").unwrap();
        save_atomically(&saved, b"new").unwrap();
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
        save_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
