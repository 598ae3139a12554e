//! The network's arithmetic with AVX2.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::network::*;
use super::patterns::Patterns;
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
            sums.add(network, patterns.rows(0));
            for turn in [1, 2, 3] {
                sums.turn();
                sums.add(network, patterns.rows(turn));
            }
            sums.add(network, count_rows);
            apply_head(head, &sums.products())
        }
    }
}

/// The sums of the even units and of the odd ones, which are the two factors of each product.
struct Sums {
    even: [__m256i; PARTS],
    odd: [__m256i; PARTS],
}

impl Sums {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new() -> Self {
        let start = [_mm256_set1_epi16(SUM_START as i16); PARTS];
        Self { even: start, odd: start }
    }

    /// # Safety
    /// The network must have these rows.
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn add<const N: usize>(&mut self, network: &Network, rows: [usize; N]) {
        let mut group = [_mm256_setzero_si256(); PARTS];
        for row in rows {
            // SAFETY: the caller vouches for the row.
            let row: &[__m256i; PARTS] = cast_ref(unsafe { network.rows.get_unchecked(row) });
            for part in 0..PARTS {
                group[part] = _mm256_adds_epi8(group[part], row[part]);
            }
        }
        for (part, bytes) in group.into_iter().enumerate() {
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

    /// The products of neighbouring sums, two to each 32 bits.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn products(&self) -> [i32; PRODUCTS / 2] {
        let clip = |sums| {
            let sums = _mm256_max_epi16(sums, _mm256_setzero_si256());
            _mm256_min_epi16(sums, _mm256_set1_epi16(SUM_ONE as i16))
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
fn apply_head(head: &Head, products: &[i32; PRODUCTS / 2]) -> Score {
    // Broadcasts from memory are free; the shuffles that the compiler would prefer are not.
    let products = std::hint::black_box(products);
    let mut hidden: [__m256i; 2] = cast(head.hidden_biases);
    for (&pair, weights) in products.iter().zip(&head.hidden_weights) {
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
