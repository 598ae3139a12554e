//! One output bucket in floating point, with its gradients and its optimiser.

use bytemuck::{Pod, Zeroable};
use rand::Rng;

use super::vector::{LANES, Vector, add_scaled, dot, floats, floats_mut};
use crate::eval::network::{
    self, ACCUMULATOR_ONE, HIDDEN, HIDDEN_LIMIT, HIDDEN_SHIFT, OUTPUT_ONE, OUTPUT_SHIFT, OUTPUTS,
    PRODUCT_SHIFT, PRODUCTS,
};

/// The quantisation scales: the integer that stands for 1.0 in each layer, and in each sum before
/// its shift.
const PRODUCT_ONE: f32 = ((ACCUMULATOR_ONE * ACCUMULATOR_ONE) >> PRODUCT_SHIFT) as f32;
const HIDDEN_ONE: f32 = 1024.0;
const HIDDEN_SUM_ONE: f32 = HIDDEN_ONE * (1 << HIDDEN_SHIFT) as f32;
const OUTPUT_SUM_ONE: f32 = (OUTPUT_ONE << OUTPUT_SHIFT) as f32;

const HIDDEN_CLIP: f32 = HIDDEN_LIMIT as f32 / HIDDEN_ONE;
/// Keeps the integer sums from overflowing.
const WEIGHT_LIMIT: f32 = 7.5;

pub(super) type Products = [Vector; PRODUCTS / LANES];
type Hidden = [Vector; HIDDEN / LANES];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Parameters {
    hidden_weights: [Hidden; PRODUCTS],
    pub hidden_biases: Hidden,
    output_weights: [Hidden; OUTPUTS],
    /// Only the first [`OUTPUTS`] lanes are used.
    output_biases: Vector,
}

