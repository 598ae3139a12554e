//! Quantisation: rounding the weights to bytes. Each weight's error is fed into those not yet
//! rounded, so that the errors mostly cancel in the score, as in GPTQ (Babai's nearest plane).

use super::backprop::{Example, for_each_feature};
use super::model::{FIRST_SUM_OF_SQUARES, Layers, Model, place_of};
use super::vector::floats;
use crate::eval::Network;
use crate::eval::features::COUNTS;
use crate::eval::mirror::Twins;
use crate::eval::network::{ACCUMULATOR_ONE, WIDTH};

/// The part of the mean variance that is added to each unit's, which bounds the feedback.
const DAMPING: f64 = 0.01;
/// Below this share of all squared gradients, a feature is rare.
const RARE: f64 = 3e-7;

type Matrix<T> = [[T; WIDTH]; WIDTH];

impl Model {
    /// Writes the weights into the network whose model this is, rounded to suit these examples.
    pub fn quantise(&mut self, network: &mut Network, examples: &[Example]) {
        let mut layers = self.layers();
        let rounding = Rounding::new(&mut layers, examples);
        let gains = layers.sums_of_squares.iter().map(|sum| f64::from(sum - FIRST_SUM_OF_SQUARES));
        let total = gains.clone().sum::<f64>().max(f64::MIN_POSITIVE);
        for ((stored, weights), gain) in
            network.feature_weights_mut().iter_mut().zip(layers.feature_weights).zip(gains)
        {
            let scaled =
                std::array::from_fn(|place| floats(weights)[place] * ACCUMULATOR_ONE as f32);
            let bytes = rounding.round(scaled, gain / total);
            stored.0 = std::array::from_fn(|unit| bytes[place_of(unit)]);
        }
        for (stored, bucket) in network.buckets.iter_mut().zip(layers.buckets) {
            *stored = bucket.parameters.quantised();
        }
        network.copy_to_twins(&Twins::of(network.shape(), network.indexer()));
    }
}

struct Rounding {
    /// How much of a unit's error each earlier unit makes up for.
    feedback: Box<Matrix<f32>>,
}

impl Rounding {
    /// From how the score depends on the accumulator in these examples. With none, each weight is
    /// rounded to the nearest.
    fn new(layers: &mut Layers, examples: &[Example]) -> Self {
        let mut moments = [[0.0; WIDTH]; WIDTH];
        for example in examples {
            let forward = layers.forward(example);
            let gradient = layers.backward(example, &forward, [1.0, 0.0]);
            // A random symmetry makes all turns alike, so the first pattern stands for all.
            let mut place = 0;
            for_each_feature(example, gradient, |_, gradient| {
                if place == COUNTS {
                    add_outer_product(&mut moments, floats(gradient));
                }
                place += 1;
            });
        }
        let mean = (0..WIDTH).map(|unit| moments[unit][unit]).sum::<f64>() / WIDTH as f64;
        for (unit, row) in moments.iter_mut().enumerate() {
            row[unit] += DAMPING * mean + f64::MIN_POSITIVE;
        }
        Self { feedback: Box::new(unit_triangular_factor(moments)) }
    }

    /// Rounds the weights of a feature that had this share of the fit's squared gradients.
    fn round(&self, mut weights: [f32; WIDTH], share: f64) -> [i8; WIDTH] {
        // Most features are rare. Coarse steps cost little there, and make the file compress better.
        let step = match share / RARE {
            // One that the fit never met stays as it was.
            0.0 => return weights.map(|weight| weight.round() as i8),
            ..0.0625 => 8.0,
            ..0.25 => 4.0,
            ..1.0 => 2.0,
            _ => 1.0,
        };
        let (wanted, mut bytes) = (weights, [0; WIDTH]);
        for unit in (0..WIDTH).rev() {
            bytes[unit] = ((weights[unit] / step).round() * step) as i8;
            let error = f32::from(bytes[unit]) - wanted[unit];
            for (weight, feedback) in weights[..unit].iter_mut().zip(&self.feedback[unit]) {
                *weight -= feedback * error;
            }
        }
        bytes
    }
}

fn add_outer_product(matrix: &mut Matrix<f64>, vector: &[f32]) {
    for (row, a) in matrix.iter_mut().zip(vector) {
        row.iter_mut().zip(vector).for_each(|(sum, b)| *sum += f64::from(a * b));
    }
}

/// The part of L below its diagonal, where a positive definite matrix is L D Lᵀ.
fn unit_triangular_factor(mut matrix: Matrix<f64>) -> Matrix<f32> {
    let mut factor = [[0.0; WIDTH]; WIDTH];
    for pivot in 0..WIDTH {
        let pivot_row = matrix[pivot];
        for (row, factors) in matrix.iter_mut().zip(&mut factor).skip(pivot + 1) {
            let ratio = row[pivot] / pivot_row[pivot];
            factors[pivot] = ratio as f32;
            row.iter_mut().zip(pivot_row).for_each(|(value, above)| *value -= ratio * above);
        }
    }
    factor
}
