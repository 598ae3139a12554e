//! Fits the policy by distillation: its softmax over a position's moves learns that of the
//! network's own scores for them. So it needs positions, but no labels.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::loader::Dataset;
use super::shard::Sample;
use super::vector::{LANES, Vector, add_scaled, floats, floats_mut};
use crate::board::{Board, Cpu, Isa, Square, Symmetry, with_isa};
use crate::eval::policy::{HALF_BOARD, LOGIT, PLACES, Policy, ROWS};
use crate::eval::shape::TURNS;
use crate::eval::{Kernel, Network, Weights, in_discs};

// These were chosen for the fewest moves that a search must evaluate to find the best.
/// The temperature of the network's softmax, in discs.
const TEMPERATURE: f32 = 1.5;
const RATE: f32 = 0.3;
const FIRST_SUM_OF_SQUARES: f32 = 1.0;

/// The positions in a rollout from each sample. Its moves are drawn from the softmax, so that they
/// resemble a search's nodes.
const LINE: usize = 8;
/// Nearer the end a search solves, and needs no policy.
const FEWEST_EMPTIES: u32 = 8;
/// The positions that are shuffled together.
const BUFFER: usize = 1 << 22;
/// `(least sum of squared gradients, rounding step)`. Rare weights are known only roughly, so they
/// are rounded coarsely, which compresses better.
const STEPS: [(f32, f32); 3] = [(300.0, 1.0), (30.0, 2.0), (0.0, 4.0)];

const PARTS: usize = HALF_BOARD / LANES;
type Row = [Vector; PARTS];

/// The same network, with a policy fitted to it on about this many positions.
pub(crate) fn fit_policy(
    weights: &Weights,
    data: &Dataset,
    positions: usize,
    progress: &mut dyn FnMut(usize),
) -> anyhow::Result<Weights> {
    let (mut rng, mut done) = (ChaCha8Rng::seed_from_u64(1), 0);
    let mut model = PolicyModel {
        weights: vec![[Vector::ZERO; PARTS]; ROWS],
        sums_of_squares: vec![[Vector::splat(FIRST_SUM_OF_SQUARES); PARTS]; ROWS],
    };
    let lines = positions.div_ceil(LINE);
    while done < lines {
        for buffer in data.epoch(BUFFER, &mut rng) {
            let samples = if done < lines { buffer.load(&mut rng)? } else { break };
            for sample in samples.iter().take(lines - done) {
                let rate = RATE * (1.0 - done as f32 / lines as f32);
                with_isa!(Cpu::current(), |isa| isa.enter(
                    #[inline(always)]
                    || model.learn_line(isa, weights, sample.board(), rate, &mut rng)
                ));
                done += 1;
                progress(done * LINE);
            }
        }
    }
    let mut network = weights.try_clone()?;
    model.quantise(&mut network.policy);
    Ok(Weights::new(network))
}

/// The policy in floating point, with Adagrad's sum of squared gradients for each weight.
struct PolicyModel {
    weights: Vec<Row>,
    sums_of_squares: Vec<Row>,
}

impl PolicyModel {
    #[inline(always)]
    fn learn_line<K: Kernel>(
        &mut self,
        kernel: K,
        network: &Network,
        mut board: Board,
        rate: f32,
        rng: &mut impl Rng,
    ) {
        let mut targets = Vec::new();
        for _ in 0..LINE {
            board = Symmetry::ALL.choose(rng).expect("there are eight").board(board);
            targets.clear();
            for square in kernel.moves(board) {
                let score = -in_discs(network.evaluate(kernel, kernel.play(board, square)).score());
                targets.push((square, score as f32 / TEMPERATURE));
            }
            if targets.is_empty() || board.empties().len() < FEWEST_EMPTIES {
                return;
            }
            softmax(&mut targets);
            self.learn(&network.policy, board, &targets, rate);
            let chosen = targets.choose_weighted(rng, |target| target.1).expect("they sum to 1");
            board = kernel.play(board, chosen.0);
        }
    }

