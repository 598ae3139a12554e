//! One head of the network in floating point, with its gradients and its optimiser.

use bytemuck::{Pod, Zeroable};
use rand::Rng;

use super::vector::{LANES, Vector, add_scaled, dot, floats, floats_mut};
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

pub(super) type Products = [Vector; PRODUCTS / LANES];
type Hidden = [Vector; HIDDEN / LANES];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Parameters {
    hidden_weights: [Hidden; PRODUCTS],
    hidden_biases: Hidden,
    output_weights: Hidden,
    /// Only the first lane is used.
    output_bias: Vector,
}

impl Parameters {
    fn values(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

#[derive(Clone)]
pub(super) struct Head {
    /// `hidden_weights` by hidden value, so that the backward pass runs along vectors too.
    transposed: [Products; HIDDEN],
    parameters: Parameters,
    gradient: Parameters,
    /// Adam's running means of the gradient and of its square.
    momentum: Parameters,
    energy: Parameters,
    steps: i32,
}

/// What a forward pass leaves for the backward one.
pub(super) struct Activations {
    hidden: Hidden,
    pub output: f32,
}

impl Head {
    pub fn random(rng: &mut impl Rng) -> Self {
        let mut parameters = Parameters::zeroed();
        floats_mut(parameters.hidden_weights.as_flattened_mut())
            .fill_with(|| rng.random_range(-0.5..0.5));
        parameters.hidden_biases.fill(Vector::splat(0.5));
        parameters.output_weights.fill(Vector(std::array::from_fn(|unit| [0.5, -0.5][unit % 2])));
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
        let output =
            self.parameters.output_bias.0[0] + dot(&hidden, &self.parameters.output_weights);
        Activations { hidden, output }
    }

    /// Adds to this head's gradient, and returns that of the products.
    #[inline(always)]
    pub fn backward(
        &mut self,
        products: &Products,
        activations: &Activations,
        error: f32,
    ) -> Products {
        let mut hidden_errors = self.parameters.output_weights;
        for (errors, values) in hidden_errors.iter_mut().zip(activations.hidden) {
            *errors = (*errors * Vector::splat(error)).through_clip(values, HIDDEN_CLIP);
        }
        self.gradient.output_bias.0[0] += error;
        add_scaled(&mut self.gradient.output_weights, &activations.hidden, error);
        add_scaled(&mut self.gradient.hidden_biases, &hidden_errors, 1.0);
        for (gradient, &product) in self.gradient.hidden_weights.iter_mut().zip(floats(products)) {
            add_scaled(gradient, &hidden_errors, product);
        }
        let mut product_errors = Products::zeroed();
        for (weights, &hidden_error) in self.transposed.iter().zip(floats(&hidden_errors)) {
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
        for unit in 0..HIDDEN {
            for (product, weights) in hidden_weights.iter().enumerate() {
                let weight = floats(weights)[unit] * hidden_scale / product_one;
                head.hidden_weights[product / 2][unit][product % 2] = weight.round() as i16;
            }
            // Half a step in each bias makes the shifts round to nearest.
            head.hidden_biases[unit] =
                (floats(&hidden_biases)[unit] * hidden_scale) as i32 + (1 << HIDDEN_SHIFT) / 2;
            head.output_weights[unit] =
                (floats(&output_weights)[unit] * output_scale / HIDDEN_ONE).round() as i16;
        }
        head.output_bias = (output_bias.0[0] * output_scale) as i32 + (1 << OUTPUT_SHIFT) / 2;
        head
    }
}
