//! The patterns of squares that the network looks at, and which of its rows a board selects.

use crate::board::{Board, Square, SquareSet};

/// Each shape is read in all four quarter turns, which share its rows. There are the lines,
/// which decide the moves, and blocks at and near the corners, which decide their worth.
const SHAPES: [&str; 12] = [
    "a1 b1 c1 d1 e1 f1 g1 h1",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a1 a2 a3 a4 b1 b2 b3 b4",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6 b1 h7",
    "d1 e2 f3 g4 h5 f2 g3 g2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "b2 c2 d2 b3 c3 d3 b4 c4 d4",
];

pub(crate) const TURNS: usize = 4;
pub(crate) const SHAPE_COUNT: usize = SHAPES.len();

/// The patterns, rounded up to fill whole vectors.
const LANES: usize = (SHAPE_COUNT * TURNS).next_multiple_of(16);

/// Beyond this many moves, one more makes no difference worth a row.
const MOBILITY_LIMIT: u32 = 23;
const MOBILITY_ROWS: usize = MOBILITY_LIMIT as usize + 1;

/// Where each shape's rows begin, and where the last one's end.
const FIRST_ROW: [usize; SHAPE_COUNT + 1] = {
    let mut first = [0; SHAPE_COUNT + 1];
    let mut shape = 0;
    while shape < SHAPE_COUNT {
        first[shape + 1] = first[shape] + 3_usize.pow(SHAPES[shape].len().div_ceil(3) as u32);
        shape += 1;
    }
    first
};
const FIRST_EMPTIES_ROW: usize = FIRST_ROW[SHAPE_COUNT];
const FIRST_MOBILITY_ROW: usize = FIRST_EMPTIES_ROW + 64;
pub(crate) const ROW_COUNT: usize = FIRST_MOBILITY_ROW + 2 * MOBILITY_ROWS;

/// What each pattern holds, as a number in base 3: 0 is empty, 1 the mover, 2 the opponent.
///
/// The numbers are linear in the discs, so a move changes them by a few vector additions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Patterns([u16; LANES]);

impl Patterns {
    const EMPTY: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn of(board: Board) -> Self {
        let opponent = Self::EMPTY.with_discs(board.opponent);
        opponent.plus(&opponent).with_discs(board.mover)
    }

    /// Given the patterns of a board as its opponent sees it, those after the mover's move.
    #[inline(always)]
    pub fn after(&self, square: Square, flips: SquareSet) -> Self {
        let placed = &BY_ROW[square.index() / 8][1 << (square.index() % 8)];
        self.plus(placed).plus(placed).with_discs(flips)
    }

    /// Adds one to the digit of each square.
    #[inline(always)]
    fn with_discs(mut self, discs: SquareSet) -> Self {
        for (table, row) in BY_ROW.iter().zip(discs.0.to_le_bytes()) {
            self = self.plus(&table[usize::from(row)]);
        }
        self
    }

    #[inline(always)]
    const fn plus(mut self, other: &Self) -> Self {
        let mut lane = 0;
        while lane < LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
            lane += 1;
        }
        self
    }

    /// The network's rows for the patterns of one turn. All are below [`ROW_COUNT`].
    #[inline(always)]
    pub fn rows(&self, turn: usize) -> [usize; SHAPE_COUNT] {
        let mut rows = [0; SHAPE_COUNT];
        for (shape, row) in rows.iter_mut().enumerate() {
            *row = FIRST_ROW[shape] + usize::from(self.0[turn * SHAPE_COUNT + shape]);
        }
        rows
    }
}

/// The rows for what no turn changes: the empty squares, whose count is also the parity, and
/// each side's mobility. All are below [`ROW_COUNT`].
#[inline(always)]
pub(crate) fn count_rows(empties: u32, moves: SquareSet, replies: SquareSet) -> [usize; 3] {
    let mobility = |moves: SquareSet| moves.len().min(MOBILITY_LIMIT) as usize;
    [
        FIRST_EMPTIES_ROW + empties as usize % 64,
        FIRST_MOBILITY_ROW + mobility(moves),
        FIRST_MOBILITY_ROW + MOBILITY_ROWS + mobility(replies),
    ]
}

/// The patterns of a board that has only the mover's discs, all in one row.
static BY_ROW: [[Patterns; 256]; 8] = {
    let by_square = by_square();
    let mut table = [[Patterns::EMPTY; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (row, discs): (usize, usize) = (entry / 256, entry % 256);
        if discs != 0 {
            let first = &by_square[row * 8 + discs.trailing_zeros() as usize];
            table[row][discs] = table[row][discs & (discs - 1)].plus(first);
        }
        entry += 1;
    }
    table
};

const fn by_square() -> [Patterns; 64] {
    let mut table = [Patterns::EMPTY; 64];
    let mut lane = 0;
    while lane < TURNS * SHAPE_COUNT {
        let names = SHAPES[lane % SHAPE_COUNT].as_bytes();
        let mut digit = 0;
        while digit * 3 < names.len() {
            let (column, row) = (names[digit * 3] - b'a', names[digit * 3 + 1] - b'1');
            let (column, row) = match lane / SHAPE_COUNT {
                0 => (column, row),
                1 => (7 - row, column),
                2 => (7 - column, 7 - row),
                _ => (row, 7 - column),
            };
            table[(row * 8 + column) as usize].0[lane] = 3_u16.pow(digit as u32);
            digit += 1;
        }
        lane += 1;
    }
    table
}
