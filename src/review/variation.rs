//! A line of play with its score.

use crate::board::Square;
use crate::engine::Line;
use crate::game::{Color, Move, Position};

/// Legal moves from a position in which the side to move is not blocked, or the game is over.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variation {
    pub start: Position,
    pub moves: Vec<Move>,
    /// In discs for the side to move at the start.
    pub score: f64,
    pub exact: bool,
}

impl Variation {
    pub fn new(start: Position, Line { moves, score, exact }: Line) -> Self {
        Self { start, moves, score, exact }
    }

    /// The side that makes the first move.
    pub fn player(&self) -> Color {
        self.start.side_to_move()
    }

    /// The first move.
    pub fn square(&self) -> Square {
        self.moves.first().and_then(|first| first.square()).expect("the player has a move")
    }

    pub fn score_for(&self, color: Color) -> f64 {
        seen_by(color, self.player(), self.score)
    }

    /// This line, begun one disc earlier: `square` leads from `start` to it, perhaps by a pass.
    pub fn preceded_by(&self, start: Position, square: Square) -> Self {
        let player = start.side_to_move();
        let pass = (self.player() == player).then_some(Move::Pass);
        let moves = [square.into()].into_iter().chain(pass).chain(self.moves.iter().copied());
        Self { start, moves: moves.collect(), score: self.score_for(player), exact: self.exact }
    }

    pub fn end(&self) -> Position {
        self.start.play_all(&self.moves).expect("lines are legal")
    }
}

/// The `score` of `owner`, as `viewer` counts it. Subtraction avoids `-0.0` for a draw.
pub(super) fn seen_by(viewer: Color, owner: Color, score: f64) -> f64 {
    if viewer == owner { score } else { 0.0 - score }
}
