//! Static evaluation, from scratch or by an incremental update from the parent.

use super::child_cache::{LineKey, Rating};
use super::worker::Worker;
use crate::board::{Board, Square, SquareSet};
use crate::eval::{Evaluation, Indices, Kernel};

/// A node whose children are being rated.
pub(super) struct Parent {
    board: Board,
    moves: SquareSet,
    pub key: LineKey,
    /// The pattern indices as the side that moves next sees them, once a child has needed them.
    indices: Option<Indices>,
}

impl Parent {
    #[inline(always)]
    pub fn new(board: Board, moves: SquareSet) -> Self {
        Self { board, moves, key: LineKey::new(board), indices: None }
    }

    /// The place of a move among all, in the order of their squares.
    #[inline(always)]
    pub fn place(&self, square: Square) -> usize {
        SquareSet(self.moves.0 & (square.set().0 - 1)).len() as usize
    }
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn evaluate(&mut self, board: Board) -> Evaluation {
        self.nodes += 1;
        self.network.evaluate(self.isa, board)
    }

    /// Rates the `child` that the parent's move on `square` led to, and caches the rating.
    #[inline(always)]
    pub(super) fn rate(&mut self, parent: &mut Parent, square: Square, child: Board) -> Rating {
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
            // SAFETY: these are the child's features.
            unsafe {
                self.network.evaluate_features(self.isa, &indexer.features(child, &indices, moves))
            }
        };
        let rating = Rating::new(moves[0], static_eval);
        self.data.child_cache.line(parent.key).set(parent.place(square), rating);
        rating
    }
}
