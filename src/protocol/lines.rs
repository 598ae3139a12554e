//! Input as lines of bounded length, whatever bytes arrive.

use std::io::{self, BufRead, Read};

/// Some twenty times the longest real line, which is a whole game in GGF.
const MAX_LINE_BYTES: usize = 64 * 1024;

#[derive(Debug, thiserror::Error)]
#[error("line too long: the limit is {MAX_LINE_BYTES} bytes")]
pub(super) struct TooLong;

/// A line that is not blank.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct InputLine {
    /// Trimmed, with U+FFFD in place of bytes that are not UTF-8.
    pub text: String,
    /// Whether more than [`MAX_LINE_BYTES`] came, and the rest was dropped.
    pub truncated: bool,
}

pub(super) struct Lines<R>(R);

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self(input)
    }

    fn read(&mut self) -> io::Result<Option<InputLine>> {
        let mut bytes = Vec::new();
        if self.0.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let truncated = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
        if truncated {
            self.0.skip_until(b'\n')?;
        }
        // Some Windows shells begin a pipe with a byte order mark.
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        Ok(Some(InputLine { text, truncated }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = InputLine;

    /// Input that cannot be read has ended, as a terminal's does when it is closed.
    fn next(&mut self) -> Option<InputLine> {
        loop {
            let line =
                self.read().inspect_err(|error| log::error!("cannot read: {error}")).ok()??;
            if line.truncated || !line.text.is_empty() {
                log::debug!("> {}", line.text);
                return Some(line);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_blanks_and_line_endings_are_dropped() {
        let lines = Lines::new(&b"\xef\xbb\xbfname\r\n \r\n\nb\xffd\nlast"[..]);
        assert_eq!(lines.map(|line| line.text).collect::<Vec<_>>(), ["name", "b\u{fffd}d", "last"]);
    }

    #[test]
    fn only_a_line_beyond_the_limit_is_cut_and_the_next_is_whole() {
        let input = format!("{0}\n{0}yy\nname\n", "x".repeat(MAX_LINE_BYTES));
        let lines: Vec<_> = Lines::new(input.as_bytes()).collect();
        assert_eq!(
            lines.iter().map(|line| line.truncated).collect::<Vec<_>>(),
            [false, true, false]
        );
        assert_eq!(lines[2].text, "name");
    }
}
