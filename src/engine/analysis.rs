//! What a search found.

use std::time::Duration;

use crate::game::Move;

/// The result of a search, or its progress so far. Scores are in discs for the side to move,
/// empty squares going to the winner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The moves asked for, best first: one pass if the mover is blocked, none if the game is over.
    pub lines: Vec<Line>,
    /// The score of the best move, or of the finished game.
    pub score: f64,
    /// Whether `score` is the proven final score.
    pub exact: bool,
    /// How many discs ahead the search looked.
    pub depth: u32,
    /// For a search that reached the end of the game, how sure each of its cuts was, in percent.
    /// Only a proof has 100.
    pub(crate) confidence: Option<u8>,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Analysis {
    /// The best move, unless the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(Line::first_move)
    }
}

/// A move, its score, and the play that the search expects after it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The move and its expected continuation, passes included. Never empty.
    pub moves: Vec<Move>,
    /// In discs for the side to move: a true score, not a bound.
    pub score: f64,
    /// Whether `score` is the proven final score.
    pub exact: bool,
}

impl Line {
    /// The move that this line scores.
    pub fn first_move(&self) -> Move {
        self.moves[0]
    }
}
