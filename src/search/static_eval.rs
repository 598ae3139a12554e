//! Static evaluation, from scratch or by an incremental update from the parent.

use super::child_cache::{CacheKey, Estimate};
use super::stretch::stretched;
use super::worker::Worker;
use crate::board::{Board, Square, SquareSet};
use crate::eval::{DiscIndices, Evaluation, Kernel};

/// A node whose children are being evaluated.
pub(super) struct Parent {
    board: Board,
    pub moves: SquareSet,
    pub key: CacheKey,
    /// The pattern indices from the children's point of view, computed on first use.
    indices: Option<DiscIndices>,
}

impl Parent {
    #[inline(always)]
    pub fn new(board: Board, moves: SquareSet) -> Self {
        Self { board, moves, key: CacheKey::new(board), indices: None }
    }

    /// The index of a move among the legal moves, in square order.
    #[inline(always)]
    pub fn place(&self, square: Square) -> usize {
        SquareSet(self.moves.0 & (square.set().0 - 1)).len() as usize
    }
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn evaluate(&mut self, board: Board) -> Evaluation {
        self.nodes += 1;
        let evaluation = self.network.evaluate(self.isa, board);
        if evaluation.is_certain() && board.is_over() {
            return evaluation;
        }
        self.stretch(evaluation, board)
    }

    #[inline(always)]
    fn stretch(&self, evaluation: Evaluation, board: Board) -> Evaluation {
        match self.shared.stretches {
            true => stretched(evaluation, board.empties().len()),
            false => evaluation,
        }
    }

    /// Evaluates the `child` that the parent's move on `square` led to, and caches the estimate.
    #[inline(always)]
    pub(super) fn evaluate_child(
        &mut self,
        parent: &mut Parent,
        square: Square,
        child: Board,
    ) -> Estimate {
        debug_assert!(child == parent.board.play(square));
        let moves = [self.isa.moves(child), self.isa.moves(child.pass())];
        let static_eval = if moves[0].is_empty() {
            self.evaluate(child)
        } else {
            self.nodes += 1;
            let (indexer, board) = (self.network.indexer(), parent.board);
            let before = match &mut parent.indices {
                Some(indices) => indices,
                none => none.insert(indexer.indices(board.pass())),
            };
            let indices = indexer.after(before, square, child.mover() ^ board.opponent());
            let features = indexer.features(child, &indices, moves);
            // SAFETY: these are the child's features.
            self.stretch(unsafe { self.network.evaluate_features(self.isa, &features) }, child)
        };
        let estimate = Estimate::evaluated(moves[0], static_eval);
        let cached = self.data.child_cache.children(parent.key);
        cached.set(parent.place(square), estimate);
        cached.has_evaluations = true;
        estimate
    }
}
