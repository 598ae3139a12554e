//! The last six squares, where a table and any ordering but parity cost more than they save.
//!
//! Each search returns only whether the final score is above an even `alpha`, in whole discs. For
//! the last four squares, SIMD finds the exact score and alpha-beta only a bound. Both give the
//! same boolean, so every instruction set searches the same tree above them.

use super::last_three::last_three;
use super::parity::{isolated_squares, likeliest, quadrant};
use super::stability::stability_cut;
use crate::board::{Board, Isa, SquareSet};

/// The nodes counted for the last four squares on any instruction set: about alpha-beta's mean.
const NODES_OF_FOUR: u64 = 4;

/// For four to six empty squares. Each count is compiled separately, so that it has its own entries
/// in the branch predictor.
pub(super) fn search<const EMPTIES: u32>(
    isa: impl Isa,
    board: Board,
    moves: SquareSet,
    odd: SquareSet,
    alpha: i32,
    nodes: &mut u64,
) -> bool {
    isa.enter(
        #[inline(always)]
        move || {
            *nodes += u64::from(EMPTIES > 4);
            if stability_cut(isa, board, EMPTIES, alpha).is_some() {
                return false;
            }
            if moves.is_empty() {
                let replies = isa.moves(board.pass());
                if replies.is_empty() {
                    return board.final_score() > alpha;
                }
                return !search::<EMPTIES>(isa, board.pass(), replies, odd, -alpha - 2, nodes);
            }
            let (isolated, mut untried, alpha) = (isolated_squares(board), moves, -alpha - 2);
            loop {
                let square = likeliest(untried, odd, isolated);
                let (child, odd) = (isa.play(board, square), odd ^ quadrant(square));
                let is_refuted = match EMPTIES {
                    4 => {
                        stability_cut(isa, child, 3, alpha).is_none()
                            && last_three(isa, child, odd, alpha)
                    }
                    5 => {
                        *nodes += NODES_OF_FOUR;
                        // Take the empty squares from the parent, so that they do not depend on the
                        // latency of the flips.
                        match isa.last_four(child, board.empties() ^ square.set(), alpha) {
                            Some(beats) => beats,
                            None => search::<4>(isa, child, isa.moves(child), odd, alpha, nodes),
                        }
                    }
                    _ => search::<5>(isa, child, isa.moves(child), odd, alpha, nodes),
                };
                untried = untried ^ square.set();
                if !is_refuted || untried.is_empty() {
                    return !is_refuted;
                }
            }
        },
    )
}
