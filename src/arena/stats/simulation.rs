//! Simulated matches with a known truth: the statistics must err as often as they say.

use rand::distr::weighted::WeightedIndex;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::elo::expected_score;
use super::sprt::EloModel;
use super::{Clusters, Elo, Hypothesis, Pairs, Pentanomial, Sprt, bisect};

/// The totals of pairs between equal engines: with fair openings, and with ones that mostly decide
/// the game.
const SHAPES: [[f64; 5]; 2] = [[0.20, 0.06, 0.48, 0.06, 0.20], [0.06, 0.03, 0.82, 0.03, 0.06]];

/// The totals of `shape`, tilted until the first engine leads by exactly `elo`.
fn totals(shape: [f64; 5], elo: f64, model: EloModel) -> WeightedIndex<f64> {
    let tilted =
        |tilt: f64| [0, 1, 2, 3, 4].map(|total| shape[total] * (tilt * total as f64).exp());
    let is_weaker = |tilt| {
        let weights = tilted(tilt);
        let moment = |power| {
            let terms =
                (0..).zip(weights).map(|(total, it)| it * (f64::from(total) / 4.0).powi(power));
            terms.sum::<f64>() / weights.iter().sum::<f64>()
        };
        let (score, variance) = (moment(1), moment(2) - moment(1).powi(2));
        match model {
            EloModel::Logistic => score < expected_score(elo),
            EloModel::Normalized => (score - 0.5) / (2.0 * variance).sqrt() * 347.436 < elo,
        }
    };
    WeightedIndex::new(tilted(bisect(-5.0, 5.0, is_weaker))).unwrap()
}

/// The share of `runs` trials that succeed.
fn rate(runs: u32, mut trial: impl FnMut() -> bool) -> f64 {
    (0..runs).filter(|_| trial()).count() as f64 / f64::from(runs)
}

#[test]
fn the_interval_covers_the_truth_95_times_in_100() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for shape in SHAPES {
        for (truth, length) in [(0.0, 200), (30.0, 100), (-150.0, 50)] {
            let totals = totals(shape, truth, EloModel::Logistic);
            let covered = rate(2000, || {
                let mut pairs = Pentanomial::default();
                (0..length).for_each(|_| pairs.add(random.sample(&totals)));
                let elo = Elo::of(&pairs.into()).unwrap();
                (elo.low..=elo.high).contains(&truth)
            });
            // Three standard errors of this simulation are 0.015.
            assert!((covered - 0.95).abs() < 0.015, "{covered} at {truth} Elo with {shape:?}");
        }
    }
}

#[test]
fn the_interval_covers_the_truth_when_openings_are_repeated() {
    const OPENINGS: u64 = 40;
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let totals = totals(SHAPES[0], 30.0, EloModel::Logistic);
    // How often a pair ends as its opening usually does.
    for usual in [0.0, 0.6, 1.0] {
        let covered = rate(2000, || {
            let (mut counts, mut clusters) = (Pentanomial::default(), Clusters::default());
            for opening in 0..OPENINGS {
                let own = random.sample(&totals);
                for _ in 0..5 {
                    let total =
                        if random.random_bool(usual) { own } else { random.sample(&totals) };
                    counts.add(total);
                    clusters.add(opening, opening, total).unwrap();
                }
            }
            let elo = Elo::of(&Pairs { counts, design_effect: clusters.design_effect() }).unwrap();
            (elo.low..=elo.high).contains(&30.0)
        });
        println!("{usual}: {covered}");
        assert!((covered - 0.95).abs() < 0.015, "{covered} if {usual} of the pairs repeat");
    }
}

#[test]
fn the_sprt_errs_at_its_stated_rates() {
    assert_errs_as_stated(Sprt { elo1: 30.0, beta: 0.10, ..Sprt::DEFAULT });
}

#[test]
fn the_normalized_sprt_errs_at_its_stated_rates() {
    assert_errs_as_stated(Sprt {
        elo1: 80.0,
        beta: 0.10,
        model: EloModel::Normalized,
        ..Sprt::DEFAULT
    });
}

fn assert_errs_as_stated(sprt: Sprt) {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let truths = [(sprt.elo0, Hypothesis::H1, sprt.alpha), (sprt.elo1, Hypothesis::H0, sprt.beta)];
    for shape in SHAPES {
        for (truth, mistake, stated) in truths {
            let totals = totals(shape, truth, sprt.model);
            let erred = rate(1500, || {
                let mut pairs = Pentanomial::default();
                loop {
                    pairs.add(random.sample(&totals));
                    if let Some(verdict) = sprt.verdict(&pairs.into()) {
                        return verdict == mistake;
                    }
                }
            });
            // Wald's bounds are a little cautious, since the last pair oversteps them.
            let honest = 0.6 * stated..1.25 * stated;
            assert!(honest.contains(&erred), "{erred} at {truth} Elo with {shape:?}");
        }
    }
}
