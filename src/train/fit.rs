//! Fits a network to labelled positions by stochastic gradient descent.
//!
//! Threads share the work by local SGD: each trains its own replica of the model for a round, and
//! then all are averaged. So the result depends on the number of threads, but not on their timing.

use std::path::Path;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::backprop::Example;
use super::checkpoint::Checkpoint;
use super::loader::{Buffer, Dataset};
use super::model::Model;
use super::optimiser_file::Trained;
use super::shard::Sample;
use crate::board::{Cpu, Isa, Portable, Symmetry, with_isa};
use crate::eval::features::Indexer;
use crate::eval::mirror::Twins;
use crate::eval::{Network, Policy, Shape, Sigma, Weights};
use crate::system::memory;

// These were chosen for the least error on held-out games.
const FEATURE_RATE: f32 = 0.2;
const BUCKET_RATE: f32 = 0.015;
/// Adam's steps do not shrink by themselves, as Adagrad's do. Beyond this experience, the buckets'
/// rate falls with its cube root.
const BUCKET_EXPERIENCE: f32 = 6e6;
/// At full rate, each position does `weight *= exp(-WEIGHT_DECAY / experience)`, where the
/// experience is all positions learned by the end of the fit. More would shrink the weights so far that
/// rounding them to bytes costs more than the decay gains.
const WEIGHT_DECAY: f32 = 1.0;
/// The share of a fit over which the rates rise. Then they fall in a straight line to zero.
const WARM_UP: f32 = 0.01;

/// The experience that weights count as having if no optimiser's state comes with them.
const ASSUMED_EXPERIENCE: u64 = 100_000_000;
/// The positions from which that state is estimated.
const EXPERIENCE_EXAMPLES: usize = 200_000;

/// The positions between two steps of the output buckets.
const BATCH: usize = 2048;
/// The positions that each thread learns in a round. Averaging takes a thirtieth as long.
const ROUND: usize = 192 * BATCH;
/// The positions from which each round's whitening is estimated.
const WHITENING_EXAMPLES: usize = 4096;
/// The positions by which the weights are rounded.
const ROUNDING_EXAMPLES: usize = 20_000;
/// The fewest positions between two checkpoints, which take longer to write than a few to learn.
const CHECKPOINT_POSITIONS: usize = 1_000_000;

/// The settings of a fit.
#[derive(Debug)]
pub(crate) struct Fit {
    pub shape: Shape,
    /// The weights to start from, in place of random ones.
    pub from: Option<Weights>,
    pub epochs: u32,
    /// Multiplies the learning rates and the weight decay.
    pub rate: f32,
    pub seed: u64,
    /// The most positions that are shuffled together. Checkpoints fall between such buffers.
    pub buffer: usize,
}

/// How far a fit has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// In all epochs so far.
    pub positions: usize,
    /// The root mean square error met in the last round, in discs.
    pub error: f64,
}

