//! One iteration at the root: the best few moves at one depth and selectivity.

use super::moves::{Child, Children};
use super::node::{Best, INFINITY, Node};
use super::principal::Variation;
use super::schedule::Stage;
use super::tune::k;
use super::worker::{Outcome, Worker};
use crate::board::{Board, Square, SquareSet};
use crate::eval::{DISC, Kernel, Score};

/// A move at the root, as the last iteration to reach it left it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootMove {
    pub square: Square,
    pub score: Score,
    /// Begins with `square`.
    pub line: Variation,
}

impl<K: Kernel> Worker<'_, K> {
    /// The moves by the network's verdict, best first: an iteration that nothing can cut short.
    pub(super) fn rank_by_estimate(&mut self, board: Board, squares: SquareSet) -> Vec<RootMove> {
        let rate = |square| RootMove {
            square,
            score: -self.evaluate(board.play(square)),
            line: Variation::default().after(square),
        };
        let mut moves: Vec<_> = squares.into_iter().map(rate).collect();
        moves.sort_by_key(|root| -root.score);
        moves
    }

    /// Brings the best of `moves` to the front, with its score. If it is aborted, the front holds
    /// the earlier best, or a move that has shown itself better.
    pub(super) fn find_best(
        &mut self,
        board: Board,
        stage: Stage,
        moves: &mut [RootMove],
        outcome_only: bool,
    ) -> Outcome<()> {
        self.selectivity = stage.selectivity;
        let node = Node { board, depth: stage.depth, estimate: None };
        let (mut guess, mut step) = (moves[0].score, k(44, 96));
        if node.is_solve() {
            // Final scores are even, so a window of one disc either way holds just one.
            (guess, step) = (
                if outcome_only { 0 } else { (guess + DISC).div_euclid(2 * DISC) * 2 * DISC },
                DISC,
            );
        }
        let mut window = (guess - step, guess + step);
        loop {
            window = (window.0.max(-INFINITY), window.1.min(INFINITY));
            let score = self.search_root(node, moves, window)?;
            if (window.0 < score && score < window.1) || (outcome_only && node.is_solve()) {
                moves[0].score = score;
                return Ok(());
            }
            step = if node.is_solve() { step + k(45, 0) * DISC } else { step * 2 };
            window = match (score <= window.0, node.is_solve()) {
                (true, true) if stage.is_proof() => (score - step, score + DISC),
                (false, true) if stage.is_proof() => (score - DISC, score + step),
                (true, _) => {
                    (score - step.max(2 * DISC) - 1, window.1.min(score + step.max(2 * DISC)))
                }
                (false, _) => {
                    (window.0.max(score - step.max(2 * DISC)), score + step.max(2 * DISC) + 1)
                }
            };
            if !stage.is_proof() && node.is_solve() {
                step += 2 * DISC;
            }
        }
    }

    fn search_root(
        &mut self,
        node: Node,
        moves: &mut [RootMove],
        window: (Score, Score),
    ) -> Outcome<Score> {
        let mut children = Children::new();
        let squares = moves.iter().map(|root| root.square).collect();
        self.isa.enter(
            #[inline(always)]
            || self.expand(node.board, squares, &mut children),
        );
        self.order(node, &mut children, window.0)?;
        // Earlier best moves stay ahead of those that never were.
        for child in children.iter_mut() {
            let rank =
                moves.iter().position(|root| root.square == child.square).unwrap_or_default();
            if rank == 0 || moves[rank].line.squares().count() > 1 {
                child.promise = (1 << 20) - rank as i32;
            }
        }
        let (mut best, mut line) = (Best::NONE, Variation::default());
        let outcome = self.isa.enter(
            #[inline(always)]
            || self.search_children(node, &mut children, window, &mut best, &mut line),
        );
        if best.score > window.0
            && let Some(rank) = moves.iter().position(|root| Some(root.square) == best.square)
        {
            moves[..=rank].rotate_right(1);
            if rank > 0 || best.score < window.1 {
                moves[0] = RootMove { score: best.score, line, ..moves[0] };
            }
        }
        outcome.map(|()| best.score)
    }
}
