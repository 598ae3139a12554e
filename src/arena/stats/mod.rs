//! Statistics on pairs of games.
//!
//! The two games of one opening are not independent, so the unit is the pair and its five possible
//! totals. The interval and the sequential test both rest on one likelihood,
//! [`Pentanomial::log_likelihood_loss`], divided by the design effect of repeated openings.

mod clusters;
mod elo;
mod pentanomial;
#[cfg(test)]
mod simulation;
mod sprt;

pub(crate) use clusters::{Clusters, Pairs};
pub(crate) use elo::Elo;
pub(crate) use pentanomial::Pentanomial;
pub(crate) use sprt::{Hypothesis, Sprt};

/// Bisection: the point between `low` and `high` where `is_below` turns from true to false. The
/// ends are never evaluated.
fn bisect(mut low: f64, mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    /// Narrows the range by a factor of about 1e12.
    const HALVINGS: u32 = 40;
    for _ in 0..HALVINGS {
        let middle = low.midpoint(high);
        *(if is_below(middle) { &mut low } else { &mut high }) = middle;
    }
    low.midpoint(high)
}
