//! Frontier nodes, at depth 1, and those a few plies above them. Evaluating every move would be
//! most of the work here, so moves are taken in the policy's order, and evaluated one by one.

use super::candidates::Candidates;
use super::child_cache::Estimate;
use super::move_list::{Child, Children, select_first};
use super::node::{Best, Node};
use super::static_eval::Parent;
use super::worker::{Abortable, Worker};
use crate::board::{Square, SquareSet};
use crate::eval::{DISC, Kernel, Score};
use crate::parameters;

impl Node {
    #[inline(always)]
    pub(super) fn orders_lazily(self) -> bool {
        self.depth <= parameters::lazy_max_depth() && !self.is_solve()
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// A null-window search at depth 1. Returns the first score above `alpha`, or else the best.
    pub(super) fn search_frontier(&mut self, node: Node, alpha: Score) -> Score {
        self.isa.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let (board, moves) = (node.board, self.isa.moves(node.board));
                if moves.is_empty() {
                    if self.isa.moves(board.pass()).is_empty() {
                        return board.final_score() * DISC;
                    }
                    return -self.search_frontier(node.pass(), -alpha - 1);
                }
                let mut parent = Parent::new(board, moves);
                let score_of = |estimate: Estimate| -estimate.static_eval().score();
                let Candidates { mut unevaluated, top: mut best, .. } =
                    self.candidates(node, &parent, alpha, true, score_of);
                while best <= alpha
                    && let Some(square) = unevaluated.next()
                {
                    let child = self.isa.play(board, square);
                    best = best.max(score_of(self.evaluate_child(&mut parent, square, child)));
                }
                best
            },
        )
    }

    /// A staged move loop: the table move, then moves that look good enough as they are evaluated,
    /// and then the rest in order. Moves that the static cut refutes are not searched.
    #[inline(always)]
    pub(super) fn search_lazily(
        &mut self,
        node: Node,
        moves: SquareSet,
        table_move: Option<Square>,
        alpha: Score,
        may_prune: bool,
    ) -> Abortable<Best> {
        let (board, mut parent) = (node.board, Parent::new(node.board, moves));
        let table_move = table_move.filter(|&square| moves.contains(square));
        let mut best = Best::NONE;
        if let Some(square) = table_move {
            let mut child = Child::new(self.isa.play(board, square), square);
            let estimate = self.data.child_cache.children(parent.key).get(parent.place(square));
            child.static_eval = estimate.is_evaluated().then_some(estimate.static_eval());
            best.offer(-self.null_window_search(node.child(&child), -alpha - 1)?, table_move);
            if best.score > alpha {
                return Ok(best);
            }
        }

        let margin = self.static_margin(node.empties() - 1, node.depth - 1);
        let ceiling = |child: Estimate| -margin.floor(child.static_eval());
        let Candidates { mut unevaluated, mut hopeful, mut bound, .. } =
            self.candidates(node, &parent, alpha, may_prune, ceiling);
        if let Some(square) = table_move {
            unevaluated.remove(square);
            hopeful = hopeful & !square.set();
        }
        let enough =
            parameters::lazy_lead() + parameters::lazy_lead_per_ply() * (node.depth - 2) as Score;
        let (mut children, mut promising) = (Children::new(), 0);
        for square in hopeful {
            let mut child = Child::new(self.isa.play(board, square), square);
            let estimate = self.data.child_cache.children(parent.key).get(parent.place(square));
            promising += u32::from(self.score_child(node, &mut child, estimate, alpha) > enough);
            children.push(child);
        }

        for searched in 0.. {
            while promising == 0
                && let Some(square) = unevaluated.next()
            {
                let mut child = Child::new(self.isa.play(board, square), square);
                let estimate = self.evaluate_child(&mut parent, square, child.board);
                if ceiling(estimate) <= alpha {
                    bound = bound.max(ceiling(estimate));
                } else {
                    promising =
                        u32::from(self.score_child(node, &mut child, estimate, alpha) > enough);
                    children.push(child);
                }
            }
            let rest = &mut children[searched..];
            if rest.is_empty() {
                break;
            }
            select_first(rest);
            let tried = searched + usize::from(table_move.is_some());
            best.offer(self.search_late_move(node, &rest[0], tried, alpha)?, Some(rest[0].square));
            if best.score > alpha {
                break;
            }
            promising = promising.saturating_sub(1);
        }
        // The pruned moves may be better than the searched ones, so raise the upper bound to cover
        // them. Otherwise it could claim a proven wipeout.
        if unevaluated.has_pruned {
            bound = bound.max(alpha.min(self.static_eval(node).score()));
        }
        best.offer(bound, None);
        Ok(best)
    }
}
