//! Options that mean the same wherever they apply.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::Args;
use clap::builder::RangedU64ValueParser;

use crate::engine::{Engine, Limits};
use crate::notation::token;
use crate::review::counted;
use crate::system::memory::{self, MEGABYTE, Shortage};
use crate::system::threads;

/// The machine's resources, and the evaluation.
#[derive(Clone, Debug, Args)]
pub(super) struct EngineOptions {
    /// Threads in all [default: 1 when playing, all cores for a batch]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    pub threads: Option<usize>,

    /// Size of the transposition table, for each job
    #[arg(long, value_name = "MB", default_value_t = Engine::DEFAULT_HASH_MB)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub hash: usize,

    /// Evaluate with these weights in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
}

impl EngineOptions {
    /// The one engine of a command that searches one position at a time.
    pub fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = self.with_one_thread()?;
        engine.set_threads(self.threads.unwrap_or(1))?;
        Ok(engine)
    }

    /// An engine for each job, with that job's number of threads. An idle one holds no table.
    pub fn engines(&self, shares: &[usize]) -> anyhow::Result<Vec<Engine>> {
        let (model, jobs, hash) = (self.with_one_thread()?, shares.len(), self.hash);
        self.check_room(jobs, shares.iter().sum()).map_err(|why| {
            let tables = counted(jobs, "hash table");
            anyhow!("cannot have {tables} of {hash} MB: {why}; lower --hash or --threads")
        })?;
        let job = |&threads| {
            let mut engine = model.sibling();
            engine.set_threads(threads)?;
            Ok(engine)
        };
        shares.iter().map(job).collect()
    }

    /// One job for each thread. Unless the threads were asked for, no more than there is room for.
    pub fn jobs(&self) -> usize {
        let fits = |&jobs: &usize| self.check_room(jobs, all_cores()).is_ok();
        self.threads.unwrap_or_else(|| (2..=all_cores()).rfind(fits).unwrap_or(1))
    }

    fn with_one_thread(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::default();
        engine.set_hash_mb(self.hash)?;
        engine.load_weights(self.weights.as_deref())?;
        Ok(engine)
    }

    fn check_room(&self, jobs: usize, threads: usize) -> Result<(), Shortage> {
        /// For the results of a job that wait their turn; a review has some 20 kB.
        const BACKLOG_MB: usize = 8;
        let megabytes = self.hash.saturating_add(BACKLOG_MB).saturating_mul(jobs);
        memory::check_room(megabytes.saturating_mul(MEGABYTE), threads, 0)
    }
}

/// The threads of work that needs no engine.
#[derive(Debug, Args)]
pub(super) struct PoolOptions {
    /// Threads in all [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
}

impl PoolOptions {
    /// A pool whose threads each have room for this many bytes.
    pub fn pool(&self, bytes_each: usize) -> anyhow::Result<rayon::ThreadPool> {
        let threads = self.threads.unwrap_or_else(all_cores);
        let refusal = || format!("cannot have {threads} threads");
        memory::check_room(threads * bytes_each, threads, 0).with_context(refusal)?;
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().with_context(refusal)
    }
}

pub(super) fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=Engine::MAX_THREADS as u64)
}

pub(super) fn all_cores() -> usize {
    threads::cores().min(Engine::MAX_THREADS)
}

/// When each search ends.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct LimitOptions {
    /// Seconds for each move or position [default: 1, with no clock and no other limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub movetime: Option<Duration>,

    /// Look this many discs ahead; at or above the empty squares, solve exactly
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: Option<u32>,

    /// Visit about this many positions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
}

impl LimitOptions {
    /// The limits that were given, if any were.
    pub fn limits(self) -> Option<Limits> {
        let limits = Limits { depth: self.depth, nodes: self.nodes, ..Limits::NONE };
        let limits = self.movetime.map_or(limits, |time| limits.movetime(time));
        (limits != Limits::NONE).then_some(limits)
    }

    pub fn limits_or_default(self) -> Limits {
        self.limits().unwrap_or(Limits::NONE.movetime(Limits::DEFAULT_MOVETIME))
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    token::seconds(text).ok_or_else(|| "expected a number of seconds, not negative".to_owned())
}

/// The K-th of N equal parts of some work, K from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shard {
    pub part: u64,
    pub parts: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    /// Whether this part does the item at `index`, from 0. Items are dealt out in turn.
    pub fn includes(self, index: u64) -> bool {
        index % self.parts == self.part - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(part, parts)| {
                Some(Self { part: part.parse().ok()?, parts: parts.parse().ok()? })
            })
            .filter(|shard| (1..=shard.parts).contains(&shard.part))
            .ok_or("expected K/N, with K from 1 to N")
    }
}
