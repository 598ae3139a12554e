//! Tells from a line what kind of record begins on it.
//!
//! A line that only resembles a format counts as that format, so that a slip is reported by its
//! parser and not passed over as a title.

use super::pasted::Row;
use super::{board_line, fen, json, logistello, pgn, token, transcript, tree};

/// So many squares in a row are no accident, even in the middle of a sentence.
const TELLING_MOVES: usize = 6;
/// So many cells, among a line's first 64 characters, make it a board line.
const TELLING_CELLS: usize = 40;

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

impl Kind<'_> {
    pub fn is_prose(&self) -> bool {
        matches!(self, Self::Prose)
    }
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
    let text = content(line);
    if line.is_empty() || is_comment(line) {
        Kind::Blank
    } else if pgn::is_tag_line(line) {
        Kind::Pgn
    } else if json::is_object(line) {
        Kind::Json
    } else if tree::start(line).is_some() {
        Kind::Tree
    } else if logistello::is_game(text) {
        Kind::Logistello(text)
    } else if transcript::is_move_like(text) {
        Kind::Moves(without_name(text))
    } else if let Some(board) = labelled_board(text).or(is_board_like(text).then_some(text)) {
        Kind::Board(board)
    } else if let Some(row) = Row::parse(text) {
        Kind::Diagram(row)
    } else if is_short_board(text) {
        Kind::Board(text)
    } else if fen::is_fen(text) {
        Kind::Fen(text)
    } else if let Some(moves) = labelled_moves(text) {
        Kind::Moves(moves)
    } else if has_moves(text) || text.contains("]B[") || text.contains("];B[") {
        Kind::Fragment
    } else if line.contains(char::is_alphanumeric) {
        Kind::Prose
    } else {
        Kind::Blank
    }
}

fn is_cell(symbol: char) -> bool {
    board_line::cell(symbol).is_some()
}

fn is_ruler(text: &str) -> bool {
    let mut symbols = text.chars().filter(|c| !c.is_whitespace());
    symbols.next().is_none_or(|first| symbols.all(|symbol| symbol == first))
}

fn is_board_like(line: &str) -> bool {
    let start = || line.chars().filter(|c| !c.is_whitespace()).take(64);
    // A title between dashes has cells enough, but no discs among them.
    let has_disc = line.split_whitespace().any(|word| {
        word.contains(['X', 'x', 'O', 'o', '*'])
            && word.chars().filter(|&c| is_cell(c)).count() * 2 > word.chars().count()
            && (word.len() == 1 || !is_ruler(word) || !word.contains('*'))
    });
    start().filter(|&c| is_cell(c)).count() >= TELLING_CELLS && has_disc && !is_ruler(line)
}

/// Whether a line begins with a word of cells, though far too few.
fn is_short_board(line: &str) -> bool {
    let word = line.split([' ', '\t', ';']).next().unwrap_or_default();
    word.len() >= 4 && word.chars().all(is_cell) && word.contains(['X', 'O']) && !is_ruler(word)
}

/// The board line after a number, a name or a command, if there is one, and it is whole.
fn labelled_board(line: &str) -> Option<&str> {
    let word = line
        .split([' ', '\t', ',', ';', ':', '=', '"'])
        .find(|word| matches!(word.len(), 64 | 65) && word.chars().all(is_cell))?;
    Some(&line[line.find(word)?..]).filter(|board| !is_ruler(board))
}

/// The moves after a label, as in `Moves: f5d6`, or at the end of a lone link.
fn labelled_moves(line: &str) -> Option<&str> {
    let is_link = line.starts_with("http") && !line.contains(' ');
    let (_, moves) =
        if is_link { line.rsplit_once(['=', '/']) } else { line.rsplit_once([':', '\t']) }?;
    let (played, rest) = transcript::leading(moves);
    (played.len() >= 2 && rest.is_empty() && !moves.starts_with("//")).then_some(moves)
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
