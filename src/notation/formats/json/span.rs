//! Finds the end of an object or a list by its brackets, so that the records after a broken one can
//! still be read. `serde_json` cannot resume after an error.

use crate::notation::ParseError;
use crate::notation::formats::fields::is_record_key;
use crate::notation::formats::pgn;
use crate::notation::limits::{self, RecordText};
use crate::notation::lines::{TextLine, TextLines};

/// `serde_json` refuses deeper values.
const MAX_DEPTH: usize = 128;

/// What follows the commas, colons, numbers and constants that a text begins with.
pub(super) fn skip_scalars(mut text: &str) -> &str {
    loop {
        let word = text.trim_start_matches(|c: char| c.is_whitespace() || ",:\u{feff}".contains(c));
        let end = word.find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c));
        let (scalar, rest) = word.split_at(end.unwrap_or(word.len()));
        if scalar.parse::<f64>().is_err() && !["true", "false", "null"].contains(&scalar) {
            return word;
        }
        text = rest;
    }
}

/// Whether a line could be the inside of a JSON value.
pub(super) fn continues(line: &TextLine) -> bool {
    let rest = skip_scalars(line.text());
    (rest.is_empty() || rest.starts_with(['{', '}', '[', ']', '"'])) && !(pgn::SYNTAX.begins)(rest)
}

/// An object or a list, as far as it goes.
pub(super) struct Span {
    pub text: Result<String, ParseError>,
    /// Whether it is an object with moves or a board of its own.
    pub has_record_key: bool,
    /// The lines that it was found in, and where it ends in the last.
    lines: Vec<TextLine>,
    end: usize,
}

impl Span {
    /// Looks at the value that `first` begins with. It gives up on a long one that is no record.
    pub fn new(first: TextLine, lines: &mut TextLines) -> Self {
        let (mut brackets, mut text, mut length) = (Brackets::default(), RecordText::default(), 0);
        let (indent, is_indented) = (first.indent(), first.text() == "{");
        let (mut line, mut taken) = (first, Vec::new());
        let end = loop {
            let end = brackets.end_in(line.untrimmed());
            let part = &line.untrimmed()[..end.unwrap_or(line.untrimmed().len())];
            text.push(part);
            length += part.len() + 1;
            let (number, part_length) = (line.number, part.len());
            if length > limits::RECORD && brackets.has_record_key {
                taken.clear();
            }
            taken.push(line);
            // In a file with a record on each line, a line that is cut short ends its record.
            let is_next_record = |next: &TextLine| {
                brackets.has_record_key
                    && !is_indented
                    && next.number > number
                    && next.indent() <= indent
                    && next.text().starts_with('{')
            };
            if end.is_some() || length > limits::RECORD + 1 && !brackets.has_record_key {
                break part_length;
            }
            match lines.next_if(|next| continues(next) && !is_next_record(next)) {
                Some(next) => line = next,
                None => break part_length,
            }
        };
        Self { text: text.finish(), has_record_key: brackets.has_record_key, lines: taken, end }
    }

    /// Goes on after the value.
    pub fn skip(mut self, lines: &mut TextLines) {
        self.lines.pop().into_iter().for_each(|last| lines.put_back(last.after(self.end)));
    }

    /// Goes on after its opening bracket.
    pub fn enter(mut self, lines: &mut TextLines) {
        let first = self.lines.remove(0);
        lines.put_back_all(self.lines);
        lines.put_back(first.after(1));
    }
}

#[derive(Default)]
struct Brackets {
    open: Vec<u8>,
    /// The last byte outside strings that is not a space.
    last: u8,
    has_record_key: bool,
}

impl Brackets {
    /// Where the value ends in a line of it, or where it proves to be broken.
    fn end_in(&mut self, line: &str) -> Option<usize> {
        let (mut bytes, mut string) = (line.bytes().enumerate(), None);
        while let Some((at, byte)) = bytes.next() {
            match (string, byte) {
                (Some(_), b'\\') => _ = bytes.next(),
                (Some(start), b'"') => {
                    string = None;
                    self.has_record_key |=
                        self.open == b"{" && is_member(&line[start..at], &line[at + 1..]);
                }
                (Some(_), _) => continue,
                (None, b'"') => string = Some(at + 1),
                (None, b'{') if self.open.last() == Some(&b'{') && self.last != b':' => {
                    return Some(at);
                }
                (None, b'{' | b'[') if self.open.len() > MAX_DEPTH => return Some(line.len()),
                (None, b'{' | b'[') => self.open.push(byte),
                (None, b'}' | b']') if self.open.len() <= 1 => return Some(at + 1),
                (None, b'}' | b']') => _ = self.open.pop(),
                (None, _) if byte.is_ascii_whitespace() => continue,
                (None, _) => {}
            }
            self.last = byte;
        }
        None
    }
}

/// Whether a string is a key for moves or a board: it has such a name, and is followed by a colon
/// and a value that is not a number.
fn is_member(key: &str, rest: &str) -> bool {
    let value = rest.trim_start().strip_prefix(':').map(str::trim_start);
    value.is_some_and(|value| !value.starts_with(|c: char| c.is_ascii_digit()))
        && is_record_key(key)
}
