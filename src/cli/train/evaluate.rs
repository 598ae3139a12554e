//! `train evaluate`: the error of some weights.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;

use super::weights::WeightsOption;
use crate::train::{self, ErrorsByPhase, Sample};

#[derive(Debug, Args)]
pub(in crate::cli) struct Evaluate {
    /// Shards, or folders of them
    #[arg(value_name = "DATA", required = true)]
    data: Vec<PathBuf>,
    /// Use every game: for data that the weights were not fitted to
    #[arg(long)]
    all_games: bool,
    #[command(flatten)]
    weights: WeightsOption,
}

impl Evaluate {
    pub fn run(self) -> anyhow::Result<()> {
        let (files, weights) = (train::shard_files(&self.data)?, self.weights.load()?);
        let keep = |sample: &Sample| self.all_games || sample.is_held_out();
        let errors = ErrorsByPhase::measure(&weights, &files, keep)?;
        ensure!(!errors.is_empty(), "the inputs hold no positions");
        Ok(write!(io::stdout(), "{errors}")?)
    }
}