    /// One step on the cross-entropy between the policy and these probabilities of the moves.
    #[inline(always)]
    fn learn(&mut self, policy: &Policy, board: Board, targets: &[(Square, f32)], rate: f32) {
        let active = policy.active_rows(board);
        let rows = |turn: usize| {
            active
                .patterns
                .iter()
                .map(move |turns| turns[turn])
                .chain([active.phase])
                .map(usize::from)
        };
        let mut sums = [[Vector::ZERO; PARTS]; TURNS];
        for (turn, sums) in sums.iter_mut().enumerate() {
            for row in rows(turn) {
                add_scaled(sums, &self.weights[row], 1.0);
            }
        }
        let places = |square: Square| PLACES[square.index()].map(usize::from);
        let logit = |square| places(square).map(|at| floats(sums.as_flattened())[at]).iter().sum();
        let mut found: Vec<_> =
            targets.iter().map(|&(square, _)| (square, logit(square))).collect();
        softmax(&mut found);

        let mut gradients = [[Vector::ZERO; PARTS]; TURNS];
        for ((square, found), (_, target)) in found.into_iter().zip(targets) {
            for at in places(square) {
                floats_mut(gradients.as_flattened_mut())[at] = found - target;
            }
        }
        for (turn, gradient) in gradients.iter().enumerate() {
            for row in rows(turn) {
                let weights = floats_mut(&mut self.weights[row]).iter_mut();
                let sums = floats_mut(&mut self.sums_of_squares[row]).iter_mut();
                for ((weight, sum), slope) in weights.zip(sums).zip(floats(gradient)) {
                    *sum += slope * slope;
                    *weight -= rate * slope / sum.sqrt();
                }
            }
        }
    }

    fn quantise(&self, policy: &mut Policy) {
        let stored: &mut [i8] = bytemuck::cast_slice_mut(policy.rows_mut());
        let weights = floats(self.weights.as_flattened());
        let sums = floats(self.sums_of_squares.as_flattened());
        for ((stored, weight), &sum) in stored.iter_mut().zip(weights).zip(sums) {
            let step = STEPS.into_iter().find(|&(least, _)| sum >= least).map_or(1.0, |it| it.1);
            *stored = ((weight * LOGIT as f32 / step).round() * step) as i8;
        }
    }
}

/// Turns logits into probabilities.
#[inline(always)]
fn softmax(moves: &mut [(Square, f32)]) {
    let top = moves.iter().map(|it| it.1).fold(f32::MIN, f32::max);
    moves.iter_mut().for_each(|it| it.1 = (it.1 - top).exp());
    let total: f32 = moves.iter().map(|it| it.1).sum();
    moves.iter_mut().for_each(|it| it.1 /= total);
}

/// How the policy's first move compares with the network's best.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PolicyScore {
    /// The share of positions in which it is as good.
    pub agreement: f64,
    /// In discs.
    pub mean_loss: f64,
}

impl PolicyScore {
    pub fn measure(network: &Network, samples: &[Sample]) -> Self {
        let loss = |board: Board| {
            let logits = network.policy.logits(board);
            let score = |square| -network.static_eval(board.play(square)).score();
            let first = board.moves().into_iter().max_by_key(|&square| logits.of(square))?;
            Some(board.moves().into_iter().map(score).max()? - score(first))
        };
        let boards = samples.iter().map(Sample::board);
        let losses: Vec<_> =
            boards.filter(|it| it.empties().len() >= FEWEST_EMPTIES).filter_map(loss).collect();
        let count = losses.len().max(1) as f64;
        Self {
            agreement: losses.iter().filter(|&&loss| loss == 0).count() as f64 / count,
            mean_loss: losses.into_iter().map(in_discs).sum::<f64>() / count,
        }
    }
}
