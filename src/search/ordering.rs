//! Move ordering, by the policy, mobility, static evaluation and shallow searches.

use super::child_cache::{CacheKey, Estimate};
use super::move_list::{Child, Children, sort_and_count_rivals};
use super::node::Node;
use super::pv::Pv;
use super::selectivity::Selectivity;
use super::static_eval::Parent;
use super::worker::{Abortable, Worker};
use crate::board::{Board, SquareSet};
use crate::eval::{DISC, Kernel, MAX_SCORE, Score};
use crate::parameters;

/// A child evaluated this near alpha will probably be searched, so its entries are prefetched.
const PREFETCH_MARGIN: Score = 8 * DISC;

/// The half-width of an ordering search's window, which is centred on the static evaluation.
const SHALLOW_WINDOW: Score = 10 * DISC;

/// Puts the moves that were not evaluated after the others.
const UNEVALUATED: i32 = -Child::FIRST / 8;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn expand(&self, board: Board, moves: SquareSet, children: &mut Children) {
        for square in moves {
            children.push(Child::new(self.isa.play(board, square), square));
        }
    }

    /// Gives each child its ordering score: how likely it is to beat `alpha`, and how cheaply.
    #[inline(always)]
    pub(super) fn order(
        &mut self,
        node: Node,
        children: &mut [Child],
        alpha: Score,
    ) -> Abortable<()> {
        let (search_depth, proof_depth) = (ordering_depth(node), self.proof_size_depth(node));
        // A selective search prunes by the evaluations, so it needs them all.
        if self.selectivity == Selectivity::NONE && node.is_solve() && search_depth == 0 {
            self.score_likely_children(node, children, alpha);
        } else {
            self.score_children(node, children, alpha);
        }
        if search_depth + proof_depth == 0 || children.len() < 2 || will_fail_low(children, alpha) {
            return Ok(());
        }
        if search_depth > 0 {
            self.order_by_search(children, search_depth, alpha)?;
        }
        if proof_depth > 0 {
            self.order_by_proof_size(children, proof_depth, alpha);
        }
        Ok(())
    }

    /// [`Self::score_child`] for each child, which is evaluated unless the cache has it.
    pub(super) fn score_children(&mut self, node: Node, children: &mut [Child], alpha: Score) {
        self.isa.enter(
            #[inline(always)]
            move || {
                let mut parent = Parent::new(node.board, self.isa.moves(node.board));
                for child in children {
                    let estimate = self.estimate(&mut parent, child);
                    self.score_child(node, child, estimate, alpha);
                }
            },
        )
    }

    /// Like [`Self::score_children`], but once one move looks sure to cut off, the moves that rank
    /// far behind by policy and mobility are not evaluated. They are ordered last.
    fn score_likely_children(&mut self, node: Node, children: &mut [Child], alpha: Score) {
        self.isa.enter(
            #[inline(always)]
            move || {
                self.score_by_policy(node.board, children);
                let likely = sort_and_count_rivals(children, parameters::solve_likely_margin());
                let is_safe = |lead| lead > parameters::solve_likely_lead();
                // If only one move is likely, use the node's static evaluation as that move's.
                let mut has_safe_move =
                    likely == 1 && node.static_eval.is_some_and(|it| is_safe(it.score() - alpha));
                let mut parent = Parent::new(node.board, self.isa.moves(node.board));
                for (place, child) in children.iter_mut().enumerate() {
                    if has_safe_move && (place >= likely || likely == 1) {
                        child.order_score += UNEVALUATED;
                    } else {
                        let estimate = self.estimate(&mut parent, child);
                        has_safe_move |= is_safe(self.score_child(node, child, estimate, alpha));
                    }
                }
            },
        )
    }

    /// Ordering scores for a solve, with no evaluation.
    #[inline(always)]
    pub(super) fn score_by_policy(&self, board: Board, children: &mut [Child]) {
        let rows = self.network.policy.prefetched_rows(board);
        for child in children.iter_mut() {
            child.order_score = -reply_cost(Estimate::mobility_of(self.isa.moves(child.board)));
        }
        let logits = self.network.policy.logits_of(&rows);
        for child in children {
            child.order_score += parameters::solve_order_logit() * logits.of(child.square);
        }
    }

    /// From the cache, or else by an evaluation.
    #[inline(always)]
    pub(super) fn estimate(&mut self, parent: &mut Parent, child: &Child) -> Estimate {
        match self.data.child_cache.children(parent.key).get(parent.place(child.square)) {
            cached if cached.is_evaluated() => cached,
            _ => self.evaluate_child(parent, child.square, child.board),
        }
    }

    /// Gives a child its static evaluation and its ordering score. Returns its lead over `alpha`.
    #[inline(always)]
    pub(super) fn score_child(
        &mut self,
        node: Node,
        child: &mut Child,
        estimate: Estimate,
        alpha: Score,
    ) -> Score {
        let static_eval = estimate.static_eval();
        let lead = -static_eval.score() - alpha;
        if node.depth > 1 && lead.abs() < PREFETCH_MARGIN {
            self.data.child_cache.prefetch(CacheKey::new(child.board));
            if node.depth > 2 {
                self.table.key(child.board).prefetch();
            }
        }
        child.static_eval = Some(static_eval);
        child.order_score = if node.is_solve() {
            solve_order_score(child.board, estimate, alpha)
        } else {
            lead - parameters::order_mobility() * mobility_curve(estimate.mobility()) / 16
        };
        lead
    }

    /// Corrects the ordering scores of the best children by shallow searches.
    fn order_by_search(
        &mut self,
        children: &mut [Child],
        depth: u32,
        alpha: Score,
    ) -> Abortable<()> {
        let top = children.iter().map(|child| child.order_score).max().unwrap_or_default();
        for child in children
            .iter_mut()
            .filter(|child| child.order_score > top - parameters::order_search_margin())
        {
            let shallow = Node { static_eval: child.static_eval, ..Node::new(child.board, depth) };
            let static_eval = self.static_eval(shallow).score();
            let high = (static_eval + SHALLOW_WINDOW)
                .min(2 * parameters::order_all_node_margin() - alpha)
                .max(static_eval + 1);
            let window = ((static_eval - SHALLOW_WINDOW).max(-MAX_SCORE - 1), high);
            let score = self.with_selectivity(Selectivity::MIDGAME, |worker| {
                worker.pv_search(shallow, window, &mut Pv::default())
            })?;
            // Order by 2/3 shallow search and 1/3 static evaluation.
            child.order_score += (static_eval - score) * 2 / 3;
        }
        Ok(())
    }
}

