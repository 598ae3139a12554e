//! `outflank` with no command: the engine on stdin and stdout.

use std::io::{self, BufReader, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::options::{EngineOptions, LimitOptions};
use super::stderr::tell;
use super::style::StyleOptions;
use crate::clock::LagMargin;
use crate::engine::Style;
use crate::protocol::{self, Player, parse_lag_margin};

#[derive(Debug, Args)]
pub(super) struct Serve {
    #[command(flatten)]
    limits: LimitOptions,

    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,

    /// Time that each move may lose on its way to the controller's clock
    #[arg(long, value_name = "SECONDS", default_value = "auto", value_parser = parse_lag_margin)]
    lag_margin: LagMargin,

    /// Count a draw in the book as a loss by this many discs
    #[arg(long, value_name = "DISCS", default_value_t = 0.0, value_parser = Style::parse_contempt)]
    #[arg(allow_negative_numbers = true)]
    contempt: f64,

    /// Keep the book in this file as games are learned into it, and play from it once it exists
    #[arg(long, value_name = "FILE")]
    learn_file: Option<PathBuf>,

    #[command(flatten)]
    style: StyleOptions,

    #[command(flatten)]
    engine: EngineOptions,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let LimitOptions { movetime, depth, nodes } = self.limits;
        let mut engine = self.engine.engine()?;
        engine.style = self.style.style()?;
        engine.style.set_contempt(self.contempt);
        let mut player = Player {
            engine,
            movetime,
            depth,
            nodes,
            ponder: self.ponder,
            lag_margin: self.lag_margin,
            ..Player::default()
        };
        player.set_learn_file(self.learn_file.as_deref())?;
        if io::stdin().is_terminal() && io::stderr().is_terminal() {
            tell(
                "this is GTP: try genmove black, list_commands or quit. For a game, run outflank play",
            );
        }
        protocol::serve(player, BufReader::new(io::stdin()), io::stdout(), io::stderr())?;
        Ok(ExitCode::SUCCESS)
    }
}
