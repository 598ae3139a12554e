//! Policy pruning: which of a node's moves are worth an evaluation, and in which order.

use std::hint::select_unpredictable;

use super::child_cache::{Estimate, SLOTS};
use super::node::{INFINITY, Node};
use super::selectivity::Selectivity;
use super::static_eval::Parent;
use super::worker::Worker;
use crate::board::{Square, SquareSet};
use crate::eval::{DISC, Evaluation, Kernel, Logits, Score};
use crate::parameters;

/// A node's moves, divided by what is known of them. A move's ceiling is the upper bound that its
/// evaluation suggests for its score.
pub(super) struct Candidates {
    /// The moves that are not evaluated yet, and that the policy does not rule out.
    pub unevaluated: Ranked,
    /// The evaluated moves whose ceiling is above alpha.
    pub hopeful: SquareSet,
    /// The highest ceiling of the other evaluated moves.
    pub bound: Score,
    /// The highest ceiling of all.
    pub top: Score,
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn candidates(
        &mut self,
        node: Node,
        parent: &Parent,
        alpha: Score,
        may_prune: bool,
        ceiling: impl Fn(Estimate) -> Score,
    ) -> Candidates {
        let may_prune = may_prune && self.selectivity != Selectivity::NONE;
        let widest_gap = if may_prune { self.widest_gap(node, alpha) } else { 2 * Logits::LIMIT };
        let cached = self.data.child_cache.children(parent.key);
        let mut ranks = [Ranked::NONE; 64];
        let is_cached = cached.has_logits && parent.moves.len() as usize <= SLOTS;
        if !is_cached {
            let (logits, mut top_logit) = (self.network.policy.logits(node.board), i32::MIN);
            for (place, square) in parent.moves.into_iter().enumerate() {
                let (logit, known) = (logits.of(square), cached.get(place));
                let predicted = Estimate::predicted(logit);
                cached.set(place, select_unpredictable(known.is_evaluated(), known, predicted));
                ranks[square.index()] = Ranked::rank(logit, square.index());
                top_logit = top_logit.max(logit);
            }
            (cached.top_logit, cached.has_logits) = (top_logit as i16, true);
        }
        let (mut hopeful, mut bound, mut top) = (0, -INFINITY, -INFINITY);
        if is_cached || cached.has_evaluations {
            for (place, square) in parent.moves.into_iter().take(SLOTS).enumerate() {
                let (estimate, is_evaluated) =
                    (cached.get(place), cached.get(place).is_evaluated());
                let most = select_unpredictable(is_evaluated, ceiling(estimate), -INFINITY);
                bound = bound.max(select_unpredictable(most > alpha, -INFINITY, most));
                top = top.max(most);
                hopeful |= u64::from(is_evaluated & (most > alpha)) << square.index();
                let rank = Ranked::rank(estimate.logit(), square.index());
                ranks[square.index()] = select_unpredictable(is_evaluated, Ranked::NONE, rank);
            }
        }
        let least_logit = (i32::from(cached.top_logit) - widest_gap).max(-Logits::LIMIT);
        let unevaluated =
            Ranked { ranks, floor: 0, has_pruned: false, limit: Ranked::rank(least_logit, 63) };
        Candidates { unevaluated, hopeful: SquareSet(hopeful), bound, top }
    }

    /// The policy pruning margin: a move is evaluated if `logit >= top_logit - gap`. The gap grows
    /// with the node's lead over alpha, since a worse move can then still beat alpha.
    #[inline(always)]
    fn widest_gap(&mut self, node: Node, alpha: Score) -> i32 {
        const USUAL: i32 = Evaluation::USUAL_UNCERTAINTY;
        let static_eval = self.static_eval(node);
        let by_depth = match node.depth as i32 {
            1 => parameters::policy_gap_depth_1(),
            depth => {
                parameters::policy_gap_depth_2() + parameters::policy_gap_per_ply() * (depth - 2)
            }
        };
        let gap = by_depth
            + parameters::policy_gap_uncertainty() * (static_eval.uncertainty() - USUAL) / USUAL
            + parameters::policy_gap_per_lead() * (static_eval.score() - alpha) / (4 * DISC);
        gap.max(parameters::policy_gap_least())
    }
}

/// Yields moves by falling logit. Each takes a few vector instructions, and no sorting.
pub(super) struct Ranked {
    /// By square.
    ranks: [u16; 64],
    /// The ranks below this have been yielded.
    floor: u16,
    /// The last rank to yield.
    limit: u16,
    /// Whether `limit` pruned any move.
    pub has_pruned: bool,
}

impl Ranked {
    const NONE: u16 = u16::MAX;

    /// `(LIMIT - logit) << 6 | square`, so the least rank is the next move.
    #[inline(always)]
    fn rank(logit: i32, square: usize) -> u16 {
        ((Logits::LIMIT - logit) << 6) as u16 | square as u16
    }

    #[inline(always)]
    pub fn remove(&mut self, square: Square) {
        self.ranks[square.index()] = Self::NONE;
    }
}

impl Iterator for Ranked {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        // `rank - floor` wraps round for the ranks already yielded, so they are never the least.
        let mut least = u16::MAX;
        for rank in self.ranks {
            least = least.min(rank.wrapping_sub(self.floor));
        }
        let rank = self.floor + least;
        if rank > self.limit {
            self.has_pruned = rank != Self::NONE;
            return None;
        }
        self.floor = rank + 1;
        Square::from_index(usize::from(rank % 64))
    }
}
