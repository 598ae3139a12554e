//! Square matrices over the units of the accumulator, in the order of [`Units`].

use super::model::Units;
use super::vector::floats;
use crate::eval::network::WIDTH;

pub(super) struct Matrix(pub Box<[[f64; WIDTH]; WIDTH]>);

impl Matrix {
    pub fn from_fn(entry: impl Fn(usize, usize) -> f64) -> Self {
        Self(Box::new(std::array::from_fn(|row| std::array::from_fn(|column| entry(row, column)))))
    }

    /// The sum of the vectors' outer products, scaled to a mean of 1 on the diagonal.
    pub fn second_moments(vectors: impl IntoIterator<Item = Units>) -> Self {
        let mut sums = Self::from_fn(|_, _| 0.0);
        for vector in vectors {
            for (row, a) in sums.0.iter_mut().zip(floats(&vector)) {
                row.iter_mut().zip(floats(&vector)).for_each(|(sum, b)| *sum += f64::from(a * b));
            }
        }
        let mean = (sums.trace() / WIDTH as f64).max(f64::MIN_POSITIVE);
        Self::from_fn(|row, column| sums.0[row][column] / mean)
    }

    pub fn trace(&self) -> f64 {
        (0..WIDTH).map(|unit| self.0[unit][unit]).sum()
    }

    /// `scale * self + diagonal * I`
    pub fn affine(&self, scale: f64, diagonal: f64) -> Self {
        Self::from_fn(|row, column| {
            scale * self.0[row][column] + if row == column { diagonal } else { 0.0 }
        })
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::from_fn(|_, _| 0.0);
        for (sums, row) in product.0.iter_mut().zip(self.0.iter()) {
            for (a, others) in row.iter().zip(other.0.iter()) {
                sums.iter_mut().zip(others).for_each(|(sum, b)| *sum += a * b);
            }
        }
        product
    }

    /// The inverse square root of a positive definite matrix, by the Newton-Schulz iteration.
    pub fn inverse_root(&self) -> Self {
        /// Enough for eigenvalues down to 1e-4 of the trace.
        const STEPS: usize = 16;
        let trace = self.trace();
        let (mut root, mut inverse) = (self.affine(1.0 / trace, 0.0), self.affine(0.0, 1.0));
        for _ in 0..STEPS {
            let step = inverse.times(&root).affine(-0.5, 1.5);
            (root, inverse) = (root.times(&step), step.times(&inverse));
        }
        inverse.affine(1.0 / trace.sqrt(), 0.0)
    }

    /// The part of L below its diagonal, where this positive definite matrix is L D Lᵀ.
    pub fn unit_triangular_factor(mut self) -> Self {
        let mut factor = Self::from_fn(|_, _| 0.0);
        for pivot in 0..WIDTH {
            let pivot_row = self.0[pivot];
            for (row, factors) in self.0.iter_mut().zip(factor.0.iter_mut()).skip(pivot + 1) {
                let ratio = row[pivot] / pivot_row[pivot];
                factors[pivot] = ratio;
                row.iter_mut().zip(pivot_row).for_each(|(value, above)| *value -= ratio * above);
            }
        }
        factor
    }
}
