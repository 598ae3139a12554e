//! Per-square tables for the solver's last moves: a quick legality test, and the flip count of the
//! move that fills the board.

use super::rays::RAYS;
use super::square::COLUMN_A;
use super::{Square, SquareSet};

/// A square with its lines worked out, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct LastSquare {
    pub square: Square,
    /// The index of the first square of its row.
    row_start: u8,
    /// The neighbours that have a further square beyond them.
    flippable_neighbours: SquareSet,
    diagonal: u64,
    antidiagonal: u64,
    column: u64,
    /// The multiplier that gathers the column into the top byte.
    column_gatherer: u64,
    /// Flip counts for a line whose bits are indexed by column, or by row.
    by_column: &'static [u8; 256],
    by_row: &'static [u8; 256],
}

impl LastSquare {
    #[inline(always)]
    pub fn of(square: Square) -> &'static Self {
        static ALL: [LastSquare; 64] = {
            let mut all = [LastSquare::new(Square::A1); 64];
            let mut index = 0;
            while let Some(square) = Square::from_index(index) {
                (all[index], index) = (LastSquare::new(square), index + 1);
            }
            all
        };
        &ALL[square.index()]
    }

    const fn new(square: Square) -> Self {
        let (rays, column, row) = (&RAYS[square.index()], square.column(), square.row());
        let (mut flippable_neighbours, mut direction) = (0, 0);
        while direction < 8 {
            let ray = [rays.rising, rays.falling][direction / 4][direction % 4];
            if ray.count_ones() > 1 {
                flippable_neighbours |= ray & square.set().neighbours().0;
            }
            direction += 1;
        }
        Self {
            square,
            row_start: row * 8,
            flippable_neighbours: SquareSet(flippable_neighbours),
            diagonal: rays.rising[2] | rays.falling[2],
            antidiagonal: rays.rising[3] | rays.falling[3],
            column: COLUMN_A << column,
            column_gatherer: 0x0102_0408_1020_4080 >> column,
            by_column: &FLIPS_IN_LINE[column as usize],
            by_row: &FLIPS_IN_LINE[row as usize],
        }
    }

    /// False if a move here surely flips none of these discs.
    #[inline(always)]
    pub fn may_flip(&self, discs: SquareSet) -> bool {
        discs.intersects(self.flippable_neighbours)
    }

    /// How many discs the owner of `discs` flips by playing here, on the only empty square.
    #[inline(always)]
    pub fn flip_count(&self, SquareSet(discs): SquareSet) -> i32 {
        let gather = |line: u64, gatherer| ((discs & line).wrapping_mul(gatherer) >> 56) as usize;
        let count = self.by_column[usize::from((discs >> self.row_start) as u8)]
            + self.by_column[gather(self.diagonal, COLUMN_A)]
            + self.by_column[gather(self.antidiagonal, COLUMN_A)]
            + self.by_row[gather(self.column, self.column_gatherer)];
        i32::from(count)
    }
}

/// The flip count in a full line, indexed `[position of the move][mover's discs]`.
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
