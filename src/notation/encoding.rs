//! Text as people save it: UTF-8, UTF-16 or Latin-1.

use std::io::{self, BufRead, Read};

/// Passes an input on as it is, or as UTF-8 if it is in UTF-16.
pub(super) struct Narrowed<R> {
    input: R,
    /// How two bytes make a unit, in UTF-16.
    unit: Option<fn([u8; 2]) -> u16>,
    /// Bytes of a character that is not yet complete.
    partial: Vec<u8>,
    decoded: io::Cursor<String>,
}

impl<R: BufRead> Narrowed<R> {
    /// `head` is how `input` begins: with a byte order mark, or else with an ASCII character.
    pub fn new(head: &[u8], input: R) -> Self {
        let unit: Option<fn([u8; 2]) -> u16> = match head {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(u16::from_be_bytes),
            _ => None,
        };
        Self { input, unit, partial: Vec::new(), decoded: io::Cursor::default() }
    }

    /// Decodes what has arrived. False at the end of the input.
    fn decode(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<bool> {
        let bytes = self.input.fill_buf()?;
        let count = bytes.len();
        self.partial.extend_from_slice(bytes);
        self.input.consume(count);
        if count == 0 && !self.partial.is_empty() {
            return Err(io::Error::other("it ends inside a UTF-16 character"));
        }
        let pairs = self.partial.chunks_exact(2);
        let mut units: Vec<u16> = pairs.map(|pair| unit([pair[0], pair[1]])).collect();
        units.pop_if(|&mut last| (0xd800..0xdc00).contains(&last));
        self.partial.drain(..2 * units.len());
        self.decoded = io::Cursor::new(String::from_utf16_lossy(&units));
        Ok(count > 0)
    }
}

impl<R: BufRead> Read for Narrowed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(unit) = self.unit else { return self.input.read(buffer) };
        while self.decoded.fill_buf()?.is_empty() && self.decode(unit)? {}
        self.decoded.read(buffer)
    }
}

/// UTF-8 if the bytes are valid as that, and otherwise Latin-1.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| error.as_bytes().iter().map(latin1).collect())
}

/// Drops the colour codes of text that was saved from a terminal.
pub(super) fn without_colours(text: String) -> String {
    if !text.contains('\x1b') {
        return text;
    }
    let mut parts = text.split("\x1b[");
    let first = parts.next();
    let rest = parts.map(|part| {
        part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix(['m', 'K'])
            .unwrap_or(part)
    });
    first.into_iter().chain(rest).collect()
}

/// Windows puts printable characters where Latin-1 has controls, and files from it are the rule.
fn latin1(&byte: &u8) -> char {
    const WINDOWS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let replaced =
        (0x80..0xa0).contains(&byte).then(|| WINDOWS.chars().nth(usize::from(byte - 0x80)));
    replaced.flatten().unwrap_or(byte.into())
}
