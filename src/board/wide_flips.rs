//! Flips on eight boards at once, a board to a lane, with AVX-512 and GFNI.
//!
//! The eight rays of a square are gathered into the eight bytes of its lane, where one addition
//! follows them all. Bytes 0 to 2 have a bit for each row, from row 8 up: the diagonal square to
//! the left of the column, the column's own, and the diagonal one to the right. Byte 3 is the row.
//! Bytes 4 to 7 are their mirror images, for the opposite directions.

use super::square::COLUMN_A;
use super::wide::{Wide, table};

const ROW_BYTES: u8 = 0b1000_1000;
const MIRRORED_BYTES: u8 = 0b1111_0000;
/// `x.times_matrix(DIAGONAL)` reverses the bits of each byte of `x`.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;
/// `ANTIDIAGONAL.times_matrix(m)` transposes the 8x8 bit matrix `m`.
const ANTIDIAGONAL: u64 = 0x0102_0408_1020_4080;

/// The diagonals are indexed by `(row - column) & 15`, and the antidiagonals by `row + column`.
const DIAGONALS: [u64; 16] = table!(i in 16 => moved_down(DIAGONAL, (i as i32 + 8) % 16 - 8));
const ANTIDIAGONALS: [u64; 16] = table!(i in 16 => moved_down(ANTIDIAGONAL, i as i32 - 7));
const GATHER_BY_COLUMN: [u64; 8] = table!(c in 8 => {
    let sides = [(1 << c) - 1, 1 << c, 0xfe << c, 0];
    bytes(sides, sides)
});
const GATHER_BY_ROW: [u64; 8] =
    table!(r in 8 => bytes([0, 0, 0, 8 * r as u8], [0, 0, 0, 8 * r as u8]));
const SCATTER_BY_COLUMN: [u64; 8] = table!(c in 8 => u64::from_be_bytes({
    let (mut by_column, mut column) = ([0x22; 8], 0);
    while column < c {
        (by_column[column], column) = (0x88, column + 1);
    }
    by_column[c] = 0x44;
    by_column
}));
const NEIGHBOURS_BY_COLUMN: [u64; 8] =
    table!(c in 8 => bytes([0, 0, 0, 2 << c], [0, 0, 0, 2 << (7 - c)]));
const NEIGHBOURS_BY_ROW: [u64; 8] = table!(r in 8 => {
    let (up, down) = (2 << (7 - r), 2 << r);
    bytes([up, up, up, 0], [down, down, down, 0])
});

/// A square in each lane, with the masks needed to compute its flips.
#[derive(Clone, Copy)]
pub(super) struct WideSquares {
    pub set: Wide,
    /// `square & 56`, the first square of its row.
    row_start: Wide,
    /// Its column and its diagonals.
    star: Wide,
    /// The columns that each byte gathers, or for the row its start.
    gather: Wide,
    /// For each column, the bytes that gathered it.
    scatter: Wide,
    /// In each byte, the bit at which its ray begins.
    neighbours: Wide,
}

impl WideSquares {
    #[inline(always)]
    pub fn new(numbers: Wide) -> Self {
        let (column, row) = (numbers & 7, numbers >> 3);
        Self {
            set: numbers.splat(1) << numbers,
            row_start: numbers & 56,
            star: numbers.splat(COLUMN_A) << column
                | (row - column).look_up_16(DIAGONALS)
                | (row + column).look_up_16(ANTIDIAGONALS),
            gather: numbers.look_up(GATHER_BY_COLUMN) | row.look_up(GATHER_BY_ROW),
            scatter: numbers.look_up(SCATTER_BY_COLUMN),
            neighbours: numbers.look_up(NEIGHBOURS_BY_COLUMN) | row.look_up(NEIGHBOURS_BY_ROW),
        }
    }

    /// Permutes the lanes: `result[i] = self[places[i]]`.
    #[inline(always)]
    pub fn arranged(&self, places: Wide) -> Self {
        Self {
            set: places.lanes_of(self.set),
            row_start: places.lanes_of(self.row_start),
            star: places.lanes_of(self.star),
            gather: places.lanes_of(self.gather),
            scatter: places.lanes_of(self.scatter),
            neighbours: places.lanes_of(self.neighbours),
        }
    }

    /// The flips of a move by each side, as rays.
    #[inline(always)]
    pub fn flips(&self, mover: Wide, opponent: Wide) -> [Wide; 2] {
        let (mover, opponent) = (self.gathered(mover), self.gathered(opponent));
        [self.outflanked(opponent, mover), self.outflanked(mover, opponent)]
    }

    /// The carry runs along the discs, and stops on the one that outflanks them, if any.
    #[inline(always)]
    fn outflanked(&self, discs: Wide, by: Wide) -> Wide {
        (discs.add_bytes(self.neighbours) & by).saturating_sub_bytes(self.neighbours)
    }

    #[inline(always)]
    fn gathered(&self, discs: Wide) -> Wide {
        let star = self.gather.times_matrix(discs & self.star);
        mirrored(self.gather.bytes_of(discs).with_bytes(!ROW_BYTES, star))
    }

    /// Rays as a bitboard.
    #[inline(always)]
    pub fn scattered(&self, rays: Wide) -> Wide {
        let (rays, zero) = (mirrored(rays), rays.splat(0));
        let by_row = rays.splat(ANTIDIAGONAL).times_matrix(rays);
        let row = zero.with_bytes(ROW_BYTES, rays).distance_of_bytes(zero);
        by_row.times_matrix(self.scatter) & self.star | row << self.row_start
    }
}

#[inline(always)]
fn mirrored(rays: Wide) -> Wide {
    rays.with_bytes(MIRRORED_BYTES, rays.times_matrix(rays.splat(DIAGONAL)))
}

const fn bytes(low: [u8; 4], high: [u8; 4]) -> u64 {
    (u32::from_le_bytes(high) as u64) << 32 | u32::from_le_bytes(low) as u64
}

const fn moved_down(line: u64, rows: i32) -> u64 {
    match rows {
        0.. => line.unbounded_shl(8 * rows as u32),
        _ => line.unbounded_shr(8 * -rows as u32),
    }
}
