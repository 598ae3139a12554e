//! The records of one file, which may be gzipped: text, or WTHOR's binary format.

use std::io::{self, BufReader, Chain, Cursor, Read, Take};

use either::Either;
use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;

use super::date_order::Settled;
use super::encoding::Decoder;
use super::formats::wthor::{self, FindFile};
use super::{DateOrder, ParseError, Record, text};

/// The most bytes that are looked at to tell a file's kind.
const HEAD_SIZE: usize = 64 << 10;
/// A file is of an unknown kind if this many records are refused before any is read.
const MAX_REFUSALS: usize = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    /// Whether to read GoGui's records of Othello, which claim to be Go.
    pub gogui: bool,
    pub encoding: Option<&'static Encoding>,
    pub date_order: Option<DateOrder>,
    /// Whether the writer of the input may be waiting for an answer to each record.
    pub is_live: bool,
}

impl Options {
    /// The encoding of a text that begins so, if a byte order mark or the user names it.
    fn encoding_of(self, head: &[u8]) -> Option<&'static Encoding> {
        Encoding::for_bom(head).map(|(encoding, _)| encoding).or(self.encoding)
    }
}

/// An input with its first bytes put back.
pub(super) type Peeked<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

/// Reads ahead what has arrived. It waits only for the four bytes of a magic number.
pub(super) fn peek<R: Read>(mut input: R) -> io::Result<Peeked<R>> {
    let (mut head, mut length, mut rest) = (vec![0; HEAD_SIZE], 0, u64::MAX);
    while length < 4 && rest > 0 {
        match input.read(&mut head[length..]) {
            // A terminal reports the end of its input only once.
            Ok(0) => rest = 0,
            Ok(count) => length += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    head.truncate(length);
    Ok(Cursor::new(head).chain(input.take(rest)))
}

pub(super) fn head<R>(input: &Peeked<R>) -> &[u8] {
    input.get_ref().0.get_ref()
}

/// Why a record was refused, and where in its file.
pub(super) struct Refusal {
    pub cause: ParseError,
    pub line: Option<usize>,
    /// Whether an earlier refusal has said that the file is of an unknown kind.
    pub is_implied: bool,
}

impl<E: Into<ParseError>> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self { cause: cause.into(), line: None, is_implied: false }
    }
}

type Unpacked<R> = Peeked<Either<Peeked<R>, MultiGzDecoder<Peeked<R>>>>;

pub(super) type FileRecords<R> = Settled<Unsettled<R>, Refusal>;

pub(super) fn records<R: Read>(
    input: Peeked<R>,
    options: Options,
    find: FindFile,
) -> Result<FileRecords<R>, ParseError> {
    Ok(Settled::new(Unsettled::new(input, options, find)?, options.date_order, options.is_live))
}

/// The records as they come, before the order of their dates is settled.
pub(super) struct Unsettled<R> {
    parser: Parser<Unpacked<R>>,
    /// How many records have been refused, as long as none has been read.
    refusals: Option<usize>,
}

impl<R: Read> Unsettled<R> {
    fn new(input: Peeked<R>, options: Options, find: FindFile) -> Result<Self, ParseError> {
        let input = if infer::archive::is_gz(head(&input)) {
            let damaged = |error| ParseError::new(format!("damaged compressed file: {error}"));
            peek(Either::Right(MultiGzDecoder::new(input))).map_err(damaged)?
        } else {
            peek(Either::Left(input))?
        };
        let head = head(&input).to_vec();
        // With the head tried first, a file of an unknown kind gets just one message.
        let trial = Parser::new(&head, &head[..], options, &mut |_| None).into_iter().flatten();
        let refused = trial.map(|record| record.is_err().then_some(1)).sum::<Option<usize>>();
        let is_wide = options.encoding_of(&head).is_some_and(|it| !it.is_ascii_compatible());
        let is_binary = head.contains(&0) && !is_wide && !wthor::is_wthor(&head);
        if is_binary && refused.is_some() {
            return Err(binary_kind(&head));
        }
        let is_unknown = refused.is_some_and(|refused| refused >= MAX_REFUSALS);
        let parser = Parser::new(&head, input, options, find)?;
        Ok(Self { parser, refusals: Some(if is_unknown { MAX_REFUSALS } else { 0 }) })
    }
}

impl<R: Read> Iterator for Unsettled<R> {
    type Item = Result<Record, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut cause = match self.parser.next()? {
            Ok(record) => {
                self.refusals = None;
                return Some(Ok(record.with_margin_from_board()));
            }
            Err(cause) => cause,
        };
        if self.refusals == Some(MAX_REFUSALS) {
            cause = ParseError::new(format!(
                "{cause}; no record so far can be read, so this is an unknown kind of file"
            ));
        }
        let is_implied = self.refusals > Some(MAX_REFUSALS);
        self.refusals = self.refusals.map(|count| count + 1);
        let line = match &self.parser {
            Parser::Text(records) => Some(records.start),
            Parser::Wthor(_) => None,
        };
        Some(Err(Refusal { cause, line, is_implied }))
    }
}

fn binary_kind(head: &[u8]) -> ParseError {
    match infer::get(head).map(|kind| kind.extension()) {
        Some(kind @ ("gz" | "zip" | "bz2" | "xz" | "zst" | "7z" | "rar" | "tar")) => {
            ParseError::new(format!("the file is compressed or packed ({kind}); unpack it first"))
        }
        Some(kind) => ParseError::new(format!("binary data ({kind}), not games or positions")),
        None => ParseError::binary(),
    }
}

enum Parser<R> {
    Text(Box<text::Records<DecodeReaderBytes<R, Vec<u8>>>>),
    Wthor(Box<wthor::Games<BufReader<R>>>),
}

impl<R: Read> Parser<R> {
    fn new(head: &[u8], input: R, options: Options, find: FindFile) -> Result<Self, ParseError> {
        Ok(if wthor::is_wthor(head) {
            Self::Wthor(Box::new(wthor::Games::new(BufReader::new(input), options.encoding, find)?))
        } else {
            let mut builder = DecodeReaderBytesBuilder::new();
            builder.encoding(options.encoding).bom_override(true).strip_bom(true);
            let input = builder.utf8_passthru(options.encoding.is_none()).build(input);
            let decoder = Decoder::new(options.encoding_of(head).is_some());
            Self::Text(Box::new(text::Records::new(input, decoder, options.gogui)))
        })
    }
}

impl<R: Read> Iterator for Parser<R> {
    type Item = Result<Record, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Text(records) => records.next().transpose(),
            Self::Wthor(games) => games.next().transpose(),
        }
    }
}
