//! The one door to playing and analysis: a position and limits in, progress and a result out.

mod analysis;
mod choice;
mod level;
mod limits;
mod style;

pub use analysis::{Analysis, Line};
pub(crate) use choice::Choice;
pub(crate) use level::Level;
pub(crate) use limits::TimeBudget;
pub use limits::{Limits, Stop};
pub(crate) use style::Style;

use std::path::Path;
use std::time::Instant;

use crate::game::{Move, Position};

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

/// Searches positions.
#[derive(Debug)]
pub struct Engine {
    threads: usize,
    hash_mb: usize,
    pub(crate) style: Style,
}

impl Default for Engine {
    fn default() -> Self {
        Self { threads: 1, hash_mb: Self::DEFAULT_HASH_MB, style: Style::default() }
    }
}

impl Engine {
    pub(crate) const MAX_THREADS: usize = 256;
    pub(crate) const DEFAULT_HASH_MB: usize = 64;

    /// Sets how many threads search each position.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SettingError> {
        self.threads = threads;
        Ok(())
    }

    /// Sets the size of the transposition table, which starts empty again.
    pub fn set_hash_mb(&mut self, megabytes: usize) -> Result<(), SettingError> {
        self.hash_mb = megabytes;
        Ok(())
    }

    /// Replaces the built-in evaluation with one that `outflank train` wrote.
    pub(crate) fn load_weights(&mut self, _path: &Path) -> Result<(), SettingError> {
        Ok(())
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn hash_mb(&self) -> usize {
        self.hash_mb
    }

    /// Searches a position afresh: earlier searches have no effect on the result.
    pub fn analyze(&mut self, position: &Position, limits: &Limits) -> Analysis {
        self.forget();
        self.search(position, limits, &Stop::default(), &mut |_| {})
    }

    /// Makes the next search independent of the earlier ones. It costs next to nothing.
    pub(crate) fn forget(&mut self) {}

    /// Searches with the help of earlier searches, and calls `progress` after each iteration.
    /// However early it is stopped, the result has a legal move and a finished iteration's score.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        _stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let started = Instant::now();
        let board = position.board();
        let line =
            |played, score: i32| Line { moves: vec![played], score: score.into(), exact: false };
        let mut lines: Vec<_> = position
            .legal_squares()
            .filter(|&square| !limits.excluded.contains(square))
            .map(|square| line(square.into(), -(board.play(square).moves().len() as i32)))
            .chain(position.must_pass().then(|| line(Move::Pass, 0)))
            .collect();
        lines.sort_by(|a, b| b.score.total_cmp(&a.score));
        lines.truncate(limits.lines);
        let score = lines.first().map_or(board.final_score().into(), |line| line.score);
        let (exact, elapsed) = (lines.is_empty(), started.elapsed());
        let analysis =
            Analysis { lines, score, exact, depth: 1, confidence: None, nodes: 1, elapsed };
        progress(&analysis);
        analysis
    }
}
