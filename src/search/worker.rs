//! One thread of a search, and what all its threads share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::estimates::EstimateCache;
use super::frontier::History;
use super::near_end::NearEndTable;
use super::selectivity::{Selectivity, SpreadTable};
use super::split::{Noticeboard, SplitPoint};
use super::table::SharedTable;
use crate::eval::{Kernel, Network};

/// The result is no longer wanted: a limit was reached, or another thread found a cut-off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aborted;

pub(super) type Outcome<T> = Result<T, Aborted>;

/// Few enough for a reply within a millisecond, and enough to make reading the clock free.
const NODES_BETWEEN_CHECKS: u64 = 1024;

/// What ends a search from outside.
#[derive(Clone, Copy)]
pub(crate) struct Brakes<'a> {
    pub stop: &'a AtomicBool,
    pub deadline: Option<Instant>,
    pub nodes: Option<u64>,
}

pub(super) struct Shared<'a> {
    pub spreads: &'a SpreadTable,
    pub brakes: Brakes<'a>,
    /// One for each thread.
    pub noticeboards: Vec<Noticeboard>,
    pub nodes: AtomicU64,
    /// Raised once a brake has been seen, or the search is over.
    pub halted: AtomicBool,
}

/// What a thread keeps between searches.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub near_end: NearEndTable,
    pub history: History,
    pub estimates: EstimateCache,
}

impl Scratch {
    pub fn forget(&mut self) {
        self.near_end.forget();
        self.history = Default::default();
    }
}

pub(super) struct Worker<'a, K> {
    pub isa: K,
    pub network: &'a Network,
    pub table: SharedTable<'a>,
    pub shared: &'a Shared<'a>,
    pub scratch: &'a mut Scratch,
    /// This thread's place among the noticeboards.
    pub thread: usize,
    /// The innermost split point that the current node lies under.
    pub split: Option<Arc<SplitPoint>>,
    pub selectivity: Selectivity,
    /// The nodes not yet added to the shared count.
    pub nodes: u64,
}

impl<K: Kernel> Worker<'_, K> {
    /// Fails if the current node is no longer worth searching.
    #[inline(always)]
    pub fn check(&mut self) -> Outcome<()> {
        if self.nodes >= NODES_BETWEEN_CHECKS {
            self.check_brakes();
        }
        let is_moot = self.split.as_deref().is_some_and(SplitPoint::is_moot);
        if is_moot || self.shared.halted.load(Relaxed) { Err(Aborted) } else { Ok(()) }
    }

    #[cold]
    pub fn check_brakes(&mut self) {
        let (nodes, brakes) = (self.total_nodes(), self.shared.brakes);
        if brakes.stop.load(Relaxed)
            || brakes.nodes.is_some_and(|limit| nodes >= limit)
            || brakes.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            self.shared.halted.store(true, Relaxed);
        }
    }

    /// Adds this thread's nodes to the count of all threads, and returns that.
    pub fn total_nodes(&mut self) -> u64 {
        let own = std::mem::take(&mut self.nodes);
        self.shared.nodes.fetch_add(own, Relaxed) + own
    }
}
