//! The file formats. A new text format is a file here, and a line in [`SYNTAXES`].

pub(crate) mod csv;
pub(super) mod diagram;
mod escape;
mod fen;
mod fields;
pub(crate) mod ggf;
mod ggf_clock;
mod hex;
pub(crate) mod json;
mod logistello;
mod move_list;
mod movetext;
mod obf;
mod pgn;
mod property;
mod remark;
mod sensei;
mod sgf;
mod sgf_tree;
pub(super) mod syntax;
mod tags;
mod tree;
pub(super) mod wthor;

use std::str::FromStr;

use super::{ParseError, Record, token};
use syntax::{COMMENT_SIGNS, Syntax, content, is_comment};

/// The text formats, in the order in which they are tried on a line.
const SYNTAXES: &[Syntax] = &[
    pgn::SYNTAX,
    json::SYNTAX,
    tree::SYNTAX,
    logistello::SYNTAX,
    hex::SYNTAX,
    move_list::SYNTAX,
    obf::SYNTAX,
    diagram::SYNTAX,
    obf::TOO_SHORT,
    fen::SYNTAX,
    move_list::LABELLED,
    csv::SYNTAX,
];

pub(super) enum LineKind {
    Begins(&'static Syntax),
    /// A record follows a `#` or `%`, as in `Game #1: f5d6`. This is the line without those signs.
    Uncommented(String),
    /// A game or a board, or part of one, in no form that can be read.
    Fragment,
    Prose,
    /// Nothing, a comment or a ruler.
    Blank,
}

pub(super) fn classify(line: &str) -> LineKind {
    if is_comment(line) {
        return LineKind::Blank;
    } else if let Some(syntax) = SYNTAXES.iter().find(|syntax| (syntax.begins)(line)) {
        return LineKind::Begins(syntax);
    }
    let text = &*content(line);
    let is_fragment = ["]B[", "];B[", "\"moves\":"].iter().any(|sign| text.contains(sign))
        || move_list::has_moves(text)
        || move_list::is_mostly_squares(text)
        || remark::has_board(text);
    let whole = token::half_width(line);
    let uncommented = whole.contains(COMMENT_SIGNS).then(|| whole.replace(COMMENT_SIGNS, " "));
    let holds_record =
        |text: &String| matches!(classify(text.trim()), LineKind::Begins(_) | LineKind::Fragment);
    if let Some(text) = uncommented.filter(|text| !is_fragment && holds_record(text)) {
        LineKind::Uncommented(text)
    } else if is_fragment {
        LineKind::Fragment
    } else if text.contains(char::is_alphanumeric) && !diagram::is_border(text) {
        LineKind::Prose
    } else {
        LineKind::Blank
    }
}

/// The name of the parser that an input reaches first, so that a fuzzer can keep to one.
#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub(crate) fn first_format(input: &[u8]) -> Option<&'static str> {
    if wthor::is_wthor(input) {
        return Some("wthor");
    }
    String::from_utf8_lossy(input).lines().find_map(|line| match classify(line.trim()) {
        LineKind::Begins(syntax) => Some(syntax.name),
        _ => None,
    })
}

/// A format to write. What is written, a [`Reader`](crate::notation::Reader) reads back.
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
    /// A row of CSV, with the position as bitboards too. It needs [`Format::header`] above it.
    Csv,
}

/// From its name, in either case.
///
/// ```
/// use outflank::notation::Format;
/// assert_eq!("sgf".parse(), Ok(Format::Sgf));
/// ```
impl FromStr for Format {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "obf" => Self::Obf,
            "transcript" => Self::Transcript,
            "ggf" => Self::Ggf,
            "sgf" => Self::Sgf,
            "pgn" => Self::Pgn,
            "json" => Self::Json,
            "csv" => Self::Csv,
            _ => {
                let known = "the format obf, transcript, ggf, sgf, pgn, json or csv";
                return Err(ParseError::expected(known, name));
            }
        })
    }
}

impl Format {
    /// What a file begins with, before its records. Only CSV has anything.
    pub fn header(self) -> &'static str {
        if self == Self::Csv { csv::Row::RECORD_HEADER } else { "" }
    }

    /// A record's text, with the line breaks that set it apart from the next.
    pub fn write(self, record: &Record) -> String {
        let text = match self {
            Self::Obf => format!("{};", record.position()),
            Self::Transcript => record.game.to_string(),
            Self::Ggf => ggf::write(record),
            Self::Sgf => sgf::write(record),
            Self::Pgn => pgn::write(record),
            Self::Json => json::write(record),
            Self::Csv => csv::Row::default().record(record).finish(),
        };
        text + "\n"
    }
}
