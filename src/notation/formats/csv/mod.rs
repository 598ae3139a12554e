//! CSV: a header that names columns of moves, boards or bitboards, then a record in each row.

mod bitboards;
mod row;

pub(crate) use row::Row;

use std::io::{Cursor, SeekFrom};

use csv::{Position as Offset, ReaderBuilder, StringRecord, Trim};

use super::fields::{BLACK, BOARD, ID, MOVES, SIDE, WHITE, is_record_key, plain_name, read_result};
use super::syntax::{Block, Parsed, Syntax, is_comment};
use super::{hex, json, obf, pgn, tree};
use crate::game::{Game, Position};
use crate::notation::lines::{TextLine, TextLines};
use crate::notation::{GameResult, ParseError, Record, token, transcript};
use bitboards::Bitboards;

pub(super) const SYNTAX: Syntax = Syntax {
    name: "csv",
    begins: |line| delimiter(line).is_some(),
    read: |line, _, context| {
        context.block = Some(Box::new(Table::new(line.untrimmed(), context.begins_record)?));
        None
    },
};

/// A quote that stays open for longer is a stray one, and only its own row is refused.
const MAX_LINES_IN_A_ROW: usize = 32;

struct Table {
    delimiter: u8,
    columns: Vec<String>,
    /// Used only if no column has moves or boards. Those are safer, since a spreadsheet may round a
    /// bitboard.
    bitboards: Option<Bitboards>,
    /// Kept from row to row, since building one costs more than reading a row.
    splitter: csv::Reader<Cursor<String>>,
    begins_record: fn(&str) -> bool,
}

/// The delimiter, if the line is a header. CSV sniffers need many rows, which a stream may not have.
fn delimiter(line: &str) -> Option<u8> {
    let is_header = |&delimiter: &char| {
        let names = || Vec::from_iter(line.split(delimiter).map(plain_name));
        line.contains(delimiter)
            && (line.split(delimiter).any(is_record_key) || Bitboards::find(&names()).is_some())
            && !line.split(delimiter).any(is_record)
    };
    ['\t', ';', ',', '|'].into_iter().find(is_header).map(|delimiter| delimiter as u8)
}

/// Whether a field begins as a game or a board does.
fn is_record(field: &str) -> bool {
    let field = token::half_width(field);
    let moves = transcript::leading(&field).0;
    moves.first().is_some_and(|&first| transcript::is_legal(&[first]))
        || obf::find_board(&field).is_some()
}

impl Block for Table {
    fn claims(&self, line: &TextLine) -> bool {
        let text = line.text();
        // Columns such as `player` and `opponent` may be names, beside games in another column.
        if self.bitboards.is_some()
            && !self.has_bitboards(text)
            && !(hex::SYNTAX.begins)(text)
            && (self.begins_record)(text)
        {
            return false;
        }
        line.untrimmed().as_bytes().contains(&self.delimiter)
            && text.contains(char::is_alphanumeric)
            && (!is_comment(text) && !(tree::SYNTAX.begins)(text) || self.is_row(text))
            && ![pgn::SYNTAX, json::SYNTAX, SYNTAX].iter().any(|it| (it.begins)(text))
    }

    fn read(&mut self, line: TextLine, lines: &mut TextLines) -> Option<Parsed> {
        Some(self.row(&line, lines).and_then(|row| self.record(&row)))
    }
}

impl Table {
    fn new(header: &str, begins_record: fn(&str) -> bool) -> Option<Self> {
        let delimiter = delimiter(header)?;
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
        let splitter = builder.from_reader(Cursor::default());
        let mut table =
            Self { delimiter, columns: Vec::new(), bitboards: None, splitter, begins_record };
        table.columns = table.split(header)?.iter().map(plain_name).collect();
        if !table.columns.iter().any(|name| is_record_key(name)) {
            table.bitboards = Bitboards::find(&table.columns);
        }
        Some(table)
    }

    /// Whether a line has a number in a column of bitboards, ignoring quoting.
    fn has_bitboards(&self, line: &str) -> bool {
        let is_number = |&column: &usize| {
            let field = line.split(char::from(self.delimiter)).nth(column);
            field.is_some_and(|field| bitboards::number(field.trim_matches([' ', '"'])).is_ok())
        };
        self.bitboards.is_some_and(|bitboards| bitboards.columns.iter().any(is_number))
    }

