//! Scores for moves that the caller chooses.

use super::{Engine, Limits, Line};
use crate::board::SquareSet;
use crate::game::{Move, Position};

/// The search depth for a move that the book lacks. It takes a few milliseconds.
const DEFAULT_DEPTH: u32 = 8;

impl Engine {
    /// A line for each of `moves`, which must be legal, and perhaps for others. With no limits, the
    /// book's scores are used where it has them.
    pub(crate) fn score_moves(
        &mut self,
        position: &Position,
        moves: &[Move],
        limits: Option<Limits>,
    ) -> Vec<Line> {
        let mut lines = if limits.is_none() { self.book_lines(position) } else { Vec::new() };
        let is_unknown = |played: &&Move| lines.iter().all(|line| line.first_move() != **played);
        let unknown: Vec<_> = moves.iter().filter(is_unknown).collect();
        if !unknown.is_empty() {
            let squares: SquareSet = unknown.iter().filter_map(|played| played.square()).collect();
            let limits = limits.unwrap_or(Limits::NONE.depth(DEFAULT_DEPTH));
            let limits = limits.lines(usize::MAX).excluding(!squares);
            lines.extend(self.analyze(position, &limits).lines);
        }
        lines
    }
}