impl Parameters {
    pub fn values(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    pub fn random(rng: &mut impl Rng) -> Self {
        let mut parameters = Self::zeroed();
        floats_mut(parameters.hidden_weights.as_flattened_mut())
            .fill_with(|| rng.random_range(-0.5..0.5));
        parameters.hidden_biases.fill(Vector::splat(0.5));
        parameters.output_weights[0]
            .fill(Vector(std::array::from_fn(|unit| [0.5, -0.5][unit % 2])));
        parameters.output_biases.0[1] = 1.0;
        parameters
    }

    pub fn dequantised(bucket: &network::OutputBucket) -> Self {
        let mut parameters = Self::zeroed();
        for unit in 0..HIDDEN {
            for (product, weights) in parameters.hidden_weights.iter_mut().enumerate() {
                let weight = f32::from(bucket.hidden_weights[product / 2][unit][product % 2]);
                floats_mut(weights)[unit] = weight * PRODUCT_ONE / HIDDEN_SUM_ONE;
            }
            floats_mut(&mut parameters.hidden_biases)[unit] =
                (bucket.hidden_biases[unit] as f32 - half_step(HIDDEN_SHIFT)) / HIDDEN_SUM_ONE;
            for (weights, stored) in parameters.output_weights.iter_mut().zip(bucket.output_weights)
            {
                floats_mut(weights)[unit] = f32::from(stored[unit]) * HIDDEN_ONE / OUTPUT_SUM_ONE;
            }
        }
        for (bias, stored) in parameters.output_biases.0.iter_mut().zip(bucket.output_biases) {
            *bias = (stored as f32 - half_step(OUTPUT_SHIFT)) / OUTPUT_SUM_ONE;
        }
        parameters
    }

    pub fn quantised(&self) -> network::OutputBucket {
        let mut bucket = network::OutputBucket::zeroed();
        for unit in 0..HIDDEN {
            for (product, weights) in self.hidden_weights.iter().enumerate() {
                let weight = floats(weights)[unit] * HIDDEN_SUM_ONE / PRODUCT_ONE;
                bucket.hidden_weights[product / 2][unit][product % 2] = weight.round() as i16;
            }
            bucket.hidden_biases[unit] = (floats(&self.hidden_biases)[unit] * HIDDEN_SUM_ONE
                + half_step(HIDDEN_SHIFT)) as i32;
            for (stored, weights) in bucket.output_weights.iter_mut().zip(&self.output_weights) {
                stored[unit] = (floats(weights)[unit] * OUTPUT_SUM_ONE / HIDDEN_ONE).round() as i16;
            }
        }
        for (stored, bias) in bucket.output_biases.iter_mut().zip(self.output_biases.0) {
            *stored = (bias * OUTPUT_SUM_ONE + half_step(OUTPUT_SHIFT)) as i32;
        }
        bucket
    }
}

/// Added to a bias, it makes the shift round to nearest.
fn half_step(shift: i32) -> f32 {
    (1 << shift) as f32 / 2.0
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct OutputBucket {
    /// `hidden_weights` transposed, so that the backward pass vectorises too.
    transposed: [Products; HIDDEN],
    pub parameters: Parameters,
    pub gradient: Parameters,
    /// Adam's running means of the gradient and of its square.
    first_moment: Parameters,
    second_moment: Parameters,
    /// The running mean of the score's absolute error. The uncertainty output is in units of it.
    pub mean_error: f32,
    /// `1 - BETA_2 ^ steps`, for Adam's bias correction.
    correction: f32,
    padding: [f32; LANES - 2],
}

/// What a forward pass leaves for the backward one.
pub(super) struct Activations {
    hidden: Hidden,
    pub outputs: [f32; OUTPUTS],
}

impl OutputBucket {
    pub fn new(parameters: Parameters) -> Self {
        let mut bucket = Self { parameters, mean_error: 0.25, ..Self::zeroed() };
        bucket.transpose();
        bucket
    }

    fn transpose(&mut self) {
        for (product, weights) in self.parameters.hidden_weights.iter().enumerate() {
            for (unit, &weight) in floats(weights).iter().enumerate() {
                floats_mut(&mut self.transposed[unit])[product] = weight;
            }
        }
    }

    #[inline(always)]
    pub fn forward(&self, products: &Products) -> Activations {
        let mut hidden = self.parameters.hidden_biases;
        for (&product, weights) in floats(products).iter().zip(&self.parameters.hidden_weights) {
            add_scaled(&mut hidden, weights, product);
        }
        for values in &mut hidden {
            *values = values.clamp(0.0, HIDDEN_CLIP);
        }
        let mut outputs = [0.0; OUTPUTS];
        for (output, weights) in self.parameters.output_weights.iter().enumerate() {
            outputs[output] = self.parameters.output_biases.0[output] + dot(&hidden, weights);
        }
        Activations { hidden, outputs }
    }

    /// Backpropagates the outputs' gradient: accumulates this bucket's gradient, and returns the
    /// products'.
    #[inline(always)]
    pub fn backward(
        &mut self,
        products: &Products,
        activations: &Activations,
        of_outputs: [f32; OUTPUTS],
    ) -> Products {
        let mut of_hidden = Hidden::zeroed();
        for (output, slope) in of_outputs.into_iter().enumerate() {
            add_scaled(&mut of_hidden, &self.parameters.output_weights[output], slope);
            add_scaled(&mut self.gradient.output_weights[output], &activations.hidden, slope);
            self.gradient.output_biases.0[output] += slope;
        }
        for (slopes, values) in of_hidden.iter_mut().zip(activations.hidden) {
            *slopes = slopes.through_clip(values, HIDDEN_CLIP);
        }
        add_scaled(&mut self.gradient.hidden_biases, &of_hidden, 1.0);
        for (gradient, &product) in self.gradient.hidden_weights.iter_mut().zip(floats(products)) {
            add_scaled(gradient, &of_hidden, product);
        }
        let mut of_products = Products::zeroed();
        for (weights, &slope) in self.transposed.iter().zip(floats(&of_hidden)) {
            add_scaled(&mut of_products, weights, slope);
        }
        of_products
    }

    /// One step of Adam with the gradient gathered since the last.
    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        const BETA_1: f32 = 0.9;
        const BETA_2: f32 = 0.99;
        /// Keeps a dead unit's moments out of the slow subnormal range.
        const TINY: f32 = 1e-12;
        self.correction += (1.0 - BETA_2) * (1.0 - self.correction);
        let rate = rate * self.correction.sqrt();
        let moments = self.first_moment.values().iter_mut().zip(self.second_moment.values());
        let values = self.parameters.values().iter_mut().zip(self.gradient.values());
        for ((value, gradient), (first, second)) in values.zip(moments) {
            *first += (1.0 - BETA_1) * (*gradient + TINY - *first);
            *second += (1.0 - BETA_2) * (*gradient * *gradient + TINY - *second);
            *value = (*value - rate * *first / second.sqrt()).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
            *gradient = 0.0;
        }
        self.transpose();
    }
}
