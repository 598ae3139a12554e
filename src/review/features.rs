//! What players look for on the board: corners, the frontier and regions.

use crate::board::{Board, Square, SquareSet};

/// The corner that `square` touches, if it is empty.
pub(super) fn empty_corner_beside(board: Board, square: Square) -> Option<Square> {
    let corners = square.set().with_neighbours() & SquareSet::CORNERS & board.empties();
    corners.into_iter().find(|&corner| corner != square)
}

/// How many of the discs that a move turns are left touching an empty square.
pub(super) fn frontier_flips(board: Board, square: Square) -> u32 {
    (board.flips(square) & board.play(square).empties().with_neighbours()).len()
}

/// The empty squares that are joined to the empty `square` by sides or corners.
pub(super) fn region(board: Board, square: Square) -> SquareSet {
    let mut region = square.set();
    loop {
        let grown = region.with_neighbours() & board.empties();
        if grown == region {
            return region;
        }
        region = grown;
    }
}
