//! The exact null-window search of the last dozen squares, in whole discs, ordered by mobility.

use bytemuck::Zeroable;

use super::last_squares::{LAST_SQUARES, odd_quadrants, quadrant};
use super::tune::k;
use super::worker::Worker;
use crate::board::{Board, Square, SquareSet};
use crate::eval::Kernel;

/// The most empty squares that this search takes.
const MOST_EMPTIES: usize = 16;

const TABLE_BITS: u32 = 13;

/// Proven bounds. They are many and cheap, so each thread keeps its own where its cache has them.
#[derive(Debug)]
pub(super) struct NearEndTable {
    slots: Box<[Slot; 1 << TABLE_BITS]>,
    /// Slots of other eras count as empty.
    era: u32,
}

#[derive(Clone, Copy, Debug, Zeroable)]
struct Slot {
    discs: [u64; 2],
    era: u32,
    lower: i8,
    upper: i8,
    best: u8,
}

impl Default for NearEndTable {
    fn default() -> Self {
        Self { slots: bytemuck::zeroed_box(), era: 1 }
    }
}

impl NearEndTable {
    pub fn forget(&mut self) {
        self.era = self.era.wrapping_add(1);
    }

    #[inline(always)]
    fn place(board: Board) -> usize {
        let mixed = board.mover.0.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ board.opponent.0.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(5);
        (mixed >> (64 - TABLE_BITS)) as usize
    }

    /// What is known of the board, which may be nothing.
    #[inline(always)]
    fn get(&self, place: usize, board: Board) -> Slot {
        let (slot, discs) = (self.slots[place], [board.mover.0, board.opponent.0]);
        if slot.discs[0] == discs[0] && slot.discs[1] == discs[1] && slot.era == self.era {
            slot
        } else {
            Slot { discs, era: self.era, lower: -64, upper: 64, best: 64 }
        }
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Finds whether the final score is above an even `alpha`, as a bound on the same side of it.
    #[inline(always)]
    pub(super) fn scout_near_end(&mut self, board: Board, empties: u32, alpha: i32) -> i32 {
        let (moves, odd) = (self.isa.moves(board), odd_quadrants(board.empties()));
        self.scout_by_empties(board, moves, odd, empties, alpha)
    }

    #[inline(always)]
    fn scout_by_empties(
        &mut self,
        board: Board,
        moves: SquareSet,
        odd: SquareSet,
        empties: u32,
        alpha: i32,
    ) -> i32 {
        if empties <= k(30, LAST_SQUARES as i32) as u32 {
            self.scout_last_squares(board, moves, odd, alpha)
        } else {
            self.scout_by_mobility(board, moves, odd, alpha)
        }
    }

    /// The most that the opponent's stable discs leave the mover, if that is no more than `alpha`.
    #[inline(always)]
    pub(super) fn stability_cut(&self, board: Board, empties: u32, alpha: i32) -> Option<i32> {
        // Only part of the discs are ever stable, and the fewer the more squares are empty.
        let hoped_for = board.opponent.len() as i32 - k(31, 0) - empties as i32 * k(32, 16) / 16;
        if 64 - 2 * hoped_for > alpha {
            return None;
        }
        let ceiling = 64 - 2 * self.isa.stable_opponents(board).len() as i32;
        (ceiling <= alpha).then_some(ceiling)
    }

    fn scout_by_mobility(
        &mut self,
        board: Board,
        moves: SquareSet,
        odd: SquareSet,
        alpha: i32,
    ) -> i32 {
        self.isa.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves.is_empty() {
                    let replies = self.isa.moves(board.pass());
                    if replies.is_empty() {
                        return board.final_score();
                    }
                    return -self.scout_by_mobility(board.pass(), replies, odd, -alpha - 2);
                }
                let empties = board.empties().len();
                let place = NearEndTable::place(board);
                let mut known = self.scratch.near_end.get(place, board);
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                }
                if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                if let Some(ceiling) = self.stability_cut(board, empties, alpha) {
                    return ceiling;
                }

                // Each rank is a promise above the place of its move in the other arrays.
                let mut ranks = [0; MOST_EMPTIES];
                let mut children = [const { std::mem::MaybeUninit::uninit() }; MOST_EMPTIES];
                for (index, square) in moves.into_iter().enumerate() {
                    let child = self.isa.play(board, square);
                    let replies = self.isa.moves(child);
                    let hinted = i32::from(square.index() as u8 == known.best) << 12;
                    let promise = hinted + promise(square, child, replies, odd);
                    ranks[index % MOST_EMPTIES] = (promise << 4 | index as i32) as i32;
                    children[index % MOST_EMPTIES].write((child, replies, square));
                }

                let mut best = -64;
                for _ in 0..moves.len() {
                    let index = ranks.into_iter().fold(0, i32::max) as usize % MOST_EMPTIES;
                    ranks =
                        std::array::from_fn(|place| if place == index { 0 } else { ranks[place] });
                    // SAFETY: only the ranks of the children that were written are above zero.
                    let (child, replies, square) = unsafe { children[index].assume_init() };
                    let odd = odd ^ quadrant(square);
                    let score =
                        -self.scout_by_empties(child, replies, odd, empties - 1, -alpha - 2);
                    if score > alpha {
                        (known.lower, known.best) = (score as i8, square.index() as u8);
                        self.scratch.near_end.slots[place] = known;
                        return score;
                    }
                    best = best.max(score);
                }
                known.upper = best as i8;
                self.scratch.near_end.slots[place] = known;
                best
            },
        )
    }
}

/// Above zero, and the higher the fewer replies a move leaves.
#[inline(always)]
fn promise(square: Square, child: Board, replies: SquareSet, odd: SquareSet) -> i32 {
    let exposed = child.opponent.with_neighbours() & child.empties();
    2048 - k(33, 32) * replies.len() as i32
        - k(34, 32) * (replies & SquareSet::CORNERS).len() as i32
        - k(35, 8) * exposed.len() as i32
        + k(36, 16) * i32::from(odd.contains(square))
        + k(37, 24) * i32::from(SquareSet::CORNERS.contains(square))
        - k(38, 12) * i32::from(SquareSet::X_SQUARES.contains(square))
        - k(39, 4) * i32::from(SquareSet::C_SQUARES.contains(square))
}
