//! The network in floating point, learning one position at a time.

use memmap2::MmapMut;
use rand::Rng;

use super::head::{Head, OUTPUT_ONE, add_scaled, total};
use crate::board::{Board, Isa};
use crate::eval::network::{
    HEAD_COUNT, PRODUCTS, SUM_ONE, SUM_START, WIDTH, head_index, turned_unit,
};
use crate::eval::patterns::{ROW_COUNT, SHAPE_COUNT, TURNS, count_rows};
use crate::eval::{DISC, Network, Patterns, Score};
use crate::memory;
use crate::search::tune::k;

type Row = [f32; WIDTH];

const ROW_LIMIT: f32 = i8::MAX as f32 / SUM_ONE as f32;
/// Errors beyond this pull no harder, so that a few wild labels do not steer the fit.
const ERROR_LIMIT: f32 = 10.0 * DISC as f32 / OUTPUT_ONE;

/// A position as the rows that it selects, with its label.
#[derive(Clone, Copy)]
pub(super) struct Example {
    patterns: [[u32; SHAPE_COUNT]; TURNS],
    counts: [u32; 3],
    head: usize,
    label: f32,
}

impl Example {
    #[inline(always)]
    pub fn new(isa: impl Isa, board: Board, label: Score) -> Self {
        let (patterns, empties) = (Patterns::of(board), board.empties().len());
        let mut rows = [[0; SHAPE_COUNT]; TURNS];
        for (turn, rows) in rows.iter_mut().enumerate() {
            for (row, selected) in rows.iter_mut().zip(patterns.rows(turn)) {
                *row = selected as u32;
            }
        }
        let [a, b, c] = count_rows(empties, isa.moves(board), isa.moves(board.pass()));
        Self {
            patterns: rows,
            counts: [a as u32, b as u32, c as u32],
            head: head_index(empties),
            label: label as f32 / OUTPUT_ONE,
        }
    }
}

pub(super) struct Model {
    rows: MmapMut,
    /// Each row's sum of squared gradients, as in Adagrad: common rows take small steps.
    energies: Vec<f32>,
    heads: Vec<Head>,
}

impl Model {
    pub fn new(rng: &mut impl Rng) -> std::io::Result<Self> {
        let mut model = Self {
            rows: memory::zeroed_pages(ROW_COUNT * size_of::<Row>())?,
            energies: vec![k(60, 100) as f32; ROW_COUNT],
            // Equal heads ask the same of the rows that they share.
            heads: vec![Head::random(rng); HEAD_COUNT],
        };
        // Patterns start at zero, which is right for one never seen. The two factors of a product
        // would then stay equal for ever, so the rows for the empty squares set them apart.
        let offsets: Row = std::array::from_fn(|_| rng.random_range(-0.2..0.2));
        for empties in 0..64 {
            rows(&mut model.rows)[count_rows(empties, Default::default(), Default::default())[0]] =
                offsets;
        }
        Ok(model)
    }

    #[inline(always)]
    pub fn prefetch(&mut self, example: &Example) {
        let rows = rows(&mut self.rows);
        for &row in example.patterns.as_flattened() {
            rows[row as usize].iter().step_by(16).for_each(memory::prefetch);
        }
    }

    /// Moves the example's rows at once, and gathers the gradient of its head. Returns the squared
    /// error beforehand, in discs.
    #[inline(always)]
    pub fn learn(&mut self, example: &Example, rate: f32) -> f32 {
        let rows = rows(&mut self.rows);
        let mut sums = [SUM_START as f32 / SUM_ONE as f32; WIDTH];
        for turn in &example.patterns {
            sums = turned(&sums);
            add_rows(&mut sums, rows, turn);
        }
        add_rows(&mut sums, rows, &example.counts);
        for sum in &mut sums {
            *sum = sum.clamp(0.0, 1.0);
        }
        let mut products = [0.0; PRODUCTS];
        for (product, [a, b]) in products.iter_mut().zip(sums.as_chunks().0) {
            *product = a * b;
        }

        let head = &mut self.heads[example.head];
        let activations = head.forward(&products);
        let error = activations.output - example.label;
        let product_errors =
            head.backward(&products, &activations, error.clamp(-ERROR_LIMIT, ERROR_LIMIT));

        let (mut gradient, mut squares) = ([0.0; WIDTH], [0.0; WIDTH]);
        for (product, pair) in gradient.as_chunks_mut().0.iter_mut().enumerate() {
            *pair = [
                product_errors[product] * sums[2 * product + 1],
                product_errors[product] * sums[2 * product],
            ];
        }
        for unit in 0..WIDTH {
            gradient[unit] *= f32::from((sums[unit] > 0.0) & (sums[unit] < 1.0));
            squares[unit] = gradient[unit] * gradient[unit];
        }
        let energy = total(&squares);
        descend(rows, &mut self.energies, &example.counts, &gradient, energy, rate);
        for turn in example.patterns.iter().rev() {
            descend(rows, &mut self.energies, turn, &gradient, energy, rate);
            gradient = unturned(&gradient);
        }
        (error * OUTPUT_ONE / DISC as f32).powi(2)
    }

    #[inline(always)]
    pub fn step_heads(&mut self, rate: f32) {
        for head in &mut self.heads {
            head.step(rate);
        }
    }

    /// Draws the rows towards zero, and into the range that a byte can hold.
    #[inline(always)]
    pub fn shrink_rows(&mut self, factor: f32) {
        for weight in rows(&mut self.rows).as_flattened_mut() {
            *weight = (*weight * factor).clamp(-ROW_LIMIT, ROW_LIMIT);
        }
    }

    pub fn quantise(&mut self, network: &mut Network) {
        self.shrink_rows(1.0);
        for (stored, row) in network.rows.iter_mut().zip(rows(&mut self.rows)) {
            stored.0 = row.map(|weight| (weight * SUM_ONE as f32).round() as i8);
        }
        for (stored, head) in network.heads.iter_mut().zip(&self.heads) {
            *stored = head.quantised();
        }
    }
}

#[inline(always)]
fn rows(memory: &mut MmapMut) -> &mut [Row] {
    bytemuck::cast_slice_mut(&mut memory[..ROW_COUNT * size_of::<Row>()])
}

/// Adds a group of rows, saturating as bytes do. The gradient passes as if they did not.
#[inline(always)]
fn add_rows(sums: &mut Row, rows: &[Row], selected: &[u32]) {
    let mut group = [0.0; WIDTH];
    for &row in selected {
        add_scaled(&mut group, &rows[row as usize], 1.0);
    }
    for (sum, part) in sums.iter_mut().zip(group) {
        *sum += part.clamp(-ROW_LIMIT, ROW_LIMIT);
    }
}

#[inline(always)]
fn descend(
    rows: &mut [Row],
    energies: &mut [f32],
    selected: &[u32],
    gradient: &Row,
    energy: f32,
    rate: f32,
) {
    for &row in selected {
        let row = row as usize;
        energies[row] += energy;
        add_scaled(&mut rows[row], gradient, -rate / energies[row].sqrt());
    }
}

#[inline(always)]
fn turned(row: &Row) -> Row {
    let mut result = [0.0; WIDTH];
    for unit in (0..WIDTH).step_by(4) {
        result[unit..unit + 4].copy_from_slice(&row[turned_unit(unit)..][..4]);
    }
    result
}

#[inline(always)]
fn unturned(row: &Row) -> Row {
    let mut result = [0.0; WIDTH];
    for unit in (0..WIDTH).step_by(4) {
        result[turned_unit(unit)..][..4].copy_from_slice(&row[unit..unit + 4]);
    }
    result
}
