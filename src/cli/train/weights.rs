//! The weights that a training command starts from, and where it saves new ones.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;

use crate::cli::stderr::tell;
use crate::eval::Weights;
use crate::storage::{LoadError, check_output, load, save_atomically};
use crate::train::Trained;

#[derive(Debug, Args)]
pub(super) struct WeightsOption {
    /// Use these weights in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
}

impl WeightsOption {
    pub fn load(&self) -> Result<Weights, LoadError> {
        Weights::open(self.weights.as_deref())
    }

    /// The weights, and the optimiser's state if it lies beside them.
    pub fn load_trained(&self) -> Result<(Weights, Option<Trained>), LoadError> {
        let weights = self.load()?;
        let state = self.weights.as_deref().and_then(Trained::path_beside);
        let Some(state) = state.filter(|path| path.exists()) else { return Ok((weights, None)) };
        let trained = load("optimiser's state", &state, |file| Trained::decode(file, &weights))?;
        if trained.is_none() {
            tell(format_args!("{} belongs to other weights, and is not used", state.display()));
        }
        Ok((weights, trained))
    }
}

/// Where new weights and their optimiser's state go, checked before the long work that makes them.
pub(super) struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    pub fn new(path: &'a Path, shards: &[PathBuf]) -> anyhow::Result<Self> {
        check_output(path, shards, &Weights::MAGIC).with_context(|| cannot_save(path))?;
        if let Some(state) = Trained::path_beside(path) {
            check_output(&state, shards, &Trained::MAGIC).with_context(|| cannot_save(&state))?;
        }
        Ok(Self(path))
    }

    pub fn save(&self, weights: &Weights, trained: Option<Trained>) -> anyhow::Result<()> {
        save_atomically(self.0, &weights.encode()[..]).with_context(|| cannot_save(self.0))?;
        match trained.zip(Trained::path_beside(self.0)) {
            Some((mut trained, path)) => trained.save(&path, weights),
            None => Ok(()),
        }
    }
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save {}", path.display())
}
