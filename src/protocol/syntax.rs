//! The parsers that the protocols' commands are made of: words, and errors that say what was expected.

use std::str::FromStr;

use nom::bytes::complete::{take_till, take_while};
use nom::combinator::rest;
use nom::error::{ErrorKind, ParseError};
use nom::sequence::{preceded, terminated};
use nom::{Finish, IResult, Parser};

use crate::notation::excerpt;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found {found}")]
pub(super) struct SyntaxError {
    expected: &'static str,
    found: String,
}

impl SyntaxError {
    pub fn new(expected: &'static str, found: &str) -> Self {
        Self { expected, found: excerpt(found) }
    }
}

impl ParseError<&str> for SyntaxError {
    fn from_error_kind(input: &str, _: ErrorKind) -> Self {
        Self::new("something else", input)
    }

    fn append(_: &str, _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

pub(super) type Parsed<'a, T> = IResult<&'a str, T, SyntaxError>;

/// Runs a parser that must leave no word unread.
pub(super) fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = SyntaxError>,
    input: &'a str,
) -> Result<T, SyntaxError> {
    let end = argument("no more arguments", |word| word.is_empty().then_some(()));
    terminated(parser, end).parse(input).finish().map(|(_, value)| value)
}

/// The next word, which is empty at the end of the line.
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till(char::is_whitespace)).parse(input)
}

/// The next word, as `convert` reads it.
pub(super) fn argument<T>(
    expected: &'static str,
    convert: impl Fn(&str) -> Option<T>,
) -> impl Fn(&str) -> Parsed<'_, T> {
    move |input| {
        let (input, word) = word(input)?;
        let value =
            convert(word).ok_or_else(|| nom::Err::Error(SyntaxError::new(expected, word)))?;
        Ok((input, value))
    }
}

/// The next word, as its type reads it.
pub(super) fn typed<T: FromStr>(expected: &'static str) -> impl Fn(&str) -> Parsed<'_, T> {
    argument(expected, |word| word.parse().ok())
}

/// The rest of the line, which must not be empty.
pub(super) fn text(expected: &'static str) -> impl Fn(&str) -> Parsed<'_, String> {
    move |input| match rest.map(str::trim).parse(input)? {
        (_, "") => Err(nom::Err::Error(SyntaxError::new(expected, ""))),
        (input, text) => Ok((input, text.to_owned())),
    }
}

pub(super) fn number<T: FromStr>(value: &str) -> Result<T, SyntaxError> {
    value.parse().map_err(|_| SyntaxError::new("a whole number", value))
}

pub(super) fn switch(value: &str) -> Result<bool, SyntaxError> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(SyntaxError::new("true or false", value)),
    }
}
