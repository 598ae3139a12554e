//! Split points, where other threads may join the search of a node. Each thread has a fixed stack
//! of them, so a split allocates nothing.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::sync::{Mutex, MutexGuard};

use crossbeam_utils::CachePadded;

use super::move_list::{Child, Children};
use super::node::{Best, Node};
use super::selectivity::Selectivity;
use crate::board::Board;
use crate::eval::Score;
use crate::system::threads::lock;

/// The most nested split points that one thread can own.
const STACK_SIZE: usize = 16;

/// `thread * STACK_SIZE + index in that thread's stack`.
pub(super) type SplitId = usize;
const NO_PARENT: SplitId = usize::MAX;

/// A null-window search of a node's remaining moves.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub node: Node,
    pub alpha: Score,
    pub selectivity: Selectivity,
    /// How many moves were searched before the split.
    pub tried: usize,
}

/// What the threads at a split point change, under its lock.
pub(super) struct Progress {
    job: Job,
    pub children: Children,
    /// The index of the next child to be taken.
    next: usize,
    /// A bit for each child that was searched to the end without beating alpha.
    pub failed: u64,
    pub best: Best,
}

/// The parts have cache lines of their own, against false sharing: every node below reads `link`,
/// and every idle thread reads `open_depth`.
struct SplitPoint {
    link: CachePadded<Link>,
    /// The node's depth while it has a move to take, and else zero.
    open_depth: CachePadded<AtomicU32>,
    helpers: CachePadded<AtomicUsize>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Link {
    parent: AtomicUsize,
    cut_off: AtomicBool,
}

impl Default for SplitPoint {
    fn default() -> Self {
        let node = Node::new(Board::START, 0);
        let job = Job { node, alpha: 0, selectivity: Selectivity::NONE, tried: 0 };
        let (children, best) = (Children::new(), Best::NONE);
        Self {
            link: Default::default(),
            open_depth: Default::default(),
            helpers: Default::default(),
            progress: Mutex::new(Progress { job, children, next: 0, failed: 0, best }),
        }
    }
}

/// The split points of all threads.
#[derive(Default)]
pub(super) struct SplitPoints {
    points: Vec<SplitPoint>,
    /// How many each thread has in use.
    heights: Vec<CachePadded<AtomicUsize>>,
    /// How many threads are looking for work. Boxed, so that this struct does not inherit the
    /// cache-line alignment.
    idle: Box<CachePadded<AtomicUsize>>,
}

impl SplitPoints {
    /// Allocates a stack for each thread, or none for a single thread.
    pub fn set_threads(&mut self, threads: usize) {
        let stacks = if threads > 1 { threads } else { 0 };
        self.points.resize_with(stacks * STACK_SIZE, Default::default);
        self.heights.resize_with(stacks, Default::default);
    }

    #[inline(always)]
    pub fn has_room(&self, thread: usize) -> bool {
        self.heights.get(thread).is_some_and(|height| height.load(Relaxed) < STACK_SIZE)
    }

    #[inline(always)]
    pub fn has_idle_thread(&self) -> bool {
        self.idle.load(Relaxed) > 0
    }

    /// Counts this thread as idle until `wait` returns.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.idle.fetch_add(1, Relaxed);
        let result = wait();
        self.idle.fetch_sub(1, Relaxed);
        result
    }

    /// Opens a split point on a thread's stack.
    pub fn push(
        &self,
        thread: usize,
        parent: Option<SplitId>,
        job: Job,
        children: &[Child],
    ) -> SplitId {
        let id = thread * STACK_SIZE + self.heights[thread].fetch_add(1, Relaxed);
        let (point, mut progress) = (&self.points[id], self.progress(id));
        point.link.parent.store(parent.unwrap_or(NO_PARENT), Relaxed);
        point.link.cut_off.store(false, Relaxed);
        progress.children.clear();
        children.iter().for_each(|&child| progress.children.push(child));
        progress.job = job;
        (progress.next, progress.failed, progress.best) = (0, 0, Best::NONE);
        point.open_depth.store(job.node.depth, Relaxed);
        id
    }

    /// Lets no further thread join, and no further move be taken.
    pub fn close(&self, id: SplitId) {
        let _progress = self.progress(id);
        self.points[id].open_depth.store(0, Relaxed);
    }

    /// Frees a thread's last split point, which must be closed and have no helpers.
    pub fn pop(&self, thread: usize) {
        self.heights[thread].fetch_sub(1, Relaxed);
    }

    pub fn progress(&self, id: SplitId) -> MutexGuard<'_, Progress> {
        lock(&self.points[id].progress)
    }

    /// The next move, and its place among the children.
    pub fn take(&self, id: SplitId) -> Option<(usize, Child)> {
        let (open_depth, mut progress) = (&self.points[id].open_depth, self.progress(id));
        if open_depth.load(Relaxed) == 0 {
            return None;
        }
        let place = progress.next;
        progress.next += 1;
        if progress.next == progress.children.len() {
            open_depth.store(0, Relaxed);
        }
        Some((place, progress.children[place]))
    }

    /// Records a move's score.
    pub fn finish(&self, id: SplitId, place: usize, score: Score) {
        let (point, mut progress) = (&self.points[id], self.progress(id));
        let square = progress.children[place].square;
        progress.best.offer(score, Some(square));
        if score > progress.job.alpha {
            point.link.cut_off.store(true, Relaxed);
            point.open_depth.store(0, Relaxed);
        } else {
            progress.failed |= 1 << place;
        }
    }

    /// Whether a cut-off here or above has made the work under this point useless.
    #[inline]
    pub fn is_cut_off(&self, id: SplitId) -> bool {
        self.ancestors(id).any(|above| self.points[above].link.cut_off.load(Relaxed))
    }

    /// Joins the deepest open split point, under `ancestor` if one is given.
    pub fn join(&self, ancestor: Option<SplitId>) -> Option<(SplitId, Job)> {
        let depth = |id: SplitId| self.points[id].open_depth.load(Relaxed);
        let is_under =
            |id| ancestor.is_none_or(|ancestor| self.ancestors(id).any(|above| above == ancestor));
        let wants_help = |&id: &SplitId| depth(id) > 0 && is_under(id) && !self.is_cut_off(id);
        let tops = self.heights.iter().enumerate().filter_map(|(thread, height)| {
            (thread * STACK_SIZE..).take(height.load(Relaxed)).find(wants_help)
        });
        let id = tops.max_by_key(|&id| depth(id))?;
        // Check again under the lock: it may have been closed, or reused for another node.
        let progress = self.progress(id);
        wants_help(&id).then(|| {
            self.points[id].helpers.fetch_add(1, Relaxed);
            (id, progress.job)
        })
    }

    pub fn leave(&self, id: SplitId) {
        self.points[id].helpers.fetch_sub(1, Release);
    }

    pub fn has_helpers(&self, id: SplitId) -> bool {
        self.points[id].helpers.load(Acquire) > 0
    }

    /// The split point itself, then its parent, and so on.
    #[inline]
    fn ancestors(&self, id: SplitId) -> impl Iterator<Item = SplitId> {
        let parent = |&id: &SplitId| self.points[id].link.parent.load(Relaxed);
        std::iter::successors(Some(id), move |id| Some(parent(id)).filter(|&it| it != NO_PARENT))
    }
}

impl std::fmt::Debug for SplitPoints {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("SplitPoints").finish_non_exhaustive()
    }
}
