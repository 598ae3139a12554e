//! An engine's threads, table and weights, taken only when the first search needs them.

use std::path::Path;

use super::Engine;
use crate::board::Cpu;
use crate::eval::Weights;
use crate::memory;
use crate::search::Searcher;

const MEGABYTE: usize = 1 << 20;

/// Why a setting was refused. The engine keeps its earlier one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// The number of threads is out of range.
    #[error("threads must be from 1 to {max}, not {0}", max = Engine::MAX_THREADS)]
    Threads(usize),
    /// A table of this many megabytes cannot be had.
    #[error("cannot have a hash table of {0} MB: {1}")]
    Hash(usize, String),
    /// The weights file cannot be read, or is damaged or foreign.
    #[error("cannot load the weights in {0}: {1}")]
    Weights(String, String),
}

#[derive(Debug)]
pub(super) struct Resources {
    pub threads: usize,
    hash_mb: usize,
    /// The built-in ones, if none.
    weights: Option<Weights>,
    searcher: Option<Searcher>,
}

impl Default for Resources {
    fn default() -> Self {
        Self { threads: 1, hash_mb: Engine::DEFAULT_HASH_MB, weights: None, searcher: None }
    }
}

impl Resources {
    pub fn searcher(&mut self) -> &mut Searcher {
        let searcher = self.searcher.get_or_insert_with(|| {
            let weights = self.weights.clone().unwrap_or_else(Weights::built_in);
            // Memory that could be had when the size was set may have gone since.
            let sizes =
                std::iter::successors(Some(self.hash_mb * MEGABYTE), |bytes| Some(bytes / 2));
            let mut tries = sizes.take(usize::BITS as usize).map(|bytes| {
                Searcher::new(Cpu::current(), weights.clone(), bytes)
                    .inspect_err(|error| log::warn!("no table of {bytes} bytes: {error}"))
            });
            tries.find_map(Result::ok).expect("memory for the smallest table")
        });
        searcher.set_threads(self.threads);
        searcher
    }
}

impl Engine {
    pub(crate) const MAX_THREADS: usize = 256;
    pub(crate) const DEFAULT_HASH_MB: usize = 64;

    /// Sets how many threads search each position. The default is one.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SettingError> {
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            return Err(SettingError::Threads(threads));
        }
        self.resources.threads = threads;
        Ok(())
    }

    /// Sets the size of the transposition table, which starts empty again. The default is 64.
    pub fn set_hash_mb(&mut self, megabytes: usize) -> Result<(), SettingError> {
        let refused = |cause: String| SettingError::Hash(megabytes, cause);
        let bytes = megabytes.saturating_mul(MEGABYTE);
        if megabytes == 0 {
            return Err(refused("the least is 1".into()));
        }
        if let Some(installed) = memory::installed().filter(|&installed| bytes > installed) {
            return Err(refused(format!("the machine has {} MB", installed / MEGABYTE)));
        }
        // Untouched pages cost nothing, so asking for them is a cheap trial.
        memory::zeroed_pages(bytes).map_err(|error| refused(error.to_string()))?;
        (self.resources.hash_mb, self.resources.searcher) = (megabytes, None);
        Ok(())
    }

    /// Replaces the built-in evaluation with one that `outflank train` wrote.
    pub(crate) fn load_weights(&mut self, path: &Path) -> Result<(), SettingError> {
        let weights = Weights::load(path).map_err(|error| {
            SettingError::Weights(path.display().to_string(), error.to_string())
        })?;
        (self.resources.weights, self.resources.searcher) = (Some(weights), None);
        Ok(())
    }

    pub(crate) fn threads(&self) -> usize {
        self.resources.threads
    }

    pub(crate) fn hash_mb(&self) -> usize {
        self.resources.hash_mb
    }

    /// Makes the next search independent of the earlier ones. It costs next to nothing.
    pub(crate) fn forget(&mut self) {
        if let Some(searcher) = &mut self.resources.searcher {
            searcher.forget();
        }
    }
}
