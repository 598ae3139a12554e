//! The network's arithmetic with NEON.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::features::Features;
use super::network::*;
use super::shape::TURNS;
use crate::board::Neon;

/// The vectors that one feature's weights fill.
const PARTS: usize = WIDTH / 16;

/// The saturating sum of some features' weights.
type Bytes = [int8x16_t; PARTS];

impl Kernel for Neon {
    #[inline(always)]
    unsafe fn forward(
        self,
        network: &Network,
        features: &Features,
        bucket: &OutputBucket,
    ) -> [i32; OUTPUTS] {
        // Loads take fewer instructions than the extractions that the compiler would prefer.
        let features = std::hint::black_box(features);
        // SAFETY: this module is built only for targets with NEON, and the caller vouches for the
        // features.
        unsafe {
            let mut accumulator = Accumulator::new();
            for turn in 0..TURNS {
                let group = features.patterns.iter().map(|turns| network.weights_of(turns[turn]));
                accumulator.turn();
                accumulator.add(sum(group));
            }
            accumulator.add(sum(features.counts.iter().map(|&count| network.weights_of(count))));
            apply_bucket(bucket, accumulator.products())
        }
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn sum<'a>(group: impl Iterator<Item = &'a FeatureWeights>) -> Bytes {
    let load = |weights: &FeatureWeights| {
        // SAFETY: the weights fill four vectors. One instruction loads them all.
        let int8x16x4_t(a, b, c, d) = unsafe { vld1q_s8_x4(weights.0.as_ptr()) };
        [a, b, c, d]
    };
    let add = |sums: Bytes, more: Bytes| std::array::from_fn(|at| vqaddq_s8(sums[at], more[at]));
    group.map(load).reduce(add).expect("a group has features")
}

/// Each product is `even * odd`. `pairs = even + odd` is stored instead of `even`, since one
/// pairwise add updates it.
struct Accumulator {
    pairs: [int16x8_t; PARTS],
    odd: [int16x8_t; PARTS],
}

impl Accumulator {
    #[inline]
    #[target_feature(enable = "neon")]
    fn new() -> Self {
        let bias = ACCUMULATOR_BIAS as i16;
        Self { pairs: [vdupq_n_s16(2 * bias); PARTS], odd: [vdupq_n_s16(bias); PARTS] }
    }

    #[inline]
    #[target_feature(enable = "neon")]
    fn add(&mut self, bytes: Bytes) {
        for (part, bytes) in bytes.into_iter().enumerate() {
            self.pairs[part] = vpadalq_s8(self.pairs[part], bytes);
            self.odd[part] = vsraq_n_s16::<8>(self.odd[part], vreinterpretq_s16_s8(bytes));
        }
    }

    /// Applies [`turned_unit`].
    #[inline]
    #[target_feature(enable = "neon")]
    fn turn(&mut self) {
        for part in 0..TURNING_UNITS / 16 {
            self.pairs[part] = vextq_s16::<2>(self.pairs[part], self.pairs[part]);
            self.odd[part] = vextq_s16::<2>(self.odd[part], self.odd[part]);
        }
    }

    /// The products of neighbouring units, two to each 32 bits.
    #[inline]
    #[target_feature(enable = "neon")]
    fn products(&self) -> [i32; PRODUCTS / 2] {
        const _: () = assert!(ACCUMULATOR_ONE == u8::MAX as i32);
        cast(std::array::from_fn::<_, PARTS, _>(|part| {
            let (even, odd) = (vsubq_s16(self.pairs[part], self.odd[part]), self.odd[part]);
            // Narrowing clips at both ends.
            vshrq_n_u16::<PRODUCT_SHIFT>(vmull_u8(vqmovun_s16(even), vqmovun_s16(odd)))
        }))
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn apply_bucket(bucket: &OutputBucket, pairs: [i32; PRODUCTS / 2]) -> [i32; OUTPUTS] {
    // Each hidden value has two lanes here, one for each product of a pair.
    let mut halves = [[vdupq_n_s32(0); 2]; HIDDEN / 4];
    for (pair, weights) in pairs.into_iter().zip(&bucket.hidden_weights) {
        let pair = vreinterpretq_s16_s32(vdupq_n_s32(pair));
        let weights: [int16x8_t; HIDDEN / 4] = cast(*weights);
        for ([low, high], weights) in halves.iter_mut().zip(weights) {
            *low = vmlal_s16(*low, vget_low_s16(pair), vget_low_s16(weights));
            *high = vmlal_high_s16(*high, pair, weights);
        }
    }
    let biases: [int32x4_t; HIDDEN / 4] = cast(bucket.hidden_biases);
    let hidden: [int16x4_t; HIDDEN / 4] = std::array::from_fn(|part| {
        let values = vaddq_s32(vpaddq_s32(halves[part][0], halves[part][1]), biases[part]);
        // Narrowing clips at zero.
        let values = vqshrun_n_s32::<HIDDEN_SHIFT>(values);
        vreinterpret_s16_u16(vmin_u16(values, vdup_n_u16(HIDDEN_LIMIT as u16)))
    });
    std::array::from_fn(|output| {
        let weights: [int16x4_t; HIDDEN / 4] = cast(bucket.output_weights[output]);
        let terms = hidden.into_iter().zip(weights);
        let sums = terms.fold(vdupq_n_s32(0), |sums, (value, by)| vmlal_s16(sums, value, by));
        vaddvq_s32(sums).wrapping_add(bucket.output_biases[output]) >> OUTPUT_SHIFT
    })
}