impl Fit {
    /// Fits on the threads of the current pool. `trained` is what `from` was rounded from, if that
    /// was kept. It continues from the checkpoint if there is one, as if it had not stopped.
    pub fn run(
        &self,
        data: &Dataset,
        trained: Option<Trained>,
        checkpoint: Option<&Path>,
        progress: &mut dyn FnMut(Progress),
    ) -> anyhow::Result<(Weights, Trained)> {
        let threads = rayon::current_num_threads();
        let (policy, sigma) = match &self.from {
            Some(weights) => (weights.policy.try_clone()?, weights.sigma),
            None => (Policy::built_in()?, Sigma::ROUGH),
        };
        let mut network = Network::with_policy(self.shape.clone(), policy)?;
        network.sigma = sigma;
        let twins = Twins::of(&self.shape, network.indexer());
        // Saving a checkpoint takes two more copies of the model.
        let buffer_bytes = self.buffer.min(data.positions()) * size_of::<Sample>();
        memory::check_room((threads + 2) * Model::bytes(&network) + buffer_bytes, 0, 0).map_err(
            |why| anyhow::anyhow!("cannot fit with this --buffer and {threads} threads: {why}"),
        )?;

        let mut rng = self.rng(0);
        let buffers: Vec<_> =
            (0..self.epochs).flat_map(|_| data.epoch(self.buffer, &mut rng)).collect();
        let Trained { model, experience } = self.start(&network, trained, &buffers[0], &mut rng)?;
        let others = (1..threads).map(|_| Model::blank(&network));
        let mut replicas = [Ok(model)].into_iter().chain(others).collect::<Result<Vec<_>, _>>()?;
        let fit = self.checksum(data, threads, experience);
        let checkpoint = checkpoint.map(|path| Checkpoint { path, fit });
        let resumed = checkpoint.map_or(Ok(0), |saved| saved.restore(&mut replicas[0]))?;
        broadcast(&mut replicas);

        let total = data.positions() * self.epochs as usize;
        let experience = experience.saturating_add(total as u64);
        let new_share = total as f32 / experience as f32;
        // A short fit has no time to undo the noise of large steps.
        let (rate, decay) = (self.rate * new_share.sqrt(), WEIGHT_DECAY * new_share);
        let bucket_rate = BUCKET_RATE * (BUCKET_EXPERIENCE / experience as f32).min(1.0).cbrt();
        let mut done = buffers.iter().take(resumed).map(|buffer| buffer.positions).sum();
        let (mut examples, mut saved) = (Vec::new(), None);
        for (number, buffer) in buffers.iter().enumerate().skip(resumed) {
            let mut rng = self.rng(1 + number as u64);
            let loaded = buffer.load(&mut rng)?;
            examples = examples_of(network.indexer(), &loaded, ROUNDING_EXAMPLES, &mut rng);
            for samples in loaded.chunks(threads * ROUND) {
                let span = [done, done + samples.len()].map(|at| at as f32 / total as f32);
                let indexer = network.indexer();
                let round = Round { indexer, span, rate, bucket_rate, decay, threads };
                let error = round.run(&mut replicas, samples, rng.random());
                average(&mut replicas);
                replicas[0].tie(&twins);
                broadcast(&mut replicas);
                done += samples.len();
                progress(Progress { positions: done, error });
            }
            // The first is saved at once, so that a full disk shows early.
            let is_due = saved.is_none_or(|saved| done - saved >= CHECKPOINT_POSITIONS);
            if let Some(checkpoint) = checkpoint.filter(|_| is_due && number + 1 < buffers.len()) {
                checkpoint.save(number + 1, &mut replicas[0])?;
                saved = Some(done);
            }
        }
        let mut model = replicas.swap_remove(0);
        model.quantise(&mut network, &examples);
        Ok((Weights::new(network), Trained { model, experience }))
    }

    /// The model of `network` before the first step.
    fn start(
        &self,
        network: &Network,
        trained: Option<Trained>,
        first: &Buffer,
        rng: &mut impl Rng,
    ) -> anyhow::Result<Trained> {
        let keeps_shape = self.from.as_ref().is_some_and(|from| *from.shape() == self.shape);
        if let Some(trained) = trained.filter(|_| keeps_shape) {
            return Ok(trained);
        }
        let mut model = Model::blank(network)?;
        let Some(weights) = &self.from else {
            model.randomise(rng);
            return Ok(Trained { model, experience: 0 });
        };
        model.dequantise(weights, network);
        let examples = examples_of(network.indexer(), &first.load(rng)?, EXPERIENCE_EXAMPLES, rng);
        model.layers().assume_experience(&examples, ASSUMED_EXPERIENCE);
        Ok(Trained { model, experience: ASSUMED_EXPERIENCE })
    }

    fn rng(&self, stream: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        rng
    }

    fn checksum(&self, data: &Dataset, threads: usize, experience: u64) -> u32 {
        let Self { shape, from, epochs, rate, seed, buffer } = self;
        let (from, data) = (from.as_ref().map_or(0, |weights| weights.checksum()), data.checksum);
        crc32fast::hash(
            format!("{shape}{from} {epochs} {rate} {seed} {buffer} {data} {threads} {experience}")
                .as_bytes(),
        )
    }
}

/// The work between two averagings.
struct Round<'a> {
    indexer: &'a Indexer,
    /// The shares of the whole fit that are done at its start and at its end.
    span: [f32; 2],
    rate: f32,
    /// The buckets' own, which `rate` multiplies.
    bucket_rate: f32,
    /// What a whole fit at full rate would take off a weight's logarithm.
    decay: f32,
    threads: usize,
}

