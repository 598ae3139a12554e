//! The words that every format shares, as nom parsers. Letter case never matters.

use std::borrow::Cow;
use std::str::FromStr;
#[cfg(feature = "cli")]
use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::satisfy;
use nom::combinator::{all_consuming, value};
use nom::{IResult, Parser};
use unicode_normalization::UnicodeNormalization;

use super::ParseError;
use crate::board::Square;
use crate::game::{Color, Move};

/// `a1` to `h8`.
pub(crate) fn square(input: &str) -> IResult<&str, Square> {
    let column = satisfy(|c| matches!(c, 'a'..='h' | 'A'..='H'));
    let row = satisfy(|c| matches!(c, '1'..='8'));
    (column, row)
        .map_opt(|(column, row)| {
            Square::new(column.to_ascii_lowercase() as u8 - b'a', row as u8 - b'1')
        })
        .parse(input)
}

/// A square, or a pass: `pass`, `pa`, `ps`, `--` or `@@@@`.
pub(crate) fn turn(input: &str) -> IResult<&str, Move> {
    let pass =
        alt((tag_no_case("pass"), tag_no_case("pa"), tag_no_case("ps"), tag("--"), tag("@@@@")));
    alt((square.map(Move::Place), value(Move::Pass, pass))).parse(input)
}

/// `black`, `b`, `white` or `w`.
pub(crate) fn color(input: &str) -> IResult<&str, Color> {
    alt((
        value(Color::Black, alt((tag_no_case("black"), tag_no_case("b")))),
        value(Color::White, alt((tag_no_case("white"), tag_no_case("w")))),
    ))
    .parse(input)
}

/// Applies a parser to the whole of a text, but for the spaces around it.
pub(super) fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    wanted: &str,
    text: &'a str,
) -> Result<T, ParseError> {
    match all_consuming(parser).parse(text.trim()) {
        Ok((_, parsed)) => Ok(parsed),
        Err(_) => Err(ParseError::expected(wanted, text)),
    }
}

/// Turns full-width letters, digits and punctuation into ASCII. It is not for names.
pub(super) fn half_width(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }
}

/// A finite number, with a decimal point or a decimal comma.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    text.trim()
        .replace(',', ".")
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// A non-negative number of seconds. A huge one is capped, so that adding it to an `Instant` cannot
/// overflow.
#[cfg(feature = "cli")]
pub(crate) fn seconds(word: &str) -> Option<Duration> {
    let seconds = word.parse().ok().filter(|seconds: &f64| seconds.is_finite())?;
    Duration::try_from_secs_f64(seconds.min(u32::MAX.into())).ok()
}

impl FromStr for Square {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        whole(square, "a square from a1 to h8", text)
    }
}

impl FromStr for Move {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        whole(turn, "a square from a1 to h8, or pass", text)
    }
}

impl FromStr for Color {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        whole(color, "black or white", text)
    }
}

/// A move's name, for writers that cannot afford a `String` for each.
pub(super) fn name(played: Move) -> &'static str {
    const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                         a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
    played.square().map_or("pass", |square| &NAMES[2 * square.index()..][..2])
}

/// `B` or `W`.
pub(super) fn initial(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}
