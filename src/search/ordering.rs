//! Move ordering, by static evaluation, mobility and shallow searches.

use super::child_cache::{CacheKey, Estimate};
use super::move_list::{Child, Children};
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

/// A shallow search need not tell apart scores that lie further than this from the evaluation.
const SHALLOW_WINDOW: Score = 10 * DISC;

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
        self.score_children(node, children, alpha);
        match ordering_depth(node) {
            depth @ 1.. if children.len() > 1 => self.refine_order(children, depth, alpha),
            _ => Ok(()),
        }
    }

    /// [`Self::score_child`] for each child, which is evaluated unless the cache has it.
    pub(super) fn score_children(&mut self, node: Node, children: &mut [Child], alpha: Score) {
        self.isa.enter(
            #[inline(always)]
            move || {
                let mut parent = Parent::new(node.board, self.isa.moves(node.board));
                let cached = *self.data.child_cache.children(parent.key);
                for child in children {
                    let mut estimate = cached.get(parent.place(child.square));
                    if !estimate.is_evaluated() {
                        estimate = self.evaluate_child(&mut parent, child.square, child.board);
                    }
                    self.score_child(node, child, estimate, alpha);
                }
            },
        )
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
        child.order_score = order_score(node, child.board, estimate, lead);
        lead
    }

    /// Corrects the ordering scores of the best children by shallow searches.
    fn refine_order(&mut self, children: &mut [Child], depth: u32, alpha: Score) -> Abortable<()> {
        let all_node_margin = parameters::order_all_node_margin();
        if children.iter().all(|child| {
            child
                .static_eval
                .is_some_and(|static_eval| -static_eval.score() < alpha - all_node_margin)
        }) {
            return Ok(());
        }
        let top = children.iter().map(|child| child.order_score).max().unwrap_or_default();
        for child in children
            .iter_mut()
            .filter(|child| child.order_score > top - parameters::order_search_margin())
        {
            let shallow = Node { static_eval: child.static_eval, ..Node::new(child.board, depth) };
            let static_eval = self.static_eval(shallow).score();
            let high = (static_eval + SHALLOW_WINDOW)
                .min(2 * all_node_margin - alpha)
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

/// `lead` is how far above alpha the network puts the move that leads to `child`.
#[inline(always)]
fn order_score(node: Node, child: Board, estimate: Estimate, lead: Score) -> i32 {
    let mobility = i32::from(MOBILITY_CURVE[estimate.mobility() as usize % 64]);
    if !node.is_solve() {
        return lead - parameters::order_mobility() * mobility / 16;
    }
    let potential_mobility = (child.opponent().neighbours() & child.empties()).len() as i32;
    lead + lead.min(parameters::solve_order_safe_lead()) / 2
        - parameters::solve_order_mobility() * mobility / 16
        - parameters::solve_order_reply() * estimate.mobility()
        - parameters::solve_order_potential_mobility() * potential_mobility
}

/// By the number of replies, about 115 ln(1 + n / 3): the more there are, the less one adds.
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
