//! Pattern indices: the states of some patterns in all four quarter turns, as one vector.
//!
//! An index is a number with a digit for each square, so it is linear in the bitboards: a table for
//! each row of the board gives what that row adds to all the indices.

use bytemuck::Zeroable;

use super::shape::{Digit, Pattern, TURNS};
use crate::board::SquareSet;

/// The index of each pattern in each turn: `lane = pattern * TURNS + turn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(align(32))]
pub(crate) struct Indices<const N: usize>(pub(super) [u16; N]);

impl<const N: usize> Indices<N> {
    #[inline(always)]
    pub(super) fn plus<const M: usize>(mut self, other: &Indices<M>) -> Self {
        for lane in 0..N.min(M) {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn doubled(self) -> Self {
        self.plus(&self)
    }

    #[inline(always)]
    pub(super) fn plus_squares(mut self, table: &ByRow<N>, squares: SquareSet) -> Self {
        for (by_byte, byte) in table.0.iter().zip(squares.0.to_le_bytes()) {
            self = self.plus(&by_byte[usize::from(byte)]);
        }
        self
    }
}

/// What each set of squares within one row adds to the indices.
#[derive(Zeroable)]
#[repr(align(64))]
pub(super) struct ByRow<const N: usize>(pub [[Indices<N>; 256]; 8]);

impl<const N: usize> ByRow<N> {
    /// Fills a table of zeros. A square adds `step(digit)` to its digit in each pattern.
    pub fn fill(&mut self, patterns: &[Pattern], step: impl Fn(Digit) -> i16) {
        for (pattern, first_lane) in patterns.iter().zip((0..N).step_by(TURNS)) {
            for (digit, place_value) in pattern.place_values() {
                let mut square = digit.square;
                for lane in first_lane..first_lane + TURNS {
                    let single = &mut self.0[usize::from(square.row())][1 << square.column()];
                    let added = step(digit).wrapping_mul(place_value as i16);
                    single.0[lane] = single.0[lane].wrapping_add_signed(added);
                    square = square.turned();
                }
            }
        }
        for by_byte in &mut self.0 {
            for byte in (1..256_usize).filter(|byte| !byte.is_power_of_two()) {
                let others = byte & (byte - 1);
                by_byte[byte] = by_byte[others].plus(&by_byte[byte ^ others]);
            }
        }
    }
}
