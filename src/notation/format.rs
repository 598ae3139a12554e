//! The formats that records are written in.

use super::{Record, ggf, json, pgn, sgf};

/// A format to write. What is written, a [`Reader`](super::Reader) reads back.
///
/// ```
/// use outflank::{Game, notation::{Format, Record}};
/// let record = Record::from("F5 D6".parse::<Game>()?);
/// assert_eq!(Format::Transcript.write(&record), "f5d6\n");
/// # Ok::<(), outflank::notation::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The board line of [`Record::position`], and `;`.
    Obf,
    /// The moves in a row, after a board line if the game has a start of its own.
    Transcript,
    /// GGF, as GGS and NBoard have it. It alone keeps clocks, move times and evaluations.
    Ggf,
    /// SGF, as Quarry has it.
    Sgf,
    /// PGN, as Othello sites and Edax have it.
    Pgn,
    /// One JSON object on one line.
    Json,
}

impl Format {
    /// A record's text, with the line breaks that set it apart from the next.
    pub fn write(self, record: &Record) -> String {
        let text = match self {
            Self::Obf => format!("{};", record.position()),
            Self::Transcript => record.game.to_string(),
            Self::Ggf => ggf::write(record),
            Self::Sgf => sgf::write(record),
            Self::Pgn => pgn::write(record),
            Self::Json => json::write(record),
        };
        text + "\n"
    }
}
