//! Late move reductions (LMR): a move that is unlikely to beat alpha is first searched less deeply.

use super::move_list::Child;
use super::node::Node;
use super::worker::{Abortable, Worker};
use crate::eval::{DISC, Evaluation, Kernel, Score};
use crate::parameters;

impl<K: Kernel> Worker<'_, K> {
    /// Scores a move after `tried` others have failed.
    #[inline(always)]
    pub(super) fn search_late_move(
        &mut self,
        node: Node,
        child: &Child,
        tried: usize,
        alpha: Score,
    ) -> Abortable<Score> {
        let child = node.child(child);
        if tried > 0 && node.depth >= parameters::lmr_min_depth() && !node.is_solve() {
            let reduced =
                Node { depth: child.depth - reduction(node, child, tried, alpha), ..child };
            if reduced.depth < child.depth
                && !self.is_cut_only_if_reduced(child, reduced, -alpha - 1)
            {
                let score = -self.null_window_search(reduced, -alpha - 1)?;
                if score <= alpha {
                    return Ok(score);
                }
            }
        }
        Ok(-self.null_window_search(child, -alpha - 1)?)
    }
}

/// In steps of two plies, so that the same side moves last as in the full search.
#[inline(always)]
fn reduction(node: Node, child: Node, tried: usize, alpha: Score) -> u32 {
    const USUAL: i32 = Evaluation::USUAL_UNCERTAINTY;
    let mut parts = parameters::lmr_base()
        + parameters::lmr_per_move() * tried.min(6) as i32
        + parameters::lmr_at_pv() * i32::from(node.is_pv);
    if let Some(static_eval) = child.static_eval {
        let below_alpha = (alpha + static_eval.score()).clamp(-4 * DISC, 12 * DISC);
        parts += parameters::lmr_per_disc() * below_alpha / DISC
            + parameters::lmr_uncertainty() * (static_eval.uncertainty() - USUAL) / USUAL;
    }
    let most = node.depth * parameters::lmr_most() / 16;
    (parts.max(0) as u32 / 64).min(most) & !1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn a_reduction_is_even_and_leaves_most_of_the_depth() {
        let mut greatest = 0;
        for (depth, tried) in (2..40).flat_map(|depth| (1..9).map(move |tried| (depth, tried))) {
            let node = Node::new(Board::START, depth);
            let plies = reduction(node, node, tried, 0);
            assert!(plies.is_multiple_of(2) && 2 * plies <= depth, "{plies} of {depth}");
            greatest = greatest.max(plies);
        }
        assert!(greatest >= 2);
    }
}
