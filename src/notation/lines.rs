//! An input as numbered lines of bounded length, with look-ahead.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use super::encoding::Decoder;
use super::{ParseError, limits};

/// A line, or what is left of one.
#[derive(Debug)]
pub(super) struct TextLine {
    pub number: usize,
    whole: String,
    taken: usize,
}

impl TextLine {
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

    /// How far the whole line is indented.
    pub fn indent(&self) -> usize {
        self.whole.len() - self.whole.trim_start().len()
    }

    /// Another text under the same number.
    pub fn with_text(&self, whole: String) -> Self {
        Self { number: self.number, whole, taken: 0 }
    }

    /// What follows the first bytes of [`Self::untrimmed`].
    pub fn after(self, bytes: usize) -> Self {
        Self { taken: self.taken + bytes, ..self }
    }
}

/// The lines of any input, as the parsers take them.
pub(super) type TextLines<'a> = LineReader<dyn Read + 'a>;

pub(super) struct LineReader<R: ?Sized> {
    /// The lines that were read ahead or put back, as a stack.
    ahead: Vec<Result<TextLine, ParseError>>,
    /// The number of the line that was read last.
    number: usize,
    /// The rest of that line, if it was too long and was cut between two games or values.
    rest: Vec<u8>,
    /// Whether it was refused as too long, and its end is still to be found.
    is_refused: bool,
    has_ended: bool,
    /// The bytes read since the last record, and the line on which that ended.
    last_record: (usize, usize),
    decoder: Decoder,
    input: BufReader<UnixNewlines<R>>,
}

impl<R: Read> LineReader<R> {
    pub fn new(input: R, decoder: Decoder) -> Self {
        Self {
            ahead: Vec::new(),
            number: 0,
            rest: Vec::new(),
            is_refused: false,
            has_ended: false,
            last_record: (0, 0),
            decoder,
            input: BufReader::new(UnixNewlines { after_return: false, input }),
        }
    }
}

impl<R: Read + ?Sized> LineReader<R> {
    /// The number of the furthest line read.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Notes that a record has ended, which resets the limits on text without one.
    pub fn end_record(&mut self) {
        self.last_record = (0, self.number);
    }

    pub fn next(&mut self) -> Result<Option<TextLine>, ParseError> {
        if let Some(line) = self.ahead.pop() {
            return line.map(Some);
        }
        let line = if self.has_ended { Ok(None) } else { self.read() };
        self.has_ended = !matches!(line, Ok(Some(_))) && !self.is_refused;
        line
    }

    /// The next line that is not blank.
    pub fn next_filled(&mut self) -> Result<Option<TextLine>, ParseError> {
        loop {
            match self.next()? {
                Some(line) if line.text().is_empty() => {}
                line => return Ok(line),
            }
        }
    }

    /// Takes the next line that is not blank, if it is wanted. A line that cannot be read stays,
    /// to be refused in its turn.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&TextLine) -> bool) -> Option<TextLine> {
        let line = self.next_filled().transpose()?;
        if line.as_ref().is_ok_and(is_wanted) {
            return line.ok();
        }
        self.ahead.push(line);
        None
    }

    /// Takes the next line that is not blank, if `read` makes something of it.
    pub fn next_with<T>(&mut self, read: impl FnOnce(&TextLine) -> Option<T>) -> Option<T> {
        let mut made = None;
        self.next_if(|line| {
            made = read(line);
            made.is_some()
        });
        made
    }

    pub fn put_back(&mut self, line: TextLine) {
        self.ahead.push(Ok(line));
    }

    /// Puts back lines that were taken in this order.
    pub fn put_back_all(&mut self, lines: Vec<TextLine>) {
        self.ahead.extend(lines.into_iter().rev().map(Ok));
    }

    /// Whether more text has arrived, so that looking at it will not wait for a pipe's writer.
    pub fn has_arrived(&self) -> bool {
        !self.ahead.is_empty() || !self.input.buffer().trim_ascii_start().is_empty()
    }

    fn read(&mut self) -> Result<Option<TextLine>, ParseError> {
        let input = &mut self.input;
        if mem::take(&mut self.is_refused)
            && input.take(limits::SKIPPED as u64).skip_until(b'\n')? == limits::SKIPPED
        {
            return Err(ParseError::new("the line has no end in sight; the rest is not read"));
        }
        let mut bytes = mem::take(&mut self.rest);
        if bytes.is_empty() {
            if input.fill_buf()?.is_empty() {
                return Ok(None);
            }
            self.number += 1;
        }
        input.take((limits::RECORD + 1 - bytes.len()) as u64).read_until(b'\n', &mut bytes)?;
        bytes.pop_if(|last| *last == b'\n');
        if self.number == 1 && bytes.contains(&0) {
            return Err(ParseError::binary());
        } else if bytes.len() > limits::RECORD {
            let start = last_cut(&bytes);
            self.is_refused = start.is_none();
            self.rest = bytes.split_off(start.ok_or(limits::too_long("the line", limits::RECORD))?);
        }
        self.last_record.0 += bytes.len() + 1;
        limits::check_gap(self.last_record.0, self.number - self.last_record.1)?;
        let mut whole = self.decoder.decode(&bytes);
        if whole.contains('\x1b') {
            whole = anstream::adapter::strip_str(&whole).to_string();
        }
        Ok(Some(TextLine { number: self.number, whole, taken: 0 }))
    }
}

/// Turns CR LF and a lone CR into LF. No widely used crate does that to a stream.
struct UnixNewlines<R: ?Sized> {
    after_return: bool,
    input: R,
}

impl<R: Read + ?Sized> Read for UnixNewlines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, mut kept) = (self.input.read(buffer)?, 0);
        for at in 0..count {
            let byte = buffer[at];
            buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(
                !(mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n'),
            );
        }
        if kept == 0 && count > 0 { self.read(buffer) } else { Ok(kept) }
    }
}

/// The last place at which a long line may be cut. Some archives are one line of GGF, SGF or JSON.
fn last_cut(bytes: &[u8]) -> Option<usize> {
    let last = |pattern: &str| memchr::memmem::rfind(bytes, pattern.as_bytes());
    let cut = match bytes.trim_ascii_start().first()? {
        b'[' | b'{' | b'"' => {
            let commas = ["},{", "}, {", "],[", "], [", "\",\"", "\", \""].map(last);
            commas.into_iter().max()?.map(|at| at + 2)
        }
        _ => None,
    };
    cut.or_else(|| ["(;GM[", "(;FF["].map(last).into_iter().max()?).filter(|&at| at > 0)
}
