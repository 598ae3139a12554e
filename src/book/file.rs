//! Books in files, and the one inside the binary.

use std::borrow::Cow;
use std::path::Path;
use std::{fs, io};

use super::entry::{self, Entry};
use super::{Book, edax};
use crate::storage::{self, Envelope, EnvelopeError};

const FORMAT: Envelope = Envelope { magic: *b"OUTFBOOK", version: 1 };
pub(super) static BUILT_IN: &[u8] = include_bytes!("../../assets/book.bin");

/// Why a book was refused.
#[derive(Debug, thiserror::Error)]
#[error("cannot load the book {path}: {fault}")]
pub(crate) struct BookError {
    path: String,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is neither an outflank book nor Edax's book.dat")]
    Foreign,
    #[error(transparent)]
    Envelope(#[from] EnvelopeError),
    #[error("it is damaged at position {0}")]
    Position(usize),
    #[error("it is a book of Edax {0}, and only those of Edax 4 can be read")]
    EdaxVersion(u8),
}

impl Book {
    pub fn built_in() -> Self {
        let contents = FORMAT.open_trusted(BUILT_IN).expect("the built-in book is whole");
        Self { records: Cow::Borrowed(contents.payload.as_chunks().0) }
    }

    /// The book in a file, ours or Edax's, or else the built-in one.
    pub fn open(path: Option<&Path>) -> Result<Self, BookError> {
        path.map_or_else(|| Ok(Self::built_in()), |path| Self::read(path, Self::decode))
    }

    /// Reads a book that [`Self::save`] may then replace, which one of Edax's is not.
    pub fn load_own(path: &Path) -> Result<Self, BookError> {
        Self::read(path, Self::decode_own)
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        storage::save_atomically(path, &self.encode())
    }

    fn read(path: &Path, decode: fn(&[u8]) -> Result<Self, Fault>) -> Result<Self, BookError> {
        let book = fs::read(path).map_err(Fault::from).and_then(|file| decode(&file));
        book.map_err(|fault| BookError { path: path.display().to_string(), fault })
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        FORMAT.seal(self.records.as_flattened())
    }

    pub(super) fn decode(file: &[u8]) -> Result<Self, Fault> {
        match Self::decode_own(file) {
            Err(Fault::Envelope(EnvelopeError::Foreign)) => edax::decode(file),
            own => own,
        }
    }

    fn decode_own(file: &[u8]) -> Result<Self, Fault> {
        let (records, remainder) = FORMAT.open(file)?.payload.as_chunks();
        let mut previous = None;
        for (index, entry) in records.iter().map(Entry::decode).enumerate() {
            let order = Some(entry::order(entry.board));
            if !entry.is_sound() || order <= previous {
                return Err(Fault::Position(index + 1));
            }
            previous = order;
        }
        match remainder {
            [] => Ok(Self { records: records.to_vec().into() }),
            _ => Err(Fault::Position(records.len() + 1)),
        }
    }
}
