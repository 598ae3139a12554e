//! The options that say how a repertoire's moves are scored.

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::options::{EngineOptions, LimitOptions};
use crate::coach::repertoire::Judge;
use crate::engine::Style;

#[derive(Debug, Args)]
pub(super) struct ScoringArgs {
    /// A move of the player's may lose this many discs
    #[arg(long, value_name = "DISCS", value_parser = Style::parse_book_margin, default_value_t = 2.0)]
    pub margin: f64,

    #[command(flatten)]
    limits: LimitOptions,

    #[command(flatten)]
    engine: EngineOptions,
}

pub(super) fn movetime_help(movetime: clap::Arg) -> clap::Arg {
    movetime.help("Seconds for each search [default: the book's scores, or else depth 12]")
}

impl ScoringArgs {
    pub fn with_judge<T>(&self, work: impl FnOnce(&mut Judge) -> T) -> anyhow::Result<T> {
        let mut engine = self.engine.engine()?;
        let style = ProgressStyle::with_template("{pos} positions searched")?;
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(work(&mut Judge::new(&mut engine, self.limits.limits(), &|| bar.inc(1))))
    }
}
