//! Board lines: 64 cells from a1, b1 ... to h8, then the side to move.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{anychar, satisfy};
use nom::combinator::{not, opt};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::{ParseError, token};
use crate::board::Square;
use crate::game::{Color, Position};

/// What stands on a square.
pub(super) type Cell = Option<Color>;

/// The cell that a character stands for, if it stands for one.
pub(super) fn cell(symbol: char) -> Option<Cell> {
    match symbol {
        'X' | 'x' | '*' => Some(Some(Color::Black)),
        'O' | 'o' => Some(Some(Color::White)),
        '-' | '.' | '_' => Some(None),
        _ => None,
    }
}

/// The character written for a cell.
pub(super) fn symbol(cell: Cell) -> char {
    match cell {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '-',
    }
}

/// Which characters stand for which cells.
type Alphabet = fn(char) -> Option<Cell>;

/// The alphabet of a board that is 64 characters in `b` and `w`, or has Zebra's `0` for White.
pub(super) fn other_alphabet(text: &str) -> Option<Alphabet> {
    let initials: Alphabet = |symbol| match symbol {
        'b' | 'B' => Some(Some(Color::Black)),
        'w' | 'W' => Some(Some(Color::White)),
        _ => cell(symbol).filter(Option::is_none),
    };
    let zeros: Alphabet = |symbol| if symbol == '0' { cell('O') } else { cell(symbol) };
    let board = text.get(..64)?;
    let alphabet = match board.chars().find(|&symbol| cell(symbol).is_none())? {
        // Beside `O`, or alone, a zero could as well be an empty square.
        '0' if board.contains(['O', 'o']) || board.bytes().all(|byte| byte == b'0') => return None,
        '0' => zeros,
        _ => initials,
    };
    board.chars().all(|symbol| alphabet(symbol).is_some()).then_some(alphabet)
}

/// The side to move, as a disc or a word.
fn side(input: &str, alphabet: Alphabet) -> IResult<&str, Color> {
    let disc = anychar.map_opt(|symbol| alphabet(symbol).or(cell(symbol)).flatten());
    let end = (not(satisfy(char::is_alphanumeric)), opt(tag_no_case(" to move")));
    terminated(alt((token::color, disc)), end).parse(input)
}

/// Reads the board line that `text` begins with, and returns what follows it too.
pub(super) fn leading(text: &str) -> Result<(Position, &str), ParseError> {
    let mut cells = Vec::with_capacity(65);
    let mut rest = text.trim_start();
    let cell = other_alphabet(rest).unwrap_or(cell);
    for words in 1.. {
        let end = rest.find(|symbol| cell(symbol).is_none()).unwrap_or(rest.len());
        cells.extend(rest[..end].chars().filter_map(cell));
        rest = &rest[end..];
        // Separators may come between rows, or between all cells.
        let is_gap = cells.len() % 8 == 0 || cells.len() == words;
        if end == 0 || cells.len() >= 64 || !is_gap {
            break;
        }
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "/,|".contains(c));
    }
    let named = side(rest.trim_start_matches([' ', '\t', ',', ';', ':', '|', '"']), cell).ok();
    let (rest, side) = match (cells.get(63..), named) {
        (Some([_]), Some(named)) => named,
        (Some(&[_, Some(unspaced)]), None) => (rest, unspaced),
        _ => return Err(fault(cells.len(), rest)),
    };
    Ok((Position::from_cells(|square| cells[square.index()], side), rest))
}

fn fault(cells: usize, rest: &str) -> ParseError {
    match rest.chars().next() {
        Some(stray) if cells < 64 && !stray.is_whitespace() && stray != ';' => ParseError::new(
            format!("cell {} of the board is {stray:?}, not one of X, O and -", cells + 1),
        ),
        _ if cells != 64 => ParseError::new(format!("the board has {cells} cells, not 64")),
        _ => ParseError::new(format!(
            "no side to move: {}",
            ParseError::expected("X or O after the 64 cells", rest)
        )),
    }
}

impl FromStr for Position {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = token::half_width(text);
        let (position, rest) = leading(&text)?;
        match rest.trim() {
            "" | ";" => Ok(position),
            rest => Err(ParseError::expected("nothing after the side to move", rest)),
        }
    }
}

/// The board line.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::with_capacity(66);
        line.extend(Square::all().map(|square| symbol(self.cell(square))));
        line.extend([' ', symbol(Some(self.side_to_move()))]);
        f.pad(&line)
    }
}
