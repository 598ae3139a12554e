//! The search: iterative deepening over a selective midgame search and an exact solver.

mod blend;
mod candidates;
mod child_cache;
mod deepening;
mod endgame;
mod endgame_table;
mod entry;
mod fastest_first;
mod frontier;
mod last_squares;
mod last_three;
mod move_list;
mod node;
mod null_window;
mod ordering;
mod parity;
mod probcut;
mod proof_size;
mod pv;
mod pvs;
mod reduction;
mod root;
mod schedule;
mod selectivity;
mod split_point;
mod stability;
mod static_eval;
mod stretch;
#[cfg(test)]
mod tests;
mod transposition;
mod wipeout;
mod wipeout_cache;
mod worker;
mod ybwc;

pub(crate) use root::RootMove;
pub(crate) use schedule::Iteration;
#[cfg(feature = "cli")]
pub(crate) use stretch::stretched;
pub(crate) use wipeout::short_wipeout;
pub(crate) use worker::SearchLimits;

use std::io;
use std::ops::ControlFlow;
#[cfg(any(test, feature = "cli"))]
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use selectivity::SigmaTable;
use split_point::SplitPoints;
use transposition::Table;
use worker::{Shared, ThreadData, Worker};

#[cfg(feature = "cli")]
use crate::board::Isa;
use crate::board::{Board, Cpu, SquareSet, with_isa};
use crate::eval::{Kernel, Score, Weights};
use crate::system::{Pool, threads};

/// A standalone search of at most this depth needs only a small part of the table.
const SMALL_SEARCH_DEPTH: u32 = 12;

/// One search request.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub board: Board,
    /// The moves to choose from: legal ones, and at least one.
    pub moves: SquareSet,
    pub depth: u32,
    /// MultiPV: how many moves get an exact score, not just a bound.
    pub lines: usize,
    /// If set, a solve only finds whether the score is above, at or below this, as in a
    /// win/loss/draw solve.
    pub threshold: Option<Score>,
    /// Whether the caller wants every iteration, and not just the last.
    pub iterative: bool,
    /// Whether this is a one-off search, whose table entries no later search will use.
    pub standalone: bool,
    pub limits: SearchLimits<'a>,
}

#[cfg(any(test, feature = "cli"))]
impl Task<'static> {
    /// The best of all moves at a depth, with nothing to cut the search short.
    pub fn new(board: Board, depth: u32) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        let (moves, limits) =
            (board.moves(), SearchLimits { stop: &NEVER, deadline: None, nodes: None });
        Self {
            board,
            moves,
            depth,
            lines: 1,
            threshold: None,
            iterative: false,
            standalone: false,
            limits,
        }
    }
}

/// What a search has found.
#[derive(Clone, Debug)]
pub(crate) struct SearchResult {
    /// The best moves, best first.
    pub moves: Vec<RootMove>,
    /// The last iteration that finished.
    pub iteration: Iteration,
    pub nodes: u64,
    /// The share of that iteration's nodes that went to moves other than the best so far.
    pub rival_share: f64,
}

/// Everything that lasts from one search to the next.
#[derive(Debug)]
pub(crate) struct Searcher {
    cpu: Cpu,
    weights: Weights,
    sigmas: SigmaTable,
    stretches: bool,
    table: Table,
    thread_count: usize,
    /// One for each thread that a search has used so far.
    threads: Vec<ThreadData>,
    pool: Pool,
    splits: SplitPoints,
}

impl Searcher {
    pub fn new(cpu: Cpu, weights: Weights, table_bytes: usize) -> io::Result<Self> {
        Ok(Self {
            cpu,
            sigmas: SigmaTable::new(&weights.sigma),
            stretches: true,
            weights,
            table: Table::new(table_bytes)?,
            thread_count: 1,
            threads: vec![ThreadData::default()],
            pool: Pool::default(),
            splits: SplitPoints::default(),
        })
    }

    /// Turns the stretch off, for training labels. A network would learn the stretch, and each
    /// round of training would compound it.
    #[cfg(feature = "cli")]
    pub fn without_stretch(self) -> Self {
        Self { stretches: false, ..self }
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.thread_count = threads;
        self.threads.truncate(threads);
    }

    /// Makes the next search independent of the earlier ones.
    pub fn forget(&mut self) {
        self.table.forget();
        self.threads.iter_mut().for_each(ThreadData::forget);
    }

    /// Searches until the task is done, a limit is reached, or `after_iteration` breaks.
    pub fn search(
        &mut self,
        task: Task,
        after_iteration: &mut dyn FnMut(&SearchResult) -> ControlFlow<()>,
    ) -> SearchResult {
        with_isa!(self.cpu, |isa| self.search_with(isa, task, after_iteration))
    }

    /// Null-window searches by the endgame solver alone, each of a board with an even alpha in
    /// discs. Returns their bounds, and their nodes in all.
    #[cfg(feature = "cli")]
    pub fn probe_endgames(&mut self, probes: &[(Board, i32)]) -> (Vec<i32>, u64) {
        let limits = Task::new(Board::START, 0).limits;
        let shared = Shared::new(&self.sigmas, self.stretches, limits, &self.splits);
        let (table, data) = (self.table.begin_search(true), &mut self.threads[0]);
        with_isa!(self.cpu, |isa| {
            let mut worker = Worker::new(isa, &self.weights, table, &shared, data, 0);
            let probe = |&(board, alpha): &(Board, i32)| {
                isa.enter(
                    #[inline(always)]
                    || worker.solve_endgame(board, board.empties().len(), alpha),
                )
                .expect("there are no limits")
            };
            (probes.iter().map(probe).collect(), worker.total_nodes())
        })
    }

    fn search_with<K: Kernel>(
        &mut self,
        isa: K,
        task: Task,
        after_iteration: &mut dyn FnMut(&SearchResult) -> ControlFlow<()>,
    ) -> SearchResult {
        self.sigmas.refresh(&self.weights.sigma);
        // With more threads than cores, a search is slow to stop, which costs time on a clock.
        let most = if task.iterative { threads::cores() } else { usize::MAX };
        let thread_count = self.thread_count.min(most);
        self.threads.resize_with(thread_count.max(self.threads.len()), ThreadData::default);
        if let Err(error) = self.pool.resize(thread_count - 1) {
            log::warn!("searching with one thread, since no more can be started: {error}");
        }
        self.splits.set_threads(thread_count);
        let shared = &Shared::new(&self.sigmas, self.stretches, task.limits, &self.splits);
        let network = &*self.weights;
        let depth = task.depth.min(task.board.empties().len());
        let table = self.table.begin_search(task.standalone && depth <= SMALL_SEARCH_DEPTH);
        let mut workers = (self.threads.iter_mut().take(thread_count).enumerate())
            .map(|(thread, data)| Worker::new(isa, network, table, shared, data, thread));
        let mut main = workers.next().expect("a search has a thread");
        let helpers = workers.map(|mut helper| {
            move || {
                helper.help_until(None, || shared.aborted.load(Relaxed));
                helper.total_nodes();
            }
        });
        let mut result = self.pool.run(helpers, || {
            // Stops the helper threads even if the caller's `after_iteration` panics.
            let _abort = AbortOnDrop(shared);
            main.iterative_deepening(task, after_iteration)
        });
        result.nodes = main.total_nodes();
        result
    }
}

struct AbortOnDrop<'a>(&'a Shared<'a>);

impl Drop for AbortOnDrop<'_> {
    fn drop(&mut self) {
        self.0.aborted.store(true, Relaxed);
    }
}
