//! Transcripts in a text, where they may have a label or a remark, and run over several lines.
//!
//! A file can as well hold a game on each line, so a line joins the game above only if it cannot
//! begin one of its own, or if the numbers or the layout say that it belongs there.

use std::str::FromStr;

use super::syntax::{Context, DELIMITERS, Parsed, Syntax, content};
use super::{diagram, logistello, obf, remark, sensei};
use crate::game::{Game, Move};
use crate::notation::commentary::{Commentary, SIGNS};
use crate::notation::lines::{TextLine, TextLines};
use crate::notation::transcript::{is_legal, leading, unspaced_squares};
use crate::notation::{ParseError, Record, board_line, token, transcript};

pub(super) const SYNTAX: Syntax =
    Syntax { name: "transcript", begins: |line| transcript::is_move_like(&content(line)), read };

pub(super) const LABELLED: Syntax =
    Syntax { name: "transcript", begins: |line| after_label(&content(line)).is_some(), read };

/// This many squares in a row are meant as a game, even if they are illegal and inside a sentence.
const MIN_MOVES_IN_PROSE: usize = 6;
/// How many words of a line are tried as the start of the moves.
const MAX_STARTS: usize = 12;

fn read(line: TextLine, lines: &mut TextLines, context: &mut Context) -> Option<Parsed> {
    let text = &*content(line.text());
    if may_be_caption(text) && diagram::is_next(lines) {
        context.side = diagram::side_to_move(text).or(context.side);
        return None;
    }
    let mut record = read_wrapped(text, find(text)?, line.number, lines);
    // A finished game is handed over without waiting for another line.
    if context.is_sensei || lines.has_arrived() {
        context.is_sensei = sensei::read_tags(&mut record, lines);
    }
    Some(record)
}

/// Whether a line is a sentence with a few moves, such as `After f5d6c3, White to move`.
fn may_be_caption(line: &str) -> bool {
    !transcript::is_move_like(line)
        && remark::squares(line) < MIN_MOVES_IN_PROSE
        && starts(line).all(|(label, _)| !is_delimited(label))
}

fn extended(mut game: Game, moves: &str) -> Result<Game, ParseError> {
    // `(3. d3)` after a move is PGN's variation, which must not be played as the next move.
    let is_variation = |(at, _): (usize, &str)| {
        let (number, rest) = moves[at + 1..].split_once('.').unwrap_or_default();
        number.trim().parse::<u8>().is_ok()
            && token::turn(rest.trim_start_matches(['.', ' '])).is_ok()
            && (!game.turns().is_empty() || remark::squares(&moves[..at]) > 0)
    };
    if moves.match_indices('(').any(is_variation) {
        return Err(ParseError::new(
            "a variation is read only in PGN: add a tag such as [Event \"?\"] above the game",
        ));
    }
    transcript::extend(&mut game, moves).map(|()| game)
}

/// Keeps a sign and a comment that follow a line's `moves` as in PGN: `c7? {Too early}`.
fn annotate(commentary: &mut Commentary, game: &Game, line: &str, moves: &str) {
    let remark = line.rsplit_once(moves).map_or("", |(_, remark)| remark);
    let (disc, rest) = (game.placements().count(), remark.trim_start_matches(['!', '?']));
    let sign = SIGNS.into_iter().find(|&sign| sign == &remark[..remark.len() - rest.len()]);
    if let Some(sign) = sign.filter(|_| moves.ends_with(char::is_numeric)) {
        commentary.at(disc).sign = sign;
    }
    if let Some((comment, _)) =
        rest.trim_start().strip_prefix('{').and_then(|it| it.split_once('}'))
    {
        commentary.comment(disc, comment.trim());
    }
}

/// Reads the game that begins with the moves `first` of `line`, which has this number.
fn read_wrapped(line: &str, first: &str, mut number: usize, lines: &mut TextLines) -> Parsed {
    let (mut game, mut commentary) = (extended(Game::default(), first), Commentary::default());
    game.iter().for_each(|game| annotate(&mut commentary, game, line, first));
    let has_numbered_moves =
        transcript::move_number(first).is_some() && first.split_whitespace().count() > 2;
    // The line spacing of this game: 1, or more in a file with blank lines throughout.
    let mut spacing = None;
    while !game.as_ref().is_ok_and(|game| game.position().is_over()) {
        let joined = lines.next_with(|line| {
            let text = &*content(line.text());
            let (played, rest) = leading(text);
            let is_pass = played == [Move::Pass] && rest.is_empty();
            // The last line of numbered moves may be one move and PGN's marks: `2. c7? *`.
            let is_marked = has_numbered_moves
                && transcript::move_number(text).is_some()
                && played.len() == 1
                && rest.starts_with(['!', '?', '{', '*']);
            if transcript::move_number(text) == Some(1)
                || (logistello::SYNTAX.begins)(text)
                || !is_pass && !is_marked && !transcript::is_move_like(text)
                || after_code(text).is_some()
            {
                return None;
            }
            let moves = if is_marked { remark::strip(text, 1) } else { without_remark(text) };
            let gap = line.number - number;
            let belongs = spacing.is_some_and(|spacing| gap <= spacing)
                || has_numbered_moves && transcript::move_number(moves).is_some();
            let longer = game.clone().and_then(|game| extended(game, moves));
            let joins = match extended(Game::default(), moves) {
                Ok(alone) => belongs && (longer.is_ok() || alone.moves().len() <= 2),
                Err(_) => belongs || longer.is_ok(),
            };
            if joins && let Ok(longer) = &longer {
                annotate(&mut commentary, longer, text, moves);
            }
            joins.then_some((longer, gap))
        });
        let Some((longer, gap)) = joined else { break };
        (game, number, spacing) = (longer, number + gap, spacing.or(Some(gap)));
    }
    game.map(|game| Record { commentary, ..game.into() })
}

