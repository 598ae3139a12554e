//! Which move to try first, far from the leaves.

use super::estimates::Siblings;
use super::moves::{Child, Children};
use super::node::Node;
use super::selectivity::Selectivity;
use super::tune::k;
use super::worker::{Outcome, Worker};
use crate::board::{Board, SquareSet};
use crate::eval::{DISC, Kernel, MAX_SCORE, Score};

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn expand(&self, board: Board, moves: SquareSet, children: &mut Children) {
        for square in moves {
            let board = self.isa.play(board, square);
            children.push(Child { board, square, estimate: None, promise: 0 });
        }
    }

    /// Gives each child its promise: how likely it is to beat `alpha`, and how cheaply.
    pub(super) fn order(
        &mut self,
        node: Node,
        children: &mut [Child],
        alpha: Score,
    ) -> Outcome<()> {
        self.isa.enter(
            #[inline(always)]
            move || {
                let siblings = Siblings::of(node.board);
                let reply_cost = if node.is_solve() {
                    k(18, 300) + k(19, 0) * (node.depth as i32 - 12)
                } else if node.depth > 2 {
                    k(20, 24)
                } else {
                    k(21, 8)
                };
                let mut top = -MAX_SCORE;
                for child in children.iter_mut() {
                    let replies = self.isa.moves(child.board);
                    let estimate =
                        self.evaluate_child(&siblings, child.square, child.board, replies);
                    child.estimate = Some(estimate);
                    if node.depth > 2 && (estimate + alpha).abs() < k(59, 8) * DISC {
                        self.table.key(child.board).prefetch();
                    }
                    let count = (replies.len() + (replies & SquareSet::CORNERS).len()) as usize;
                    child.promise = -estimate - reply_cost * i32::from(LOG[count % 64]) / 16;
                    if node.is_solve() {
                        child.promise += k(75, 8) * (-estimate - alpha).min(k(76, 6) * DISC) / 16
                            - k(77, 12)
                                * (child.board.opponent.with_neighbours() & child.board.empties())
                                    .len() as i32
                            - k(78, 0) * (replies & SquareSet::CORNERS).len() as i32
                            - k(79, 16) * replies.len() as i32;
                    }
                    top = top.max(child.promise);
                }
                let depth = look_ahead(node);
                if depth > 0 && children.len() > 1 {
                    self.refine_order(children, depth, top, alpha)?;
                }
                Ok(())
            },
        )
    }

    /// Replaces the estimates within the promises of the likelier children by shallow searches.
    fn refine_order(
        &mut self,
        children: &mut [Child],
        depth: u32,
        top: i32,
        alpha: Score,
    ) -> Outcome<()> {
        let floor = (alpha - k(22, 3) * DISC).max(-MAX_SCORE);
        // When every move is far below alpha, all must be searched, in whatever order.
        if children.iter().all(|child| child.estimate.is_some_and(|estimate| -estimate < floor)) {
            return Ok(());
        }
        for child in children.iter_mut().filter(|child| child.promise > top - k(23, 16) * DISC) {
            let shallow = Node { board: child.board, depth, estimate: child.estimate };
            let estimate = self.estimate(shallow);
            let window = (
                estimate - k(24, 10) * DISC,
                (estimate + k(24, 10) * DISC).min(-floor + 4 * DISC).max(estimate + 1),
            );
            let score = self.with_selectivity(Selectivity::MIDGAME, |worker| {
                worker.search(shallow, window, &mut Default::default())
            })?;
            child.promise += (estimate - score) * k(25, 11) / 16;
        }
        Ok(())
    }
}

/// Roughly 115 ln(1 + n / 6): the more replies there are, the less one more adds.
static LOG: [i16; 64] = {
    let mut table = [0; 64];
    let mut count = 1;
    while count < 64 {
        table[count] = table[count - 1] + (2 * 115) / (2 * count as i16 + 5);
        count += 1;
    }
    table
};

/// How deeply to search each child in order to rank it.
#[inline(always)]
fn look_ahead(node: Node) -> u32 {
    let depth = node.depth as i32;
    (if node.is_solve() {
        (depth - k(26, 16) + k(27, 2)) / k(27, 2)
    } else {
        (depth - k(28, 9) + 4) / 4
    })
    .clamp(0, 10) as u32
}
