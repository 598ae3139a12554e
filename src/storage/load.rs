//! Loading a file, and what can be wrong with it.

use std::collections::TryReserveError;
#[cfg(feature = "cli")]
use std::fs::File;
#[cfg(feature = "cli")]
use std::io::BufReader;
use std::io::{self, Read};
#[cfg(feature = "cli")]
use std::path::{Path, PathBuf};

use bytemuck::Pod;

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is another kind of file")]
    Foreign,
    #[error("it has format version {found}, and needs a newer outflank: this one reads {known}")]
    Newer { found: u32, known: u32 },
    #[error("it is cut short")]
    Truncated,
    #[error("it is damaged: its checksum does not match")]
    Damaged,
    #[error("it does not fit in memory")]
    TooLarge(#[from] TryReserveError),
    /// A fault specific to one format, worded as a clause.
    #[error("{0}")]
    Invalid(String),
}

impl Fault {
    pub fn invalid(clause: impl Into<String>) -> Self {
        Self::Invalid(clause.into())
    }
}

/// Which file was refused, and why.
#[derive(Debug, thiserror::Error)]
#[error("cannot load the {kind} {}: {fault}", path.display())]
#[cfg(feature = "cli")]
pub(crate) struct LoadError {
    kind: &'static str,
    path: PathBuf,
    fault: Fault,
}

/// What `decode` makes of a file. It gets a stream, so that it can refuse a huge or endless file
/// by its first bytes.
#[cfg(feature = "cli")]
pub(crate) fn load<T>(
    kind: &'static str,
    path: &Path,
    decode: impl FnOnce(BufReader<File>) -> Result<T, Fault>,
) -> Result<T, LoadError> {
    let decoded = File::open(path).map(BufReader::new).map_err(Fault::from).and_then(decode);
    decoded.map_err(|fault| LoadError { kind, path: path.to_owned(), fault })
}

/// The records of a fixed size that some bytes are made of.
pub(crate) fn records_in<T: Pod>(bytes: &[u8]) -> Result<Vec<T>, Fault> {
    if !bytes.len().is_multiple_of(size_of::<T>()) {
        return Err(Fault::invalid("it ends inside a position"));
    }
    let mut records = Vec::new();
    records.try_reserve_exact(bytes.len() / size_of::<T>())?;
    records.extend(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>));
    Ok(records)
}

/// The next `size` bytes, or as many as are left.
pub(crate) fn read_up_to(input: &mut impl Read, size: usize) -> io::Result<Vec<u8>> {
    /// A size may come from a file, so memory beyond this is taken only as the bytes arrive.
    const TRUSTED_SIZE: usize = 4096;
    let mut bytes = Vec::with_capacity(size.min(TRUSTED_SIZE));
    input.take(size as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
