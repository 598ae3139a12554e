//! The parts of finding stable discs that every instruction set shares.

use std::sync::LazyLock;

use super::Board;
use super::rays::STEPS;
use super::square::{COLUMN_A, COLUMN_H};

/// The squares that are on no edge.
pub(super) const INTERIOR: u64 = 0x007e_7e7e_7e7e_7e00;

/// The rounds in which stability propagates from discs to their neighbours. A fixed count has no
/// branch to mispredict, and further rounds find too few discs to pay.
pub(super) const ROUNDS: usize = 3;

/// A Kogge-Stone fill along whole lines, in strides of 1, 2 and 4. For each stride and each of
/// [`STEPS`]: the shift, and the wrap-around masks for shifting up and down.
pub(super) const SPREADING: [([u64; 4], [u64; 4], [u64; 4]); 3] = {
    let mut strides =
        [(STEPS, [!COLUMN_A, !0, !COLUMN_A, !COLUMN_H], [!COLUMN_H, !0, !COLUMN_H, !COLUMN_A]); 3];
    let mut entry = 4;
    while entry < 12 {
        let (stride, line) = (entry / 4, entry % 4);
        let (shift, may_rise, may_fall) = strides[stride - 1];
        strides[stride].0[line] = shift[line] * 2;
        strides[stride].1[line] = may_rise[line] & may_rise[line] << shift[line];
        strides[stride].2[line] = may_fall[line] & may_fall[line] >> shift[line];
        entry += 1;
    }
    strides
};

/// The mover's edge discs that no order of play along the edge can turn.
#[inline(always)]
pub(super) fn stable_on_edges(board: Board) -> u64 {
    let table = &**EDGES;
    let (mover, opponent) = (board.mover.0, board.opponent.0);
    let row = |shift: u32| {
        let edge = edge_index((mover >> shift) as u8, (opponent >> shift) as u8);
        u64::from(table[edge]) << shift
    };
    let column = |shift: u32| {
        let gather = |discs: u64| {
            ((discs >> shift & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        // Drop the corners, which the rows supply: then the multiplication scatters the byte into a
        // column with no carry.
        let stable = u64::from(table[edge_index(gather(mover), gather(opponent))] & 0x7e);
        (stable.wrapping_mul(0x0002_0408_1020_4081) & COLUMN_A) << shift
    };
    row(0) | row(56) | column(0) | column(7)
}

#[inline(always)]
fn edge_index(mover: u8, opponent: u8) -> usize {
    usize::from(mover) << 8 | usize::from(opponent)
}

/// The mover's stable discs for each edge. Either side may fill any empty square, since a
/// move can be legal through another line.
static EDGES: LazyLock<Box<[u8; 1 << 16]>> = LazyLock::new(|| {
    let mut table = Box::new([0; 1 << 16]);
    // A move only adds occupied squares, so in this order its result is already in the table.
    for occupied in (0..=u8::MAX).rev() {
        for mover in (0..=occupied).filter(|mover| mover & !occupied == 0) {
            let opponent = occupied ^ mover;
            let mut stable = mover;
            for placed in (0..8).map(|place| 1 << place).filter(|bit| bit & occupied == 0) {
                let won = edge_flips(mover, opponent, placed);
                let lost = edge_flips(opponent, mover, placed);
                stable &= table[edge_index(mover | won | placed, opponent ^ won)];
                stable &= table[edge_index(mover ^ lost, opponent | lost | placed)];
            }
            table[edge_index(mover, opponent)] = stable;
        }
    }
    table
});

fn edge_flips(mover: u8, opponent: u8, placed: u8) -> u8 {
    let run = |step: fn(u8) -> u8| {
        let (mut run, mut next) = (0, step(placed));
        while next & opponent != 0 {
            run |= next;
            next = step(next);
        }
        if next & mover == 0 { 0 } else { run }
    };
    run(|bit| bit << 1) | run(|bit| bit >> 1)
}
