//! `outflank perft`: counts the leaves of the game tree.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::Args;

use super::input::lone_game;
use super::options::PoolOptions;
use crate::board::parallel_perft;

#[derive(Debug, Args)]
pub(super) struct Perft {
    /// How many plies to look ahead; a pass is a ply, and a finished game is one leaf
    depth: u32,

    /// Count from this board line or transcript [default: the start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,

    #[command(flatten)]
    threads: PoolOptions,
}

impl Perft {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let game = lone_game(self.position.as_deref())?;
        let pool = self.threads.pool(0)?;
        let started = Instant::now();
        let leaves = pool.install(|| parallel_perft(game.position().board(), self.depth));
        log::info!("counted in {:.3} s", started.elapsed().as_secs_f64());
        writeln!(io::stdout(), "{leaves}")?;
        Ok(ExitCode::SUCCESS)
    }
}
