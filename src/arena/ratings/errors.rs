//! The standard errors of a fit, by the sandwich estimator.
//!
//! A deviation of `d` points in one matchup moves the strengths by `d H^-1 (e1 - e2)`, where `H` is
//! the Hessian. Matchups are independent, so the variances of those shifts add up.

use std::iter::zip;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::model::{Matchup, Model, game_variance};

/// With up to this many matchups, each gets its own linear solve, and the errors are exact. With
/// more, matchups share solves with random signs (a count sketch), which gives the errors a
/// relative uncertainty of at most `1 / sqrt(2 * SOLVES)`, or 4%.
const SOLVES: usize = 300;
/// A matchup's dispersion is shrunk towards the common one, which weighs as much as 20 even pairs.
const COMMON_WEIGHT: f64 = 10.0;
/// The common dispersion is shrunk towards 1 with this weight, so that a few equal pairs are not
/// taken for certainty.
const PRIOR_WEIGHT: f64 = 1.0;
/// A few games that are all drawn would otherwise have no variance.
const LEAST_DISPERSION: f64 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Errors {
    /// The standard error of `strength - mean strength of the origin`.
    pub rating: f64,
    /// The standard error of the lead over the next player.
    pub lead: f64,
}

/// The errors of the players in `order`.
pub(super) fn estimate(
    model: &Model,
    strengths: &[f64],
    origin: &[usize],
    order: &[usize],
) -> Vec<Errors> {
    let (hessian, variances) = (model.hessian(strengths), variances(model, strengths));
    let shift = |solve: usize| {
        let (mut luck, mut random) =
            (vec![0.0; strengths.len()], ChaCha8Rng::seed_from_u64(solve as u64));
        for (matchup, variance) in zip(model.matchups, &variances).skip(solve).step_by(SOLVES) {
            let points = if random.random() { variance.sqrt() } else { -variance.sqrt() };
            luck[matchup.players[0]] += points;
            luck[matchup.players[1]] -= points;
        }
        hessian.solve(luck)
    };
    let mut sums = vec![[0.0; 2]; order.len()];
    let solves: Vec<_> = (0..SOLVES.min(variances.len())).collect();
    // Solve in chunks to bound the memory, and sum in a fixed order so that the result is
    // reproducible.
    for solves in solves.chunks(16) {
        let shifts: Vec<_> = match variances.len() {
            ..=SOLVES => solves.iter().copied().map(shift).collect(),
            _ => solves.par_iter().copied().map(shift).collect(),
        };
        for shift in shifts {
            let zero =
                origin.iter().map(|&player| shift[player]).sum::<f64>() / origin.len() as f64;
            for (place, (&player, [rating, lead])) in zip(order, &mut sums).enumerate() {
                *rating += (shift[player] - zero).powi(2);
                *lead +=
                    order.get(place + 1).map_or(0.0, |&it| (shift[player] - shift[it]).powi(2));
            }
        }
    }
    sums.into_iter().map(|[a, b]| Errors { rating: a.sqrt(), lead: b.sqrt() }).collect()
}

/// The variance of each matchup's points: `binomial variance * dispersion * design effect`. For
/// single games the dispersion follows from the draw rate. For pairs it is measured, since an
/// opening sways both games of a pair. The design effect accounts for repeated openings.
fn variances(model: &Model, strengths: &[f64]) -> Vec<f64> {
    let sum = |term: &dyn Fn(&Matchup) -> f64| model.matchups.iter().map(term).sum::<f64>();
    // The expected sum of squares about the mean, if a pair's games were independent.
    let binomial = |matchup: &Matchup| {
        2.0 * game_variance(matchup, strengths)
            * matchup.pairs.counts.count().saturating_sub(1) as f64
    };
    let all_games = sum(&|it| game_variance(it, strengths) * it.games() as f64);
    let singles = 1.0 - sum(&|it| it.results[1] as f64) / 4.0 / (all_games + PRIOR_WEIGHT);
    let common = (sum(&squares) + PRIOR_WEIGHT) / (sum(&binomial) + PRIOR_WEIGHT);
    let variance = |(matchup, &drawn): (&Matchup, &f64)| {
        let Matchup { pairs, .. } = matchup;
        let (games, paired) = (matchup.games() as f64, 2.0 * pairs.counts.count() as f64);
        let own = (squares(matchup) + COMMON_WEIGHT * common) / (binomial(matchup) + COMMON_WEIGHT);
        let dispersed = paired * own + (games - paired) * singles.max(LEAST_DISPERSION);
        // A sweep shows no variance, so it gets the binomial one, with its virtual draws.
        let independent = if drawn > 0.0 { games + drawn } else { dispersed };
        game_variance(matchup, strengths) * independent * pairs.design_effect
    };
    zip(model.matchups, &model.virtual_draws).map(variance).collect()
}

/// The sum of the squares of the pairs' points about their mean.
fn squares(matchup: &Matchup) -> f64 {
    let mean = 2.0 * matchup.pairs.counts.score().unwrap_or_default();
    let totals = zip([0.0, 0.5, 1.0, 1.5, 2.0], matchup.pairs.counts.0);
    totals.map(|(points, count)| count as f64 * (points - mean) * (points - mean)).sum()
}
