//! FSRS-5, the Free Spaced Repetition Scheduler of Jarrett Ye, with its default parameters. A right
//! move is the grade Good, and a wrong one Again.

/// The default parameters. Those for the grades Hard and Easy are not used.
const W: [f64; 19] = [
    0.40255, 1.18385, 3.173, 15.69105, 7.1949, 0.5345, 1.4604, 0.0046, 1.54575, 0.1192, 1.01925,
    1.9395, 0.11, 0.29605, 2.2698, 0.2315, 2.9898, 0.51655, 0.6621,
];
const AGAIN: f64 = 1.0;
const GOOD: f64 = 3.0;
const EASY: f64 = 4.0;
const LONGEST_INTERVAL: f64 = 36_500.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    /// The days after which the chance of recall is 90%.
    stability: f64,
    /// From 1 to 10.
    difficulty: f64,
}

impl Memory {
    pub fn first(is_right: bool) -> Self {
        let (stability, grade) = if is_right { (W[2], GOOD) } else { (W[0], AGAIN) };
        Self { stability, difficulty: first_difficulty(grade) }
    }

    /// After an answer so many days after the last.
    pub fn after(self, days: u32, is_right: bool) -> Self {
        let Self { stability: s, difficulty: d } = self;
        let grade = if is_right { GOOD } else { AGAIN };
        let forgotten = 1.0 - (1.0 + 19.0 / 81.0 * f64::from(days) / s).powf(-0.5);
        let stability = if days == 0 {
            s * (W[17] * (grade - GOOD + W[18])).exp()
        } else if is_right {
            s * (1.0 + W[8].exp() * (11.0 - d) * s.powf(-W[9]) * (W[10] * forgotten).exp_m1())
        } else {
            let relearned = W[11] * d.powf(-W[12]) * ((s + 1.0).powf(W[13]) - 1.0);
            (relearned * (W[14] * forgotten).exp()).min(s / (W[17] * W[18]).exp())
        };
        let moved = d - W[6] * (grade - GOOD) * (10.0 - d) / 9.0;
        let difficulty = W[7] * first_difficulty(EASY) + (1.0 - W[7]) * moved;
        Self {
            stability: stability.clamp(0.01, LONGEST_INTERVAL),
            difficulty: difficulty.clamp(1.0, 10.0),
        }
    }

    /// The days until the chance of recall has fallen to 90%.
    pub fn interval(self) -> u32 {
        self.stability.round().max(1.0) as u32
    }
}

fn first_difficulty(grade: f64) -> f64 {
    W[4] - (W[5] * (grade - 1.0)).exp() + 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are from the Python package `fsrs` 5.1.3.
    #[test]
    fn it_agrees_with_the_reference_implementation() {
        let mut memory = Memory::first(false);
        for (days, is_right, stability, difficulty) in [
            (0, true, 0.5667, 7.1766),
            (1, true, 2.4805, 7.1585),
            (3, true, 7.5794, 7.1404),
            (20, true, 33.8655, 7.1223),
            (30, false, 3.5695, 8.0340),
            (0, false, 1.7884, 8.6470),
            (0, true, 2.5177, 8.6220),
            (2, true, 4.7078, 8.5972),
            (1, false, 1.0908, 9.0257),
        ] {
            memory = memory.after(days, is_right);
            assert!((memory.stability - stability).abs() < 1e-4, "{memory:?}");
            assert!((memory.difficulty - difficulty).abs() < 1e-4, "{memory:?}");
        }
    }
}
