//! Reads the records of an input, one at a time.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
use encoding_rs::Encoding;

#[cfg(feature = "cli")]
use super::DateOrder;
use super::archive::Archive;
use super::file::{self, FileRecords, Options, Refusal};
use super::formats::wthor;
use super::{ParseError, ReadError, Record};

/// The records of an input in any supported format, which is found by content. It may be
/// gzipped, or a zip archive.
///
/// It holds one record at a time, and a zip archive whole. Only after a date such as `01/02/2024` does
/// it read ahead, for dates that show which is the day. A refused record takes its place in the
/// sequence as an error, and reading goes on. An input with no record at all gives one error.
///
/// ```
/// use outflank::notation::Reader;
/// let text = "My games\n\n1. f5 d6 2. c3\n(;GM[Othello]PB[Ada]B[d3];)\n";
/// let records = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records[0].game.to_string(), "f5d6c3");
/// assert_eq!(records[1].black.as_deref(), Some("Ada"));
/// # Ok::<(), outflank::notation::ReadError>(())
/// ```
pub struct Reader<R> {
    /// The input, until the first record is asked for.
    unread: Option<R>,
    records: Option<Records<R>>,
    /// Where WTHOR's lists of names may be.
    folder: Option<PathBuf>,
    /// Lists that the caller has read, by file name.
    name_lists: Vec<(String, Vec<u8>)>,
    options: Options,
    index: usize,
}

enum Records<R> {
    File(Box<FileRecords<R>>),
    Archive(Box<Archive>),
}

impl Reader<File> {
    /// Reads a file. WTHOR games get their names from `WTHOR.JOU` and `WTHOR.TRN` beside it.
    ///
    /// ```no_run
    /// let games = outflank::notation::Reader::open("WTH_2024.wtb")?.flatten().count();
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Ok(Self { folder: path.parent().map(Path::to_owned), ..Self::new(File::open(path)?) })
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            unread: Some(input),
            records: None,
            folder: None,
            name_lists: Vec::new(),
            options: Options::default(),
            index: 0,
        }
    }

    /// Takes WTHOR's lists of names from memory, each with its file name.
    pub(crate) fn with_name_lists(self, name_lists: Vec<(String, Vec<u8>)>) -> Self {
        Self { name_lists, ..self }
    }

    /// Which file of an archive the last record was in. It is 0 for any other input.
    pub(crate) fn member(&self) -> usize {
        if let Some(Records::Archive(archive)) = &self.records { archive.begun } else { 0 }
    }

    fn read(&mut self) -> Result<Option<Record>, Refusal> {
        let find = &mut |names: &[String]| {
            let is_named = |given: &str| names.iter().any(|name| given.eq_ignore_ascii_case(name));
            match self.name_lists.iter().find(|(given, _)| is_named(given)) {
                Some((_, list)) => Some(list.clone()),
                None => wthor::name_list_in(self.folder.as_deref()?, names),
            }
        };
        if let Some(input) = self.unread.take() {
            let input = file::peek(input)?;
            self.records = Some(if infer::archive::is_zip(file::head(&input)) {
                Records::Archive(Box::new(Archive::new(input, self.options)?))
            } else {
                Records::File(Box::new(file::records(input, self.options, find)?))
            });
        }
        let record = match &mut self.records {
            Some(Records::File(records)) => records.next(),
            Some(Records::Archive(archive)) => archive.next(find),
            None => None,
        };
        if record.is_none() && self.index == 0 {
            return Err(ParseError::new("no game or position found in any supported format").into());
        }
        record.transpose()
    }
}

#[cfg(feature = "cli")]
impl<R: Read> Reader<R> {
    /// Also reads GoGui's records of Othello, which claim to be Go on an 8x8 board.
    pub(crate) fn with_gogui(mut self) -> Self {
        self.options.gogui = true;
        self
    }

    /// Sets the encoding of text that has no byte order mark. `None` leaves it to be found.
    pub(crate) fn with_encoding(mut self, encoding: Option<&'static Encoding>) -> Self {
        self.options.encoding = encoding;
        self
    }

    /// Sets the order of a date such as `01/02/2024`. `None` leaves it to the file's other dates, and
    /// with `is_live` only to those before it.
    pub(crate) fn with_dates(mut self, order: Option<DateOrder>, is_live: bool) -> Self {
        (self.options.date_order, self.options.is_live) = (order, is_live);
        self
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.read().transpose()?;
        self.index += 1;
        Some(record.map_err(|Refusal { cause, line, is_implied }| ReadError {
            index: self.index,
            line,
            cause,
            is_implied,
        }))
    }
}
