//! The NNUE's parameters, and its arithmetic in plain integers.
//!
//! Each active feature adds its [`WIDTH`] weights to the accumulator. The accumulator is clipped,
//! and its units are multiplied in pairs. The output bucket for the phase of the game maps the
//! products to [`HIDDEN`] clipped values, and those to a score and its uncertainty.

use bytemuck::{Pod, Zeroable};

use super::features::{Feature, Features, Indexer};
use super::mirror::Twins;
use super::policy::Policy;
use super::shape::{Shape, TURNS};
use super::sigma::Sigma;
pub(crate) use super::units::{TURNING_UNITS, WIDTH, turned_unit};
use crate::board::{Isa, Portable};
use crate::system::memory::{Pages, zeroed_pages};

pub(crate) const PRODUCTS: usize = WIDTH / 2;
pub(crate) const HIDDEN: usize = 16;
/// The score, and its uncertainty.
pub(crate) const OUTPUTS: usize = 2;
pub(crate) const BUCKETS: usize = 22;

/// The accumulator's upper clip, which stands for 1.
pub(crate) const ACCUMULATOR_ONE: i32 = 255;
/// Keeps the accumulator between its clips while the weights are near zero.
pub(crate) const ACCUMULATOR_BIAS: i32 = 96;
pub(crate) const PRODUCT_SHIFT: i32 = 4;
pub(crate) const HIDDEN_SHIFT: i32 = 12;
pub(crate) const HIDDEN_LIMIT: i32 = 4096;
pub(crate) const OUTPUT_SHIFT: i32 = 10;
/// The output that stands for 1: a score of 16 discs, or the usual uncertainty.
pub(crate) const OUTPUT_ONE: i32 = 1024;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct FeatureWeights(pub [i8; WIDTH]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct OutputBucket {
    /// Indexed `[pair of products][hidden unit]`, the order in which the SIMD kernels read them.
    pub hidden_weights: [[[i16; 2]; HIDDEN]; PRODUCTS / 2],
    pub hidden_biases: [i32; HIDDEN],
    pub output_weights: [[i16; HIDDEN]; OUTPUTS],
    pub output_biases: [i32; OUTPUTS],
    pub padding: [i32; 14],
}

pub(crate) struct Network {
    shape: Shape,
    indexer: Box<Indexer>,
    /// At least the indexer's count of [`FeatureWeights`].
    feature_weights: Pages,
    pub buckets: Box<[OutputBucket; BUCKETS]>,
    pub sigma: Sigma,
    pub policy: Policy,
}

impl Network {
    /// A network with zero weights and the given policy.
    pub fn with_policy(shape: Shape, policy: Policy) -> std::io::Result<Self> {
        let indexer = Indexer::new(&shape);
        // The weights are read at random, which huge pages make faster.
        let feature_weights = zeroed_pages(indexer.feature_count() * size_of::<FeatureWeights>())?;
        let output_biases = [0, OUTPUT_ONE << OUTPUT_SHIFT];
        let buckets = Box::new([OutputBucket { output_biases, ..Zeroable::zeroed() }; BUCKETS]);
        Ok(Self { shape, indexer, feature_weights, buckets, sigma: Sigma::ROUGH, policy })
    }

    /// Gives the second of each pair of twins the weights of the first.
    pub fn copy_to_twins(&mut self, twins: &[Twins]) {
        let weights = self.feature_weights_mut();
        for Twins { pairs, units } in twins {
            for &(feature, twin) in pairs.iter().filter(|(feature, twin)| feature != twin) {
                // The two factors of a product move together.
                let source: [u16; PRODUCTS] = bytemuck::cast(weights[feature as usize]);
                let moved: [u16; PRODUCTS] =
                    std::array::from_fn(|at| source[units[2 * at] / 2 % PRODUCTS]);
                weights[twin as usize] = bytemuck::cast(moved);
            }
        }
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline(always)]
    pub fn indexer(&self) -> &Indexer {
        &self.indexer
    }

    /// By feature number.
    pub fn feature_weights(&self) -> &[FeatureWeights] {
        &bytemuck::cast_slice(&self.feature_weights)[..self.indexer.feature_count()]
    }

    pub fn feature_weights_mut(&mut self) -> &mut [FeatureWeights] {
        &mut bytemuck::cast_slice_mut(&mut self.feature_weights)[..self.indexer.feature_count()]
    }

    /// # Safety
    /// The feature must come from this network's indexer.
    #[inline(always)]
    pub(super) unsafe fn weights_of(&self, feature: Feature) -> &FeatureWeights {
        debug_assert!(feature.number() < self.indexer.feature_count());
        // SAFETY: the memory is aligned to a page, and holds every feature of the indexer.
        unsafe { &*self.feature_weights.as_ptr().add(feature.byte_offset()).cast() }
    }
}

#[cfg(any(test, feature = "cli"))]
impl Network {
    /// A network that scores every board as even, with the usual uncertainty.
    pub fn blank(shape: Shape) -> std::io::Result<Self> {
        Self::with_policy(shape, Policy::blank()?)
    }

    #[cfg(feature = "cli")]
    pub fn try_clone(&self) -> std::io::Result<Self> {
        let mut copy = Self::with_policy(self.shape.clone(), self.policy.try_clone()?)?;
        copy.feature_weights_mut().copy_from_slice(self.feature_weights());
        Ok(Self { buckets: self.buckets.clone(), sigma: self.sigma, ..copy })
    }
}

/// Two output buckets for every six empty squares: one for each parity.
#[inline(always)]
pub(crate) fn bucket_index(empties: u32) -> usize {
    (empties / 6 * 2 + empties % 2) as usize
}

/// The network's arithmetic for one instruction set. All give the same numbers.
///
/// The patterns of one turn, and the counts, are each summed as bytes that saturate, which is
/// several times faster than widening every weight.
pub(crate) trait Kernel: Isa {
    /// # Safety
    /// The features must come from the network's indexer.
    unsafe fn forward(
        self,
        network: &Network,
        features: &Features,
        bucket: &OutputBucket,
    ) -> [i32; OUTPUTS];
}

impl Kernel for Portable {
    #[inline]
    unsafe fn forward(
        self,
        network: &Network,
        features: &Features,
        bucket: &OutputBucket,
    ) -> [i32; OUTPUTS] {
        let weights = network.feature_weights();
        let mut accumulator = [ACCUMULATOR_BIAS as i16; WIDTH];
        for turn in 0..TURNS {
            accumulator = std::array::from_fn(|unit| accumulator[turned_unit(unit)]);
            accumulate(&mut accumulator, weights, &features.patterns.map(|turns| turns[turn]));
        }
        accumulate(&mut accumulator, weights, &features.counts);

        let clipped = accumulator.map(|sum| sum.clamp(0, ACCUMULATOR_ONE as i16) as u32);
        let products: [i16; PRODUCTS] = std::array::from_fn(|product| {
            ((clipped[2 * product] * clipped[2 * product + 1]) >> PRODUCT_SHIFT) as i16
        });
        let mut hidden = bucket.hidden_biases;
        for (pair, weights) in products.as_chunks().0.iter().zip(&bucket.hidden_weights) {
            for (value, weights) in hidden.iter_mut().zip(weights) {
                let term =
                    |pair: &[i16; 2], at: usize| i32::from(pair[at]) * i32::from(weights[at]);
                *value = value.wrapping_add(term(pair, 0) + term(pair, 1));
            }
        }
        let hidden = hidden.map(|value| (value >> HIDDEN_SHIFT).clamp(0, HIDDEN_LIMIT));
        std::array::from_fn(|output| {
            let terms = hidden.into_iter().zip(bucket.output_weights[output]);
            let terms = terms.map(|(value, weight)| value * i32::from(weight));
            terms.fold(bucket.output_biases[output], i32::wrapping_add) >> OUTPUT_SHIFT
        })
    }
}

#[inline]
fn accumulate(accumulator: &mut [i16; WIDTH], weights: &[FeatureWeights], group: &[Feature]) {
    let mut bytes = [0_i8; WIDTH];
    for feature in group {
        for (sum, weight) in bytes.iter_mut().zip(weights[feature.number()].0) {
            *sum = sum.saturating_add(weight);
        }
    }
    for (sum, part) in accumulator.iter_mut().zip(bytes) {
        *sum += i16::from(part);
    }
}
