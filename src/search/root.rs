//! One iteration at the root: the best few moves at one depth and selectivity.

use super::move_list::{Child, Children};
use super::node::{Best, INFINITY, Node};
use super::pv::Pv;
use super::schedule::Iteration;
use super::selectivity::Selectivity;
use super::worker::{Abortable, Worker};
use crate::board::{Board, Square, SquareSet};
use crate::eval::{DISC, Kernel, MAX_SCORE, Score, short_of_wipeout};
use crate::parameters;

/// A root move, with the score and line from the last iteration that updated it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootMove {
    pub square: Square,
    pub score: Score,
    /// Begins with `square`.
    pub line: Pv,
}

impl RootMove {
    /// A move whose continuation is unknown.
    fn bare(square: Square, score: Score) -> Self {
        Self { square, score, line: Pv::default().after(square) }
    }

    /// Whether one side loses every disc. No evaluation and no ProbCut gives such a score, so it
    /// is proven in any iteration.
    pub fn is_wipeout(&self) -> bool {
        self.score.abs() == MAX_SCORE
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The moves by static evaluation, best first: the first iteration, which no limit stops.
    pub(super) fn rank_by_static_eval(
        &mut self,
        board: Board,
        squares: SquareSet,
    ) -> Vec<RootMove> {
        let rank = |square| {
            RootMove::bare(square, -self.network.evaluate(self.isa, board.play(square)).score())
        };
        let mut moves: Vec<_> = squares.into_iter().map(rank).collect();
        self.nodes += moves.len() as u64;
        moves.sort_by_key(|root| -root.score);
        moves
    }

    /// Searches with aspiration windows, and brings the best of `moves` to the front. If it is
    /// aborted, the front holds the earlier best, or a move that has beaten it.
    pub(super) fn aspiration_search(
        &mut self,
        board: Board,
        iteration: Iteration,
        moves: &mut [RootMove],
        threshold: Option<Score>,
    ) -> Abortable<()> {
        self.selectivity = iteration.selectivity;
        let node = Node::new(board, iteration.depth);
        let squares = moves.iter().map(|root| root.square).collect();
        if !iteration.is_proof()
            && let Some(line) = self.find_wipeout(board, squares, iteration.depth)?
            && let Some(rank) = rank_of(moves, line.squares().next())
        {
            moves[..=rank].rotate_right(1);
            moves[0] = RootMove { score: MAX_SCORE, line, ..moves[0] };
            return Ok(());
        }
        if let Some(threshold) = threshold.filter(|_| iteration.is_solve) {
            let window = ((threshold - DISC).max(-INFINITY), (threshold + DISC).min(INFINITY));
            let score = self.search_root(node, moves, window)?;
            if score != threshold {
                moves[0] = RootMove::bare(moves[0].square, score);
            }
            return Ok(());
        }
        // Final scores are even, so a window of one disc either way holds just one.
        let nearest_even = (moves[0].score + DISC).div_euclid(2 * DISC) * 2 * DISC;
        let (mut guess, mut delta) = if iteration.is_solve {
            (nearest_even, DISC)
        } else {
            (moves[0].score, parameters::aspiration_delta())
        };
        loop {
            let window = ((guess - delta).max(-INFINITY), (guess + delta).min(INFINITY));
            guess = self.search_root(node, moves, window)?;
            if window.0 < guess && guess < window.1 {
                return Ok(());
            }
            self.sketch_line(node, &mut moves[0])?;
            // An exact solve converges with a fixed window, as in MTD(f). Selective searches can
            // contradict each other, so their window must widen until it holds the score.
            if !iteration.is_proof() {
                delta = 2 * delta + if iteration.is_solve { DISC } else { 0 };
            }
        }
    }

    /// Finds a PV by a shallow search for a move that has only failed high, so that the move can be
    /// the result if a limit aborts its re-search.
    fn sketch_line(&mut self, node: Node, root: &mut RootMove) -> Abortable<()> {
        let limits = self.shared.limits;
        if root.line.len() == 1 && (limits.deadline.is_some() || limits.nodes.is_some()) {
            let child = Node::new(node.board.play(root.square), node.depth / 2);
            let mut line = Pv::default();
            self.with_selectivity(Selectivity::MIDGAME, |worker| {
                worker.pv_search(child, (-INFINITY, INFINITY), &mut line)
            })?;
            root.line = line.after(root.square);
        }
        Ok(())
    }

    /// [`Self::expand`], for callers that are not compiled for the instruction set.
    fn expand_root(&self, board: Board, squares: SquareSet, children: &mut Children) {
        self.isa.enter(
            #[inline(always)]
            || self.expand(board, squares, children),
        );
    }

    fn search_root(
        &mut self,
        node: Node,
        moves: &mut [RootMove],
        window: (Score, Score),
    ) -> Abortable<Score> {
        let mut children = Children::new();
        let squares = moves.iter().map(|root| root.square).collect();
        self.expand_root(node.board, squares, &mut children);
        self.order(node, &mut children, window.0)?;
        // Search the current best move first, then the moves that were best in earlier iterations.
        for child in children.iter_mut() {
            let rank = rank_of(moves, Some(child.square)).unwrap_or_default();
            if rank == 0 || moves[rank].line.len() > 1 {
                child.order_score = Child::FIRST - rank as i32;
            }
        }
        let (mut best, mut line) = (Best::NONE, Pv::default());
        let outcome = self.isa.enter(
            #[inline(always)]
            || self.pv_search_moves(node, &mut children, window, &mut best, &mut line),
        );
        if let Some(rank) = rank_of(moves, best.square) {
            if best.score > window.0 {
                moves[..=rank].rotate_right(1);
            }
            moves[0] = if window.0 < best.score && best.score < window.1 {
                RootMove { score: best.score, line, ..moves[0] }
            } else {
                // Until a wider window finds the score, its bound is the best guess.
                RootMove { score: short_of_wipeout(best.score), ..moves[0] }
            };
        }
        self.rival_nodes += outcome?;
        Ok(best.score)
    }
}

fn rank_of(moves: &[RootMove], square: Option<Square>) -> Option<usize> {
    moves.iter().position(|root| Some(root.square) == square)
}
