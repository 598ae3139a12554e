//! `outflank train`: make labelled positions, fit the evaluation to them, and measure it.

mod calibrate;
mod evaluate;
mod fit;
mod generate;
mod policy;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, Subcommand};

use crate::eval::Weights;
use crate::storage::{LoadError, check_output, save_atomically};
use crate::train::Trained;

#[derive(Debug, Subcommand)]
pub(super) enum Train {
    /// Play games, and write their labelled positions as shards; run it again to continue
    Generate(generate::Generate),
    /// Fit weights to shards, and report their error on the games held out; run it again to continue
    Fit(fit::Fit),
    /// Fit the policy, which orders and prunes moves, to some weights
    Policy(policy::Policy),
    /// Fit the margins of the selective search to some weights
    Calibrate(calibrate::Calibrate),
    /// Report the error of some weights, by phase, on the games that every fit holds out
    Evaluate(evaluate::Evaluate),
}

impl Train {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Generate(command) => command.run(),
            Self::Fit(command) => command.run(),
            Self::Policy(command) => command.run(),
            Self::Calibrate(command) => command.run(),
            Self::Evaluate(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Debug, Args)]
struct WeightsOption {
    /// Use these weights in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl WeightsOption {
    fn load(&self) -> Result<Weights, LoadError> {
        Weights::open(self.weights.as_deref())
    }

    /// The weights, and the optimiser's state if it lies beside them.
    fn load_trained(&self) -> Result<(Weights, Option<Trained>), LoadError> {
        let weights = self.load()?;
        let trained = self.weights.as_deref().map(|path| Trained::load_beside(path, &weights));
        Ok((weights, trained.transpose()?.flatten()))
    }
}

/// Where new weights and their optimiser's state go, checked before the long work that makes them.
struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    fn new(path: &'a Path, shards: &[PathBuf]) -> anyhow::Result<Self> {
        check_output(path, shards, &Weights::MAGIC).with_context(|| cannot_save(path))?;
        if let Some(state) = Trained::path_beside(path) {
            check_output(&state, shards, &Trained::MAGIC).with_context(|| cannot_save(&state))?;
        }
        Ok(Self(path))
    }

    fn save(&self, weights: &Weights, trained: Option<Trained>) -> anyhow::Result<()> {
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
