//! What each instruction set must offer.

use super::{Board, Square, SquareSet};

/// The board operations of one instruction set. Holding a value proves that the processor has it.
pub(crate) trait Isa: Copy + Send + Sync {
    /// Runs `body` in a function compiled for this instruction set.
    ///
    /// A hot function wraps its body in this, as an `#[inline(always)]` closure, so that the
    /// operations below are inlined into it.
    fn enter<T>(self, body: impl FnOnce() -> T) -> T;

    /// The mover's legal squares.
    fn moves(self, board: Board) -> SquareSet;

    /// The discs that a move on an empty square would turn; none if it is illegal.
    fn flips(self, board: Board, square: Square) -> SquareSet;

    /// Discs of the opponent that can never be turned. It may miss some.
    fn stable_opponents(self, board: Board) -> SquareSet;

    /// With these four squares empty, whether the final score is above an even `alpha`. `None` if a
    /// search finds that faster.
    #[inline(always)]
    fn last_four(self, _board: Board, _empties: SquareSet, _alpha: i32) -> Option<bool> {
        None
    }

    /// The board after a legal move, seen by the other side.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.after(square, self.flips(board, square))
    }
}
