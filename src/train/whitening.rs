//! Whitening of the accumulator's gradient, a preconditioner like Shampoo's.
//!
//! Two thirds of the gradient lie along the one direction that raises the score. Plain steps thus
//! learn little but a linear evaluation; whitened ones train the other directions too.

use bytemuck::Zeroable;

use super::matrix::Matrix;
use super::model::Units;
use super::vector::{add_scaled, floats, floats_mut};
use crate::eval::network::WIDTH;

/// Added to each eigenvalue, whose mean is 1, so that a direction of mere noise is not blown up.
const DAMPING: f64 = 0.05;

/// `(moments + DAMPING) ^ -1/2`, scaled to keep the mean square of the gradients.
pub(super) struct Whitening(Box<[Units; WIDTH]>);

impl Whitening {
    /// For gradients like these. With none, it changes nothing.
    pub fn new(gradients: impl IntoIterator<Item = Units>) -> Self {
        let moments = Matrix::second_moments(gradients);
        let root = moments.affine(1.0, DAMPING).inverse_root();
        let gain = root.times(&moments).times(&root).trace() / moments.trace();
        // With no gradients the root is `DAMPING ^ -1/2`, which this scale undoes.
        let scale = if moments.trace() > 0.0 { 1.0 / gain.sqrt() } else { DAMPING.sqrt() };
        let mut rows: Box<[Units; WIDTH]> = bytemuck::zeroed_box();
        for (units, row) in rows.iter_mut().zip(root.0.iter()) {
            floats_mut(units)
                .iter_mut()
                .zip(row)
                .for_each(|(to, from)| *to = (scale * from) as f32);
        }
        Self(rows)
    }

    #[inline(always)]
    pub fn apply(&self, gradient: &Units) -> Units {
        let mut whitened = Units::zeroed();
        // As a slice of unknown length, or the compiler would unroll this into slower code.
        for (row, &value) in std::hint::black_box(&self.0[..]).iter().zip(floats(gradient)) {
            add_scaled(&mut whitened, row, value);
        }
        whitened
    }
}
