//! Eight floats as one value, which the compiler turns into vector instructions.

use std::ops::{Add, AddAssign, Mul};

use bytemuck::{Pod, Zeroable};

pub(super) const LANES: usize = 8;
const LEAK: f32 = 0.05;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Vector(pub [f32; LANES]);

impl Vector {
    pub const ZERO: Self = Self::splat(0.0);

    #[inline(always)]
    pub const fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        self.zip(Self::splat(low), |value, low| if value > low { value } else { low })
            .zip(Self::splat(high), |value, high| if value < high { value } else { high })
    }

    /// The gradient through a clip to `0..=high`. It leaks where `clipped` is at a limit, as in a
    /// leaky ReLU, so that no unit dies.
    #[inline(always)]
    pub fn through_clip(self, clipped: Self, high: f32) -> Self {
        self.zip(
            clipped,
            |value, clipped| if (clipped > 0.0) & (clipped < high) { value } else { value * LEAK },
        )
    }

    /// `result[lane] = self[(lane + steps) % LANES]`.
    #[inline(always)]
    pub fn rotated(self, steps: usize) -> Self {
        Self(std::array::from_fn(|lane| self.0[(lane + steps) % LANES]))
    }

    #[inline(always)]
    pub fn total(self) -> f32 {
        // Without `black_box`, the optimiser narrows the preceding vector code to pairs of lanes.
        let [a, b, c, d, e, f, g, h] = std::hint::black_box(self).0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

impl Add for Vector {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Vector {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [Vector; N], values: &[Vector; N], scale: f32) {
    for (sum, &value) in sums.iter_mut().zip(values) {
        *sum += value * Vector::splat(scale);
    }
}

#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[Vector; N], b: &[Vector; N]) -> f32 {
    let mut sum = Vector::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        sum += a * b;
    }
    sum.total()
}

#[inline(always)]
pub(super) fn floats(vectors: &[Vector]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

#[inline(always)]
pub(super) fn floats_mut(vectors: &mut [Vector]) -> &mut [f32] {
    bytemuck::cast_slice_mut(vectors)
}
