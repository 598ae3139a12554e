//! Books in files, and the one inside the binary.

use std::borrow::Cow;
use std::io::Read;
#[cfg(feature = "cli")]
use std::path::Path;

use super::entry::{self, Entry};
use super::repertoire::Repertoire;
use super::{Book, edax, edax_text, egaroucid};
use crate::notation::Reader;
#[cfg(feature = "cli")]
use crate::storage::LoadError;
use crate::storage::{self, Fault, FileHeader, assets, read_up_to};

const FORMAT: FileHeader = FileHeader { magic: *b"OUTFBOOK", version: 1 };

/// What an engine can play its openings from.
pub(crate) enum BookFile {
    Scored(Book),
    Repertoire(Repertoire),
}

impl BookFile {
    pub fn decode(mut file: impl Read) -> Result<Self, Fault> {
        let magic = read_up_to(&mut file, egaroucid::MAGIC.len())?;
        let file = magic.chain(file);
        if magic.starts_with(&FORMAT.magic) {
            Book::decode_own(file).map(Self::Scored)
        } else if magic.starts_with(edax::MAGIC) {
            edax::decode(file).map(Self::Scored)
        } else if magic == egaroucid::MAGIC {
            egaroucid::decode(file).map(Self::Scored)
        } else {
            Self::decode_records(file)
        }
    }

    fn decode_records(file: impl Read) -> Result<Self, Fault> {
        let unknown = "it is neither an outflank book, one of Edax or Egaroucid, nor a repertoire";
        let mut reader = Reader::new(file);
        let sample: Vec<_> = reader.by_ref().take(Repertoire::SAMPLE).collect();
        let is_repertoire = Repertoire::is_likely(sample.iter().flatten());
        let mut records = sample.into_iter().chain(reader).peekable();
        match records.peek() {
            Some(Ok(first)) if first.book_line.is_some() => {
                edax_text::decode(records).map(Self::Scored)
            }
            Some(Ok(_)) if is_repertoire => {
                let records = records.map(|it| it.map_err(|why| Fault::invalid(why.to_string())));
                Repertoire::read(records, None).map(Self::Repertoire)
            }
            Some(Err(why)) if why.line().is_some() => {
                Err(Fault::invalid(format!("{unknown}: {why}")))
            }
            _ => Err(Fault::invalid(unknown)),
        }
    }
}

impl Book {
    pub fn built_in() -> Self {
        Self {
            records: Cow::Borrowed(FileHeader::payload_of_built_in(assets::book()).as_chunks().0),
        }
    }

    #[cfg(any(test, fuzzing))]
    pub fn encode(&self) -> Vec<u8> {
        FORMAT.encode(self.records.as_flattened())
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

#[cfg(feature = "cli")]
impl Book {
    /// The book in a file, ours or another program's, or else the built-in one.
    pub fn open(path: Option<&Path>) -> Result<Self, LoadError> {
        path.map_or_else(|| Ok(Self::built_in()), |path| storage::load("book", path, Self::decode))
    }

    /// Reads only our own format, so that [`Self::save`] never overwrites another program's book.
    pub fn load_own(path: &Path) -> Result<Self, LoadError> {
        storage::load("book", path, Self::decode_own)
    }

    pub fn save(&self, path: &Path) -> std::io::Result<()> {
        storage::save_atomically(path, self.as_file())
    }

    pub fn as_file(&self) -> impl Read {
        FORMAT.stream(self.records.as_flattened())
    }
}

#[cfg(any(test, feature = "cli"))]
impl Book {
    pub fn decode(file: impl Read) -> Result<Self, Fault> {
        match BookFile::decode(file)? {
            BookFile::Scored(book) => Ok(book),
            BookFile::Repertoire(_) => Err(Fault::invalid("it is a repertoire, with no scores")),
        }
    }
}
