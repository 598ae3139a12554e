//! `train calibrate`: the margins of the selective search, fitted to some weights.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};

use super::weights::{Destination, WeightsOption};
use crate::cli::options::PoolOptions;
use crate::eval::SearchPair;
use crate::train::{self, Calibration, Sample};

#[derive(Debug, Args)]
pub(in crate::cli) struct Calibrate {
    /// Shards, or folders of them
    #[arg(value_name = "DATA", required = true)]
    data: Vec<PathBuf>,
    /// Where to write the calibrated weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many held-out positions to search
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = value_parser!(u32).range(1..))]
    positions: u32,
    /// The deepest search
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = value_parser!(u32).range(2..))]
    depth: u32,
    /// Also solve the positions with this many empty squares or fewer
    #[arg(long, value_name = "EMPTIES", default_value_t = 24)]
    solve_from: u32,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    threads: PoolOptions,
}

impl Calibrate {
    pub fn run(self) -> anyhow::Result<()> {
        let files = train::shard_files(&self.data)?;
        let destination = Destination::new(&self.out, &files)?;
        let (weights, trained) = self.weights.load_trained()?;
        let samples = train::read_samples(&files, Sample::is_held_out)?;
        let plan = Calibration {
            positions: self.positions as usize,
            depth: self.depth,
            solve_from: self.solve_from,
        };
        let weights = self
            .threads
            .pool(train::TABLE_BYTES)?
            .install(|| train::calibrate(&weights, &samples, plan))?;
        destination.save(&weights, trained)?;

        let mut out = io::stdout().lock();
        writeln!(out, "sigma in discs\nempties  depth 0-2  depth 4-8  depth 4-end")?;
        for empties in (12..=52).step_by(8) {
            let between =
                |shallow, deep| weights.sigma.between(SearchPair { empties, shallow, deep });
            writeln!(
                out,
                "{empties:>7} {:>10.2} {:>10.2} {:>12.2}",
                between(0, 2),
                between(4, 8),
                between(4, empties)
            )?;
        }
        Ok(())
    }
}
