//! The network in floating point, with its optimiser's state, and its conversion from integers.

use std::io;

use bytemuck::{Zeroable, cast_slice_mut};
use memmap2::MmapMut;
use rand::Rng;

use super::output_bucket::{OutputBucket, Parameters};
use super::vector::{LANES, Vector, add_scaled, floats, floats_mut};
use crate::eval::Network;
use crate::eval::features::COUNT_FEATURES;
use crate::eval::mirror::Twins;
use crate::eval::network::{ACCUMULATOR_ONE, BUCKETS, PRODUCTS, WIDTH};
use crate::eval::shape::PATTERNS;
use crate::system::memory;

/// The accumulator, or what a feature adds to it. The even units come before the odd ones, so that
/// the two factors of each product line up.
pub(super) type Units = [Vector; 2 * HALF];
pub(super) const HALF: usize = PRODUCTS / LANES;

/// The largest weight that quantises to an `i8`.
pub(super) const BYTE_LIMIT: f32 = i8::MAX as f32 / ACCUMULATOR_ONE as f32;

/// Adagrad's initial sum. It damps the first steps, so a rare feature does not overfit one label.
pub(super) const FIRST_SUM_OF_SQUARES: f32 = 100.0;

/// One block of floats, which is averaged and saved as a whole.
pub(super) struct Model {
    memory: MmapMut,
    features: usize,
}

pub(super) struct Layers<'a> {
    pub feature_weights: &'a mut [Units],
    pub buckets: &'a mut [OutputBucket],
    /// Adagrad's sum of each feature's squared gradients: common features take small steps.
    pub sums_of_squares: &'a mut [f32],
}

impl Model {
    /// The memory of a model of this network.
    pub fn bytes(network: &Network) -> usize {
        Self::bytes_for(network.indexer().feature_count())
    }

    fn bytes_for(features: usize) -> usize {
        features * (size_of::<Units>() + size_of::<f32>()) + BUCKETS * size_of::<OutputBucket>()
    }

    /// All zeros, with the size of this network.
    pub fn blank(network: &Network) -> io::Result<Self> {
        let features = network.indexer().feature_count();
        Ok(Self { memory: memory::zeroed_pages(Self::bytes_for(features))?, features })
    }

    pub fn randomise(&mut self, rng: &mut impl Rng) {
        let layers = self.layers();
        layers.sums_of_squares.fill(FIRST_SUM_OF_SQUARES);
        // All buckets start equal, so that their gradients on the shared feature weights agree.
        layers.buckets.fill(OutputBucket::new(Parameters::random(rng)));
        // Pattern weights start at zero, which is right for a state that is never seen. The two
        // factors of a product would then stay equal forever, so random weights for the
        // empty-square counts break the symmetry.
        let mut offsets = Units::zeroed();
        floats_mut(&mut offsets).fill_with(|| rng.random_range(-0.2..0.2));
        layers.feature_weights[..64].fill(offsets);
    }

    /// Loads the weights of `source` into this model, which has the shape of `target`. Each source
    /// pattern goes into an equal pattern of `target`, or else into one that contains it.
    pub fn dequantise(&mut self, source: &Network, target: &Network) {
        let layers = self.layers();
        layers.sums_of_squares.fill(FIRST_SUM_OF_SQUARES);
        for (bucket, stored) in layers.buckets.iter_mut().zip(source.buckets.iter()) {
            *bucket = OutputBucket::new(Parameters::dequantised(stored));
        }
        let mut add = |to: usize, from: usize| {
            let weights = floats_mut(&mut layers.feature_weights[to]);
            for (unit, weight) in source.feature_weights()[from].0.into_iter().enumerate() {
                weights[place_of(unit)] += f32::from(weight) / ACCUMULATOR_ONE as f32;
            }
        };
        (0..COUNT_FEATURES).for_each(|feature| add(feature, feature));
        let patterns = target.shape().patterns();
        for (from, part) in source.shape().patterns().iter().enumerate() {
            let equal = [from].into_iter().chain(0..PATTERNS).filter(|&to| patterns[to] == *part);
            let found = (equal.chain([from]).chain(0..PATTERNS))
                .find_map(|to| Some((to, patterns[to].states_of(part, |square| square)?)));
            let Some((to, states)) = found else { continue };
            let first = source.indexer().features_of(from).start;
            for (feature, state) in target.indexer().features_of(to).zip(states) {
                add(feature, first + usize::from(state));
            }
        }
    }

    /// Gives each pair of twins their mean.
    pub fn tie(&mut self, twins: &[Twins]) {
        let Layers { feature_weights: weights, sums_of_squares: sums, .. } = self.layers();
        for Twins { pairs, units } in twins {
            let mut places = [0; WIDTH];
            (0..WIDTH).for_each(|unit| places[place_of(unit)] = place_of(units[unit]));
            let mirrored = |weights: Units| -> Units {
                bytemuck::cast(places.map(|place| floats(&weights)[place % WIDTH]))
            };
            for (feature, twin) in pairs.iter().map(|&(a, b)| (a as usize, b as usize)) {
                let mut mean = Units::zeroed();
                add_scaled(&mut mean, &weights[feature], 0.5);
                add_scaled(&mut mean, &mirrored(weights[twin]), 0.5);
                (weights[feature], weights[twin]) = (mean, mirrored(mean));
                sums[feature] = sums[feature].midpoint(sums[twin]);
                sums[twin] = sums[feature];
            }
        }
    }

    #[inline(always)]
    pub fn layers(&mut self) -> Layers<'_> {
        let weight_bytes = self.features * size_of::<Units>();
        let (weights, rest) = self.as_bytes().split_at_mut(weight_bytes);
        let (buckets, sums) = rest.split_at_mut(BUCKETS * size_of::<OutputBucket>());
        Layers {
            feature_weights: cast_slice_mut(weights),
            buckets: cast_slice_mut(buckets),
            sums_of_squares: cast_slice_mut(sums),
        }
    }

    #[inline(always)]
    pub fn as_bytes(&mut self) -> &mut [u8] {
        &mut self.memory[..Self::bytes_for(self.features)]
    }
}

/// The index in [`Units`] of a unit of the integer network.
pub(super) fn place_of(unit: usize) -> usize {
    unit % 2 * WIDTH / 2 + unit / 2
}
