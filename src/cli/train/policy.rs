//! `train policy`: the policy, fitted to some weights.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};
use indicatif::ProgressBar;

use super::weights::{Destination, WeightsOption};
use crate::cli::stderr::tell;
use crate::train::{self, Dataset, PolicyScore, Sample};

#[derive(Debug, Args)]
pub(in crate::cli) struct Policy {
    /// Shards, or folders of them
    #[arg(value_name = "DATA", required = true)]
    data: Vec<PathBuf>,
    /// Where to write the weights with the better of the new policy and their own
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many positions to learn from
    #[arg(long, value_name = "N", default_value_t = 30_000_000, value_parser = value_parser!(u32).range(1..))]
    positions: u32,
    #[command(flatten)]
    weights: WeightsOption,
}

impl Policy {
    pub fn run(self) -> anyhow::Result<()> {
        let files = train::shard_files(&self.data)?;
        let destination = Destination::new(&self.out, &files)?;
        let (earlier, trained) = self.weights.load_trained()?;
        let (data, held_out) =
            (Dataset::open(&files)?, train::read_samples(&files, Sample::is_held_out)?);
        let bar = ProgressBar::new(self.positions.into());
        let weights = train::fit_policy(&earlier, &data, self.positions as usize, &mut |done| {
            bar.set_position(done as u64);
        })?;
        bar.finish_and_clear();

        let [before, after] = [&earlier, &weights].map(|it| PolicyScore::measure(it, &held_out));
        if after.mean_loss < before.mean_loss {
            destination.save(&weights, trained)?;
        } else {
            destination.save(&earlier, trained)?;
            tell(format_args!(
                "the old policy is kept: a better one needs more data or --positions"
            ));
        }
        let mut out = io::stdout().lock();
        writeln!(out, "policy  best move  mean loss")?;
        for (name, PolicyScore { agreement, mean_loss }) in [("before", before), ("after", after)] {
            writeln!(out, "{name:>6} {:>9.1}% {mean_loss:>10.3}", 100.0 * agreement)?;
        }
        Ok(())
    }
}
