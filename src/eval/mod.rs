//! The static evaluation: an NNUE over patterns of squares, and the file that holds it.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod features;
mod indices;
pub(crate) mod mirror;
#[cfg(target_arch = "aarch64")]
mod neon;
pub(crate) mod network;
pub(crate) mod policy;
mod score;
pub(crate) mod shape;
mod sigma;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;
mod units;
mod weights;

pub(crate) use features::DiscIndices;
pub(crate) use network::{Kernel, Network};
pub(crate) use policy::{ActiveRows, Logits, Policy};
pub(crate) use score::{DISC, Evaluation, MAX_SCORE, Score, in_discs, short_of_wipeout};
#[cfg(any(test, feature = "cli"))]
pub(crate) use shape::Shape;
#[cfg(feature = "cli")]
pub(crate) use sigma::{BIASES, SIGMA_TERMS};
pub(crate) use sigma::{SearchPair, Sigma};
pub(crate) use weights::Weights;

use features::Features;

use crate::board::{Board, Cpu, SquareSet, with_isa};

impl Network {
    /// The mover's expected final margin; the true one if the game is over.
    pub fn static_eval(&self, board: Board) -> Evaluation {
        with_isa!(Cpu::current(), |isa| self.evaluate(isa, board))
    }

    /// [`Self::static_eval`] with a given instruction set.
    pub fn evaluate<K: Kernel>(&self, kernel: K, board: Board) -> Evaluation {
        kernel.enter(
            #[inline(always)]
            move || {
                let moves = [kernel.moves(board), kernel.moves(board.pass())];
                // The network is trained only on boards whose mover can move.
                match moves.map(SquareSet::is_empty) {
                    [true, true] => return Evaluation::new(board.final_score() * DISC, 0),
                    [true, false] => return -self.evaluate(kernel, board.pass()),
                    [false, _] => {}
                }
                let features =
                    self.indexer().features(board, &self.indexer().indices(board), moves);
                // SAFETY: the features are from this network's indexer.
                unsafe { self.evaluate_features(kernel, &features) }
            },
        )
    }

    /// The evaluation of a board whose mover can move.
    ///
    /// # Safety
    /// The features must be a board's, by this network's indexer.
    #[inline(always)]
    pub unsafe fn evaluate_features<K: Kernel>(
        &self,
        kernel: K,
        features: &Features,
    ) -> Evaluation {
        let bucket = &self.buckets[network::bucket_index(features.empties())];
        // SAFETY: the caller vouches for the features.
        let [score, uncertainty] = unsafe { kernel.forward(self, features, bucket) };
        Evaluation::new(
            short_of_wipeout(score),
            uncertainty >> (network::OUTPUT_ONE / Evaluation::USUAL_UNCERTAINTY).ilog2(),
        )
    }
}
