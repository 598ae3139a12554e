//! The stability cutoff.

use crate::board::{Board, Isa};

/// The most that the opponent's stable discs leave the mover, if that is no more than `alpha`.
#[inline(always)]
pub(super) fn stability_cut(isa: impl Isa, board: Board, empties: u32, alpha: i32) -> Option<i32> {
    // With fewer discs to spare than this, enough of them are seldom stable to pay for looking.
    let spare = 2 * empties as i32 - 3;
    if 64 - 2 * (board.opponent().len() as i32 - spare) > alpha {
        return None;
    }
    let ceiling = 64 - 2 * isa.stable_opponents(board).len() as i32;
    (ceiling <= alpha).then_some(ceiling)
}
