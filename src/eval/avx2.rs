//! The network's arithmetic with AVX2.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::features::Features;
use super::network::*;
use super::shape::TURNS;
use crate::board::Avx2;
use crate::system::memory;

/// The vectors that one feature's weights fill.
const PARTS: usize = WIDTH / 32;

/// The saturating sum of some features' weights.
type Bytes = [__m256i; PARTS];

impl Kernel for Avx2 {
    #[inline(always)]
    unsafe fn forward(
        self,
        network: &Network,
        features: &Features,
        bucket: &OutputBucket,
    ) -> [i32; OUTPUTS] {
        // Loads from memory are faster than the extractions that the compiler would prefer.
        let features = std::hint::black_box(features);
        // SAFETY: `self` proves AVX2, and the caller vouches for the features.
        unsafe {
            // Prefetch all the weights, so that their cache misses overlap. The sums below would
            // overlap only a few.
            for &feature in features.patterns.as_flattened() {
                memory::prefetch(network.weights_of(feature));
            }
            let features = std::hint::black_box(features);
            let zeros = [_mm256_setzero_si256(); PARTS];
            let (mut by_turn, mut counts) = ([zeros; TURNS], zeros);
            for turns in &features.patterns {
                for (bytes, &feature) in by_turn.iter_mut().zip(turns) {
                    add_weights(bytes, network.weights_of(feature));
                }
            }
            for &feature in &features.counts {
                add_weights(&mut counts, network.weights_of(feature));
            }
            let mut accumulator = Accumulator::new();
            for bytes in by_turn {
                accumulator.turn();
                accumulator.add(bytes);
            }
            accumulator.add(counts);
            apply_bucket(bucket, &accumulator.products())
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_weights(bytes: &mut Bytes, weights: &FeatureWeights) {
    for (sum, &part) in bytes.iter_mut().zip(cast_ref::<_, Bytes>(weights)) {
        *sum = _mm256_adds_epi8(*sum, part);
    }
}

/// The even units and the odd ones, which are the two factors of each product.
struct Accumulator {
    even: [__m256i; PARTS],
    odd: [__m256i; PARTS],
}

impl Accumulator {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new() -> Self {
        let bias = [_mm256_set1_epi16(ACCUMULATOR_BIAS as i16); PARTS];
        Self { even: bias, odd: bias }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn add(&mut self, bytes: Bytes) {
        for (part, bytes) in bytes.into_iter().enumerate() {
            let low_bytes = _mm256_maddubs_epi16(_mm256_set1_epi16(1), bytes);
            self.even[part] = _mm256_add_epi16(self.even[part], low_bytes);
            self.odd[part] = _mm256_add_epi16(self.odd[part], _mm256_srai_epi16::<8>(bytes));
        }
    }

    /// Applies [`turned_unit`].
    #[inline]
    #[target_feature(enable = "avx2")]
    fn turn(&mut self) {
        const NEXT_OF_FOUR: i32 = 0b00_11_10_01;
        for part in 0..TURNING_UNITS / 32 {
            self.even[part] = _mm256_shuffle_epi32::<NEXT_OF_FOUR>(self.even[part]);
            self.odd[part] = _mm256_shuffle_epi32::<NEXT_OF_FOUR>(self.odd[part]);
        }
    }

    /// The products of neighbouring units, two to each 32 bits.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn products(&self) -> [i32; PRODUCTS / 2] {
        let clip = |sums| {
            let sums = _mm256_max_epi16(sums, _mm256_setzero_si256());
            _mm256_min_epi16(sums, _mm256_set1_epi16(ACCUMULATOR_ONE as i16))
        };
        let mut products = self.even;
        for (even, odd) in products.iter_mut().zip(self.odd) {
            *even = _mm256_srli_epi16::<PRODUCT_SHIFT>(_mm256_mullo_epi16(clip(*even), clip(odd)));
        }
        cast(products)
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn apply_bucket(bucket: &OutputBucket, products: &[i32; PRODUCTS / 2]) -> [i32; OUTPUTS] {
    // Broadcasts from memory are free; the shuffles that the compiler would prefer are not.
    let products = std::hint::black_box(products);
    let mut hidden: [__m256i; 2] = cast(bucket.hidden_biases);
    for (&pair, weights) in products.iter().zip(&bucket.hidden_weights) {
        let (pair, weights) = (_mm256_set1_epi32(pair), cast::<_, [__m256i; 2]>(*weights));
        for (values, weights) in hidden.iter_mut().zip(weights) {
            *values = _mm256_add_epi32(*values, _mm256_madd_epi16(pair, weights));
        }
    }
    let scale = |values| _mm256_srai_epi32::<HIDDEN_SHIFT>(values);
    // Packing clips at zero, but interleaves the halves of its operands.
    let packed = _mm256_packus_epi32(scale(hidden[0]), scale(hidden[1]));
    let clipped = _mm256_min_epu16(packed, _mm256_set1_epi16(HIDDEN_LIMIT as i16));
    let mut outputs = bucket.output_biases;
    for (output, &weights) in outputs.iter_mut().zip(&bucket.output_weights) {
        let weights = _mm256_permute4x64_epi64::<0b11_01_10_00>(cast(weights));
        let terms: [i32; 8] = cast(_mm256_madd_epi16(clipped, weights));
        *output = terms.into_iter().fold(*output, i32::wrapping_add) >> OUTPUT_SHIFT;
    }
    outputs
}
