//! The Hessian of the log-likelihood, which is the weighted Laplacian of who met whom.

use std::iter::zip;

/// The residual at which a solution is good enough, as a share of the right-hand side.
const TOLERANCE: f64 = 1e-5;

pub(super) struct Laplacian {
    edges: Vec<([usize; 2], f64)>,
    diagonal: Vec<f64>,
}

impl Laplacian {
    /// The edges must link all the players.
    pub fn new(players: usize, edges: Vec<([usize; 2], f64)>) -> Self {
        let mut diagonal = vec![0.0; players];
        for &(ends, weight) in &edges {
            ends.into_iter().for_each(|player| diagonal[player] += weight);
        }
        Self { edges, diagonal }
    }

    /// An `x` with `L x = b`, by conjugate gradients with the diagonal as preconditioner. `b` sums
    /// to 0, and any constant may be added to `x`.
    pub fn solve(&self, mut b: Vec<f64>) -> Vec<f64> {
        // Subtract the mean that rounding leaves in `b`, or the system has no solution.
        let mean = b.iter().sum::<f64>() / b.len() as f64;
        b.iter_mut().for_each(|it| *it -= mean);
        let scaled = |r: &[f64]| zip(r, &self.diagonal).map(|(r, d)| r / d).collect::<Vec<_>>();
        let (mut x, mut direction) = (vec![0.0; b.len()], scaled(&b));
        let (mut size, mut residual) = (dot(&b, &direction), b);
        let enough = (size * TOLERANCE * TOLERANCE).max(1e-24);
        // Exact arithmetic would need one step for each player.
        for _ in 0..4 * x.len() {
            if size <= enough {
                break;
            }
            let image = self.times(&direction);
            let step = size / dot(&direction, &image);
            zip(&mut x, &direction).for_each(|(x, direction)| *x += step * direction);
            zip(&mut residual, &image).for_each(|(residual, image)| *residual -= step * image);
            let steepest = scaled(&residual);
            let kept = dot(&residual, &steepest) / size;
            size *= kept;
            zip(&mut direction, steepest).for_each(|(old, new)| *old = new + kept * *old);
        }
        x
    }

    fn times(&self, x: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; x.len()];
        for &([first, second], weight) in &self.edges {
            let flow = weight * (x[first] - x[second]);
            product[first] += flow;
            product[second] -= flow;
        }
        product
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    zip(a, b).map(|(a, b)| a * b).sum()
}
