//! Finds the records in a text, among its titles and comments. Formats may be mixed.

use std::io::Read;

use super::encoding::Decoder;
use super::formats::syntax::{Context, Parsed};
use super::formats::{LineKind, classify, diagram};
use super::lines::{LineReader, TextLine};
use super::{ParseError, Record};

pub(super) struct Records<R> {
    lines: LineReader<R>,
    context: Context,
    /// The line of the last title since the last record.
    title: Option<usize>,
    /// The number of the line right after an untitled record. Prose there is refused as a broken
    /// record, not taken for a title.
    listed: Option<usize>,
    /// The line on which the last record began.
    pub start: usize,
}

impl<R: Read> Records<R> {
    pub fn new(input: R, decoder: Decoder, gogui: bool) -> Self {
        let is_prose = |line: &str| matches!(classify(line), LineKind::Prose);
        let begins_record = |line: &str| matches!(classify(line), LineKind::Begins(_));
        let context =
            Context { gogui, side: None, block: None, is_sensei: false, is_prose, begins_record };
        Self {
            lines: LineReader::new(input, decoder),
            context,
            title: None,
            listed: None,
            start: 0,
        }
    }

    pub fn next(&mut self) -> Result<Option<Record>, ParseError> {
        let record = loop {
            match self.lines.next_filled() {
                Ok(Some(line)) => {
                    self.start = line.number;
                    if let Some(record) = self.read(line) {
                        break record;
                    }
                }
                Ok(None) => match self.context.block.take().and_then(|block| block.unclosed()) {
                    Some(error) => break Err(error),
                    None => return Ok(None),
                },
                Err(error) => {
                    self.start = self.lines.number().max(1);
                    break Err(error);
                }
            }
        };
        self.lines.end_record();
        (self.title, self.context.side) = (None, None);
        record.map(Some)
    }

    /// Reads the record that begins on a line, if one does.
    fn read(&mut self, line: TextLine) -> Option<Parsed> {
        if let Some(block) = self.context.block.as_mut().filter(|block| block.claims(&line)) {
            return block.read(line, &mut self.lines);
        }
        let (number, kind) = (line.number, classify(line.text()));
        if !matches!(kind, LineKind::Blank)
            && let Some(error) = self.context.block.as_ref().and_then(|block| block.unclosed())
        {
            self.context.block = None;
            self.lines.put_back(line);
            return Some(Err(error));
        }
        let record = match kind {
            LineKind::Begins(syntax) => {
                let block = self.context.block.take();
                let record = (syntax.read)(line, &mut self.lines, &mut self.context);
                if record.is_none() && self.context.block.is_none() {
                    self.context.block = block;
                }
                record?
            }
            LineKind::Uncommented(text) => return self.read(line.with_text(text)),
            LineKind::Fragment => Err(ParseError::expected("the start of a game", line.text())),
            // A line with an odd number of quotes is part of a multi-line spreadsheet cell.
            LineKind::Prose
                if self.listed == Some(number)
                    && line.text().matches('"').count().is_multiple_of(2) =>
            {
                Err(ParseError::expected("a game or a position", line.text()))
            }
            LineKind::Prose => {
                log::debug!("line {number} is taken for a title or a note");
                self.title = Some(number);
                self.context.side = diagram::side_to_move(line.text()).or(self.context.side);
                return None;
            }
            LineKind::Blank => return None,
        };
        let is_titled = self.title.is_some_and(|title| title + 1 == number);
        self.listed = (!is_titled).then_some(number + 1);
        Some(record)
    }
}
