//! The generalised sequential probability ratio test, on pairs.

use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::elo::expected_score;
use super::{Pairs, Pentanomial};

/// A test of "the first engine leads by `elo0`" (H0) against "it leads by `elo1`" (H1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// How often H1 may be accepted when H0 is true.
    pub alpha: f64,
    /// How often H0 may be accepted when H1 is true.
    pub beta: f64,
    pub model: EloModel,
}

/// The scale of a test's Elo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EloModel {
    Logistic,
    /// The lead in standard deviations of a game, times 800 / ln 10. A test then takes as many games
    /// whatever the openings and the share of draws.
    Normalized,
}

impl EloModel {
    /// Far beyond any useful hypothesis, and within what the likelihood can be found for.
    fn limit(self) -> f64 {
        match self {
            Self::Logistic => 1000.0,
            Self::Normalized => 100.0,
        }
    }

    fn log_likelihood_loss(self, pairs: &Pentanomial, elo: f64) -> f64 {
        match self {
            Self::Logistic => pairs.log_likelihood_loss(expected_score(elo)),
            Self::Normalized => pairs.normalized_log_likelihood_loss(elo * LN_10 / 800.0 * SQRT_2),
        }
    }
}

impl FromStr for EloModel {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut models = [Self::Logistic, Self::Normalized].into_iter();
        models.find(|model| model.to_string() == text).ok_or("expected logistic or normalized")
    }
}

impl fmt::Display for EloModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Logistic { "logistic" } else { "normalized" })
    }
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    pub const DEFAULT: Self =
        Self { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05, model: EloModel::Logistic };

    /// This test, if it can be run.
    pub fn checked(self) -> Result<Self, String> {
        let Self { elo0, elo1, alpha, beta, model } = self;
        let limit = model.limit();
        if !(-limit <= elo0 && elo0 < elo1 && elo1 <= limit) {
            Err(format!("elo0 must be below elo1, and both within {limit} of 0"))
        } else if !(alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) {
            Err("alpha and beta must be above 0, with a sum below 1".to_owned())
        } else {
            Ok(self)
        }
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &Pairs) -> f64 {
        let loss = |elo| self.model.log_likelihood_loss(&pairs.counts, elo);
        (loss(self.elo0) - loss(self.elo1)) / pairs.design_effect
    }

    /// Wald's bounds: the ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// What the pairs show, if they are enough.
    pub fn verdict(&self, pairs: &Pairs) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        match self.llr(pairs) {
            llr if llr <= lower => Some(Hypothesis::H0),
            llr if llr >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}