/// The moves of a line, without its label and remark.
pub(super) fn find(line: &str) -> Option<&str> {
    let unlabelled = || transcript::is_move_like(line).then_some(line);
    after_code(line).or_else(unlabelled).or_else(|| after_label(line)).map(without_remark)
}

/// The line, split before each word that begins with a square.
fn starts(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let splits = line.char_indices().map(|(at, _)| line.split_at(at));
    let is_start = |(label, moves): &(&str, &str)| {
        token::square(moves).is_ok() && !label.ends_with(|c: char| c.is_ascii_alphanumeric())
    };
    splits.filter(is_start).take(MAX_STARTS)
}

/// Whether a label ends as one does in `Moves: f5d6`, in a row's fields, or in a link.
fn is_delimited(label: &str) -> bool {
    let gap = &label[label.trim_end_matches(|c: char| !c.is_alphabetic()).len()..];
    gap.contains(DELIMITERS) || gap.ends_with('/') && label.starts_with("http")
}

/// The moves after a label that looks like moves itself, as in `A1: f5d6`.
fn after_code(line: &str) -> Option<&str> {
    let is_game = |(label, moves): &(&str, &str)| {
        unspaced_squares(moves) > 1
            && is_delimited(label)
            && transcript::is_move_like(line)
            && remark::squares(label) <= 2
            && label.contains(char::is_alphabetic)
            && leading(label).0.first().is_none_or(|&first| !is_legal(&[first]))
            && is_legal(&leading(moves).0)
    };
    starts(line).find(is_game).map(|(_, moves)| moves)
}

/// The moves after a label or inside a sentence. A few squares there are no game, unless the layout
/// or a legal start shows that they are.
fn after_label(line: &str) -> Option<&str> {
    let (label, moves) = starts(line).find(|&(label, moves)| {
        let (played, rest) = leading(moves);
        let unspaced = unspaced_squares(moves);
        let is_word = rest.len() + 2 * unspaced < moves.len()
            || !rest.starts_with(|c: char| c.is_ascii_alphanumeric());
        match played.len() {
            0 | 1 => false,
            MIN_MOVES_IN_PROSE.. => true,
            _ if !is_word => false,
            _ if is_delimited(label) => rest.is_empty() || unspaced > 2 || is_legal(&played[..1]),
            _ if unspaced > 1 => unspaced > 2 || is_legal(&played[..1]),
            count => count > 2 && is_legal(&played[..2]),
        }
    })?;
    // Squares before the moves may be their mistyped start. The whole line is then refused.
    if has_moves(label) || !is_delimited(label) && remark::squares(label) > 0 {
        return Some(line);
    }
    let first_number = label.trim_end().strip_suffix("1.");
    Some(first_number.map_or(moves, |label| &line[label.len()..]))
}

fn without_remark(line: &str) -> &str {
    match line.split_once('\t') {
        // Lists of openings give each a name after a tab, and any name will do.
        Some((moves, name))
            if matches!(leading(moves), (moves, "") if moves.len() > 1)
                && leading(name).0.is_empty()
                && !has_moves(name) =>
        {
            moves
        }
        _ => remark::strip(line, 2),
    }
}

/// Whether squares make up three quarters of a line's letters and digits, as in `f5xd6c3`.
pub(super) fn is_mostly_squares(line: &str) -> bool {
    let squares = remark::squares(line);
    squares >= 2 && 4 * (2 * squares) >= 3 * line.chars().filter(|c| c.is_alphanumeric()).count()
}

/// Whether a line has a game in it, even in the middle of a word.
pub(super) fn has_moves(mut line: &str) -> bool {
    while let Some(first) = line.chars().next() {
        let (moves, rest) =
            if token::square(line).is_ok() { leading(line) } else { (Vec::new(), line) };
        if moves.len() >= MIN_MOVES_IN_PROSE || unspaced_squares(line) > 2 && is_legal(&moves) {
            return true;
        }
        line = if rest.len() < line.len() { rest } else { &line[first.len_utf8()..] };
    }
    false
}

/// Reads a transcript, a board line, or a board line and the moves from it. OBF's scores after a
/// board line are passed over.
impl FromStr for Game {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = token::half_width(text);
        let text = text.trim();
        if text.starts_with(|first| board_line::cell(first).is_some())
            || board_line::other_alphabet(text).is_some()
        {
            return obf::parse(text).map(|record| record.game);
        }
        let mut game = Self::default();
        transcript::extend(&mut game, text)?;
        if game.turns().is_empty() {
            return Err(ParseError::expected("a board line or a transcript", text));
        }
        Ok(game)
    }
}
