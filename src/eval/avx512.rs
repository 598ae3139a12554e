//! The network's arithmetic with AVX-512, where one vector holds a feature's weights.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::features::Features;
use super::network::*;
use super::shape::TURNS;
use crate::board::Avx512;

impl Kernel for Avx512 {
    #[inline(always)]
    unsafe fn forward(
        self,
        network: &Network,
        features: &Features,
        bucket: &OutputBucket,
    ) -> [i32; OUTPUTS] {
        // Loads from memory are faster than the extractions that the compiler would prefer.
        let features = std::hint::black_box(features);
        // SAFETY: `self` proves AVX-512, and the caller vouches for the features.
        unsafe {
            let zeros = _mm512_setzero_si512();
            let (mut by_turn, mut counts) = ([zeros; TURNS], zeros);
            for turns in &features.patterns {
                for (bytes, &feature) in by_turn.iter_mut().zip(turns) {
                    *bytes = _mm512_adds_epi8(*bytes, cast(*network.weights_of(feature)));
                }
            }
            for &feature in &features.counts {
                counts = _mm512_adds_epi8(counts, cast(*network.weights_of(feature)));
            }
            let mut accumulator = [_mm512_set1_epi16(ACCUMULATOR_BIAS as i16); 2];
            for bytes in by_turn {
                accumulator = accumulate([turned(accumulator[0]), turned(accumulator[1])], bytes);
            }
            apply_bucket(bucket, &products(accumulate(accumulator, counts)))
        }
    }
}

/// Adds to the accumulator's even units and its odd ones.
#[inline]
#[target_feature(enable = "avx512bw")]
fn accumulate([even, odd]: [__m512i; 2], bytes: __m512i) -> [__m512i; 2] {
    let low_bytes = _mm512_maddubs_epi16(_mm512_set1_epi16(1), bytes);
    [_mm512_add_epi16(even, low_bytes), _mm512_add_epi16(odd, _mm512_srai_epi16::<8>(bytes))]
}

/// Applies [`turned_unit`].
#[inline]
#[target_feature(enable = "avx512bw")]
fn turned(sums: __m512i) -> __m512i {
    const NEXT_OF_FOUR: i32 = 0b00_11_10_01;
    _mm512_mask_shuffle_epi32::<NEXT_OF_FOUR>(sums, (1 << (TURNING_UNITS / 4)) - 1, sums)
}

/// The products of neighbouring units, two to each 32 bits.
#[inline]
#[target_feature(enable = "avx512bw")]
fn products([even, odd]: [__m512i; 2]) -> [i32; PRODUCTS / 2] {
    let clip = |sums| {
        let sums = _mm512_max_epi16(sums, _mm512_setzero_si512());
        _mm512_min_epi16(sums, _mm512_set1_epi16(ACCUMULATOR_ONE as i16))
    };
    cast(_mm512_srli_epi16::<{ PRODUCT_SHIFT as u32 }>(_mm512_mullo_epi16(clip(even), clip(odd))))
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
fn apply_bucket(bucket: &OutputBucket, products: &[i32; PRODUCTS / 2]) -> [i32; OUTPUTS] {
    // Broadcasts from memory are free; the shuffles that the compiler would prefer are not.
    let products = std::hint::black_box(products);
    // Four partial sums, to break the dependency chain.
    let mut parts = [_mm512_setzero_si512(); 4];
    parts[0] = cast(bucket.hidden_biases);
    for (place, (&pair, &weights)) in products.iter().zip(&bucket.hidden_weights).enumerate() {
        parts[place % 4] =
            _mm512_dpwssd_epi32(parts[place % 4], cast(weights), _mm512_set1_epi32(pair));
    }
    let [a, b, c, d] = parts;
    let hidden = _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d));
    let scaled = _mm512_srai_epi32::<{ HIDDEN_SHIFT as u32 }>(hidden);
    let floored = _mm512_max_epi32(scaled, _mm512_setzero_si512());
    let clipped = _mm512_min_epi32(floored, _mm512_set1_epi32(HIDDEN_LIMIT));
    let mut outputs = bucket.output_biases;
    for (output, &weights) in outputs.iter_mut().zip(&bucket.output_weights) {
        let terms = _mm512_madd_epi16(clipped, _mm512_cvtepu16_epi32(cast(weights)));
        *output = _mm512_reduce_add_epi32(terms).wrapping_add(*output) >> OUTPUT_SHIFT;
    }
    outputs
}
