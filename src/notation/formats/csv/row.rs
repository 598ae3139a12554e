//! Writes rows that a spreadsheet can open safely.

use std::fmt::{Display, Write};

use crate::game::Position;
use crate::notation::{Record, printable, transcript};

/// The fields of one row so far, each followed by a comma.
#[derive(Clone, Default)]
pub(crate) struct Row(String);

impl Row {
    #[cfg(feature = "cli")]
    pub const POSITION_COLUMNS: &str = "position,side,mover_bits,opponent_bits";
    pub const RECORD_HEADER: &str = "id,start,moves,position,side,mover_bits,opponent_bits,black,white,result,date,event,site\n";

    /// Adds a value of our own, which needs no quotes.
    pub fn value(mut self, value: impl Display) -> Self {
        write!(self.0, "{value},").expect("a string takes any text");
        self
    }

    pub fn optional(self, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.value(value),
            None => self.value(""),
        }
    }

    /// Adds other people's text, on one line and never as a formula.
    pub fn text(self, text: Option<&str>) -> Self {
        let text = printable(text.unwrap_or_default());
        let text = text.trim();
        let guard = if is_formula(text) { "'" } else { "" };
        if text.contains([',', ';', '"']) {
            self.value(format_args!("\"{guard}{}\"", text.replace('"', "\"\"")))
        } else {
            self.value(format_args!("{guard}{text}"))
        }
    }

    /// Adds [`Self::POSITION_COLUMNS`].
    pub fn position(self, position: &Position) -> Self {
        let (mover, opponent) = position.bitboards();
        self.board(position).value(position.side_to_move()).value(mover).value(opponent)
    }

    /// Adds a board line with `.` for its empty squares, since a leading `-` begins a formula.
    fn board(self, position: &Position) -> Self {
        self.value(position.to_string().replace('-', "."))
    }

    /// Adds the columns of [`Self::RECORD_HEADER`].
    pub fn record(self, record: &Record) -> Self {
        self.text(record.id.as_deref())
            .board(&record.game.start())
            .value(transcript::moves(&record.game))
            .position(&record.position())
            .text(record.black.as_deref())
            .text(record.white.as_deref())
            .optional(record.result_field())
            .text(record.date.as_deref())
            .text(record.event.as_deref())
            .text(record.site.as_deref())
    }

    /// The row, without a line break.
    pub fn finish(mut self) -> String {
        self.0.pop();
        self.0
    }
}

/// Whether a spreadsheet would run a text as a formula, ignoring any leading apostrophes.
fn is_formula(text: &str) -> bool {
    let rest = text.trim_start_matches('\'').strip_prefix(['=', '+', '-', '@']);
    rest.is_some_and(|rest| rest.contains(|c: char| !c.is_ascii_digit()))
}

/// A field without the apostrophe that [`Row::text`] gave it.
pub(super) fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(field)
}
