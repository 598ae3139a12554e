//! The parts of finding stable discs that every instruction set shares.

use std::sync::LazyLock;

use super::Board;
use super::square::{COLUMN_A, COLUMN_H};

/// The squares that are on no edge.
pub(super) const INTERIOR: u64 = 0x007e_7e7e_7e7e_7e00;

/// For each of the four directions, the squares whose line has no empty square.
#[inline(always)]
pub(super) fn full_lines(occupied: u64) -> [u64; 4] {
    let mut rows = occupied & occupied >> 1;
    rows &= rows >> 2;
    rows &= rows >> 4;
    let mut columns = occupied & occupied.rotate_left(8);
    columns &= columns.rotate_left(16);
    columns &= columns.rotate_left(32);
    [
        (rows & COLUMN_A) * 0xff,
        columns,
        !spread_diagonally(!occupied, 9, COLUMN_A, COLUMN_H),
        !spread_diagonally(!occupied, 7, COLUMN_H, COLUMN_A),
    ]
}

/// Every square on a diagonal with one of `squares`. A step up must not wrap into the column
/// `entered_rising`, nor a step down into `entered_falling`.
#[inline(always)]
fn spread_diagonally(squares: u64, step: u32, entered_rising: u64, entered_falling: u64) -> u64 {
    let (mut rising, mut falling) = (squares, squares);
    let (mut may_rise, mut may_fall) = (!entered_rising, !entered_falling);
    for distance in [step, step * 2, step * 4] {
        rising |= may_rise & rising << distance;
        falling |= may_fall & falling >> distance;
        may_rise &= may_rise << distance;
        may_fall &= may_fall >> distance;
    }
    rising | falling
}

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
        // The rows supply the corners; without them this product scatters with no carry.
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
    // A move adds to the occupied squares, so its result is already in the table.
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
