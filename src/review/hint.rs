//! A move to suggest to a player, and why.

use serde::Serialize;

use super::features::frontier_flips;
use super::variation::Variation;
use super::{Reason, ReviewedMove, spaced};
use crate::board::{Square, SquareSet};
use crate::engine::{Engine, Limits};
use crate::game::Position;

/// Deeper than a player reads, yet quick enough to score every move.
const DEPTH: u32 = 10;
const EXACT_EMPTIES: u32 = 16;
/// As much of a line as a player can follow without moving discs.
const QUOTED_PLIES: usize = 4;

/// A move to suggest to a player, and why.
///
/// ```
/// use outflank::{Engine, Game, Hint};
/// let game: Game = "d3c3b3d2e1d6d7e3".parse()?;
/// let hint = Hint::new(&mut Engine::default(), game.position()).unwrap();
/// assert_eq!(hint.notes[0], "It ends the game.");
/// # Ok::<(), outflank::notation::ParseError>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    #[serde(rename = "move")]
    pub best: Square,
    /// In discs for the player.
    pub score: f64,
    /// Whether `score` is the proven final score.
    pub exact: bool,
    /// Sentences: what is good in the move, and what is bad in the most tempting mistake.
    pub notes: Vec<String>,
}

impl Hint {
    /// The hint for the side to move, if it has a move.
    pub fn new(engine: &mut Engine, position: Position) -> Option<Self> {
        position.legal_squares().next()?;
        let depth = if position.empties() <= EXACT_EMPTIES { EXACT_EMPTIES } else { DEPTH };
        let analysis = engine.analyze(&position, &Limits::NONE.depth(depth).lines(usize::MAX));
        let mut lines = analysis.lines.into_iter().map(|line| Variation::new(position, line));
        let best = lines.next()?;
        let others = lines.map(|line| ReviewedMove::new(&line, Some(best.clone())));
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
        format!("No move leaves {opponent} fewer replies: {}.", replies(square))
    } else if is_least(&|square| frontier_flips(board, square).len()) {
        "It is a quiet move: no other flips fewer discs that touch empty squares.".to_owned()
    } else {
        let line = spaced(&best.moves[..best.moves.len().min(QUOTED_PLIES)]);
        format!("No other move scores better; the game may go on {line}.")
    }
}

/// A warning about the mistake that would tempt a beginner most: a corner, or else the most flips.
fn warning(others: impl Iterator<Item = ReviewedMove>) -> Option<String> {
    let temptation = |other: &ReviewedMove| {
        let flips = other.position.board().flips(other.played).len();
        (SquareSet::CORNERS.contains(other.played), flips)
    };
    // `merit` already names a corner or a pass that the best move gains.
    let is_new = |reason: &Reason| !matches!(reason.name, "corner-missed" | "pass-missed");
    let faults = others.filter_map(|other| {
        let reason = other.reasons.iter().find(|reason| is_new(reason))?;
        Some((temptation(&other), reason.text.clone()))
    });
    faults.max().map(|(_, note)| format!("Beware: {note}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    fn variation(game: &str, moves: &str, score: f64) -> Variation {
        let start = game.parse::<Game>().unwrap().position();
        let moves = moves.split(' ').map(|name| name.parse().unwrap()).collect();
        Variation { start, moves, score, exact: false }
    }

    #[test]
    fn a_merit_is_a_fact_of_the_board() {
        let merit = |game, moves| merit(&variation(game, moves, 0.0));
        assert!(merit("d3c3b3b2f5a3", "a1").starts_with("It takes a corner"));
        assert_eq!(merit("d3c3b3b2f5a3a1", "c1"), "It forces Black to pass.");
        assert_eq!(merit("f5", "f6"), "No move leaves Black fewer replies: 4.");
        assert!(merit("f5d6", "c7 f6").ends_with("may go on c7 f6."));
    }

    #[test]
    fn only_a_real_mistake_is_warned_of() {
        let best = variation("d3c3b3", "e3 f3 e2 f1 c5 f5 f4 c6", 0.0);
        let warning = |score| {
            warning(
                [ReviewedMove::new(
                    &variation("d3c3b3", "b2 c4 e3 c2 d6 e2 e1 f1 g1", score),
                    Some(best.clone()),
                )]
                .into_iter(),
            )
        };
        assert!(warning(-20.0).unwrap().starts_with("Beware: b2 "));
        assert_eq!(warning(-0.5), None);
    }
}
