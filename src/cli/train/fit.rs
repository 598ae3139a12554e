//! `train fit`: new weights from shards.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, value_parser};
use indicatif::ProgressBar;

use super::weights::{Destination, WeightsOption};
use crate::cli::options::PoolOptions;
use crate::eval::Shape;
use crate::storage;
use crate::system::memory::MEGABYTE;
use crate::train::{self, Dataset, ErrorsByPhase, Sample};

#[derive(Debug, Args)]
pub(in crate::cli) struct Fit {
    /// Shards, or folders of them
    #[arg(value_name = "DATA", required = true)]
    data: Vec<PathBuf>,
    /// Where to write the weights, and FILE.optimiser for later fits; FILE.checkpoint lets the same
    /// command continue after a stop
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from these weights, and from FILE.optimiser if it is there, not from random ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The network's patterns, one to a line [default: those of --from, or else the standard ones]
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The learning rate, as a percentage of the one that suits the start and the amount of data
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = value_parser!(u16).range(1..=400))]
    rate: u16,
    /// The memory for positions that are shuffled together
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u16).range(1..))]
    buffer: u16,
    /// Fixes the starting weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: PoolOptions,
}

impl Fit {
    pub fn run(self) -> anyhow::Result<()> {
        let files = train::shard_files(&self.data)?;
        let destination = Destination::new(&self.out, &files)?;
        let load = |path| WeightsOption { weights: Some(path) }.load_trained();
        let (from, trained) = self.from.map(load).transpose()?.unzip();
        let trained = trained.flatten();
        let shape = match (&self.shape, &from) {
            (Some(path), _) => storage::load("shape", path, Shape::decode)?,
            (None, Some(weights)) => weights.shape().clone(),
            (None, None) => Shape::standard(),
        };
        let (rate, buffer) = (
            f32::from(self.rate) / 100.0,
            usize::from(self.buffer) * MEGABYTE / size_of::<Sample>(),
        );
        let fit = train::Fit { shape, from, epochs: self.epochs, rate, seed: self.seed, buffer };

        let data = Dataset::open(&files)?;
        writeln!(io::stdout(), "fitting {} positions", data.positions())?;
        let checkpoint = storage::file_beside(&self.out, "checkpoint");
        let bar = ProgressBar::new(data.positions() as u64 * u64::from(self.epochs));
        let (weights, trained) = self.threads.pool(0)?.install(|| {
            fit.run(&data, trained, checkpoint.as_deref(), &mut |progress| {
                bar.set_position(progress.positions as u64);
                log::info!(
                    "{} positions: rms error {:.3} discs",
                    progress.positions,
                    progress.error
                );
            })
        })?;
        bar.finish_and_clear();
        destination.save(&weights, Some(trained))?;
        if let Some(path) = checkpoint.filter(|path| path.exists()) {
            std::fs::remove_file(&path)
                .with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(write!(
            io::stdout(),
            "{}",
            ErrorsByPhase::measure(&weights, &files, Sample::is_held_out)?
        )?)
    }
}
