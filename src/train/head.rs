//! One head of the network in floating point, with its gradients and its optimiser.

use bytemuck::{Pod, Zeroable};
use rand::Rng;

use crate::eval::DISC;
use crate::eval::network::{
    self, HIDDEN, HIDDEN_LIMIT, HIDDEN_SHIFT, OUTPUT_SHIFT, PRODUCT_SHIFT, PRODUCTS, SUM_ONE,
};

/// The score that an output of one stands for.
pub(super) const OUTPUT_ONE: f32 = 16.0 * DISC as f32;
/// The integer that a hidden value of one becomes.
const HIDDEN_ONE: f32 = 1024.0;
const HIDDEN_CLIP: f32 = HIDDEN_LIMIT as f32 / HIDDEN_ONE;
/// Keeps the integer sums from overflowing.
const WEIGHT_LIMIT: f32 = 7.5;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Parameters {
    hidden_weights: [[f32; HIDDEN]; PRODUCTS],
    hidden_biases: [f32; HIDDEN],
    output_weights: [f32; HIDDEN],
    output_bias: f32,
}

impl Parameters {
    fn values(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Head {
    /// `hidden_weights` by hidden value, so that the backward pass runs along vectors too.
    transposed: [[f32; PRODUCTS]; HIDDEN],
    parameters: Parameters,
    gradient: Parameters,
    /// Adam's running means of the gradient and of its square.
    momentum: Parameters,
    energy: Parameters,
    steps: i32,
}

/// What a forward pass leaves for the backward one.
pub(super) struct Activations {
    hidden: [f32; HIDDEN],
    pub output: f32,
}

impl Head {
    pub fn random(rng: &mut impl Rng) -> Self {
        let mut parameters = Parameters::zeroed();
        for weight in parameters.hidden_weights.as_flattened_mut() {
            *weight = rng.random_range(-0.5..0.5);
        }
        parameters.hidden_biases = [0.5; HIDDEN];
        parameters.output_weights = std::array::from_fn(|unit| [0.5, -0.5][unit % 2]);
        let zeros = Parameters::zeroed();
        let mut head = Self {
            parameters,
            transposed: Zeroable::zeroed(),
            gradient: zeros,
            momentum: zeros,
            energy: zeros,
            steps: 0,
        };
        head.transpose();
        head
    }

    fn transpose(&mut self) {
        for (product, weights) in self.parameters.hidden_weights.iter().enumerate() {
            for (unit, &weight) in weights.iter().enumerate() {
                self.transposed[unit][product] = weight;
            }
        }
    }

    #[inline(always)]
    pub fn forward(&self, products: &[f32; PRODUCTS]) -> Activations {
        let mut hidden = self.parameters.hidden_biases;
        for (&product, weights) in products.iter().zip(&self.parameters.hidden_weights) {
            add_scaled(&mut hidden, weights, product);
        }
        let mut terms = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            hidden[unit] = hidden[unit].clamp(0.0, HIDDEN_CLIP);
            terms[unit] = hidden[unit] * self.parameters.output_weights[unit];
        }
        Activations { hidden, output: self.parameters.output_bias + total(&terms) }
    }

    /// Adds to this head's gradient, and returns that of the products.
    #[inline(always)]
    pub fn backward(
        &mut self,
        products: &[f32; PRODUCTS],
        activations: &Activations,
        error: f32,
    ) -> [f32; PRODUCTS] {
        let mut hidden_errors = [0.0; HIDDEN];
        for (unit, hidden_error) in hidden_errors.iter_mut().enumerate() {
            let value = activations.hidden[unit];
            let slope = f32::from((value > 0.0) & (value < HIDDEN_CLIP));
            *hidden_error = slope * error * self.parameters.output_weights[unit];
        }
        self.gradient.output_bias += error;
        add_scaled(&mut self.gradient.output_weights, &activations.hidden, error);
        add_scaled(&mut self.gradient.hidden_biases, &hidden_errors, 1.0);
        for (gradient, &product) in self.gradient.hidden_weights.iter_mut().zip(products) {
            add_scaled(gradient, &hidden_errors, product);
        }
        let mut product_errors = [0.0; PRODUCTS];
        for (weights, &hidden_error) in self.transposed.iter().zip(&hidden_errors) {
            add_scaled(&mut product_errors, weights, hidden_error);
        }
        product_errors
    }

    /// One step of Adam with the gradient gathered since the last.
    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        const MOMENTUM_MEMORY: f32 = 0.9;
        const ENERGY_MEMORY: f32 = 0.999;
        /// Keeps a dead unit's running means out of the slow subnormal range.
        const TINY: f32 = 1e-12;
        self.steps = self.steps.saturating_add(1);
        let rate = rate * (1.0 - ENERGY_MEMORY.powi(self.steps)).sqrt();
        let means = self.momentum.values().iter_mut().zip(self.energy.values());
        let values = self.parameters.values().iter_mut().zip(self.gradient.values());
        for ((value, gradient), (momentum, energy)) in values.zip(means) {
            *momentum += (1.0 - MOMENTUM_MEMORY) * (*gradient + TINY - *momentum);
            *energy += (1.0 - ENERGY_MEMORY) * (*gradient * *gradient + TINY - *energy);
            *value = (*value - rate * *momentum / energy.sqrt()).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
            *gradient = 0.0;
        }
        self.transpose();
    }

    pub fn quantised(&self) -> network::Head {
        let product_one = ((SUM_ONE * SUM_ONE) >> PRODUCT_SHIFT) as f32;
        let hidden_scale = HIDDEN_ONE * (1 << HIDDEN_SHIFT) as f32;
        let output_scale = OUTPUT_ONE * (1 << OUTPUT_SHIFT) as f32;
        let Parameters { hidden_weights, hidden_biases, output_weights, output_bias } =
            self.parameters;
        let mut head = network::Head::zeroed();
        for (product, weights) in hidden_weights.into_iter().enumerate() {
            for (unit, weight) in weights.into_iter().enumerate() {
                head.hidden_weights[product / 2][unit][product % 2] =
                    (weight * hidden_scale / product_one).round() as i16;
            }
        }
        // Half a step in each bias makes the shifts round to nearest.
        head.hidden_biases =
            hidden_biases.map(|bias| (bias * hidden_scale) as i32 + (1 << HIDDEN_SHIFT) / 2);
        head.output_weights =
            output_weights.map(|weight| (weight * output_scale / HIDDEN_ONE).round() as i16);
        head.output_bias = (output_bias * output_scale) as i32 + (1 << OUTPUT_SHIFT) / 2;
        head
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sum: &mut [f32; N], values: &[f32; N], scale: f32) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += value * scale;
    }
}

/// The sum of a multiple of eight values, in an order that vectors can follow.
#[inline(always)]
pub(super) fn total(values: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for chunk in values.as_chunks().0 {
        add_scaled(&mut lanes, chunk, 1.0);
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
