//! Reads the records of an input, one at a time.

use std::io::{BufRead, BufReader, Lines, Read};

use super::{ParseError, ReadError, Record, ggf};

/// The records of an input. A refused record takes its place in the sequence, and reading goes on.
pub struct Reader<R> {
    lines: Lines<BufReader<R>>,
    index: usize,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self { lines: BufReader::new(input).lines(), index: 0 }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = match self.lines.next()? {
            Ok(line) if line.starts_with("(;") => ggf::parse(&line),
            Ok(line) => line.parse::<crate::Game>().map(Record::from),
            Err(error) => Err(ParseError::new(error.to_string())),
        };
        self.index += 1;
        Some(record.map_err(|cause| ReadError { index: self.index, line: Some(self.index), cause }))
    }
}
