//! What GGF and SGF share: a record in parentheses, made of `NAME[value]` properties.

use std::io::BufRead;

use nom::character::complete::{alphanumeric1, char, multispace0};
use nom::multi::many1;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use super::limits::{self, Gathered};
use super::lines::{Line, Lines};
use super::{ParseError, escape};

pub(super) fn name(input: &str) -> IResult<&str, &str> {
    terminated(alphanumeric1, multispace0).parse(input)
}

/// A value, still escaped.
pub(super) fn value(input: &str) -> IResult<&str, &str> {
    terminated(delimited(char('['), escape::until(']'), char(']')), multispace0).parse(input)
}

/// A name with its values.
pub(super) fn property(input: &str) -> IResult<&str, (&str, Vec<&str>)> {
    (name, many1(value)).parse(input)
}

/// Where a record begins in a line. GGS puts a count before it, and NBoard a command.
pub(super) fn start(line: &str) -> Option<usize> {
    let open = line.find('(')?;
    let rest = line[open + 1..].trim();
    let is_alone = line[..open].trim_matches([' ', '\t', '\u{feff}']).is_empty();
    let opens = match rest.strip_prefix(';') {
        _ if is_alone && rest.chars().next().is_none_or(|c| "(;".contains(c)) => true,
        Some(node) => (name, char('[')).parse(node.trim_start()).is_ok(),
        None => false,
    };
    opens.then_some(open)
}

/// Whether a line begins a game. That ends a broken one, which then takes no other with it.
fn begins_game(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    line.get(..5)
        .is_some_and(|head| ["(;GM[", "(;FF["].iter().any(|h| h.eq_ignore_ascii_case(head)))
}

/// Follows the parentheses that are outside values.
#[derive(Default)]
struct Nesting {
    depth: usize,
    deepest: usize,
    in_value: bool,
}

impl Nesting {
    /// The length of `text` up to the parenthesis that closes the record, if it is there.
    fn close(&mut self, text: &str) -> Option<usize> {
        let mut bytes = text.bytes().zip(1..);
        while let Some((byte, length)) = bytes.next() {
            match (self.in_value, byte) {
                (true, b'\\') => _ = bytes.next(),
                (_, b'[' | b']') => self.in_value = byte == b'[',
                (false, b'(') => self.depth += 1,
                (false, b')') if self.depth <= 1 => return Some(length),
                (false, b')') => self.depth -= 1,
                _ => {}
            }
            self.deepest = self.deepest.max(self.depth);
        }
        None
    }
}

/// The text of the record that `line` begins with.
pub(super) fn gather(
    mut line: Line,
    lines: &mut Lines<impl BufRead>,
) -> Result<String, ParseError> {
    let mut nesting = Nesting::default();
    let mut text = Gathered::default();
    let is_closed = loop {
        if let Some(length) = nesting.close(line.untrimmed()) {
            text.push(&line.untrimmed()[..length]);
            lines.put_back(line.after(length));
            break true;
        }
        text.push(line.untrimmed());
        match lines.next()? {
            Some(next) if !begins_game(next.text()) => line = next,
            next => {
                next.into_iter().for_each(|next| lines.put_back(next));
                break false;
            }
        }
    };
    if nesting.deepest > limits::NESTING {
        return Err(limits::too_deep());
    }
    let text = text.finish()?;
    if is_closed { Ok(text) } else { Err(ParseError::new("truncated: the closing ) is missing")) }
}

/// The properties of the main line, which follows the first variation at every fork, and so ends
/// at the first closing parenthesis.
pub(super) fn main_line(text: &str) -> impl Iterator<Item = Result<(&str, Vec<&str>), ParseError>> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?.trim_start_matches(|c: char| c.is_whitespace() || "(;".contains(c));
        match property(text) {
            Ok((next, property)) => {
                rest = Some(next);
                Some(Ok(property))
            }
            Err(_) if text.starts_with(')') => None,
            Err(_) => Some(Err(ParseError::expected("a property such as B[f5]", text))),
        }
    })
}

/// GGF names its game and has a board; SGF numbers its game.
pub(super) fn is_ggf(text: &str) -> bool {
    let decide = |(name, values): (&str, Vec<&str>)| match name.to_ascii_uppercase().as_str() {
        "GM" => Some(values[0].trim().parse::<u32>().is_err()),
        "BO" | "TY" => Some(true),
        _ => None,
    };
    main_line(text).map_while(Result::ok).find_map(decide).unwrap_or(false)
}
