//! Fits a network to labelled positions by stochastic gradient descent.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::model::{Example, Model, Scratch};
use super::shard::Sample;
use crate::board::{Cpu, Isa, Symmetry, with_isa};
use crate::eval::Weights;

// These were chosen for the least error on held-out games.
/// The positions between two steps of the rows, and of the heads.
const ROW_BATCH: usize = 4;
const BATCH: usize = 2048;
const ROW_RATE: f32 = 0.24;
const HEAD_RATE: f32 = 0.015;
/// How many times in a fit the rows are drawn towards zero, and by how much at first.
const SHRINKINGS: usize = 64;
const SHRINKAGE: f32 = 0.06;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub epochs: u32,
    pub seed: u64,
}

/// Fits a new network. `after_epoch` gets the root mean square error met during each pass, in discs.
pub(crate) fn fit(
    samples: &mut [Sample],
    schedule: Schedule,
    after_epoch: &mut dyn FnMut(f64),
) -> std::io::Result<Weights> {
    let mut rng = ChaCha8Rng::seed_from_u64(schedule.seed);
    let mut model = Model::new(&mut rng)?;
    let batches = samples.len().div_ceil(BATCH) * schedule.epochs as usize;
    let mut done = 0;
    for _ in 0..schedule.epochs {
        samples.shuffle(&mut rng);
        let mut squared_errors = 0.0;
        for batch in samples.chunks(BATCH) {
            // The rates fall in a straight line to zero.
            let pace = 1.0 - done as f32 / batches as f32;
            done += 1;
            let shrinks = done % batches.div_ceil(SHRINKINGS) == 0;
            squared_errors += with_isa!(Cpu::current(), |isa| isa.enter(
                #[inline(always)]
                || {
                    let error = learn_batch(isa, &mut model, batch, pace, &mut rng);
                    if shrinks {
                        model.shrink_rows(1.0 - pace * SHRINKAGE);
                    }
                    error
                }
            ));
        }
        after_epoch((squared_errors / samples.len() as f64).sqrt());
    }
    Ok(Weights::build(|parameters| model.quantise(&mut parameters.network)))
}

#[inline(always)]
fn learn_batch(
    isa: impl Isa,
    model: &mut Model,
    batch: &[Sample],
    pace: f32,
    rng: &mut impl Rng,
) -> f64 {
    let mut squared_errors = 0.0;
    let (mut examples, mut scratch) = (Vec::new(), Scratch::new(ROW_BATCH));
    for step in batch.chunks(ROW_BATCH) {
        examples.clear();
        for sample in step {
            let symmetry = Symmetry::ALL[rng.next_u32() as usize % Symmetry::ALL.len()];
            let example = Example::new(isa, symmetry.board(sample.board()), sample.label());
            model.prefetch(&example);
            examples.push(example);
        }
        squared_errors += model.learn(&examples, &mut scratch, pace * ROW_RATE);
    }
    model.step_heads(pace * HEAD_RATE);
    squared_errors.into()
}
