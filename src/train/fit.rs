//! Fits a network to labelled positions by stochastic gradient descent.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::model::{Example, Model, Scratch};
use super::shard::Sample;
use crate::board::{Cpu, Isa, Symmetry, with_isa};
use crate::eval::Weights;
use crate::search::tune::k;

/// The positions between two steps of the heads.
const BATCH: usize = 2048;
/// The batches between two shrinkings of the rows.
const BATCHES_PER_SHRINK: usize = 128;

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
    crate::search::tune::init();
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
            let shrinks = done % BATCHES_PER_SHRINK == 0;
            squared_errors += with_isa!(Cpu::current(), |isa| isa.enter(
                #[inline(always)]
                || {
                    let error = learn_batch(isa, &mut model, batch, pace, &mut rng);
                    if shrinks {
                        model.shrink_rows(1.0 - pace * k(61, 250) as f32 * 1e-4);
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
    let (mut examples, mut scratch) = (Vec::new(), Scratch::new(64));
    for step in batch.chunks(k(84, 4) as usize) {
        examples.clear();
        for sample in step {
            let symmetry = Symmetry::ALL[rng.next_u32() as usize % Symmetry::ALL.len()];
            examples.push(Example::new(isa, symmetry.board(sample.board()), sample.label()));
            if k(85, 1) == 1 {
                model.prefetch(examples.last().unwrap());
            }
        }
        squared_errors += model.learn(&examples, &mut scratch, pace * k(62, 200) as f32 * 1e-3);
    }
    model.step_heads(pace * k(63, 15) as f32 * 1e-4);
    squared_errors.into()
}
