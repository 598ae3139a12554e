//! The pentanomial count of pairs.

use serde::Serialize;

use super::bisect;

/// Each total of a pair, as a share of the points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs of games gave an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// Counts a pair that gave from 0 to 4 half points.
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The share of the points won, once there is a pair.
    pub fn score(&self) -> Option<f64> {
        let total: f64 = self.cells().map(|(score, count)| score * count).sum();
        (self.count() > 0).then(|| total / self.count() as f64)
    }

    /// The drop in maximum log-likelihood when the true score is constrained to `score`, which lies
    /// strictly between 0 and 1 (the profile likelihood).
    ///
    /// The likeliest distribution with that mean divides each observed frequency by
    /// `1 + tilt * (x - score)`, and the right tilt is the one that maximises the sum below. At an
    /// end of the tilt's range, the spare probability goes to a total that has not been seen. So a
    /// few equal pairs are not taken for certainty, as they are by a sample variance.
    pub(super) fn log_likelihood_loss(&self, score: f64) -> f64 {
        let gaps = self.cells().map(|(seen, count)| (seen - score, count));
        loss_and_tilt(gaps, -score, 1.0 - score).0
    }

    /// The same when the true t-value is constrained to `t = (score - 1/2) / sigma`, where `sigma`
    /// is the standard deviation of a pair's score.
    ///
    /// That constraint is not linear in the probabilities, so it is linearised at the likeliest
    /// distribution so far, and solved again (Van den Bergh's method).
    pub(super) fn normalized_log_likelihood_loss(&self, t: f64) -> f64 {
        /// Gives each total a probability, so that the deviation is never zero.
        const LEAST_COUNT: f64 = 1e-3;
        const REFINEMENTS: usize = 8;
        let counts = self.0.map(|count| (count as f64).max(LEAST_COUNT));
        let (mut weights, mut loss) = ([1.0; 5], 0.0);
        for _ in 0..REFINEMENTS {
            let expectation = |of: &dyn Fn(f64) -> f64| {
                let terms = SCORES.into_iter().zip(weights).map(|(x, weight)| of(x) * weight);
                terms.sum::<f64>() / weights.iter().sum::<f64>()
            };
            let mean = expectation(&|x| x);
            let sigma = expectation(&|x| (x - mean).powi(2)).sqrt();
            let gaps =
                SCORES.map(|x| x - 0.5 - t * sigma * (1.0 + ((x - mean) / sigma).powi(2)) / 2.0);
            let [least, greatest] =
                [f64::min, f64::max].map(|pick| gaps.into_iter().fold(0.0, pick));
            let tilt;
            (loss, tilt) = loss_and_tilt(gaps.into_iter().zip(counts), least, greatest);
            weights = std::array::from_fn(|total| counts[total] / (1.0 + tilt * gaps[total]));
        }
        loss
    }

    /// Each total that was seen, as a share of the points, with its count.
    fn cells(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        SCORES
            .into_iter()
            .zip(self.0)
            .filter(|&(_, count)| count > 0)
            .map(|(x, count)| (x, count as f64))
    }
}

/// Empirical likelihood for `(gap, count)` pairs: the drop in log-likelihood when their true mean
/// is constrained to 0, and the tilt (the Lagrange multiplier) that achieves it. `least` and
/// `greatest` bound the possible gaps.
fn loss_and_tilt(
    gaps: impl Iterator<Item = (f64, f64)> + Clone,
    least: f64,
    greatest: f64,
) -> (f64, f64) {
    let slope = |tilt: f64| -> f64 {
        gaps.clone().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum()
    };
    let tilt = bisect(-1.0 / greatest, -1.0 / least, |tilt| slope(tilt) > 0.0);
    (gaps.clone().map(|(gap, count)| count * (tilt * gap).ln_1p()).sum(), tilt)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_observed_score_fits_perfectly() {
        let pairs = Pentanomial([3, 10, 40, 25, 9]);
        assert!(pairs.log_likelihood_loss(pairs.score().unwrap()).abs() < 1e-9);
    }

    #[test]
    fn two_outcomes_give_the_binomial_likelihood() {
        let expected = 30.0 * (0.3f64 / 0.5).ln() + 70.0 * (0.7f64 / 0.5).ln();
        assert!((Pentanomial([30, 0, 0, 0, 70]).log_likelihood_loss(0.5) - expected).abs() < 1e-9);
    }

    #[test]
    fn two_outcomes_give_the_binomial_likelihood_for_a_t_value_too() {
        // A score of 0.6 has the deviation sqrt(0.24).
        let expected = 300.0 * (0.3f64 / 0.4).ln() + 700.0 * (0.7f64 / 0.6).ln();
        let loss =
            Pentanomial([300, 0, 0, 0, 700]).normalized_log_likelihood_loss(0.1 / 0.24f64.sqrt());
        assert!((loss - expected).abs() < 0.01, "{loss} against {expected}");
    }

    #[test]
    fn any_counts_lose_a_finite_likelihood_at_any_t_value() {
        for pattern in 0..4_usize.pow(5) {
            let pairs = Pentanomial(std::array::from_fn(|total| {
                [0, 1, 9, 5000][pattern >> (2 * total) & 3]
            }));
            for t in [-0.41, -0.01, 0.0, 0.1, 0.41] {
                let loss = pairs.normalized_log_likelihood_loss(t);
                assert!((-1e-6..1e5).contains(&loss), "{loss} for {pairs:?} at {t}");
            }
        }
    }

    #[test]
    fn a_total_never_seen_may_take_probability() {
        // A mean of 0.6 is best explained by 80% even pairs and 20% double wins.
        assert!(
            (Pentanomial([0, 0, 10, 0, 0]).log_likelihood_loss(0.6) + 10.0 * 0.8f64.ln()).abs()
                < 1e-9
        );
    }
}
