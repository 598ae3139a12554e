//! Why a text or a record was refused.

use super::excerpt;
use crate::game::{IllegalMove, Move};

/// Why a text is not the square, move, position or game that was asked for.
///
/// ```
/// let error = "f5a1".parse::<outflank::Game>().unwrap_err();
/// assert_eq!(error.to_string(), "illegal move 2 (a1): a1 flips no disc");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    /// The error `expected {wanted}, found {an excerpt of found}`.
    pub(super) fn expected(wanted: &str, found: &str) -> Self {
        Self(format!("expected {wanted}, found {}", excerpt(found.trim())))
    }

    pub(super) fn binary() -> Self {
        Self::new(
            "binary data, but not a WTHOR file of games; text in UTF-16 needs a byte order mark, or its encoding named",
        )
    }

    pub(super) fn board_size(size: u16) -> Self {
        Self(format!("the board size is {size}x{size}, not 8x8"))
    }

    /// `number` counts the discs placed, from 1.
    pub(super) fn illegal(number: u32, played: Move, why: IllegalMove) -> Self {
        Self(format!("illegal move {number} ({played}): {why}"))
    }
}

impl From<std::io::Error> for ParseError {
    fn from(error: std::io::Error) -> Self {
        Self(format!("cannot read the input: {error}"))
    }
}

/// A record that a [`Reader`](super::Reader) refused: where it is, and why.
///
/// ```
/// let mut reader = outflank::notation::Reader::new("f5d6\nf5a1\n".as_bytes());
/// let error = reader.nth(1).unwrap().unwrap_err();
/// assert_eq!((error.index(), error.line()), (2, Some(2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}record {index}: {cause}", line.map(|line| format!("line {line}, ")).unwrap_or_default())]
pub struct ReadError {
    pub(super) index: usize,
    pub(super) line: Option<usize>,
    pub(super) cause: ParseError,
    /// Whether an earlier error has said that the whole input is of an unknown kind.
    pub(crate) is_implied: bool,
}

impl ReadError {
    /// The place of the record in its input, from 1.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The line on which the record begins, from 1. A binary file has none.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &ParseError {
        &self.cause
    }
}
