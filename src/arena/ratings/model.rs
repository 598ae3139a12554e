//! The likelihood of the games, and the strengths that maximise it.

use std::iter::zip;

use super::laplacian::Laplacian;
use crate::arena::stats::Pairs;

/// A clean sweep is rated as if the sides had also drawn this part of a game. The winner is then a
/// quarter of a point short of a sweep: finite, yet above any player who dropped a draw.
const VIRTUAL_DRAW: f64 = 0.5;
/// The most that one step of Newton's method changes a lead. Longer steps can diverge.
const LONGEST_STEP: f64 = 1.0;
const CONVERGED: f64 = 1e-7;
const MOST_STEPS: usize = 200;

/// All the games between two players.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Matchup {
    pub players: [usize; 2],
    /// The first player's losses, draws and wins.
    pub results: [u64; 3],
    /// The games that form pairs, scored for the first player.
    pub pairs: Pairs,
}

impl Matchup {
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// The first player's.
    pub fn points(&self) -> f64 {
        self.results[2] as f64 + self.results[1] as f64 / 2.0
    }
}

pub(super) struct Model<'a> {
    pub matchups: &'a [Matchup],
    /// For each matchup, the drawn games that are added to it.
    pub virtual_draws: Vec<f64>,
}

impl<'a> Model<'a> {
    /// Only matchups between different `classes` (strongly connected components) get virtual draws,
    /// so nothing else is biased. Each class spreads one [`VIRTUAL_DRAW`] over its games against
    /// the others.
    pub fn new(matchups: &'a [Matchup], classes: &[Vec<usize>]) -> Self {
        let mut class_of = vec![0; classes.iter().map(Vec::len).sum()];
        for (class, members) in classes.iter().enumerate() {
            members.iter().for_each(|&player| class_of[player] = class);
        }
        let swept = |matchup: &Matchup| {
            Some(matchup.players.map(|player| class_of[player])).filter(|[a, b]| a != b)
        };
        let mut outside_games = vec![0; classes.len()];
        for matchup in matchups {
            swept(matchup)
                .into_iter()
                .flatten()
                .for_each(|it| outside_games[it] += matchup.games());
        }
        let virtual_draws = matchups.iter().map(|matchup| match swept(matchup) {
            Some([a, b]) => {
                VIRTUAL_DRAW * matchup.games() as f64
                    / outside_games[a].min(outside_games[b]) as f64
            }
            None => 0.0,
        });
        Self { matchups, virtual_draws: virtual_draws.collect() }
    }

    /// By Newton's method.
    pub fn strengths(&self, players: usize) -> Vec<f64> {
        let mut strengths = vec![0.0; players];
        for _ in 0..MOST_STEPS {
            let step = self.hessian(&strengths).solve(self.gradient(&strengths));
            let changes = self.matchups.iter().map(|matchup| lead(matchup, &step).abs());
            let longest = changes.fold(0.0, f64::max);
            let scale = (LONGEST_STEP / longest).min(1.0);
            zip(&mut strengths, step).for_each(|(strength, step)| *strength += scale * step);
            if longest < CONVERGED {
                break;
            }
        }
        strengths
    }

    /// Each player's points, less the points expected.
    fn gradient(&self, strengths: &[f64]) -> Vec<f64> {
        let mut gradient = vec![0.0; strengths.len()];
        for (matchup, drawn) in zip(self.matchups, &self.virtual_draws) {
            let score = 1.0 / (1.0 + (-lead(matchup, strengths)).exp());
            let surplus = matchup.points() + drawn / 2.0 - (matchup.games() as f64 + drawn) * score;
            gradient[matchup.players[0]] += surplus;
            gradient[matchup.players[1]] -= surplus;
        }
        gradient
    }

    pub fn hessian(&self, strengths: &[f64]) -> Laplacian {
        let edges = zip(self.matchups, &self.virtual_draws).map(|(matchup, drawn)| {
            (matchup.players, (matchup.games() as f64 + drawn) * game_variance(matchup, strengths))
        });
        Laplacian::new(strengths.len(), edges.collect())
    }
}

fn lead(matchup: &Matchup, strengths: &[f64]) -> f64 {
    strengths[matchup.players[0]] - strengths[matchup.players[1]]
}

/// `p (1 - p)` for the expected score `p`: the variance of a game that cannot be drawn.
pub(super) fn game_variance(matchup: &Matchup, strengths: &[f64]) -> f64 {
    0.5 / (1.0 + lead(matchup, strengths).cosh())
}
