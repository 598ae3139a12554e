//! Parallel search by the Young Brothers Wait Concept (YBWC).
//!
//! Once the first move has failed, the node's thread pushes a split point for the rest on its own
//! stack, and goes on with them. Idle threads scan the stacks and join the deepest split point that
//! has moves left.

use std::time::Duration;

use super::move_list::Child;
use super::node::{Best, Node};
use super::split_point::{Job, SplitId, SplitPoints};
use super::worker::{Abortable, Worker};
use crate::eval::{DISC, Kernel, Score};
use crate::system::threads;

/// Below these depths a move takes too little time to be worth handing over.
const SHALLOWEST_MIDGAME_SPLIT: u32 = 7;
const SHALLOWEST_SOLVE_SPLIT: u32 = 14;
/// Within this many plies of the minimum split depth, a node splits only if a thread is idle.
/// Deeper nodes are few and always split, so a thread that falls idle finds a large task at once.
const PLIES_ON_DEMAND: u32 = 4;
/// A node of a solve that is evaluated this far below alpha is expected to fail low.
const ALL_NODE_MARGIN: Score = 4 * DISC;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn should_split(&self, node: Node, moves: usize) -> bool {
        let shallowest =
            if node.is_solve() { SHALLOWEST_SOLVE_SPLIT } else { SHALLOWEST_MIDGAME_SPLIT };
        let splits = self.shared.splits;
        moves > 1
            && node.depth >= shallowest
            && splits.has_room(self.thread)
            && (node.depth >= shallowest + PLIES_ON_DEMAND || splits.has_idle_thread())
    }

    /// An all-node must search every move, so waiting for the first only lengthens the critical path.
    #[inline(always)]
    pub(super) fn should_split_at_once(&self, node: Node, moves: usize, alpha: Score) -> bool {
        node.is_solve()
            && self.should_split(node, moves)
            && node.static_eval.is_some_and(|it| it.score() < alpha - ALL_NODE_MARGIN)
    }

    /// [`Self::search_remaining`] after `tried` moves, open to other threads.
    pub(super) fn split(
        &mut self,
        node: Node,
        children: &mut &mut [Child],
        tried: usize,
        alpha: Score,
    ) -> Abortable<Best> {
        children.sort_unstable_by_key(|child| -child.order_score);
        let splits = self.shared.splits;
        let job = Job { node, alpha, selectivity: self.selectivity, tried };
        let id = splits.push(self.thread, self.split, job, children);
        self.work_at(id, job);
        splits.close(id);
        // Help only under this split point (the helpful master): other work could keep this thread
        // busy long after its own node is done.
        self.help_until(Some(id), || !splits.has_helpers(id));
        splits.pop(self.thread);
        self.check()?;

        let progress = splits.progress(id);
        let mut unsettled = 0;
        for (place, child) in progress.children.iter().enumerate() {
            if progress.failed >> place & 1 == 0 && Some(child.square) != progress.best.square {
                children[unsettled] = *child;
                unsettled += 1;
            }
        }
        *children = &mut std::mem::take(children)[..unsettled];
        Ok(progress.best)
    }

    /// Takes moves from a split point until it has none left.
    fn work_at(&mut self, id: SplitId, job: Job) {
        let (splits, outer) = (self.shared.splits, self.split.replace(id));
        self.with_selectivity(job.selectivity, |worker| {
            while worker.check().is_ok()
                && let Some((place, child)) = splits.take(id)
            {
                let searched = worker.isa.enter(
                    #[inline(always)]
                    || worker.search_late_move(job.node, &child, job.tried + place, job.alpha),
                );
                let Ok(score) = searched else { break };
                splits.finish(id, place, score);
            }
        });
        self.split = outer;
    }

    /// Joins other threads' split points, those under `ancestor` if one is given, until `is_done`.
    pub(super) fn help_until(&mut self, ancestor: Option<SplitId>, is_done: impl Fn() -> bool) {
        let splits = self.shared.splits;
        while !is_done() {
            let Some((id, job)) = splits.while_idle(|| wait_to_join(splits, ancestor, &is_done))
            else {
                return;
            };
            self.work_at(id, job);
            splits.leave(id);
        }
    }
}

fn wait_to_join(
    splits: &SplitPoints,
    ancestor: Option<SplitId>,
    is_done: impl Fn() -> bool,
) -> Option<(SplitId, Job)> {
    (0..).take_while(|_| !is_done()).find_map(|idle_rounds| {
        let joined = splits.join(ancestor);
        if joined.is_none() {
            back_off(idle_rounds);
        }
        joined
    })
}

/// Spins, then yields, then sleeps. Work usually appears within microseconds; if not, other threads
/// may need the core.
fn back_off(idle_rounds: u64) {
    match idle_rounds {
        0..64 => (0..8).for_each(|_| std::hint::spin_loop()),
        64..1024 => threads::yield_now(),
        _ => threads::sleep(Duration::from_micros(100)),
    }
}
