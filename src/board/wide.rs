//! Eight bitboards or numbers in one AVX-512 vector.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use bytemuck::cast;

use super::{Avx512, SquareSet};

/// Eight lanes of 64 bits. Only an [`Avx512`] makes one, so holding it carries the same proof.
#[derive(Clone, Copy)]
pub(super) struct Wide(__m512i);

/// A truth value for each lane.
#[derive(Clone, Copy)]
pub(super) struct Mask(__mmask8);

/// A constant array with `all[$i] = $value`.
macro_rules! table {
    ($i:ident in $len:literal => $value:expr) => {
        const {
            let (mut all, mut $i) = ([0; $len], 0);
            while $i < $len {
                all[$i] = $value;
                $i += 1;
            }
            all
        }
    };
}
pub(super) use table;

macro_rules! operators {
    ($($operator:ident::$method:ident = $intrinsic:ident;)*) => {$(
        impl $operator for Wide {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a `Wide` proves AVX-512.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }

        impl $operator<u64> for Wide {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: u64) -> Self {
                self.$method(self.splat(other))
            }
        }
    )*};
}

operators! {
    Add::add = _mm512_add_epi64;
    Sub::sub = _mm512_sub_epi64;
    BitAnd::bitand = _mm512_and_si512;
    BitOr::bitor = _mm512_or_si512;
    BitXor::bitxor = _mm512_xor_si512;
    Shl::shl = _mm512_sllv_epi64;
    Shr::shr = _mm512_srlv_epi64;
}

macro_rules! methods {
    ($($(#[$doc:meta])* $method:ident($($other:ident),*) -> $result:ident = $intrinsic:expr;)*) => {
        impl Wide {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $method(self $(, $other: Self)*) -> $result {
                // SAFETY: a `Wide` proves AVX-512.
                $result(unsafe { $intrinsic(self.0 $(, $other.0)*) })
            }
        )*}
    };
}

methods! {
    count_ones() -> Wide = _mm512_popcnt_epi64;
    /// Exchanges each even lane with the next.
    swap_pairs() -> Wide = _mm512_shuffle_epi32::<0b01_00_11_10>;
    max(other) -> Wide = _mm512_max_epi64;
    equals(other) -> Mask = _mm512_cmpeq_epi64_mask;
    exceeds(other) -> Mask = _mm512_cmpgt_epi64_mask;
    /// `result[i] = source[self[i] & 7]`.
    lanes_of(source) -> Wide = _mm512_permutexvar_epi64;
    add_bytes(other) -> Wide = _mm512_add_epi8;
    saturating_sub_bytes(other) -> Wide = _mm512_subs_epu8;
    /// `sum(|a - b|)` over the bytes of each lane.
    distance_of_bytes(other) -> Wide = _mm512_sad_epu8;
    /// For each byte `b`, bits `b..b + 8` of the same lane of `source`.
    bytes_of(source) -> Wide = _mm512_multishift_epi64_epi8;
    /// For each byte, `bit[i] = parity(byte & matrix.bytes[7 - i])`.
    times_matrix(matrix) -> Wide = _mm512_gf2p8affine_epi64_epi8::<0>;
}

impl Avx512 {
    #[inline(always)]
    pub(super) fn wide(self, values: [u64; 8]) -> Wide {
        Wide(cast(values))
    }

    /// The indices of the set's first eight squares, padded with zeros.
    #[inline(always)]
    pub(super) fn numbers_of(self, squares: SquareSet) -> Wide {
        let all = cast(table!(number in 64 => number as u8));
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let packed = _mm512_maskz_compress_epi8(squares.0, all);
            Wide(_mm512_cvtepu8_epi64(_mm512_castsi512_si128(packed)))
        }
    }
}

impl Wide {
    #[inline(always)]
    pub fn splat(self, value: u64) -> Self {
        Self(cast([value; 8]))
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask {
        self.equals(self.splat(0))
    }

    /// `table[lane & 7]` in each lane.
    #[inline(always)]
    pub fn look_up(self, table: [u64; 8]) -> Self {
        self.lanes_of(Self(cast(table)))
    }

    /// `table[lane & 15]` in each lane.
    #[inline(always)]
    pub fn look_up_16(self, table: [u64; 16]) -> Self {
        let [low, high] = cast(table);
        // SAFETY: a `Wide` proves AVX-512.
        Self(unsafe { _mm512_permutex2var_epi64(low, self.0, high) })
    }

    /// Takes from `other` the bytes of each lane whose bit is set in `bytes`.
    #[inline(always)]
    pub fn with_bytes(self, bytes: u8, other: Self) -> Self {
        // SAFETY: a `Wide` proves AVX-512.
        Self(unsafe { _mm512_mask_blend_epi8(u64::from_le_bytes([bytes; 8]), self.0, other.0) })
    }
}

impl Mask {
    #[inline(always)]
    pub fn select(self, if_true: Wide, if_false: Wide) -> Wide {
        // SAFETY: a `Wide` proves AVX-512.
        Wide(unsafe { _mm512_mask_blend_epi64(self.0, if_false.0, if_true.0) })
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn all(self) -> bool {
        self.0 == u8::MAX
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }
}
