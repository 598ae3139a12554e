//! Parity: the first to play in an odd region of empty squares tends to get its last move.

use crate::board::{Board, Square, SquareSet};

const QUADRANTS: [SquareSet; 4] = [
    SquareSet(0x0f0f_0f0f),
    SquareSet(0xf0f0_f0f0),
    SquareSet(0x0f0f_0f0f << 32),
    SquareSet(0xf0f0_f0f0 << 32),
];

/// The quarter of the board that a square is in.
#[inline(always)]
pub(super) fn quadrant(square: Square) -> SquareSet {
    SquareSet(QUADRANTS[0].0 << (square.index() & 0b100_100))
}

/// The quadrants with an odd number of empty squares.
#[inline(always)]
pub(super) fn odd_quadrants(empties: SquareSet) -> SquareSet {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant.0 * u64::from((empties & quadrant).len() % 2);
    }
    SquareSet(odd)
}

/// The empty squares with no empty neighbour. A move there leaves no reply in its region.
#[inline(always)]
pub(super) fn isolated_squares(board: Board) -> SquareSet {
    board.empties() & !board.empties().neighbours()
}

/// The move that is likeliest to be good, by parity and then by its square.
#[inline(always)]
pub(super) fn likeliest(moves: SquareSet, odd: SquareSet, isolated: SquareSet) -> Square {
    let by_parity = preferring(preferring(moves, odd), isolated);
    preferring(preferring(by_parity, SquareSet::CORNERS), !SquareSet::X_SQUARES).pop()
}

/// `squares & preferred`, or `squares` if that is empty.
#[inline(always)]
fn preferring(squares: SquareSet, preferred: SquareSet) -> SquareSet {
    std::hint::select_unpredictable(squares.intersects(preferred), squares & preferred, squares)
}
