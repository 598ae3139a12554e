//! Limits on input, which bound memory and time. Each is far above what real files need.

use super::ParseError;

const MIB: usize = 1 << 20;

/// Bytes in a line or a record. A game with a comment on every move has a few thousand.
pub(super) const RECORD: usize = MIB;
/// Variations inside variations. One at every turn of a game comes to about 60.
pub(super) const NESTING: usize = 1000;
/// Bytes of text with no end of a record in them, after which the input is given up.
const GAP: usize = 16 * MIB;
/// The same in lines, since short ones take more time for their size.
const GAP_LINES: usize = 250_000;
/// Bytes passed over to find the end of a refused line, after which the input is given up.
pub(super) const SKIPPED: usize = 256 * MIB;
/// Bytes in a zip archive or in a file inside one, since both are held in memory.
pub(super) const ARCHIVE: usize = 256 * MIB;

pub(super) fn too_long(what: &str, limit: usize) -> ParseError {
    ParseError::new(format!("{what} is longer than the limit of {} MiB", limit / MIB))
}

/// Refuses too much text since the last record.
pub(super) fn check_gap(bytes: usize, lines: usize) -> Result<(), ParseError> {
    if bytes <= GAP && lines <= GAP_LINES {
        return Ok(());
    }
    let limit = format!("the limit of {} MiB or {GAP_LINES} lines", GAP / MIB);
    Err(ParseError::new(format!("no complete record within {limit}; the rest is not read")))
}

pub(super) fn too_deep() -> ParseError {
    ParseError::new(format!("variations are nested deeper than the limit of {NESTING}"))
}

/// The lines of one record. Past the size limit it discards further lines, so that the reader can
/// still find the record's end.
#[derive(Default)]
pub(super) struct RecordText {
    text: String,
    overflowed: bool,
}

impl RecordText {
    pub fn push(&mut self, line: &str) {
        self.overflowed |= self.text.len() + line.len() > RECORD;
        if !self.overflowed {
            self.text.extend([line, "\n"]);
        }
    }

    pub fn finish(self) -> Result<String, ParseError> {
        if self.overflowed { Err(too_long("the record", RECORD)) } else { Ok(self.text) }
    }
}
