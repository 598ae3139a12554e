//! The network's arithmetic with AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::network::*;
use super::patterns::{Patterns, SHAPE_COUNT, TURNS};
use super::score::Score;
use crate::board::Avx2;

/// The vectors that one row fills.
const PARTS: usize = WIDTH / 32;

impl Kernel for Avx2 {
    #[inline(always)]
    fn forward(
        self,
        network: &Network,
        patterns: &Patterns,
        count_rows: [usize; 3],
        head: &Head,
    ) -> Score {
        // SAFETY: `self` proves AVX2, and `patterns.rs` gives only rows that the network has.
        unsafe {
            let mut sums = Sums::new();
            for turn in 0..TURNS {
                sums.turn();
                for shape in 0..SHAPE_COUNT {
                    sums.add(network.rows.get_unchecked(patterns.row(turn, shape)));
                }
            }
            for row in count_rows {
                sums.add(network.rows.get_unchecked(row));
            }
            apply_head(head, sums.products())
        }
    }
}

/// Sums of bytes, kept without widening them: whole 16-bit words are summed, and their high bytes
/// apart. The sums of the low bytes follow by subtraction.
struct Sums {
    words: [__m256i; PARTS],
    high_bytes: [__m256i; PARTS],
}

impl Sums {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new() -> Self {
        let zeros = [_mm256_setzero_si256(); PARTS];
        Self { words: zeros, high_bytes: zeros }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn add(&mut self, row: &Row) {
        let parts: [__m256i; PARTS] = cast(*row);
        for (part, words) in parts.into_iter().enumerate() {
            self.words[part] = _mm256_add_epi16(self.words[part], words);
            self.high_bytes[part] =
                _mm256_add_epi16(self.high_bytes[part], _mm256_srli_epi16::<8>(words));
        }
    }

    /// Applies [`turned_unit`].
    #[inline]
    #[target_feature(enable = "avx2")]
    fn turn(&mut self) {
        const NEXT_OF_FOUR: i32 = 0b00_11_10_01;
        for part in 0..TURNING_UNITS / 32 {
            self.words[part] = _mm256_shuffle_epi32::<NEXT_OF_FOUR>(self.words[part]);
            self.high_bytes[part] = _mm256_shuffle_epi32::<NEXT_OF_FOUR>(self.high_bytes[part]);
        }
    }

    /// The products of neighbouring sums, two to each 32 bits.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn products(&self) -> [i32; PRODUCTS / 2] {
        let clip = |sums| {
            let sums = _mm256_add_epi16(sums, _mm256_set1_epi16(SUM_OFFSET as i16));
            let sums = _mm256_max_epi16(sums, _mm256_setzero_si256());
            _mm256_min_epi16(sums, _mm256_set1_epi16(SUM_ONE as i16))
        };
        let mut products = self.words;
        for (product, high) in products.iter_mut().zip(self.high_bytes) {
            let low = _mm256_sub_epi16(*product, _mm256_slli_epi16::<8>(high));
            *product =
                _mm256_srli_epi16::<PRODUCT_SHIFT>(_mm256_mullo_epi16(clip(low), clip(high)));
        }
        cast(products)
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn apply_head(head: &Head, products: [i32; PRODUCTS / 2]) -> Score {
    let mut hidden: [__m256i; 2] = cast(head.hidden_biases);
    for (pair, weights) in products.into_iter().zip(&head.hidden_weights) {
        let (pair, weights) = (_mm256_set1_epi32(pair), cast::<_, [__m256i; 2]>(*weights));
        for (values, weights) in hidden.iter_mut().zip(weights) {
            *values = _mm256_add_epi32(*values, _mm256_madd_epi16(pair, weights));
        }
    }
    let scale = |values| _mm256_srai_epi32::<HIDDEN_SHIFT>(values);
    // Packing clips at zero, but interleaves the halves of its operands.
    let packed = _mm256_packus_epi32(scale(hidden[0]), scale(hidden[1]));
    let clipped = _mm256_min_epu16(packed, _mm256_set1_epi16(HIDDEN_LIMIT as i16));
    let weights = _mm256_permute4x64_epi64::<0b11_01_10_00>(cast(head.output_weights));
    let terms: [i32; 8] = cast(_mm256_madd_epi16(clipped, weights));
    terms.into_iter().fold(head.output_bias, i32::wrapping_add) >> OUTPUT_SHIFT
}
