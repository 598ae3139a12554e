//! Names inside brackets or quotes, whatever characters they hold.
//!
//! GGF has no escapes, and SGF and PGN none for a line break. Those characters are written as
//! `\u{5d}`, so that a program that does not know the escape still finds the end of the value.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, hex_digit1, satisfy};
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

/// Appends `text` on one line. Characters in `slashed` get a backslash, and those in `coded` are
/// written as `\u{..}`, as control characters are.
pub(super) fn push(out: &mut String, text: &str, slashed: &str, coded: &str) {
    for c in text.chars() {
        if c.is_control() || coded.contains(c) {
            out.extend(c.escape_unicode());
        } else if c == '\\' || slashed.contains(c) {
            out.extend(['\\', c]);
        } else {
            out.push(c);
        }
    }
}

/// The text up to the first `end` that no backslash escapes, still escaped.
pub(super) fn until<'a>(end: char) -> impl Fn(&'a str) -> IResult<&'a str, &'a str> {
    move |input| {
        let step = alt((preceded(char('\\'), anychar), satisfy(|c| c != end)));
        recognize(many0_count(step)).parse(input)
    }
}

fn escaped(input: &str) -> IResult<&str, char> {
    let code = delimited(tag("u{"), hex_digit1, char('}'))
        .map_opt(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
    let symbol = anychar.map_opt(|c| c.is_ascii_punctuation().then_some(c));
    preceded(char('\\'), alt((code, symbol))).parse(input)
}

/// Undoes the escapes. A backslash that begins none, as in a Windows path, stays.
pub(super) fn plain(mut text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    while let Ok((rest, c)) = alt((escaped, anychar)).parse(text) {
        out.push(c);
        // SGF breaks a long value with a backslash at the end of the line.
        text = rest.trim_start_matches("\\\n");
    }
    out
}

/// A value, unless it is empty.
pub(super) fn known(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| plain(text))
}
