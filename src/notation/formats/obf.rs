//! A board line and what may follow it: OBF's scores, as in `; G8:+18; H1:+12;`, moves, a line of
//! Edax's book, or a remark.

use nom::character::complete::{char, i32, space0};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::remark;
use super::syntax::{DELIMITERS, Parsed, Syntax, content};
use crate::game::{Game, Move, Position};
use crate::notation::{EdaxBookRow, Record, board_line, token, transcript};

pub(super) const SYNTAX: Syntax = Syntax {
    name: "obf",
    begins: |line| find_board(&content(line)).is_some(),
    read: |line, _, _| find_board(&content(line.text())).map(parse_with_remark),
};

/// A board line with far too few cells, which is refused.
pub(super) const TOO_SHORT: Syntax = Syntax {
    name: "obf",
    begins: |line| is_short_board(&content(line)),
    read: |line, _, _| Some(parse(&content(line.text()))),
};

/// A line with this many cells among its first 64 characters is meant as a board line.
const MIN_CELLS: usize = 40;
/// How many fields may stand before a board whose rows are set apart.
const MAX_LABELS: usize = 12;
/// The score that Edax gives to its marker for the end of a list.
const NO_SCORE: i32 = -127;

fn is_cell(symbol: char) -> bool {
    board_line::cell(symbol).is_some()
}

/// Whether a word is made of cells, for the most part, and is more than a ruler.
fn has_discs(word: &str) -> bool {
    let has_disc =
        word.contains(['X', 'x', 'O', 'o']) || word.contains('*') && word.contains(['-', '.']);
    has_disc && 2 * word.chars().filter(|&c| is_cell(c)).count() > word.chars().count()
}

/// The board line, after any number, name or command. It may have a typo in it.
pub(super) fn find_board(line: &str) -> Option<&str> {
    let words = line.split(|c: char| !is_cell(c) && !c.is_alphanumeric());
    let is_other = |word: &str| board_line::other_alphabet(word).is_some();
    let is_board = |word: &&str| {
        matches!(word.len(), 64 | 65) && (word.chars().all(is_cell) || is_other(word))
    };
    let labelled = |word: &str| {
        let label = &line[..line.find(word)?];
        // A ruler may be of that length too.
        let has_side = || board_line::leading(&line[label.len()..]).is_ok();
        (has_discs(word) || is_other(word) || has_side()).then(|| &line[label.len()..])
    };
    if let Some(board) = words.clone().find(is_board).and_then(labelled) {
        return Some(board);
    } else if !words.clone().any(has_discs) {
        return None;
    }
    // The rows or the cells are set apart, or there is a typo.
    let is_mostly_cells = |text: &str| {
        let symbols = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
        symbols.take(64).filter(|&c| is_cell(c)).count() >= MIN_CELLS
    };
    let ends = line.match_indices(DELIMITERS).take(MAX_LABELS).map(|(at, _)| line.split_at(at + 1));
    let mut labels =
        ends.filter(|(label, _)| label.contains(|c: char| c.is_alphanumeric() && !is_cell(c)));
    let after_label = labels.find(|(label, board)| {
        !label.split(DELIMITERS).any(has_discs) && board_line::leading(board).is_ok()
    });
    let cells: usize = words.filter(|word| word.chars().all(is_cell)).map(str::len).sum();
    after_label.map(|(_, board)| board).or((is_mostly_cells(line) || cells >= 64).then_some(line))
}

/// Whether a line begins with a word of cells, though far too few.
fn is_short_board(line: &str) -> bool {
    let word = line.split([' ', '\t', ';']).next().unwrap_or_default();
    word.len() >= 4 && word.chars().all(is_cell) && has_discs(word)
}

fn scored(input: &str) -> IResult<&str, (Move, i32)> {
    separated_pair(token::turn, (space0, char(':'), space0), i32).parse(input)
}

/// The board of a line of Egaroucid's training data, in which `X` is to move: 64 of `X`, `O` and `-`,
/// a space, and a whole score. Other programs' lists look alike, but have another side to move.
fn scored_board(line: &str) -> Option<Position> {
    let (board, score) = line.split_once(' ')?;
    score.parse().ok().filter(|score: &i32| (-64..=64).contains(score))?;
    let is_exact = board.len() == 64 && board.chars().all(|symbol| "XO-".contains(symbol));
    is_exact.then(|| format!("{board} X").parse().ok())?
}

/// `,level,move,score`, as Edax's `book export` ends each line.
fn book_line(text: &str) -> Option<EdaxBookRow> {
    let fields = text.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"']));
    let ["", level, leaf, score, ref empty @ ..] = fields.collect::<Vec<_>>()[..] else {
        return None;
    };
    let leaf = leaf.parse::<Move>().ok()?.square();
    let line = EdaxBookRow { level: level.parse().ok()?, leaf, score: score.parse().ok()? };
    empty.concat().is_empty().then_some(line)
}

pub(super) fn parse_with_remark(line: &str) -> Parsed {
    parse(line).or_else(|error| {
        let (_, rest) = board_line::leading(line)?;
        let (moves, unread) = transcript::leading(rest);
        let is_scores = rest[..rest.len() - unread.len()].contains(':');
        // Require two moves before a remark, since one square could be the remark's first word.
        let kept = remark::strip(rest, if moves.is_empty() || is_scores { 0 } else { 2 });
        parse(&line[..line.len() - rest.len() + kept.len()]).map_err(|_| error)
    })
}

/// Reads a line that has no label, remark or comment.
pub(super) fn parse(line: &str) -> Parsed {
    let (position, rest) = board_line::leading(line)
        .or_else(|error| scored_board(line).map(|position| (position, "")).ok_or(error))?;
    let mut record = Record { book_line: book_line(rest), ..Game::new(position).into() };
    // A value after the board, as in `:0.73`, is a label of some data set.
    let is_labelled = rest.trim_start().strip_prefix(':').and_then(token::decimal).is_some();
    if record.book_line.is_some() || is_labelled {
        return Ok(record);
    } else if !rest.contains(':') {
        transcript::extend(&mut record.game, rest)?;
        return Ok(record);
    }
    let fields = rest.split([';', ',', '\t']).map(|field| field.trim_matches([' ', '"']));
    for field in fields.filter(|field| !field.is_empty()) {
        match token::whole(scored, "a move and its score, such as G8:+18", field)? {
            (_, NO_SCORE) => {}
            scored => record.scores.push(scored),
        }
    }
    Ok(record)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_kept_without_the_end_marker() {
        let record = parse(&format!("{}; F5:+2; d3:-4; --:-127;", Position::START)).unwrap();
        assert_eq!(record.scores, [("f5".parse().unwrap(), 2), ("d3".parse().unwrap(), -4)]);
    }
}
