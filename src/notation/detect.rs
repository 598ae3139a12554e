//! Tells from a line what kind of record begins on it.
//!
//! A line that only resembles a format counts as that format, so that a slip is reported by its
//! parser and not passed over as a title.

use super::pasted::{self, Row};
use super::{board_line, fen, json, logistello, pgn, token, transcript, tree};

/// So many squares in a row are no accident, even in the middle of a sentence.
const TELLING_MOVES: usize = 6;
/// So many cells, among a line's first 64 characters, make it a board line.
const TELLING_CELLS: usize = 40;
/// How many fields may stand before the moves in a row with no header.
const MOST_LABELS: usize = 12;

/// Where a kind has a text, that is the line without its label and comment.
pub(super) enum Kind<'a> {
    /// Nothing, a comment or a ruler.
    Blank,
    /// GGF or SGF.
    Tree,
    Pgn,
    Json,
    Fen(&'a str),
    Board(&'a str),
    Diagram(Row),
    Logistello(&'a str),
    Moves(&'a str),
    /// Part of a game, in no form that can be read.
    Fragment,
    Prose,
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['%', '#']) || line.starts_with("//")
}

/// A line without its comment, and without the quotes or empty fields that a spreadsheet adds.
pub(super) fn content(line: &str) -> &str {
    let end = line.find(['%', '#']).unwrap_or(line.len());
    line[..end].trim_matches(|c: char| c.is_whitespace() || "\"',`".contains(c))
}

pub(super) fn kind(line: &str) -> Kind<'_> {
    // These look at the start alone: the rest may be a thousand more games.
    if line.is_empty() || is_comment(line) {
        Kind::Blank
    } else if pgn::is_tag_line(line) {
        Kind::Pgn
    } else if json::is_object(line) {
        Kind::Json
    } else if tree::start(line).is_some() {
        Kind::Tree
    } else {
        plain_kind(content(line))
    }
}

fn plain_kind(text: &str) -> Kind<'_> {
    if logistello::is_game(text) {
        Kind::Logistello(text)
    } else if transcript::is_move_like(text) {
        Kind::Moves(without_name(text))
    } else if let Some(board) = board(text) {
        Kind::Board(board)
    } else if let Some(row) = Row::parse(text) {
        Kind::Diagram(row)
    } else if is_short_board(text) {
        Kind::Board(text)
    } else if fen::is_fen(text) {
        Kind::Fen(text)
    } else if let Some(moves) = labelled_moves(text) {
        Kind::Moves(moves)
    } else if has_moves(text)
        || is_mostly_squares(text)
        || text.contains("]B[")
        || text.contains("];B[")
    {
        Kind::Fragment
    } else if text.contains(char::is_alphanumeric) && !pasted::is_border(text) {
        Kind::Prose
    } else {
        Kind::Blank
    }
}

fn is_cell(symbol: char) -> bool {
    board_line::cell(symbol).is_some()
}

/// Whether a word is made of cells, for the most part, and is more than a ruler.
fn has_discs(word: &str) -> bool {
    let has_disc =
        word.contains(['X', 'x', 'O', 'o']) || word.contains('*') && word.contains(['-', '.']);
    has_disc && 2 * word.chars().filter(|&c| is_cell(c)).count() > word.chars().count()
}

/// The board line, after any number, name or command. It may have a slip in it.
fn board(line: &str) -> Option<&str> {
    let mut words = line.split([' ', '\t', ',', ';', ':', '=', '"']);
    let cells =
        line.chars().filter(|&c| !c.is_whitespace() && c != ',').take(64).filter(|&c| is_cell(c));
    match words.clone().find(|word| matches!(word.len(), 64 | 65) && word.chars().all(is_cell)) {
        Some(word) if has_discs(word) || word != line => Some(&line[line.find(word)?..]),
        _ => (cells.count() >= TELLING_CELLS && words.any(has_discs)).then_some(line),
    }
}

/// Whether a line begins with a word of cells, though far too few.
fn is_short_board(line: &str) -> bool {
    let word = line.split([' ', '\t', ';']).next().unwrap_or_default();
    word.len() >= 4 && word.chars().all(is_cell) && has_discs(word)
}

/// The moves after a label, as in `Moves: f5d6`, after a row's first fields, or at the end of a
/// lone link.
fn labelled_moves(line: &str) -> Option<&str> {
    let is_link = line.starts_with("http") && !line.contains(' ');
    let ends: &[char] = if is_link { &['=', '/'] } else { &[':', '\t', ',', ';'] };
    let mut splits =
        line.match_indices(ends).take(MOST_LABELS).map(|(at, _)| line.split_at(at + 1));
    let (label, moves) = splits.find(|(_, moves)| {
        let (played, rest) = transcript::leading(moves);
        played.len() >= 2 && rest.is_empty()
    })?;
    (!has_moves(label)).then_some(moves)
}

/// Lists of openings give each a name, after a tab.
fn without_name(line: &str) -> &str {
    match line.split_once('\t') {
        Some((moves, name))
            if transcript::leading(moves).0.len() > 1
                && transcript::leading(name).0.is_empty()
                && !has_moves(name) =>
        {
            moves
        }
        _ => line,
    }
}

/// Whether squares make up three quarters of a line's letters and digits, as in `f5xd6c3`.
fn is_mostly_squares(line: &str) -> bool {
    let squares = line.char_indices().filter(|&(at, _)| token::square(&line[at..]).is_ok()).count();
    squares >= 2 && 4 * (2 * squares) >= 3 * line.chars().filter(|c| c.is_alphanumeric()).count()
}

fn has_moves(mut line: &str) -> bool {
    while let Some(first) = line.chars().next() {
        let (moves, rest) = if token::square(line).is_ok() {
            transcript::leading(line)
        } else {
            (Vec::new(), line)
        };
        if moves.len() >= TELLING_MOVES {
            return true;
        }
        line = if rest.len() < line.len() { rest } else { &line[first.len_utf8()..] };
    }
    false
}
