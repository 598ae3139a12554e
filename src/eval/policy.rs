//! The policy: how good each move looks before it is played, for less than one evaluation costs.
//!
//! It is linear. Each state of a pattern has a weight for every square of rows 1 to 4, and is read
//! in four quarter turns, so two turns reach each square. A move's logit is the sum of both.

use std::io;

use bytemuck::{Pod, Zeroable};

use super::indices::{ByRow, Indices};
use super::shape::{Shape, TURNS};
use crate::board::{Board, Square};
use crate::system::memory::{self, Pages, zeroed_pages};

/// Eight patterns. More of them, or starred squares, cost as much time as they save the search.
const SHAPE: &str = "a1 b1 c1 d1 e1 f1 g1 h1
    a2 b2 c2 d2 e2 f2 g2 h2
    a3 b3 c3 d3 e3 f3 g3 h3
    a4 b4 c4 d4 e4 f4 g4 h4
    a1 b1 c1 d1 a2 b2 c2 d2
    c1 d1 e1 f1 c2 d2 e2 f2
    e1 f1 g1 h1 e2 f2 g2 h2
    a1 b2 c3 d4 e5 f6 g7 h8";
const STATES: usize = 3_usize.pow(8);
pub(crate) const PATTERNS: usize = 8;
/// The squares that one turn scores.
pub(crate) const HALF_BOARD: usize = 32;
/// The integer that stands for a logit of 1.
#[cfg(feature = "cli")]
pub(crate) const LOGIT: i32 = 12;

const LANES: usize = PATTERNS * TURNS;
/// Rows `0..PHASE_ROWS` are indexed by the number of empty squares.
const PHASE_ROWS: usize = 64;
pub(crate) const ROWS: usize = PHASE_ROWS + PATTERNS * STATES;

/// What one state of a pattern adds to the logits of half the board.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct PolicyRow(pub [i8; HALF_BOARD]);

/// The rows of weights that a board selects: one for each pattern and turn, and one for the phase.
pub(crate) struct ActiveRows {
    pub patterns: [[u16; TURNS]; PATTERNS],
    pub phase: u16,
}

pub(crate) struct Policy {
    discs: Box<ByRow<LANES>>,
    /// Room for 65,536 of [`PolicyRow`], which is one huge page. The first [`ROWS`] are used.
    rows: Pages,
}

impl Policy {
    /// A policy with zero weights, which gives all moves the same logit.
    pub fn blank() -> io::Result<Self> {
        let shape: Shape = SHAPE.parse().expect("it is tested");
        let mut discs: Box<ByRow<LANES>> = bytemuck::zeroed_box();
        discs.fill(shape.patterns(), |_| 1);
        Ok(Self { discs, rows: zeroed_pages((1 << u16::BITS) * size_of::<PolicyRow>())? })
    }

    #[cfg(feature = "cli")]
    pub fn try_clone(&self) -> io::Result<Self> {
        let mut copy = Self::blank()?;
        copy.rows_mut().copy_from_slice(self.rows());
        Ok(copy)
    }

    pub fn rows(&self) -> &[PolicyRow] {
        &bytemuck::cast_slice(&self.rows)[..ROWS]
    }

    pub fn rows_mut(&mut self) -> &mut [PolicyRow] {
        &mut bytemuck::cast_slice_mut(&mut self.rows)[..ROWS]
    }

    #[inline(always)]
    pub fn active_rows(&self, board: Board) -> ActiveRows {
        let first = Indices::<LANES>(std::array::from_fn(|lane| {
            (PHASE_ROWS + lane / TURNS * STATES) as u16
        }));
        let opponent = Indices::zeroed().plus_squares(&self.discs, board.opponent());
        let rows = opponent.doubled().plus(&first).plus_squares(&self.discs, board.mover());
        let phase = board.empties().len() as u16 % PHASE_ROWS as u16;
        ActiveRows { patterns: bytemuck::cast(rows.0), phase }
    }

    #[inline(always)]
    pub fn logits(&self, board: Board) -> Logits {
        self.logits_of(&self.active_rows(board))
    }

    /// The active rows, prefetched for a later call of [`Self::logits_of`].
    #[inline(always)]
    pub fn prefetched_rows(&self, board: Board) -> ActiveRows {
        let active = self.active_rows(board);
        for &number in std::hint::black_box(&active).patterns.as_flattened() {
            memory::prefetch(self.row(number));
        }
        active
    }

    #[inline(always)]
    pub fn logits_of(&self, active: &ActiveRows) -> Logits {
        // Loads from memory are faster than the extractions that the compiler would prefer.
        let active = std::hint::black_box(active);
        let mut sums = [*self.row(active.phase); TURNS];
        for turns in &active.patterns {
            for (sums, &number) in sums.iter_mut().zip(turns) {
                for (sum, weight) in sums.0.iter_mut().zip(self.row(number).0) {
                    *sum = sum.saturating_add(weight);
                }
            }
        }
        Logits(bytemuck::cast(sums))
    }

    #[inline(always)]
    fn row(&self, number: u16) -> &PolicyRow {
        // SAFETY: the memory is aligned to a page, and holds a row for every number of 16 bits.
        unsafe { &*self.rows.as_ptr().cast::<PolicyRow>().add(number.into()) }
    }
}

/// The sums of all four turns.
pub(crate) struct Logits([i8; TURNS * HALF_BOARD]);

impl Logits {
    /// No logit is further from zero.
    pub const LIMIT: i32 = 256;

    /// In units of [`LOGIT`]. Only differences between legal moves mean anything.
    #[inline(always)]
    pub fn of(&self, square: Square) -> i32 {
        let [a, b] = PLACES[square.index()];
        i32::from(self.0[usize::from(a) % 128]) + i32::from(self.0[usize::from(b) % 128])
    }
}

/// For each square, its two places among the sums: `turn * HALF_BOARD + square before the turn`.
pub(crate) static PLACES: [[u8; 2]; 64] = {
    let mut places = [[0; 2]; 64];
    let mut place = 0;
    while place < TURNS * HALF_BOARD {
        let mut square = Square::from_index(place % HALF_BOARD).expect("it is below 64");
        let mut turns = 0;
        while turns < place / HALF_BOARD {
            (square, turns) = (square.turned(), turns + 1);
        }
        places[square.index()][turns % 2] = place as u8;
        place += 1;
    }
    places
};
