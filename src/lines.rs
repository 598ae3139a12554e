//! Lines of bounded length, whatever bytes arrive: for protocols, engines' output and match files.
//! It is our own, since the maintained line readers are unbounded or stop at invalid UTF-8.

use std::io::{self, BufRead, Read};

/// Some twenty times the longest real line, which is a whole game in GGF.
const MAX_LINE_BYTES: usize = 64 * 1024;
/// Stop looking for the end of an overlong line after this many bytes.
const MAX_SKIPPED_BYTES: u64 = 4 << 30;

#[derive(Debug, thiserror::Error)]
#[error("line too long: the limit is {MAX_LINE_BYTES} bytes")]
pub(crate) struct TooLong;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct InputLine {
    /// Trimmed, with U+FFFD in place of bytes that are not UTF-8.
    pub text: String,
    /// Whether more than [`MAX_LINE_BYTES`] came. The rest is dropped.
    pub truncated: bool,
    /// The bytes that it was made of, with its line break.
    pub length: usize,
    pub has_break: bool,
}

/// An iterator over lines. An overlong line is yielded at once, truncated, and its rest is skipped
/// on the next call. An error is the last item.
pub(crate) struct InputLines<R> {
    /// `None` after an error.
    input: Option<R>,
    is_inside_line: bool,
}

impl<R: BufRead> InputLines<R> {
    pub fn new(input: R) -> Self {
        Self { input: Some(input), is_inside_line: false }
    }

    fn read(&mut self) -> io::Result<Option<InputLine>> {
        let Some(input) = &mut self.input else { return Ok(None) };
        if self.is_inside_line {
            let mut rest = input.by_ref().take(MAX_SKIPPED_BYTES);
            rest.skip_until(b'\n')?;
            if rest.limit() == 0 {
                return Err(io::Error::other("a line of the input has no end in sight"));
            }
        }
        let mut bytes = Vec::new();
        let length = input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        let has_break = bytes.ends_with(b"\n");
        self.is_inside_line = length > MAX_LINE_BYTES && !has_break;
        // Some Windows shells begin a pipe with a byte order mark.
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        Ok((length > 0).then_some(InputLine {
            text,
            truncated: self.is_inside_line,
            length,
            has_break,
        }))
    }
}

impl<R: BufRead> Iterator for InputLines<R> {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.input = None).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_endings_are_dropped() {
        let lines = InputLines::new(&b"\xef\xbb\xbfname\r\n \r\nb\xffd\nlast"[..]);
        let texts: Vec<_> = lines.map(|line| line.unwrap().text).collect();
        assert_eq!(texts, ["name", "", "b\u{fffd}d", "last"]);
    }

    #[test]
    fn only_a_line_beyond_the_limit_is_cut_and_the_next_is_whole() {
        let input = format!("{0}\n{0}yy\nname\n", "x".repeat(MAX_LINE_BYTES));
        let lines: Vec<_> = InputLines::new(input.as_bytes()).map(Result::unwrap).collect();
        let truncated: Vec<_> = lines.iter().map(|line| line.truncated).collect();
        assert_eq!(truncated, [false, true, false]);
        assert_eq!(lines[2].text, "name");
    }
}
