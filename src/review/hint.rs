//! A move to suggest to a player, and why.

use super::features::frontier_flips;
use super::variation::Variation;
use super::{ReviewedMove, spaced};
use crate::board::{Square, SquareSet};
use crate::engine::{Engine, Limits};
use crate::game::Position;

/// Far beyond a player's sight, yet found for every move in a blink.
const DEPTH: u32 = 10;
const EXACT_EMPTIES: u32 = 16;
/// As much of a line as a player can follow without moving discs.
const QUOTED_PLIES: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub best: Square,
    /// In discs for the player.
    pub score: f64,
    pub exact: bool,
    /// Sentences: what is good in the move, and what is bad in the most tempting mistake.
    pub notes: Vec<String>,
}

impl Hint {
    /// The hint for the side to move, if it has a move.
    pub fn new(engine: &mut Engine, position: Position) -> Option<Self> {
        position.legal_squares().next()?;
        let depth = if position.empties() <= EXACT_EMPTIES { EXACT_EMPTIES } else { DEPTH };
        let analysis = engine.analyze(&position, &Limits::exact().depth(depth).lines(usize::MAX));
        let mut lines = analysis.lines.into_iter().map(|line| Variation {
            start: position,
            moves: line.moves,
            score: line.score,
            exact: line.exact,
        });
        let best = lines.next()?;
        let others = lines.map(|line| ReviewedMove::new(&line, &best));
        let notes = [merit(&best)].into_iter().chain(warning(others)).collect();
        Some(Self { best: best.square(), score: best.score, exact: best.exact, notes })
    }
}

/// The plainest fact that sets a move apart from the others.
fn merit(best: &Variation) -> String {
    let (board, square, opponent) = (best.start.board(), best.square(), (!best.player()).title());
    let others = || (board.moves() ^ square.set()).into_iter();
    let is_least = |measure: &dyn Fn(Square) -> u32| {
        others().all(|other| measure(square) <= measure(other))
            && others().any(|other| measure(square) < measure(other))
    };
    let replies = |square| board.play(square).moves().len();
    if others().next().is_none() {
        "It is your only move.".to_owned()
    } else if board.play(square).is_over() {
        "It ends the game.".to_owned()
    } else if SquareSet::CORNERS.contains(square) {
        "It takes a corner, which can never be flipped.".to_owned()
    } else if replies(square) == 0 {
        format!("It forces {opponent} to pass.")
    } else if is_least(&replies) {
        format!("It leaves {opponent} as few moves as any does: {}.", replies(square))
    } else if is_least(&|square| frontier_flips(board, square)) {
        "It is a quiet move: no other flips fewer discs that touch empty squares.".to_owned()
    } else {
        let line = spaced(&best.moves[..best.moves.len().min(QUOTED_PLIES)]);
        format!("No other move scores better; the game may go on {line}.")
    }
}

/// The fault of the mistake that a beginner would like best: a corner, or else the most flips.
fn warning(others: impl Iterator<Item = ReviewedMove>) -> Option<String> {
    let temptation = |other: &ReviewedMove| {
        let flips = other.position.board().flips(other.played).len();
        (SquareSet::CORNERS.contains(other.played), flips)
    };
    let tempting = others.filter(|other| !other.reasons.is_empty()).max_by_key(temptation)?;
    Some(format!("Avoid {}: {}", tempting.played, tempting.notes().swap_remove(0)))
}
