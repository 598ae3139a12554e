//! Ordering in a solve by the size of each move's proof.
//!
//! To prove a move, a solve must answer every reply. So its cost is the sum, over the replies, of
//! the cost of the cheapest answer. An ordering score is about `-log(cost)`, which makes that sum a
//! smooth minimum of the answers' scores.

use super::child_cache::Estimate;
use super::move_list::{Child, Children, select_first, sort_and_count_rivals};
use super::node::{INFINITY, Node};
use super::ordering::solve_order_score;
use super::selectivity::Selectivity;
use super::static_eval::Parent;
use super::worker::Worker;
use crate::eval::{Kernel, Score};
use crate::parameters;

/// Added to the ordering score of an examined move, so that it comes before the others.
const EXAMINED: i32 = Child::FIRST / 8;
/// Beyond any ordering score.
const UNBOUNDED: i32 = 16 * INFINITY;

impl<K: Kernel> Worker<'_, K> {
    /// The look-ahead of proof-size ordering, in pairs of a reply and an answer; 0 for none.
    #[inline(always)]
    pub(super) fn proof_size_depth(&self, node: Node) -> u32 {
        let fewest_empties = match self.selectivity {
            Selectivity::NONE => parameters::proof_size_from(),
            _ => parameters::proof_size_selective_from(),
        };
        match node.depth.checked_sub(fewest_empties) {
            Some(more) if node.is_solve() => {
                (1 + more / parameters::proof_size_stride()).min(parameters::proof_size_deepest())
            }
            _ => 0,
        }
    }

    /// Corrects the ordering scores of the best children, if there are several.
    pub(super) fn order_by_proof_size(&mut self, children: &mut [Child], depth: u32, alpha: Score) {
        let rivals = sort_and_count_rivals(children, parameters::proof_size_margin());
        if rivals > 1 {
            let mut best = -UNBOUNDED;
            for child in &mut children[..rivals] {
                let score = self.proof_score(*child, depth, alpha, best);
                (best, child.order_score) = (best.max(score), EXAMINED + score);
            }
        }
    }

    /// A move's ordering score, from the answers to its replies. A result below `floor` is only an
    /// upper bound.
    fn proof_score(&mut self, child: Child, depth: u32, alpha: Score, floor: i32) -> i32 {
        self.isa.enter(
            #[inline(always)]
            move || {
                let mut replies = Children::new();
                self.expand(child.board, self.isa.moves(child.board), &mut replies);
                if replies.is_empty() {
                    replies.push(Child { board: child.board.pass(), ..child });
                }
                let (mut of_answers, mut score) = (UNBOUNDED, UNBOUNDED);
                for reply in replies.iter() {
                    let answer = self.likeliest_answer(*reply, alpha);
                    let of_answer = match depth {
                        1 => answer.order_score,
                        _ => self.proof_score(answer, depth - 1, alpha, -UNBOUNDED),
                    };
                    of_answers = smooth_min(of_answers, of_answer);
                    let own_share = parameters::proof_size_own_share();
                    score = of_answers + (child.order_score - of_answers) * own_share / 16;
                    if score < floor {
                        break;
                    }
                }
                score
            },
        )
    }

    /// The answer that the policy and mobility favour, with its ordering score.
    #[inline(always)]
    fn likeliest_answer(&mut self, reply: Child, alpha: Score) -> Child {
        let (board, moves) = (reply.board, self.isa.moves(reply.board));
        let (answer, estimate) = if moves.is_empty() {
            let board = board.pass();
            (
                Child { board, ..reply },
                Estimate::evaluated(self.isa.moves(board), self.evaluate(board)),
            )
        } else {
            let mut answers = Children::new();
            self.expand(board, moves, &mut answers);
            self.score_by_policy(board, &mut answers);
            select_first(&mut answers);
            (answers[0], self.estimate(&mut Parent::new(board, moves), &answers[0]))
        };
        Child { order_score: solve_order_score(answer.board, estimate, alpha), ..answer }
    }
}

/// About `-t ln(exp(-a / t) + exp(-b / t))`, with `t = width / 2.8`.
#[inline(always)]
fn smooth_min(a: i32, b: i32) -> i32 {
    let width = parameters::proof_size_width();
    let overlap = (width - (a - b).abs()).max(0);
    a.min(b) - overlap * overlap / (4 * width)
}
