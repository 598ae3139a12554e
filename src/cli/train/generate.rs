//! `train generate`: self-play, written as shards.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::weights::WeightsOption;
use crate::cli::options::{self, PoolOptions};
use crate::eval::{Network, Shape, Weights};
use crate::train::{self, Recipe};

#[derive(Debug, Args)]
pub(in crate::cli) struct Generate {
    /// The folder for the shards
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many shards the whole run has
    #[arg(long, value_name = "N")]
    shards: u32,
    /// Games in each shard; a game gives about 40 positions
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
    /// Write only every N-th shard, from the K-th
    #[arg(long, value_name = "K/N")]
    shard: Option<options::Shard>,
    /// Start from nothing: score every unfinished game as even
    #[arg(long, conflicts_with = "weights")]
    untrained: bool,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    threads: PoolOptions,
}

impl Generate {
    pub fn run(self) -> anyhow::Result<()> {
        let weights = match self.untrained {
            true => Weights::new(Network::blank(Shape::standard())?),
            false => self.weights.load()?,
        };
        std::fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot make {}", self.out.display()))?;
        let Self { seed, games, depth, solve_from, .. } = self;
        let (carry, weights_checksum) = (f32::from(self.carry) / 100.0, weights.checksum());
        let part = self.shard.unwrap_or(options::Shard::WHOLE);
        let numbers = (0..self.shards).filter(|&number| part.includes(number.into()));
        // All are checked first, so that a refused run adds nothing to another run's shards.
        let (mut positions, mut missing) = (0, Vec::new());
        for number in numbers {
            let recipe = Recipe { seed, number, games, depth, solve_from, carry, weights_checksum };
            match train::earlier_shard(&self.out, recipe)? {
                Some(count) => positions += count,
                None => missing.push(recipe),
            }
        }
        let progress = ProgressBar::new(missing.len() as u64);
        let make = |&recipe| {
            let positions = train::make_shard(&self.out, recipe, &weights);
            progress.inc(1);
            positions
        };
        positions += self
            .threads
            .pool(train::bytes_to_play(games))?
            .install(|| missing.iter().par_bridge().map(make).sum::<anyhow::Result<usize>>())?;
        progress.finish_and_clear();
        Ok(writeln!(io::stdout(), "{positions} positions")?)
    }
}
