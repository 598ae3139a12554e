//! Pairs that share an opening form a cluster, and carry less information than independent ones.
//!
//! The design effect is `1 + (size - 1) * correlation` (Kish), where `size` is that of the mean pair's
//! cluster, and `correlation = 1 - variance within clusters / variance of all pairs`.

use std::collections::{HashMap, TryReserveError};

use super::Pentanomial;

/// The fixed-point scale of the sums of squares. Integer sums do not depend on the pairs' order.
const FIXED_POINT: u128 = 1 << 32;

/// The pairs of games between two engines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pairs {
    pub counts: Pentanomial,
    /// `pairs / effective pairs`. It is 1 while no opening is repeated.
    pub design_effect: f64,
}

impl Pairs {
    /// The effective sample size: the number of independent pairs with the same information.
    pub fn effective_count(&self) -> f64 {
        self.counts.count() as f64 / self.design_effect
    }
}

impl From<Pentanomial> for Pairs {
    fn from(counts: Pentanomial) -> Self {
        Self { counts, design_effect: 1.0 }
    }
}

impl Default for Pairs {
    fn default() -> Self {
        Pentanomial::default().into()
    }
}

/// Finds the design effect of the pairs of two engines.
#[derive(Debug, Default)]
pub(crate) struct Clusters {
    all: Moments,
    by_opening: HashMap<u64, Moments>,
    /// How often each pair of games was played, move for move.
    by_games: HashMap<u64, u64>,
    /// The sum of each cluster's [`Moments::squares_about_mean`].
    squares_within: u128,
    /// The sum of `n (n - 1) / 2` over the counts of `by_opening`, and of `by_games`.
    same_opening: u64,
    same_games: u64,
}

impl Clusters {
    /// Counts a pair, given by hashes of its opening and of its games. `half_points` must always be
    /// the same engine's.
    pub fn add(
        &mut self,
        opening: u64,
        games: u64,
        half_points: usize,
    ) -> Result<(), TryReserveError> {
        self.by_opening.try_reserve(1)?;
        self.by_games.try_reserve(1)?;
        let cluster = self.by_opening.entry(opening).or_default();
        let replays = self.by_games.entry(games).or_default();
        self.same_opening += cluster.count;
        self.same_games += *replays;
        *replays += 1;
        self.squares_within -= cluster.squares_about_mean();
        cluster.add(half_points as u64);
        self.squares_within += cluster.squares_about_mean();
        self.all.add(half_points as u64);
        Ok(())
    }

    pub fn design_effect(&self) -> f64 {
        let others_in_cluster = 2.0 * self.same_opening as f64 / self.all.count.max(1) as f64;
        1.0 + others_in_cluster * self.correlation()
    }

    /// `1 - effective pairs / limit`, where `limit` is the effective pairs that infinitely many
    /// games from these openings would give.
    pub fn information_left(&self) -> f64 {
        (1.0 - self.correlation()) / self.design_effect()
    }

    fn correlation(&self) -> f64 {
        let (pairs, clusters) = (self.all.count as f64, self.by_opening.len() as f64);
        match self.all.squares_about_mean() {
            _ if self.same_opening == 0 => 0.0,
            // With all totals equal there is no variance, so the share of identical games stands in.
            0 => (self.same_games as f64 / self.same_opening as f64).min(1.0),
            squares => {
                let within = self.squares_within as f64 / (pairs - clusters);
                (1.0 - within / (squares as f64 / (pairs - 1.0))).max(0.0)
            }
        }
    }
}

#[derive(Debug, Default)]
struct Moments {
    count: u64,
    sum: u64,
    squares: u64,
}

impl Moments {
    fn add(&mut self, value: u64) {
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    /// In fixed point.
    fn squares_about_mean(&self) -> u128 {
        let [count, sum, squares] = [self.count, self.sum, self.squares].map(u128::from);
        (squares * count - sum * sum) * FIXED_POINT / count.max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn design_effect(pairs: impl IntoIterator<Item = (u64, u64, usize)>) -> f64 {
        let mut clusters = Clusters::default();
        for (opening, games, half_points) in pairs {
            clusters.add(opening, games, half_points).unwrap();
        }
        clusters.design_effect()
    }

    #[test]
    fn a_list_that_gives_the_same_totals_again_counts_once() {
        assert_eq!(design_effect((0..5).map(|round| (round, round, round as usize))), 1.0);
        assert_eq!(design_effect((0..15).map(|round| (round % 5, round, round as usize % 5))), 3.0);
    }

    #[test]
    fn games_that_vary_from_one_opening_all_count() {
        assert_eq!(design_effect((0..50).map(|round| (0, round, round as usize % 5))), 1.0);
    }

    #[test]
    fn a_sweep_counts_each_pair_that_is_no_replay() {
        assert_eq!(design_effect((0..50).map(|round| (0, round, 4))), 1.0);
        assert_eq!(design_effect((0..50).map(|round| (0, round % 2, 4))).round(), 25.0);
    }
}