    /// Whether a line has a game or a board in the right column, ignoring quoting.
    fn is_row(&self, line: &str) -> bool {
        let fields = || line.split(char::from(self.delimiter));
        let holds = |(column, field): (&String, &str)| is_record_key(column) && is_record(field);
        self.has_bitboards(line)
            || self.columns.iter().zip(fields()).any(holds)
            || self.columns.iter().rev().zip(fields().rev()).any(holds)
                && fields().count() >= self.columns.len()
    }

    /// The fields of a row, or `None` if it ends inside quotes.
    fn split(&mut self, row: &str) -> Option<StringRecord> {
        // Only an open quote makes the reader go on to the second line break.
        let text = format!("{}\n\n", row.trim_start_matches([' ', '\u{feff}']));
        let (length, mut fields) = (text.len() as u64, StringRecord::new());
        *self.splitter.get_mut() = Cursor::new(text);
        self.splitter.seek_raw(SeekFrom::Start(0), Offset::new()).ok()?;
        self.splitter.read_record(&mut fields).ok()?;
        (self.splitter.position().byte() < length).then_some(fields)
    }

    /// The row that `first` begins, which goes on over the line breaks inside quotes.
    fn row(&mut self, first: &TextLine, lines: &mut TextLines) -> Result<StringRecord, ParseError> {
        let (mut text, mut more) = (first.untrimmed().to_owned(), Vec::new());
        while more.len() <= MAX_LINES_IN_A_ROW {
            if let Some(row) = self.split(&text) {
                // Two stray quotes must not make one row of all the rows between them.
                if !more.is_empty() && text.lines().filter(|line| self.is_row(line)).count() > 1 {
                    break;
                }
                return Ok(row);
            }
            let Some(line) = lines.next_if(|_| true) else { break };
            text.extend(["\n", line.untrimmed()]);
            more.push(line);
        }
        lines.put_back_all(more);
        Err(ParseError::new("a quote in the row is not closed"))
    }

    fn record(&self, row: &StringRecord) -> Parsed {
        if row.iter().skip(self.columns.len()).any(|extra| !extra.is_empty()) {
            let (fields, columns) = (row.len(), self.columns.len());
            return Err(ParseError::new(format!(
                "the row has {fields} fields, the header {columns}"
            )));
        }
        let field = |names: &[&str]| {
            let column = |name: &&str| self.columns.iter().position(|column| column == name);
            let is_bitboard = |at| self.bitboards.is_some_and(|it| it.columns.contains(&at));
            let column = names.iter().find_map(column).filter(|&at| !is_bitboard(at))?;
            row.get(column).filter(|field| !field.is_empty()).map(row::unguarded)
        };
        let game = match (
            field(MOVES).filter(|moves| moves.contains(char::is_alphabetic)),
            field(BOARD),
        ) {
            (Some(moves), _) => {
                let mut game =
                    Game::new(field(&["start"]).map_or(Ok(Position::START), str::parse)?);
                transcript::extend(&mut game, moves)?;
                game
            }
            (None, Some(board)) => match (board.parse(), field(SIDE)) {
                (Err(_), Some(side)) => Game::new(format!("{board} {side}").parse()?),
                (game, _) => game?,
            },
            (None, None) => {
                let missing = || ParseError::new("the row has no moves and no board");
                let bitboards = self.bitboards.ok_or_else(missing)?;
                let fields = bitboards.columns.map(|column| row.get(column).unwrap_or_default());
                Game::new(bitboards.position(fields, field(SIDE))?)
            }
        };
        let text = |names| field(names).map(str::to_owned);
        let mut record = Record {
            id: text(ID),
            black: text(BLACK),
            white: text(WHITE),
            date: text(&["date"]),
            event: text(&["event", "tournament"]),
            site: text(&["site"]),
            ..game.into()
        };
        // A `score` may be an evaluation, so it counts only if it is written as a game's result.
        let is_result = |text: &&str| {
            !record.game.turns().is_empty()
                && token::decimal(text).is_none()
                && GameResult::parse_any(text).is_some()
        };
        let result = field(&["result"]).or(field(&["score"]).filter(is_result));
        read_result(&mut record, result, field(&["winner"])).map(|()| record)
    }
}
