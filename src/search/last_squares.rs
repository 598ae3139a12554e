//! The exact null-window search of the last few squares, where any ordering but parity costs more
//! than it saves. Scores are in whole discs, and `alpha` is even.

use super::worker::Worker;
use crate::board::{Board, Isa, Square, SquareSet, last_flip_count};
use crate::eval::Kernel;

pub(super) const LAST_SQUARES: u32 = 6;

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

/// The quarters with an odd number of empty squares. Who plays in one tends to play there last.
#[inline(always)]
pub(super) fn odd_quadrants(empties: SquareSet) -> SquareSet {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant.0 * u64::from((empties & quadrant).len() % 2);
    }
    SquareSet(odd)
}

impl<K: Kernel> Worker<'_, K> {
    pub(super) fn scout_last_squares(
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
                let isa = self.isa;
                if moves.is_empty() {
                    let replies = isa.moves(board.pass());
                    if replies.is_empty() {
                        return board.final_score();
                    }
                    return -self.scout_last_squares(board.pass(), replies, odd, -alpha - 2);
                }
                let empties = board.empties().len();
                if empties as i32 >= super::tune::k(40, 5)
                    && let Some(ceiling) = self.stability_cut(board, empties, alpha)
                {
                    return ceiling;
                }
                let (mut best, mut untried) = (-64, moves);
                loop {
                    let square = preferring(preferring(untried, odd), SquareSet::CORNERS).pop();
                    let (child, odd) = (isa.play(board, square), odd ^ quadrant(square));
                    let score = -if empties == 4 {
                        last_three(isa, child, odd, -alpha - 2, &mut self.nodes)
                    } else {
                        self.scout_last_squares(child, isa.moves(child), odd, -alpha - 2)
                    };
                    best = best.max(score);
                    untried = untried ^ square.set();
                    if score > alpha || untried.is_empty() {
                        return best;
                    }
                }
            },
        )
    }
}

/// Those of the squares that are preferred, or all if none is.
#[inline(always)]
fn preferring(squares: SquareSet, preferred: SquareSet) -> SquareSet {
    std::hint::select_unpredictable(squares.intersects(preferred), squares & preferred, squares)
}

const NO_MOVE: i32 = -65;

#[inline(always)]
fn last_three<I: Isa>(isa: I, board: Board, odd: SquareSet, alpha: i32, nodes: &mut u64) -> i32 {
    let first = (board.empties() & odd).pop();
    let mut others = board.empties() ^ first.set();
    let squares = [first, others.pop(), others.pop()];
    let (mut board, mut alpha, mut sign) = (board, alpha, 1);
    loop {
        *nodes += 1;
        let [a, b, c] = squares;
        let mut best = NO_MOVE;
        for (square, rest) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
            let flips = isa.flips(board, square);
            if !flips.is_empty() {
                best =
                    best.max(-last_two(isa, board.after(square, flips), rest, -alpha - 2, nodes));
                if best > alpha {
                    break;
                }
            }
        }
        if best != NO_MOVE {
            return sign * best;
        }
        if sign < 0 {
            return -board.final_score();
        }
        (board, alpha, sign) = (board.pass(), -alpha - 2, -1);
    }
}

#[inline(always)]
fn last_two<I: Isa>(isa: I, board: Board, [a, b]: [Square; 2], alpha: i32, nodes: &mut u64) -> i32 {
    *nodes += 2;
    let best = best_of_two(isa, board, [a, b], alpha);
    if best != NO_MOVE {
        return best;
    }
    let best = best_of_two(isa, board.pass(), [a, b], -alpha - 2);
    if best != NO_MOVE { -best } else { board.final_score() }
}

#[inline(always)]
fn best_of_two<I: Isa>(isa: I, board: Board, [a, b]: [Square; 2], alpha: i32) -> i32 {
    let first = last_but_one(isa, board, a, b);
    if super::tune::k(58, 0) == 1 && first > alpha {
        return first;
    }
    first.max(last_but_one(isa, board, b, a))
}

#[inline(always)]
fn last_but_one<I: Isa>(isa: I, board: Board, square: Square, last: Square) -> i32 {
    let flips = isa.flips(board, square);
    let score = -last_one(board.opponent ^ flips, last);
    std::hint::select_unpredictable(flips.is_empty(), NO_MOVE, score)
}

/// The final score for the owner of `discs`, who is to move, with one square empty.
#[inline(always)]
fn last_one(discs: SquareSet, square: Square) -> i32 {
    use std::hint::select_unpredictable as select;
    let margin = 2 * discs.len() as i32 - 63;
    let (won, lost) = (last_flip_count(discs, square), last_flip_count(!discs, square));
    let if_blocked = select(lost > 0, margin - 2 * lost - 1, margin + margin.signum());
    select(won > 0, margin + 2 * won + 1, if_blocked)
}