/// Whether all moves are evaluated so far below alpha that their order will not matter.
#[inline(always)]
fn will_fail_low(children: &[Child], alpha: Score) -> bool {
    let least = alpha - parameters::order_all_node_margin();
    children.iter().all(|child| child.static_eval.is_some_and(|it| -it.score() < least))
}

/// The ordering score of the move that leads to `child`, in a solve.
#[inline(always)]
pub(super) fn solve_order_score(child: Board, estimate: Estimate, alpha: Score) -> i32 {
    let lead = -estimate.static_eval().score() - alpha;
    let potential_mobility = (child.opponent().neighbours() & child.empties()).len() as i32;
    lead + lead.min(parameters::solve_order_safe_lead()) / 2
        - reply_cost(estimate.mobility())
        - parameters::solve_order_potential_mobility() * potential_mobility
}

/// What the opponent's mobility takes off a move's ordering score in a solve.
#[inline(always)]
fn reply_cost(mobility: i32) -> i32 {
    parameters::solve_order_mobility() * mobility_curve(mobility) / 16
        + parameters::solve_order_reply() * mobility
}

#[inline(always)]
fn mobility_curve(mobility: i32) -> i32 {
    MOBILITY_CURVE[mobility as usize % 64].into()
}

/// About `115 * ln(1 + n / 3)` for `n` replies: each further reply adds less.
static MOBILITY_CURVE: [i16; 64] = {
    let mut table = [0; 64];
    let mut count = 1;
    while count < 64 {
        table[count] = table[count - 1] + 230 / (2 * count as i16 + 5);
        count += 1;
    }
    table
};

/// How deeply to search each child in order to rank it. The network alone is good enough for all
/// but large trees.
#[inline(always)]
fn ordering_depth(node: Node) -> u32 {
    const DEEPEST: u32 = 10;
    let depth = if node.is_solve() {
        node.depth.saturating_sub(parameters::solve_order_search_depth()) / 2
    } else {
        node.depth.saturating_sub(parameters::order_search_depth()) / 4
    };
    depth.min(DEEPEST)
}
