//! Measures how far shallow searches lie from deep ones, and fits the mean and the sigma that
//! ProbCut uses.

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;

use rayon::prelude::*;

use super::TABLE_BYTES;
use super::shard::Sample;
use crate::board::Cpu;
use crate::eval::{BIASES, DISC, Evaluation, SIGMA_TERMS, Score, SearchPair, Weights, in_discs};
use crate::search::{Searcher, Task, stretched};

/// Cuts matter near an even score, and lopsided positions vary more.
const WIDEST_LABEL: Score = 20 * DISC;
/// A solve of this confidence errs by far less than the sigma, at a fraction of a proof's cost.
const SURE_ENOUGH: u8 = 98;
/// Nearer the end even a shallow search is exact, and shows no difference.
const FEWEST_EMPTIES: u32 = 11;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Calibration {
    pub positions: usize,
    pub depth: u32,
    /// Positions with this many empty squares or fewer are solved too.
    pub solve_from: u32,
}

/// The same network, with its sigma fitted on a subset of the samples.
pub(crate) fn calibrate(
    weights: &Weights,
    samples: &[Sample],
    plan: Calibration,
) -> io::Result<Weights> {
    let is_suitable = |sample: &&Sample| {
        sample.label().abs() <= WIDEST_LABEL
            && sample.board().empties().len() >= FEWEST_EMPTIES
            && !sample.board().moves().is_empty()
    };
    let suitable: Vec<_> = samples.iter().filter(is_suitable).collect();
    let chosen: Vec<_> = suitable
        .iter()
        .step_by((suitable.len() / plan.positions).max(1))
        .take(plan.positions)
        .collect();
    let differences = chosen
        .par_chunks(100)
        .map(|chunk| {
            let mut searcher = Searcher::new(Cpu::current(), weights.clone(), TABLE_BYTES)?;
            Ok(chunk
                .iter()
                .flat_map(|sample| differences(&mut searcher, weights, sample, plan))
                .collect())
        })
        .collect::<io::Result<Vec<Vec<_>>>>()?;

    let mut by_pair = BTreeMap::<_, Vec<f64>>::new();
    for (pair, difference) in differences.into_iter().flatten() {
        by_pair.entry(pair).or_default().push(difference);
    }
    let mut network = weights.try_clone()?;
    network.sigma.biases = fit_biases(&by_pair);
    for (&pair, differences) in &mut by_pair {
        let mean = f64::from(network.sigma.mean(pair));
        differences.iter_mut().for_each(|difference| *difference -= mean);
    }
    let fit = |solves, earlier| {
        fit_sigma(by_pair.iter().filter(|(pair, _)| pair.is_solve() == solves), earlier)
    };
    network.sigma.midgame = fit(false, weights.sigma.midgame);
    network.sigma.solve = fit(true, weights.sigma.solve);
    Ok(Weights::new(network))
}

/// For one position, `deep score - shallow score` for each pair of depths where the shallow one is
/// at most about half the deep one.
fn differences(
    searcher: &mut Searcher,
    weights: &Weights,
    sample: &Sample,
    plan: Calibration,
) -> Vec<(SearchPair, f64)> {
    let (board, empties) = (sample.board(), sample.board().empties().len());
    let mut scores = vec![(0, stretched(weights.static_eval(board), empties).score())];
    let depth = plan.depth.min(empties - FEWEST_EMPTIES + 3);
    searcher.forget();
    searcher.search(Task { iterative: true, ..Task::new(board, depth) }, &mut |report| {
        scores.push((report.iteration.depth, report.moves[0].score));
        ControlFlow::Continue(())
    });
    // Within a search, depth 1 is stretched too.
    scores[1].1 = stretched(Evaluation::new(scores[1].1, 0), empties - 1).score();
    if empties <= plan.solve_from {
        let solved =
            searcher.search(Task { iterative: true, ..Task::new(board, empties) }, &mut |report| {
                let is_sure = report.iteration.is_solve
                    && report.iteration.selectivity.confidence() >= SURE_ENOUGH;
                if is_sure { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        scores.push((empties, solved.moves[0].score));
    }
    let mut differences = Vec::new();
    for &(deep, deep_score) in &scores {
        for &(shallow, score) in
            scores.iter().filter(|&&(shallow, _)| 2 * shallow <= deep + 1 && shallow < deep)
        {
            differences.push((SearchPair { empties, shallow, deep }, in_discs(deep_score - score)));
        }
    }
    differences
}

/// The least-squares fit of `difference = deep bias - shallow bias`, by coordinate descent.
fn fit_biases(by_pair: &BTreeMap<SearchPair, Vec<f64>>) -> [f32; BIASES] {
    const ROUNDS: usize = 200;
    /// Ridge regularisation: keeps a bias with little data near zero.
    const INERTIA: f64 = 50.0;
    let cells: Vec<_> = by_pair
        .iter()
        .map(|(pair, it)| (pair.biases(), it.len() as f64, it.iter().sum::<f64>()))
        .collect();
    let mut biases = [0.0; BIASES];
    for place in (0..BIASES).cycle().take(ROUNDS * BIASES) {
        let (mut slope, mut curvature) = (-INERTIA * biases[place], INERTIA);
        for &([shallow, deep], count, sum) in &cells {
            let sign = f64::from(i8::from(deep == place) - i8::from(shallow == place));
            slope += sign * (sum - count * (biases[deep] - biases[shallow]));
            curvature += sign * sign * count;
        }
        biases[place] += slope / curvature;
    }
    biases.map(|bias| bias as f32)
}

/// The maximum-likelihood coefficients for normally distributed differences, by coordinate descent.
fn fit_sigma<'a>(
    observed: impl Iterator<Item = (&'a SearchPair, &'a Vec<f64>)>,
    earlier: [f32; SIGMA_TERMS],
) -> [f32; SIGMA_TERMS] {
    const ROUNDS: usize = 2000;
    /// Ridge regularisation: keeps a coefficient with little data near its earlier value.
    const INERTIA: f64 = 2.0;
    let cells: Vec<_> = observed
        .map(|(pair, differences)| {
            let squares: f64 = differences.iter().map(|difference| difference * difference).sum();
            (pair.terms().map(f64::from), differences.len() as f64, squares)
        })
        .collect();
    let mut coefficients = earlier.map(f64::from);
    for term in (0..SIGMA_TERMS).cycle().take(ROUNDS * SIGMA_TERMS) {
        let (mut slope, mut curvature) =
            (INERTIA * (f64::from(earlier[term]) - coefficients[term]), INERTIA);
        for (terms, count, squares) in &cells {
            let log_sigma: f64 = terms.iter().zip(coefficients).map(|(a, b)| a * b).sum();
            slope += terms[term] * (squares * (-2.0 * log_sigma).exp() - count);
            curvature += 2.0 * count * terms[term] * terms[term];
        }
        coefficients[term] += (slope / curvature).clamp(-0.5, 0.5);
    }
    coefficients.map(|coefficient| coefficient as f32)
}
