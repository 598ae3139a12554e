//! Quantisation: rounding the weights to bytes. Each weight's error is fed into those not yet
//! rounded, so that the errors mostly cancel in the score, as in GPTQ (Babai's nearest plane).

use super::backprop::Example;
use super::matrix::Matrix;
use super::model::{FIRST_SUM_OF_SQUARES, Layers, Model, place_of};
use super::vector::floats;
use crate::eval::Network;
use crate::eval::mirror::Twins;
use crate::eval::network::{ACCUMULATOR_ONE, WIDTH};

/// Added to the diagonal of the second moments, whose mean is 1. It bounds the error feedback.
const DAMPING: f64 = 0.01;
/// Below this share of all squared gradients, a feature is rare.
const RARE: f64 = 3e-7;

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
    feedback: Matrix,
}

impl Rounding {
    /// Derives the feedback from the score's gradient with respect to the accumulator, over these
    /// examples. With no examples, each weight is rounded to the nearest.
    fn new(layers: &mut Layers, examples: &[Example]) -> Self {
        let moments = Matrix::second_moments(examples.iter().map(|example| {
            let forward = layers.forward(example);
            // The examples have random symmetries, so the gradient has the same distribution in
            // every turn and need not be rotated.
            layers.backward(example, &forward, [1.0, 0.0])
        }));
        layers.clear_gradients();
        Self { feedback: moments.affine(1.0, DAMPING).unit_triangular_factor() }
    }

    /// Rounds the weights of a feature that had this share of the fit's squared gradients.
    fn round(&self, mut weights: [f32; WIDTH], share: f64) -> [i8; WIDTH] {
        // Most features are rare. Coarse steps cost little there, and make the file compress better.
        let step = match share / RARE {
            // A feature that the fit never saw keeps its weights.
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
            for (weight, feedback) in weights[..unit].iter_mut().zip(&self.feedback.0[unit]) {
                *weight -= *feedback as f32 * error;
            }
        }
        bytes
    }
}
