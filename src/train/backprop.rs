//! The forward and backward passes for one position, the loss, and the feature weights' update.
//!
//! Each `black_box` here stops the compiler from unrolling or transposing a loop into slower code.

use std::hint::black_box;

use bytemuck::Zeroable;

use super::model::{BYTE_LIMIT, HALF, Layers, Units};
use super::output_bucket::{Activations, Products};
use super::vector::{LANES, Vector, add_scaled, dot};
use super::whitening::Whitening;
use crate::board::{Board, Isa};
use crate::eval::features::{COUNTS, Feature, Indexer};
use crate::eval::network::{
    ACCUMULATOR_BIAS, ACCUMULATOR_ONE, OUTPUT_ONE, OUTPUTS, TURNING_UNITS, bucket_index,
};
use crate::eval::shape::{PATTERNS, TURNS};
use crate::eval::{DISC, Score};
use crate::system::memory;

/// A quarter turn moves a unit by four, which is two places among the even or the odd ones.
const TURN: usize = 2;

/// The Huber loss is linear beyond this error, so that a few wild labels do not steer the fit.
const HUBER_DISCS: f32 = 10.0;
/// With fewer empty squares, an example's weight falls linearly: those labels are the hardest to
/// predict, and a search relies on them least.
const FULL_WEIGHT_EMPTIES: f32 = 20.0;
/// The weight of the uncertainty's squared error in the loss, beside the score's.
const UNCERTAINTY_WEIGHT: f32 = 0.03;
/// About how many positions a bucket's mean error is taken over.
const MEAN_ERROR_SPAN: f32 = 8192.0;

/// A position as its features, with its label.
#[derive(Clone, Copy)]
pub(super) struct Example {
    by_turn: [[Feature; PATTERNS]; TURNS],
    counts: [Feature; COUNTS],
    bucket: usize,
    label: f32,
    weight: f32,
}

impl Example {
    #[inline(always)]
    pub fn new(isa: impl Isa, indexer: &Indexer, board: Board, label: Score) -> Self {
        let moves = [isa.moves(board), isa.moves(board.pass())];
        let features = indexer.features(board, &indexer.indices(board), moves);
        let mut by_turn = [[Feature::zeroed(); PATTERNS]; TURNS];
        for (pattern, turns) in features.patterns.iter().enumerate() {
            for (group, &feature) in by_turn.iter_mut().zip(turns) {
                group[pattern] = feature;
            }
        }
        let empties = board.empties().len();
        Self {
            by_turn,
            counts: features.counts,
            bucket: bucket_index(features.empties()),
            label: label as f32 / OUTPUT_ONE as f32,
            weight: (empties as f32 / FULL_WEIGHT_EMPTIES).min(1.0),
        }
    }
}

/// What the forward pass computed.
pub(super) struct Forward {
    accumulator: Units,
    products: Products,
    pub activations: Activations,
}

