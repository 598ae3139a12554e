//! Logistic Elo, with a profile-likelihood interval.

use super::{Pairs, bisect};

/// Half the 95th percentile of chi-squared with one degree of freedom.
const LOSS_AT_95_PERCENT: f64 = 1.920_729;

/// A rating difference and its 95% interval, an end of which is infinite after a clean sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Elo {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Elo {
    /// The estimate, once there is a pair.
    pub fn of(pairs: &Pairs) -> Option<Self> {
        let score = pairs.counts.score()?;
        let most_loss = LOSS_AT_95_PERCENT * pairs.design_effect;
        let fits = |candidate| pairs.counts.log_likelihood_loss(candidate) < most_loss;
        let low = if score > 0.0 { bisect(0.0, score, |s| !fits(s)) } else { 0.0 };
        let high = if score < 1.0 { bisect(score, 1.0, fits) } else { 1.0 };
        // A clean sweep is rated as if a quarter of a point had been lost: finite, yet above any
        // other result.
        let quarter_point = 0.125 / pairs.counts.count() as f64;
        let value = from_score(score.clamp(quarter_point, 1.0 - quarter_point));
        Some(Self { value, low: from_score(low), high: from_score(high) })
    }
}

fn from_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The share of the points that a lead of `elo` wins.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::stats::Pentanomial;

    fn of(counts: [u64; 5]) -> Option<Elo> {
        Elo::of(&Pentanomial(counts).into())
    }

    #[test]
    fn three_quarters_of_the_points_are_191_elo() {
        assert_eq!(of([0, 0, 5, 0, 5]).unwrap().value.round(), 191.0);
        assert_eq!(Elo::of(&Pairs::default()), None);
    }

    #[test]
    fn a_long_match_has_the_normal_interval() {
        // A pair's score has the variance 0.075, so the mean's error is 0.002739, or 1.903 Elo.
        let elo = of([1000, 2000, 4000, 2000, 1000]).unwrap();
        assert!((elo.high - 3.73).abs() < 0.01 && (elo.low + 3.73).abs() < 0.01, "{elo:?}");
    }

    #[test]
    fn equal_pairs_still_have_an_interval() {
        let elo = of([0, 0, 10, 0, 0]).unwrap();
        assert_eq!([elo.low.round(), elo.value, elo.high.round()], [-61.0, 0.0, 61.0]);
    }

    #[test]
    fn a_clean_sweep_is_finite_with_an_open_interval() {
        let sweep = of([0, 0, 0, 0, 10]).unwrap();
        let nearly = of([0, 0, 0, 1, 9]).unwrap();
        assert!(sweep.low < sweep.value && nearly.value < sweep.value && sweep.value.is_finite());
        assert_eq!(sweep.high, f64::INFINITY);
        assert_eq!(of([10, 0, 0, 0, 0]).unwrap().low, f64::NEG_INFINITY);
    }
}
