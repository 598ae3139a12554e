//! An engine's threads, table and weights, taken only when the first search needs them.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::Engine;
use crate::board::Cpu;
use crate::eval::{Weights, in_discs};
use crate::game::Position;
use crate::search::Searcher;
#[cfg(feature = "cli")]
use crate::storage::LoadError;
use crate::system::memory::{self, MEGABYTE, Shortage};

/// Why a setting was refused. The engine keeps its earlier one.
///
/// ```
/// let error = outflank::Engine::default().set_threads(0).unwrap_err();
/// assert_eq!(error.to_string(), "threads must be from 1 to 256, not 0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(pub(super) String);

#[derive(Debug)]
pub(super) struct Resources {
    pub threads: usize,
    hash_mb: usize,
    /// In place of the built-in ones.
    weights: Option<Weights>,
    weights_file: Option<PathBuf>,
    searcher: Option<Searcher>,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mb: Engine::DEFAULT_HASH_MB,
            weights: None,
            weights_file: None,
            searcher: None,
        }
    }
}

impl Resources {
    pub fn searcher(&mut self) -> &mut Searcher {
        let searcher = self.searcher.get_or_insert_with(|| {
            let weights = self.weights.clone().unwrap_or_else(Weights::built_in);
            // The memory that was free when the size was set may be gone, so halve the size until
            // it fits.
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

    fn check_room(&self, hash_mb: usize, threads: usize) -> Result<(), Shortage> {
        let held = if self.searcher.is_some() { self.hash_mb * MEGABYTE } else { 0 };
        memory::check_room(hash_mb.saturating_mul(MEGABYTE), threads, held)
    }
}

impl Engine {
    pub(crate) const MAX_THREADS: usize = 256;

    pub(crate) const DEFAULT_HASH_MB: usize = 64;

    /// Sets how many threads search each position. The default is one, which is also all that
    /// WebAssembly uses.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SettingError> {
        let most = Self::MAX_THREADS;
        if !(1..=most).contains(&threads) {
            return Err(SettingError(format!("threads must be from 1 to {most}, not {threads}")));
        }
        if threads > self.resources.threads {
            let room = self.resources.check_room(self.resources.hash_mb, threads);
            room.map_err(|why| SettingError(format!("cannot have {threads} threads: {why}")))?;
        }
        self.resources.threads = threads;
        Ok(())
    }

    /// Sets the megabytes of the transposition table, which starts empty again. The default is 64.
    pub fn set_hash_mb(&mut self, megabytes: usize) -> Result<(), SettingError> {
        let room = match megabytes {
            0 => Err("the least is 1".to_owned()),
            _ => (self.resources.check_room(megabytes, self.resources.threads))
                .map_err(|shortage| shortage.to_string()),
        };
        room.map_err(|why| {
            SettingError(format!("cannot have a hash table of {megabytes} MB: {why}"))
        })?;
        (self.resources.hash_mb, self.resources.searcher) = (megabytes, None);
        Ok(())
    }

    /// Replaces the built-in evaluation with weights that `outflank train` wrote. The transposition
    /// table starts empty again.
    ///
    /// ```no_run
    /// let mut engine = outflank::Engine::default();
    /// engine.read_weights(std::fs::File::open("my.weights")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_weights(&mut self, file: impl Read) -> Result<(), SettingError> {
        let refusal = |fault| SettingError(format!("cannot load the weights: {fault}"));
        self.set_weights(Some(Weights::decode(file).map_err(refusal)?), None);
        Ok(())
    }

    /// The static evaluation: the network's estimate of the final score, with no search. It is in
    /// discs for the side to move, and the true score if the game is over.
    ///
    /// ```
    /// use outflank::{Engine, Position};
    /// assert!(Engine::default().static_eval(&Position::START).abs() < 4.0);
    /// ```
    pub fn static_eval(&self, position: &Position) -> f64 {
        // Borrowed, since threads that each cloned the `Arc` would contend on its reference count.
        static BUILT_IN: LazyLock<Weights> = LazyLock::new(Weights::built_in);
        let weights = self.resources.weights.as_ref().unwrap_or_else(|| &BUILT_IN);
        in_discs(weights.static_eval(position.board()).score())
    }

    fn set_weights(&mut self, weights: Option<Weights>, file: Option<&Path>) {
        (self.resources.weights, self.resources.searcher) = (weights, None);
        self.resources.weights_file = file.map(Path::to_owned);
    }

    /// A short name for the weights in use: their checksum.
    pub(crate) fn weights_name(&self) -> String {
        let own = self.resources.weights.as_ref();
        own.map_or_else(Weights::built_in_name, |it| format!("{:08x}", it.checksum()))
    }

    /// An engine for another thread. It has this one's settings and shares its weights and book,
    /// but has a table of its own, and searches on one thread.
    pub fn sibling(&self) -> Self {
        let Resources { hash_mb, ref weights, .. } = self.resources;
        let resources = Resources { hash_mb, weights: weights.clone(), ..Resources::default() };
        Self { resources, style: self.style.clone() }
    }

    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn threads(&self) -> usize {
        self.resources.threads
    }

    /// Makes the next search independent of the earlier ones. Call it while no clock runs: now and
    /// then it has to sweep the table.
    pub fn forget(&mut self) {
        if let Some(searcher) = &mut self.resources.searcher {
            searcher.forget();
        }
    }
}

#[cfg(feature = "cli")]
impl Engine {
    /// Evaluates with the weights in a file, or else with the built-in ones.
    pub(crate) fn load_weights(&mut self, file: Option<&Path>) -> Result<(), LoadError> {
        self.set_weights(file.map(|_| Weights::open(file)).transpose()?, file);
        Ok(())
    }

    /// Where the weights came from, if they were loaded by name.
    pub(crate) fn weights_file(&self) -> Option<&Path> {
        self.resources.weights_file.as_deref()
    }

    pub(crate) fn hash_mb(&self) -> usize {
        self.resources.hash_mb
    }
}
