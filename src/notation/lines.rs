//! An input as numbered lines of bounded length, with room to look ahead.

use std::io::{self, BufRead};

use super::{ParseError, encoding, limits};

/// A line, or what is left of one.
#[derive(Debug)]
pub(super) struct Line {
    pub number: usize,
    whole: String,
    taken: usize,
}

impl Line {
    /// The text, without the spaces and marks around it.
    pub fn text(&self) -> &str {
        // Joined files have byte order marks inside, and DOS ends a file with Ctrl-Z.
        let padding =
            |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
        self.untrimmed().trim_matches(padding)
    }

    /// The text, where it may be the inside of a value.
    pub fn untrimmed(&self) -> &str {
        &self.whole[self.taken..]
    }

    /// What follows the first bytes of [`Self::untrimmed`].
    pub fn after(self, bytes: usize) -> Self {
        Self { taken: self.taken + bytes, ..self }
    }
}

pub(super) struct Lines<R> {
    /// `None` once the input has ended or been given up.
    input: Option<R>,
    /// What has been read but not used, the next last.
    ahead: Vec<Result<Line, ParseError>>,
    /// The number of the line that was read last.
    number: usize,
    /// How that line ended.
    ending: LineEnd,
    /// Bytes read since the last record.
    stretch: usize,
    /// The number of the line on which the last record ended.
    last_end: usize,
}

#[derive(PartialEq)]
enum LineEnd {
    Feed,
    /// A line feed right after it is part of it.
    Return,
    /// It was cut between two games, and goes on with these bytes.
    Cut(Vec<u8>),
    /// It was refused, and its end is still to be found.
    Refused,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: Some(input),
            ahead: Vec::new(),
            number: 0,
            ending: LineEnd::Feed,
            stretch: 0,
            last_end: 0,
        }
    }

    /// The number of the furthest line read.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Notes that a record has ended, so the input is no endless stream of something else.
    pub fn end_record(&mut self) {
        (self.stretch, self.last_end) = (0, self.number);
    }

    pub fn next(&mut self) -> Result<Option<Line>, ParseError> {
        if let Some(line) = self.ahead.pop() {
            return line.map(Some);
        }
        let line = self.read();
        if !matches!(line, Ok(Some(_))) && self.ending != LineEnd::Refused {
            self.input = None;
        }
        line
    }

    /// The next line that is not blank.
    pub fn next_filled(&mut self) -> Result<Option<Line>, ParseError> {
        loop {
            match self.next()? {
                Some(line) if line.text().is_empty() => {}
                line => return Ok(line),
            }
        }
    }

    /// Takes the next line that is not blank, if it is wanted. A line that cannot be read stays,
    /// to be refused in its turn.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&Line) -> bool) -> Option<Line> {
        let line = self.next_filled().transpose()?;
        if line.as_ref().is_ok_and(is_wanted) {
            return line.ok();
        }
        self.ahead.push(line);
        None
    }

    /// Takes the next line that is not blank, if `read` makes something of it.
    pub fn next_with<T>(&mut self, read: impl FnOnce(&Line) -> Option<T>) -> Option<T> {
        let mut made = None;
        self.next_if(|line| {
            made = read(line);
            made.is_some()
        });
        made
    }

    pub fn put_back(&mut self, line: Line) {
        self.ahead.push(Ok(line));
    }

    fn read(&mut self) -> Result<Option<Line>, ParseError> {
        let Some(input) = &mut self.input else { return Ok(None) };
        let mut ending = std::mem::replace(&mut self.ending, LineEnd::Feed);
        if ending == LineEnd::Refused {
            let Some(found) = scan(input, limits::SKIPPED, |_| {})? else {
                return Err(ParseError::new("the line has no end in sight; the rest is not read"));
            };
            ending = found;
        }
        if ending == LineEnd::Return && input.fill_buf()?.starts_with(b"\n") {
            input.consume(1);
        }
        let mut bytes = match ending {
            LineEnd::Cut(rest) => rest,
            _ if input.fill_buf()?.is_empty() => return Ok(None),
            _ => {
                self.number += 1;
                Vec::new()
            }
        };
        let room = limits::RECORD.saturating_sub(bytes.len());
        let found = scan(input, room, |part| bytes.extend_from_slice(part))?;
        if let Some(kind) = binary_kind(&bytes, self.number) {
            return Err(ParseError::new(kind));
        }
        self.ending = found.unwrap_or_else(|| match last_game(&bytes) {
            Some(start) => LineEnd::Cut(bytes.split_off(start)),
            None => LineEnd::Refused,
        });
        if self.ending == LineEnd::Refused {
            return Err(limits::too_long("the line", limits::RECORD));
        }
        self.stretch += bytes.len() + 1;
        if self.stretch > limits::STRETCH || self.number - self.last_end > limits::STRETCH_LINES {
            return Err(limits::no_end());
        }
        let whole = encoding::without_colours(encoding::decode(bytes));
        Ok(Some(Line { number: self.number, whole, taken: 0 }))
    }
}

/// Hands over the bytes up to the end of the line, or gives `None` after more than `room` of them.
fn scan(
    input: &mut impl BufRead,
    mut room: usize,
    mut keep: impl FnMut(&[u8]),
) -> io::Result<Option<LineEnd>> {
    loop {
        let buffer = input.fill_buf()?;
        let buffer = &buffer[..buffer.len().min(room + 1)];
        let end = memchr::memchr2(b'\n', b'\r', buffer);
        let length = end.unwrap_or(buffer.len());
        let is_return = buffer.get(length) == Some(&b'\r');
        keep(&buffer[..length]);
        input.consume(length + usize::from(end.is_some()));
        if end.is_some() || length == 0 {
            return Ok(Some(if is_return { LineEnd::Return } else { LineEnd::Feed }));
        }
        let Some(left) = room.checked_sub(length) else { return Ok(None) };
        room = left;
    }
}

/// Where the last game begins, unless it is the first: some archives are one line of GGF or SGF.
fn last_game(bytes: &[u8]) -> Option<usize> {
    let starts = [b"(;GM[", b"(;FF["].map(|head| memchr::memmem::rfind(bytes, head));
    starts.into_iter().max()?.filter(|&start| start > 0)
}

/// Why an input is not text, if its first line shows that.
fn binary_kind(bytes: &[u8], line: usize) -> Option<&'static str> {
    const COMPRESSED: [&[u8]; 6] =
        [b"\x1f\x8b", b"PK\x03\x04", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf"];
    if line > 1 {
        None
    } else if COMPRESSED.iter().any(|magic| bytes.starts_with(magic)) {
        Some("the file is compressed; unpack it first")
    } else {
        bytes.contains(&0).then_some("binary data, but not a WTHOR file of games")
    }
}
