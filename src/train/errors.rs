//! How far a network's scores lie from the labels, by phase of the game.

use std::fmt;

use super::shard::Sample;
use crate::board::{Cpu, with_isa};
use crate::eval::{Weights, in_discs};

const EMPTIES_PER_PHASE: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    positions: u64,
    absolute: f64,
    squared: f64,
}

impl Tally {
    fn add(&mut self, error: f64) {
        self.positions += 1;
        self.absolute += error.abs();
        self.squared += error * error;
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
        let count = self.positions as f64;
        let (mean, root_mean_square) = (self.absolute / count, (self.squared / count).sqrt());
        writeln!(f, "{name:>7} {:>10} {mean:>10.3} {root_mean_square:>10.3}", self.positions)
    }
}

/// It prints as a table, in discs.
#[derive(Debug, Default)]
pub(crate) struct ErrorsByPhase {
    phases: [Tally; 64_usize.div_ceil(EMPTIES_PER_PHASE)],
    all: Tally,
}

impl ErrorsByPhase {
    pub fn measure(weights: &Weights, samples: &[Sample]) -> Self {
        let network = &weights.parameters().network;
        let mut errors = Self::default();
        for sample in samples {
            let score = with_isa!(Cpu::current(), |isa| network.evaluate(isa, sample.board()));
            let error = in_discs(score - sample.label());
            errors.phases[sample.board().empties().len() as usize / EMPTIES_PER_PHASE].add(error);
            errors.all.add(error);
        }
        errors
    }
}

impl fmt::Display for ErrorsByPhase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "empties  positions mean error  rms error")?;
        for (phase, tally) in
            self.phases.iter().enumerate().filter(|(_, tally)| tally.positions > 0)
        {
            let first = phase * EMPTIES_PER_PHASE;
            tally.write(f, &format!("{first}-{}", first + EMPTIES_PER_PHASE - 1))?;
        }
        self.all.write(f, "all")
    }
}
