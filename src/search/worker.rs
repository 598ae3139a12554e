//! One thread of a search, and what all its threads share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crossbeam_utils::CachePadded;

use super::child_cache::ChildCache;
use super::endgame_table::EndgameTable;
use super::selectivity::{Selectivity, SigmaTable};
use super::split_point::{SplitId, SplitPoints};
use super::transposition::SharedTable;
use super::wipeout_cache::WipeoutCache;
use crate::eval::{Kernel, Network};
use crate::system::{Instant, poll_stop};

/// The result is no longer wanted: a limit was reached, or another thread found a cut-off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aborted;

pub(super) type Abortable<T> = Result<T, Aborted>;

/// Few enough for a reply within a millisecond, and enough to make reading the clock free.
const NODES_BETWEEN_CHECKS: u64 = 1024;

/// What ends a search from outside.
#[derive(Clone, Copy)]
pub(crate) struct SearchLimits<'a> {
    pub stop: &'a AtomicBool,
    pub deadline: Option<Instant>,
    pub nodes: Option<u64>,
}

pub(super) struct Shared<'a> {
    pub sigmas: &'a SigmaTable,
    pub stretches: bool,
    pub limits: SearchLimits<'a>,
    pub splits: &'a SplitPoints,
    /// On its own cache line, against false sharing: every thread writes it, and every node reads
    /// the other fields.
    pub nodes: CachePadded<AtomicU64>,
    /// Raised once a limit is reached, or the search is over.
    pub aborted: AtomicBool,
}

impl<'a> Shared<'a> {
    pub fn new(
        sigmas: &'a SigmaTable,
        stretches: bool,
        limits: SearchLimits<'a>,
        splits: &'a SplitPoints,
    ) -> Self {
        Self { sigmas, stretches, limits, splits, nodes: Default::default(), aborted: false.into() }
    }
}

/// What a thread keeps between searches. The alignment keeps two threads off one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct ThreadData {
    pub endgame_table: EndgameTable,
    pub child_cache: ChildCache,
    pub wipeouts: WipeoutCache,
}

impl ThreadData {
    pub fn forget(&mut self) {
        self.endgame_table.forget();
        self.child_cache.forget();
        self.wipeouts = Default::default();
    }
}

pub(super) struct Worker<'a, K> {
    pub isa: K,
    pub network: &'a Network,
    pub table: SharedTable<'a>,
    pub shared: &'a Shared<'a>,
    pub data: &'a mut ThreadData,
    /// From 0, which is the main thread.
    pub thread: usize,
    /// The innermost split point that the current node lies under.
    pub split: Option<SplitId>,
    pub selectivity: Selectivity,
    /// The nodes not yet added to the shared count.
    pub nodes: u64,
    /// Those already added.
    counted_nodes: u64,
    /// The nodes of this iteration that went to root moves other than the first.
    pub rival_nodes: u64,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub fn new(
        isa: K,
        network: &'a Network,
        table: SharedTable<'a>,
        shared: &'a Shared<'a>,
        data: &'a mut ThreadData,
        thread: usize,
    ) -> Self {
        let selectivity = Selectivity::NONE;
        Self {
            isa,
            network,
            table,
            shared,
            data,
            thread,
            split: None,
            selectivity,
            nodes: 0,
            counted_nodes: 0,
            rival_nodes: 0,
        }
    }

    /// Fails if the current node is no longer worth searching.
    #[inline(always)]
    pub fn check(&mut self) -> Abortable<()> {
        if self.nodes >= NODES_BETWEEN_CHECKS {
            self.check_limits();
        }
        let is_cut_off = self.split.is_some_and(|id| self.shared.splits.is_cut_off(id));
        if is_cut_off || self.shared.aborted.load(Relaxed) { Err(Aborted) } else { Ok(()) }
    }

    #[cold]
    pub fn check_limits(&mut self) {
        poll_stop();
        let (nodes, limits) = (self.total_nodes(), self.shared.limits);
        if limits.stop.load(Relaxed)
            || limits.nodes.is_some_and(|limit| nodes >= limit)
            || limits.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            self.shared.aborted.store(true, Relaxed);
        }
    }

    #[inline(always)]
    pub fn own_nodes(&self) -> u64 {
        self.counted_nodes + self.nodes
    }

    /// Adds this thread's nodes to the count of all threads, and returns that.
    pub fn total_nodes(&mut self) -> u64 {
        let own = std::mem::take(&mut self.nodes);
        self.counted_nodes += own;
        self.shared.nodes.fetch_add(own, Relaxed) + own
    }
}
