//! `outflank train`: make labelled positions, fit the evaluation to them, and measure it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::{Args, Subcommand, value_parser};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::options::{self, all_cores, thread_count};
use crate::eval::{SearchPair, Weights};
use crate::storage::save_atomically;
use crate::train::{self, Calibration, ErrorsByPhase, Recipe, Sample, Schedule, Shard};

#[derive(Debug, Subcommand)]
pub(super) enum Train {
    /// Play games, and write their labelled positions as shards; run it again to continue
    Generate(Generate),
    /// Fit new weights to shards, and report their error on the games held out
    Fit(Fit),
    /// Fit the margins of the selective search to some weights
    Calibrate(Calibrate),
    /// Report the error of some weights, by phase, on the games that every fit holds out
    Evaluate(Evaluate),
}

impl Train {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Generate(command) => command.run(),
            Self::Fit(command) => command.run(),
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
    fn load(&self) -> anyhow::Result<Weights> {
        let Some(path) = &self.weights else { return Ok(Weights::built_in()) };
        Weights::load(path)
            .with_context(|| format!("cannot load the weights in {}", path.display()))
    }
}

#[derive(Debug, Args)]
struct ThreadsOption {
    /// Threads in all [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
}

impl ThreadsOption {
    fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or_else(all_cores))
            .build()?)
    }
}

#[derive(Debug, Args)]
pub(super) struct Generate {
    /// The folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many shards the whole run has
    #[arg(long, value_name = "N")]
    shards: u32,
    /// Games in each shard; a game gives about 48 positions
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..=60_000))]
    games: u32,
    /// Label positions by a search of this depth
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..))]
    depth: u32,
    /// Label positions exactly from this many empty squares
    #[arg(long, value_name = "EMPTIES", default_value_t = 14)]
    solve_from: u32,
    /// The percentage of a label that comes from the next position's label
    #[arg(long, value_name = "PERCENT", default_value_t = 70, value_parser = value_parser!(u8).range(..=100))]
    carry: u8,
    /// Fixes the games; runs with different seeds can share a folder
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write only the K-th of N equal parts of the shards
    #[arg(long, value_name = "K/N")]
    shard: Option<options::Shard>,
    /// Start from nothing: score every unfinished game as even
    #[arg(long, conflicts_with = "weights")]
    untrained: bool,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl Generate {
    fn run(self) -> anyhow::Result<()> {
        let weights = if self.untrained { Weights::build(|_| {}) } else { self.weights.load()? };
        std::fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot make {}", self.out.display()))?;
        let Self { seed, games, depth, solve_from, .. } = self;
        let (carry, weights_checksum) = (f32::from(self.carry) / 100.0, weights.checksum());
        let part = self.shard.unwrap_or(options::Shard::WHOLE);
        let numbers = (0..self.shards).filter(|&number| part.includes(number.into()));
        let progress = ProgressBar::new(numbers.clone().count() as u64);
        let make = |number| {
            let recipe = Recipe { seed, number, games, depth, solve_from, carry, weights_checksum };
            let positions = make_shard(&self.out, recipe, &weights);
            progress.inc(1);
            positions
        };
        let positions = self
            .threads
            .pool()?
            .install(|| numbers.par_bridge().map(make).sum::<anyhow::Result<usize>>())?;
        progress.finish_and_clear();
        Ok(writeln!(io::stdout(), "{positions} positions")?)
    }
}

/// Plays a shard unless an earlier run did, and returns its number of positions.
fn make_shard(folder: &Path, recipe: Recipe, weights: &Weights) -> anyhow::Result<usize> {
    let path = Shard::path(folder, &recipe);
    if path.exists() {
        let earlier = Shard::load(&path)?;
        ensure!(
            earlier.recipe == recipe,
            "{} was made with other settings or weights; choose another --seed or --out",
            path.display()
        );
        return Ok(earlier.samples.len());
    }
    let shard = train::play_shard(recipe, weights)?;
    shard.save(&path)?;
    Ok(shard.samples.len())
}

#[derive(Debug, Args)]
pub(super) struct Fit {
    /// Shards, or folders of them
    #[arg(value_name = "DATA", required = true)]
    data: Vec<PathBuf>,
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// Fixes the starting weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Fit {
    fn run(self) -> anyhow::Result<()> {
        let mut samples = train::read_samples(&self.data, |_| true)?;
        let held_out: Vec<_> = samples.extract_if(.., |sample| sample.is_held_out()).collect();
        ensure!(!samples.is_empty(), "every game in the data is held out; generate more");
        writeln!(io::stdout(), "fitting {} positions", samples.len())?;
        let progress = ProgressBar::new(self.epochs.into());
        let weights = train::fit(
            &mut samples,
            Schedule { epochs: self.epochs, seed: self.seed },
            &mut |error| {
                progress.inc(1);
                log::info!("epoch {}: rms error {error:.3} discs", progress.position());
            },
        )?;
        progress.finish_and_clear();
        save(&weights, &self.out)?;
        Ok(write!(io::stdout(), "{}", ErrorsByPhase::measure(&weights, &held_out))?)
    }
}

#[derive(Debug, Args)]
pub(super) struct Calibrate {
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
    threads: ThreadsOption,
}

impl Calibrate {
    fn run(self) -> anyhow::Result<()> {
        let (weights, samples) =
            (self.weights.load()?, train::read_samples(&self.data, Sample::is_held_out)?);
        let plan = Calibration {
            positions: self.positions as usize,
            depth: self.depth,
            solve_from: self.solve_from,
        };
        let weights =
            self.threads.pool()?.install(|| train::calibrate(&weights, &samples, plan))?;
        save(&weights, &self.out)?;

        let mut out = io::stdout().lock();
        writeln!(out, "spread in discs\nempties  depth 0-2  depth 4-8  depth 4-end")?;
        for empties in (12..=52).step_by(8) {
            let between = |shallow, deep| {
                weights.parameters().spread.between(SearchPair { empties, shallow, deep })
            };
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

#[derive(Debug, Args)]
pub(super) struct Evaluate {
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
    fn run(self) -> anyhow::Result<()> {
        let samples =
            train::read_samples(&self.data, |sample| self.all_games || sample.is_held_out())?;
        Ok(write!(io::stdout(), "{}", ErrorsByPhase::measure(&self.weights.load()?, &samples))?)
    }
}

fn save(weights: &Weights, path: &Path) -> anyhow::Result<()> {
    save_atomically(path, &weights.to_file())
        .with_context(|| format!("cannot save {}", path.display()))
}