impl Round<'_> {
    /// Returns the root mean square error met, in discs.
    fn run(&self, replicas: &mut [Model], samples: &[Sample], seed: u64) -> f64 {
        let share = samples.len().div_ceil(replicas.len());
        let squares: Vec<f64> =
            (replicas.par_iter_mut().zip(samples.par_chunks(share)).enumerate())
                .map(|(thread, (model, samples))| {
                    let mut rng = ChaCha8Rng::seed_from_u64(seed.wrapping_add(thread as u64));
                    with_isa!(Cpu::current(), |isa| isa.enter(
                        #[inline(always)]
                        || self.train(isa, model, samples, &mut rng)
                    ))
                })
                .collect();
        (squares.iter().sum::<f64>() / samples.len() as f64).sqrt()
    }

    /// Returns the sum of the squared errors.
    #[inline(always)]
    fn train(
        &self,
        isa: impl Isa,
        model: &mut Model,
        samples: &[Sample],
        rng: &mut impl Rng,
    ) -> f64 {
        let ([start, end], mut layers, mut squares) = (self.span, model.layers(), 0.0);
        // Random weights give all positions one gradient, so the first round is not whitened.
        let known = if start > 0.0 { WHITENING_EXAMPLES } else { 0 };
        let mut examples = examples_of(self.indexer, samples, known, rng);
        let whitening = layers.whitening(&examples);
        for (number, batch) in samples.chunks(BATCH).enumerate() {
            let middle = (number * BATCH + batch.len() / 2) as f32 / samples.len() as f32;
            // Averaging divides the noise of a step by the root of the number of replicas.
            let rate = self.rate_at(start + (end - start) * middle) * (self.threads as f32).sqrt();
            examples.clear();
            for sample in batch {
                examples.push(example_of(isa, self.indexer, sample, rng));
            }
            for (place, example) in examples.iter().enumerate() {
                let next = examples.get(place + 1).unwrap_or(example);
                let error = layers.learn([example, next], &whitening, rate * FEATURE_RATE);
                squares += f64::from(error).powi(2);
            }
            for bucket in layers.buckets.iter_mut() {
                bucket.step(rate * self.bucket_rate);
            }
        }
        layers.decay(1.0 / (1.0 + self.decay * self.rate_at(end) * (end - start)));
        squares
    }

    fn rate_at(&self, share_done: f32) -> f32 {
        self.rate * (share_done / WARM_UP).min(1.0 - share_done)
    }
}

/// A sample in a random symmetry.
#[inline(always)]
fn example_of(isa: impl Isa, indexer: &Indexer, sample: &Sample, rng: &mut impl Rng) -> Example {
    let symmetry = Symmetry::ALL[rng.next_u32() as usize % Symmetry::ALL.len()];
    Example::new(isa, indexer, symmetry.board(sample.board()), sample.label())
}

fn examples_of(
    indexer: &Indexer,
    samples: &[Sample],
    most: usize,
    rng: &mut impl Rng,
) -> Vec<Example> {
    samples.iter().take(most).map(|sample| example_of(Portable, indexer, sample, rng)).collect()
}

/// Gives the first replica the mean of all.
fn average(replicas: &mut [Model]) {
    const PART: usize = 1 << 14;
    let count = replicas.len() as f32;
    let [first, others @ ..] = replicas else { return };
    let others: Vec<&[f32]> =
        others.iter_mut().map(|model| bytemuck::cast_slice(model.as_bytes())).collect();
    if !others.is_empty() {
        let sums = bytemuck::cast_slice_mut::<_, f32>(first.as_bytes()).par_chunks_mut(PART);
        sums.enumerate().for_each(|(part, sums)| {
            for other in &others {
                sums.iter_mut().zip(&other[part * PART..]).for_each(|(sum, value)| *sum += value);
            }
            sums.iter_mut().for_each(|sum| *sum /= count);
        });
    }
}

/// Copies the first replica to the others.
fn broadcast(replicas: &mut [Model]) {
    let [first, others @ ..] = replicas else { return };
    let bytes = &*first.as_bytes();
    others.par_iter_mut().for_each(|model| model.as_bytes().copy_from_slice(bytes));
}
