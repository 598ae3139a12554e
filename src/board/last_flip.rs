//! Counts the flips of the move that fills the board, without finding which discs they are.

use super::rays::RAYS;
use super::square::COLUMN_A;
use super::{Square, SquareSet};

/// How many discs the owner of `discs` turns by playing on `square`, the only empty one.
#[inline(always)]
pub(crate) fn last_flip_count(discs: SquareSet, square: Square) -> i32 {
    let (column, row) = (square.index() % 8, square.index() / 8);
    let [diagonal, antidiagonal] = DIAGONALS[square.index()];
    // Each product gathers one line into its top byte.
    let by_column = |line: u64| (line.wrapping_mul(COLUMN_A) >> 56) as usize;
    let in_column = (discs.0 >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let count = FLIPS_IN_LINE[column][(discs.0 >> (row * 8)) as u8 as usize]
        + FLIPS_IN_LINE[column][by_column(discs.0 & diagonal)]
        + FLIPS_IN_LINE[column][by_column(discs.0 & antidiagonal)]
        + FLIPS_IN_LINE[row][in_column as usize];
    i32::from(count)
}

static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 {
        let rays = &RAYS[index];
        diagonals[index] = [rays.rising[2] | rays.falling[2], rays.rising[3] | rays.falling[3]];
        index += 1;
    }
    diagonals
};

/// By the place of the move in a full line, and the mover's discs in that line.
static FLIPS_IN_LINE: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, discs) = (entry / 256, entry as u32 % 256);
        let (above, below) = (discs >> (place + 1), discs & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        table[place][discs as usize] = (up + down) as u8;
        entry += 1;
    }
    table
};
