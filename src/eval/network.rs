//! The network's parameters, and its arithmetic in plain integers.
//!
//! Each pattern selects a row of [`WIDTH`] small numbers. The rows are summed and clipped, and
//! neighbours in the sum are multiplied. A head for the phase of the game turns the products into
//! [`HIDDEN`] clipped values, and those into a score.

use bytemuck::{Pod, Zeroable};

use super::patterns::{Patterns, ROW_COUNT, TURNS};
use super::score::Score;
use crate::board::{Isa, Portable};

pub(crate) const WIDTH: usize = 64;
pub(crate) const PRODUCTS: usize = WIDTH / 2;
pub(crate) const HIDDEN: usize = 16;
pub(crate) const HEAD_COUNT: usize = 22;

/// The value of a sum at its upper clip, which stands for 1.
pub(crate) const SUM_ONE: i32 = 255;
/// Added to every sum, so that rows near zero leave it between its clips.
pub(crate) const SUM_START: i32 = 96;
pub(crate) const PRODUCT_SHIFT: i32 = 4;
pub(crate) const HIDDEN_SHIFT: i32 = 12;
pub(crate) const HIDDEN_LIMIT: i32 = 4096;
pub(crate) const OUTPUT_SHIFT: i32 = 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [i8; WIDTH]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    /// By pair of products, then by hidden value: the order in which vectors consume them.
    pub hidden_weights: [[[i16; 2]; HIDDEN]; PRODUCTS / 2],
    pub hidden_biases: [i32; HIDDEN],
    pub output_weights: [i16; HIDDEN],
    pub output_bias: i32,
    pub padding: [i32; 7],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Network {
    pub rows: [Row; ROW_COUNT],
    pub heads: [Head; HEAD_COUNT],
}

/// One head for each parity in each stretch of six moves.
#[inline(always)]
pub(crate) fn head_index(empties: u32) -> usize {
    (empties / 6 * 2 + empties % 2) as usize
}

/// Where a quarter turn of the board moves a unit of the sum.
///
/// Most units come in fours, one for each side of the board, so that patterns which share rows
/// still tell the head where they lie.
pub(crate) const fn turned_unit(unit: usize) -> usize {
    if unit < TURNING_UNITS { unit & !15 | (unit + 4) & 15 } else { unit }
}
pub(crate) const TURNING_UNITS: usize = 32;

/// The network's arithmetic for one instruction set. All give the same numbers.
pub(crate) trait Kernel: Isa {
    /// The output for a board's patterns and its `count_rows`.
    fn forward(
        self,
        network: &Network,
        patterns: &Patterns,
        count_rows: [usize; 3],
        head: &Head,
    ) -> Score;
}

impl Kernel for Portable {
    #[inline]
    fn forward(
        self,
        network: &Network,
        patterns: &Patterns,
        count_rows: [usize; 3],
        head: &Head,
    ) -> Score {
        let mut sums = [SUM_START as i16; WIDTH];
        for turn in 0..TURNS {
            sums = std::array::from_fn(|unit| sums[turned_unit(unit)]);
            add_rows(&mut sums, network, &patterns.rows(turn));
        }
        add_rows(&mut sums, network, &count_rows);

        let clipped = sums.map(|sum| sum.clamp(0, SUM_ONE as i16) as u32);
        let products: [i16; PRODUCTS] = std::array::from_fn(|product| {
            ((clipped[2 * product] * clipped[2 * product + 1]) >> PRODUCT_SHIFT) as i16
        });
        let mut hidden = head.hidden_biases;
        for (pair, weights) in products.as_chunks().0.iter().zip(&head.hidden_weights) {
            for (value, weights) in hidden.iter_mut().zip(weights) {
                let term =
                    |pair: &[i16; 2], at: usize| i32::from(pair[at]) * i32::from(weights[at]);
                *value = value.wrapping_add(term(pair, 0) + term(pair, 1));
            }
        }
        let terms = hidden.into_iter().zip(head.output_weights).map(|(value, weight)| {
            (value >> HIDDEN_SHIFT).clamp(0, HIDDEN_LIMIT) * i32::from(weight)
        });
        terms.fold(head.output_bias, i32::wrapping_add) >> OUTPUT_SHIFT
    }
}

/// Adds a group of rows. They are first summed as bytes that saturate, which is several times
/// faster than widening each.
#[inline]
fn add_rows(sums: &mut [i16; WIDTH], network: &Network, rows: &[usize]) {
    let mut group = [0_i8; WIDTH];
    for &row in rows {
        for (sum, weight) in group.iter_mut().zip(network.rows[row].0) {
            *sum = sum.saturating_add(weight);
        }
    }
    for (sum, part) in sums.iter_mut().zip(group) {
        *sum += i16::from(part);
    }
}
