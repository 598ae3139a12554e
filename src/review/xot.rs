//! Knows an XOT game whose record does not say so.

use crate::book::{XOT_MOVES, has_xot_opening};
use crate::engine::{Engine, Limits};
use crate::game::{Game, Position};

/// Fixed, so that the answer does not depend on the limits of the review.
const DEPTH: u32 = 8;
/// The published openings are within two discs of even to another program. This allows for the
/// error of both.
const MOST_UNEVEN: f64 = 4.0;
/// The discs that the first eight moves lose in all. Players who know openings lose less.
/// Both limits were chosen on the published openings and on WTHOR games.
const LEAST_LOSS: f64 = 10.0;

/// Whether a game begins with one of the built-in openings, or with what any list of them is made
/// of: eight poor moves that leave an even position.
pub(super) fn is_recognised(engine: &mut Engine, game: &Game) -> bool {
    if game.start() != Position::START || game.turns().len() < XOT_MOVES {
        return false;
    } else if has_xot_opening(game) {
        return true;
    }
    let score = |position| engine.analyze(&position, &Limits::NONE.depth(DEPTH)).score;
    let scores: Vec<_> = game.positions().take(XOT_MOVES + 1).map(score).collect();
    // Each score is for the side to move, so the sum of two in a row is what a move lost.
    let lost: f64 = scores.windows(2).map(|pair| (pair[0] + pair[1]).max(0.0)).sum();
    scores[XOT_MOVES].abs() <= MOST_UNEVEN && lost >= LEAST_LOSS
}
