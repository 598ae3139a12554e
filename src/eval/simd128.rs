//! The network's arithmetic with WebAssembly's vectors.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_ref};

use super::features::{Feature, Features};
use super::network::*;
use super::shape::TURNS;
use crate::board::Simd128;

/// The vectors that one feature's weights fill.
const PARTS: usize = WIDTH / 16;

impl Kernel for Simd128 {
    #[inline(always)]
    unsafe fn forward(
        self,
        network: &Network,
        features: &Features,
        bucket: &OutputBucket,
    ) -> [i32; OUTPUTS] {
        // The even units and the odd ones, which are the two factors of each product.
        let mut accumulator = [[i16x8_splat(ACCUMULATOR_BIAS as i16); 2]; PARTS];
        for turn in 0..TURNS {
            // `turned_unit` moves each unit by four, which is one 32-bit lane of either half.
            for units in accumulator[..TURNING_UNITS / 16].as_flattened_mut() {
                *units = i32x4_shuffle::<1, 2, 3, 0>(*units, *units);
            }
            let group = features.patterns.iter().map(|turns| turns[turn]);
            // SAFETY: the caller vouches for the features.
            unsafe { accumulate(&mut accumulator, network, group) };
        }
        // SAFETY: as above.
        unsafe { accumulate(&mut accumulator, network, features.counts.into_iter()) };

        let one = i16x8_splat(ACCUMULATOR_ONE as i16);
        let clip = |units| i16x8_min(i16x8_max(units, i16x8_splat(0)), one);
        let product = |[even, odd]: [v128; 2]| i16x8_mul(clip(even), clip(odd));
        let products = accumulator.map(|units| u16x8_shr(product(units), PRODUCT_SHIFT as u32));
        apply_bucket(bucket, cast(products))
    }
}

/// Sums a group's weights as bytes that saturate, and adds those to the accumulator.
///
/// # Safety
/// The features must come from the network's indexer.
#[inline(always)]
unsafe fn accumulate(
    accumulator: &mut [[v128; 2]; PARTS],
    network: &Network,
    group: impl Iterator<Item = Feature>,
) {
    let mut sums = [i8x16_splat(0); PARTS];
    for feature in group {
        // SAFETY: the caller vouches for the feature.
        let weights: &[v128; PARTS] = cast_ref(unsafe { network.weights_of(feature) });
        sums = std::array::from_fn(|part| i8x16_add_sat(sums[part], weights[part]));
    }
    for ([even, odd], bytes) in accumulator.iter_mut().zip(sums) {
        *even = i16x8_add(*even, i16x8_shr(i16x8_shl(bytes, 8), 8));
        *odd = i16x8_add(*odd, i16x8_shr(bytes, 8));
    }
}

/// `pairs` hold two products each.
#[inline(always)]
fn apply_bucket(bucket: &OutputBucket, pairs: [i32; PRODUCTS / 2]) -> [i32; OUTPUTS] {
    let mut hidden: [v128; HIDDEN / 4] = cast(bucket.hidden_biases);
    for (pair, &weights) in pairs.into_iter().zip(&bucket.hidden_weights) {
        let terms =
            cast::<_, [v128; HIDDEN / 4]>(weights).map(|it| i32x4_dot_i16x8(i32x4_splat(pair), it));
        hidden = std::array::from_fn(|part| i32x4_add(hidden[part], terms[part]));
    }
    let [a, b, c, d] = hidden.map(|values| i32x4_shr(values, HIDDEN_SHIFT as u32));
    // Narrowing clips at zero.
    let [low, high] = [u16x8_narrow_i32x4(a, b), u16x8_narrow_i32x4(c, d)]
        .map(|values| u16x8_min(values, u16x8_splat(HIDDEN_LIMIT as u16)));
    std::array::from_fn(|output| {
        let [first, second]: [v128; 2] = cast(bucket.output_weights[output]);
        let terms: [i32; 4] =
            cast(i32x4_add(i32x4_dot_i16x8(low, first), i32x4_dot_i16x8(high, second)));
        terms.into_iter().fold(bucket.output_biases[output], i32::wrapping_add) >> OUTPUT_SHIFT
    })
}
