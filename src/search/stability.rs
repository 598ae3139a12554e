//! The stability cutoff.

use crate::board::{Board, Isa};

/// The upper bound `64 - 2 * stable opponent discs`, if it is at most `alpha`.
#[inline(always)]
pub(super) fn stability_cut(isa: impl Isa, board: Board, empties: u32, alpha: i32) -> Option<i32> {
    // Counting stable discs is slow, and seldom finds more than `opponent's discs - spare`.
    let spare = 2 * empties as i32 - 3;
    if 64 - 2 * (board.opponent().len() as i32 - spare) > alpha {
        return None;
    }
    let ceiling = 64 - 2 * isa.stable_opponents(board).len() as i32;
    (ceiling <= alpha).then_some(ceiling)
}
