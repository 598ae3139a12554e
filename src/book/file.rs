//! Books in files, and the one inside the binary.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use super::entry::{self, Entry};
use super::{Book, edax, edax_text, egaroucid};
use crate::storage::{self, Fault, FileHeader, LoadError, assets, read_up_to};

const FORMAT: FileHeader = FileHeader { magic: *b"OUTFBOOK", version: 1 };

impl Book {
    pub fn built_in() -> Self {
        Self {
            records: Cow::Borrowed(FileHeader::payload_of_built_in(assets::book()).as_chunks().0),
        }
    }

    /// The book in a file, ours or another program's, or else the built-in one.
    pub fn open(path: Option<&Path>) -> Result<Self, LoadError> {
        path.map_or_else(|| Ok(Self::built_in()), |path| storage::load("book", path, Self::decode))
    }

    /// Reads a book that [`Self::save`] may then replace, which another program's is not.
    pub fn load_own(path: &Path) -> Result<Self, LoadError> {
        storage::load("book", path, Self::decode_own)
    }

    #[cfg(feature = "cli")]
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let payload = self.records.as_flattened();
        storage::save_atomically(path, FORMAT.header_of(payload).chain(payload))
    }

    #[cfg(any(test, fuzzing))]
    pub fn encode(&self) -> Vec<u8> {
        FORMAT.encode(self.records.as_flattened())
    }

    pub fn decode(mut file: impl Read) -> Result<Self, Fault> {
        let magic = read_up_to(&mut file, egaroucid::MAGIC.len())?;
        let file = magic.chain(file);
        if magic.starts_with(&FORMAT.magic) {
            Self::decode_own(file)
        } else if magic.starts_with(edax::MAGIC) {
            edax::decode(file)
        } else if magic == egaroucid::MAGIC {
            egaroucid::decode(file)
        } else {
            let unknown = "it is neither an outflank book nor one of Edax or Egaroucid";
            edax_text::decode(file)?.ok_or(Fault::invalid(unknown))
        }
    }

    fn decode_own(file: impl Read) -> Result<Self, Fault> {
        let records = storage::records_in(&FORMAT.decode(file)?)?;
        let mut previous = None;
        for (index, entry) in records.iter().map(Entry::decode).enumerate() {
            let order = Some(entry::order(entry.board));
            // A position in another orientation could never be found.
            let is_canonical = entry.board == entry.board.canonical().0;
            if !entry.is_sound() || !is_canonical || order <= previous {
                return Err(entry::damaged_at(index));
            }
            previous = order;
        }
        Ok(Self { records: records.into() })
    }
}
