//! Options that mean the same wherever they apply.

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;

use crate::engine::{Engine, Limits, SettingError};
use crate::notation::token;
use crate::protocol::DEFAULT_MOVETIME;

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
    /// An engine with these options that searches on `threads` threads.
    pub fn engine(&self, threads: usize) -> Result<Engine, SettingError> {
        let mut engine = Engine::default();
        engine.set_threads(threads)?;
        engine.set_hash_mb(self.hash)?;
        if let Some(path) = &self.weights {
            engine.load_weights(path)?;
        }
        Ok(engine)
    }
}

pub(super) fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=Engine::MAX_THREADS as u64)
}

pub(super) fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(Engine::MAX_THREADS)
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
        let limits = Limits { depth: self.depth, nodes: self.nodes, ..Limits::exact() };
        let limits = self.movetime.map_or(limits, |time| limits.movetime(time));
        (limits != Limits::exact()).then_some(limits)
    }

    pub fn limits_or_default(self) -> Limits {
        self.limits().unwrap_or(Limits::exact().movetime(DEFAULT_MOVETIME))
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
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
