//! The history heuristic, for nodes too shallow to evaluate every move before searching one.

use bytemuck::cast;

use crate::board::{Board, Square, SquareSet};
use crate::eval::{DISC, Score};

/// Leads count between these, so that 10 bits hold their range in 32nds of a disc.
const LEAST_LEAD: Score = -16 * DISC;
const GREATEST_LEAD: Score = 4 * DISC;

/// For each side and square, a rank: how far its recent leads over alpha fell short of the
/// greatest, above the square's number. So the least rank names the best move.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct History([[u16; 64]; 2]);

impl Default for History {
    fn default() -> Self {
        Self([std::array::from_fn(|square| (shortfall(0) << 6) as u16 | square as u16); 2])
    }
}

#[inline(always)]
fn shortfall(lead: Score) -> Score {
    (GREATEST_LEAD - lead.clamp(LEAST_LEAD, GREATEST_LEAD)) / 2
}

impl History {
    /// The search knows no colours, but without passes the parity of the empty squares is one.
    #[inline(always)]
    fn side(board: Board) -> usize {
        board.empties().len() as usize % 2
    }

    /// Some moves of `board`, the best first.
    #[inline(always)]
    pub fn ranked(&self, board: Board, moves: SquareSet) -> Ranked {
        let mut ranks: [[u16; 16]; 4] = cast(self.0[Self::side(board)]);
        for (ranks, bits) in ranks.iter_mut().zip(cast::<_, [u16; 4]>(moves.0)) {
            for (lane, rank) in ranks.iter_mut().enumerate() {
                *rank |= if bits & 1 << lane == 0 { u16::MAX } else { 0 };
            }
        }
        Ranked { ranks, floor: 0, left: moves.len() }
    }

    /// Moves a square's rank a quarter of the way to its lead this time.
    #[inline(always)]
    pub fn update(&mut self, board: Board, square: Square, lead: Score) {
        let rank = &mut self.0[Self::side(board)][square.index()];
        let step = (shortfall(lead) - Score::from(*rank >> 6) + 2) >> 2;
        *rank = rank.wrapping_add((step << 6) as u16);
    }
}

/// Yields moves by their ranks. Each takes a few vector instructions, and no branch.
pub(super) struct Ranked {
    ranks: [[u16; 16]; 4],
    /// The ranks below this have been yielded.
    floor: u16,
    left: u32,
}

impl Iterator for Ranked {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        self.left = self.left.checked_sub(1)?;
        // Subtraction sends the ranks already yielded round to the top.
        let mut least = u16::MAX;
        for rank in self.ranks.as_flattened() {
            least = least.min(rank.wrapping_sub(self.floor));
        }
        let rank = self.floor + least;
        self.floor = rank + 1;
        Square::from_index(usize::from(rank % 64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_move_comes_once_and_those_that_led_alpha_come_first() {
        let (mut history, board) = (History::default(), Board::START);
        let [low, high] = [0, 63].map(|index| Square::from_index(index).unwrap());
        for _ in 0..100 {
            history.update(board, high, 60 * DISC);
            history.update(board, low, -60 * DISC);
        }
        let order: Vec<_> = history.ranked(board, !SquareSet::EMPTY).collect();
        assert_eq!((order[0], order[63], order.len()), (high, low, 64));
        assert_eq!(order.into_iter().collect::<SquareSet>(), !SquareSet::EMPTY);
        assert!(history.ranked(board, low.set()).eq([low]));
    }
}
