//! Choosing the move to play in a game, which needs no score when there is no choice.

use super::{Analysis, Engine, Limits, Stop};
use crate::game::{Move, Position};

/// A move to play.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub played: Move,
    /// In discs for the mover; unknown for a move made without thought.
    pub score: Option<f64>,
    pub nodes: u64,
}

impl Engine {
    /// The move to play: a pass if the mover is blocked or the game is over, an only move at
    /// once, and otherwise the best that a search finds.
    pub(crate) fn choose_move(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Choice {
        if position.board().moves().len() < 2 {
            let played = position.legal_squares().next().map_or(Move::Pass, Move::Place);
            return Choice { played, score: None, nodes: 0 };
        }
        let analysis = self.search(position, limits, stop, progress);
        let played = analysis.best_move().expect("the mover has a move");
        Choice { played, score: Some(analysis.score), nodes: analysis.nodes }
    }
}
