//! Finds the end of a game tree, a record in parentheses, and tells GGF from SGF.

use super::property::{identifier, main_line, record_start};
use super::syntax::Syntax;
use super::{ggf, sgf};
use crate::notation::ParseError;
use crate::notation::limits::{self, RecordText};
use crate::notation::lines::{TextLine, TextLines};

pub(super) const SYNTAX: Syntax = Syntax {
    name: "tree",
    begins: |line| record_start(line).is_some(),
    read: |line, lines, context| {
        let start = record_start(line.untrimmed()).or(line.untrimmed().find('('))?;
        let parse = |text: &str| {
            if is_ggf(text) { ggf::parse(text) } else { sgf::parse(text, context.gogui) }
        };
        Some(gather(line.after(start), lines).and_then(|text| parse(&text)))
    },
};

/// Whether a line begins a game. That ends an unclosed game before it.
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
fn gather(mut line: TextLine, lines: &mut TextLines) -> Result<String, ParseError> {
    let mut nesting = Nesting::default();
    let mut text = RecordText::default();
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

/// GGF has a name in `GM`, or a `BO` or `TY` tag. SGF has a number in `GM`.
fn is_ggf(text: &str) -> bool {
    let decide = |(name, values): (&str, Vec<&str>)| match identifier(name).as_str() {
        "GM" => Some(values[0].trim().parse::<u32>().is_err()),
        "BO" | "TY" => Some(true),
        _ => None,
    };
    main_line(text).map_while(Result::ok).find_map(decide).unwrap_or(false)
}
