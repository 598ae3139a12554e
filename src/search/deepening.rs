//! Iterative deepening.

use std::mem;
use std::ops::ControlFlow;

use super::root::RootMove;
use super::schedule::{self, Iteration};
use super::worker::Worker;
use super::{SearchResult, Task};
use crate::eval::{DISC, Kernel, MAX_SCORE, Score};

/// If the score exceeds the best static evaluation by this much, the network misjudges the
/// position. Pruning could hide a similar gain for the second-best move, so that move gets a
/// principal variation too.
const SURPRISE: Score = 16 * DISC;

impl<K: Kernel> Worker<'_, K> {
    pub(super) fn iterative_deepening(
        &mut self,
        task: Task,
        after_iteration: &mut dyn FnMut(&SearchResult) -> ControlFlow<()>,
    ) -> SearchResult {
        let empties = task.board.empties().len();
        let mut moves = self.rank_by_static_eval(task.board, task.moves);
        let lines = task.lines.min(moves.len());
        let expected = moves[0].score;
        let mut iterations = schedule::iterations(empties, task.depth, task.iterative);
        let mut finished = Iteration::first(empties);
        let mut earlier_nodes = 0;
        loop {
            self.check_limits();
            let nodes = self.total_nodes();
            let spent = self.own_nodes() - mem::replace(&mut earlier_nodes, self.own_nodes());
            let rival_share = mem::take(&mut self.rival_nodes) as f64 / spent.max(1) as f64;
            let mut result = SearchResult {
                moves: moves[..lines].to_vec(),
                iteration: finished,
                nodes,
                rival_share,
            };
            if after_iteration(&result).is_break() || result.moves.iter().all(RootMove::is_wipeout)
            {
                return result;
            }
            let Some(iteration) = iterations.next() else { return result };
            let is_misjudged = !iteration.is_solve && moves[0].score > expected + SURPRISE;
            let followed = if is_misjudged { moves.len().min(lines + 1) } else { lines };
            let searched = (0..followed).try_for_each(|line| {
                self.aspiration_search(task.board, iteration, &mut moves[line..], task.threshold)
            });
            if searched.is_err() {
                // Use the aborted iteration's best move if it has a PV: it was searched at least as
                // deeply as `result` reports. Not with MultiPV, whose scores compare only within
                // one iteration.
                if lines == 1 && moves[0].line.len() > 1 && moves[0].score > -MAX_SCORE {
                    result.moves[0] = moves[0];
                }
                return result;
            }
            moves[..followed].sort_by_key(|root| -root.score);
            finished = iteration;
        }
    }
}