impl Layers<'_> {
    /// Updates the example's feature weights by Adagrad, and accumulates its bucket's gradient.
    /// Returns the score's error before the update, in discs.
    #[inline(always)]
    pub fn learn(
        &mut self,
        [example, next]: [&Example; 2],
        whitening: &Whitening,
        rate: f32,
    ) -> f32 {
        // The fit is bound by cache misses, so the next example's prefetches are spread through
        // this one's work.
        let mut upcoming = next.by_turn.as_flattened().iter();
        upcoming.by_ref().take(PATTERNS / 2).for_each(|&feature| self.prefetch(feature));
        let (gradient, error) = self.gradient(example);
        upcoming.by_ref().take(PATTERNS / 2).for_each(|&feature| self.prefetch(feature));
        let gradient = whitening.apply(&gradient);
        let square = dot(&gradient, &gradient);
        for_each_feature(
            example,
            gradient,
            #[inline(always)]
            |feature, gradient| {
                if let Some(&feature) = upcoming.next() {
                    self.prefetch(feature);
                }
                let sum = &mut self.sums_of_squares[feature];
                *sum += square;
                add_scaled(&mut self.feature_weights[feature], gradient, -rate / sum.sqrt());
            },
        );
        error
    }

    #[inline(always)]
    fn prefetch(&self, feature: Feature) {
        self.feature_weights[feature.number()].iter().step_by(2).for_each(memory::prefetch);
        memory::prefetch(&self.sums_of_squares[feature.number()]);
    }

    /// The whitening that suits the gradients of these examples.
    pub fn whitening(&mut self, examples: &[Example]) -> Whitening {
        let whitening = Whitening::new(examples.iter().map(|example| self.gradient(example).0));
        self.clear_gradients();
        whitening
    }

    /// Initialises Adagrad's sums as if it had trained on this many positions like the examples.
    pub fn assume_experience(&mut self, examples: &[Example], positions: u64) {
        let repeats = positions as f32 / examples.len() as f32;
        for example in examples {
            let (gradient, _) = self.gradient(example);
            let square = repeats * dot(&gradient, &gradient);
            for_each_feature(example, gradient, |at, _| self.sums_of_squares[at] += square);
        }
        self.clear_gradients();
    }

    pub fn clear_gradients(&mut self) {
        self.buckets.iter_mut().for_each(|bucket| bucket.gradient = Zeroable::zeroed());
    }

    /// Accumulates the bucket's gradient. Returns the accumulator's gradient, and the score's error
    /// in discs.
    #[inline(always)]
    fn gradient(&mut self, example: &Example) -> (Units, f32) {
        const DISCS: f32 = (OUTPUT_ONE / DISC) as f32;
        let forward = self.forward(example);
        let [score, uncertainty] = forward.activations.outputs;
        let (error, huber) = (score - example.label, HUBER_DISCS / DISCS);
        let mean_error = &mut self.buckets[example.bucket].mean_error;
        *mean_error += (error.abs().max(f32::EPSILON) - *mean_error) / MEAN_ERROR_SPAN;
        let of_outputs = [
            example.weight * error.clamp(-huber, huber),
            example.weight
                * UNCERTAINTY_WEIGHT
                * (uncertainty - (error.abs() / *mean_error).min(8.0)),
        ];
        (self.backward(example, &forward, of_outputs), error * DISCS)
    }

    #[inline(always)]
    pub fn forward(&self, example: &Example) -> Forward {
        let bias = ACCUMULATOR_BIAS as f32 / ACCUMULATOR_ONE as f32;
        let mut accumulator = [Vector::splat(bias); 2 * HALF];
        for group in &example.by_turn {
            rotate(&mut accumulator, TURN);
            self.accumulate(&mut accumulator, group);
        }
        self.accumulate(&mut accumulator, &example.counts);
        for units in &mut accumulator {
            *units = units.clamp(0.0, 1.0);
        }
        let mut products = Products::zeroed();
        for (part, product) in products.iter_mut().enumerate() {
            *product = accumulator[part] * accumulator[HALF + part];
        }
        let activations = self.buckets[example.bucket].forward(black_box(&products));
        Forward { accumulator, products, activations }
    }

    /// Adds a group of features, clamped to imitate the saturating bytes of inference. The gradient
    /// ignores the clamp (straight-through).
    #[inline(always)]
    fn accumulate(&self, accumulator: &mut Units, group: &[Feature]) {
        let mut sums = Units::zeroed();
        for feature in black_box(group) {
            add_scaled(&mut sums, &self.feature_weights[feature.number()], 1.0);
        }
        for (units, sum) in accumulator.iter_mut().zip(sums) {
            *units += sum.clamp(-BYTE_LIMIT, BYTE_LIMIT);
        }
    }

    /// Backpropagates the outputs' gradient: accumulates the bucket's gradient, and returns the
    /// accumulator's.
    #[inline(always)]
    pub fn backward(
        &mut self,
        example: &Example,
        forward: &Forward,
        of_outputs: [f32; OUTPUTS],
    ) -> Units {
        let bucket = &mut self.buckets[example.bucket];
        let of_products =
            bucket.backward(black_box(&forward.products), &forward.activations, of_outputs);
        let mut gradient = Units::zeroed();
        for (part, slopes) in of_products.into_iter().enumerate() {
            let (even, odd) = (forward.accumulator[part], forward.accumulator[HALF + part]);
            gradient[part] = (slopes * odd).through_clip(even, 1.0);
            gradient[HALF + part] = (slopes * even).through_clip(odd, 1.0);
        }
        gradient
    }

    /// Weight decay, which also brings each feature's weights into the range of a byte.
    #[inline(always)]
    pub fn decay(&mut self, factor: f32) {
        for weights in self.feature_weights.as_flattened_mut() {
            *weights = (*weights * Vector::splat(factor)).clamp(-BYTE_LIMIT, BYTE_LIMIT);
        }
    }
}

/// Visits each active feature's number, with the accumulator's gradient rotated back to that
/// feature's turn.
#[inline(always)]
pub(super) fn for_each_feature(
    example: &Example,
    mut gradient: Units,
    mut visit: impl FnMut(usize, &Units),
) {
    for feature in black_box(&example.counts[..]) {
        visit(feature.number(), &gradient);
    }
    for group in example.by_turn.iter().rev() {
        for feature in black_box(&group[..]) {
            visit(feature.number(), &gradient);
        }
        rotate(&mut gradient, LANES - TURN);
    }
}

#[inline(always)]
fn rotate(units: &mut Units, steps: usize) {
    let units = black_box(units);
    for part in 0..TURNING_UNITS / 2 / LANES {
        units[part] = units[part].rotated(steps);
        units[HALF + part] = units[HALF + part].rotated(steps);
    }
    black_box(units);
}
