//! `outflank bench`: fixed searches. On one thread their node count changes only if the search or
//! the evaluation does.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;

use super::figures::{self, Effort};
use super::options::EngineOptions;
use super::row;
use crate::board::Cpu;
use crate::engine::Limits;
use crate::eval::Weights;
use crate::game::{Color, Game, Position};
use crate::search::Searcher;
use crate::system::Instant;
use crate::train;

/// Level games of forty moves, played by a seeded search for mobility and corners.
const GAMES: [&str; 6] = [
    "f5f4e3d6e6g5g4f3d3h4c5c6c4b5d7b4g3d2c3e2f2g1b3c2e1d1b1c1f1a1h1c7a4g2e7d8f6a6a5b6",
    "f5f6e6f4g4e7f7g5f3h4e3d6c6d7g6f8e8c8g8d8b8d2h5h3e2d3c7e1g3h6c4b4c3c2c1d1f1h2b5c5",
    "d3c3c4e3f3d6e6e7f4f5f7f6c7d7e8d8c5b5c6g8c8g4g3g5d2c2f8b8e2c1d1f1e1f2g1h1g2h4h2h3",
    "d3c3c4c5c6f4f5c7b4a4b5d6d7e3d2c2b1e1d1c1f1d8e6e7f6g4f7f8e2b3e8c8g8h8b6f2g1f3a5a3",
    "c4c3d3e3f4d6c6b6d2d1c5f2e2f3c1c2e6f5f1e1d7d8g5f6b5g6f7e7e8f8g4b3c7g1h1a6b4a3g8h8",
    "e6f6f5d6d7g5g4f4e3f3h5e7e8f7c7h3h4c6d3c5h2g3f2c4b4e2e1d8c8d2d1c3b6f1g1b5c2a3a6b3",
];

/// Each game is searched to a fixed depth after this many moves, and solved after its last.
const MIDGAME_MOVES: [usize; 2] = [12, 24];
/// No engine evaluates with this few empty squares, so their solvers can be compared.
const LAST_SQUARES: u32 = 11;

#[derive(Debug, Args)]
#[command(mut_arg("threads", |arg| arg.help("Threads in all [default: 1]")))]
pub(super) struct Bench {
    /// How many discs ahead the midgame searches look
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,

    /// Time only null-window searches of the last 11 squares, at the ends of this many games of self-play
    #[arg(long, value_name = "GAMES", conflicts_with_all = ["depth", "threads", "hash", "weights"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=60_000))]
    last_squares: Option<u32>,

    /// Write those positions, each with its alpha, for another program to search
    #[arg(long, requires = "last_squares")]
    list: bool,

    #[command(flatten)]
    engine: EngineOptions,
}

impl Bench {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(games) = self.last_squares {
            return last_squares(games, self.list);
        }
        let mut engine = self.engine.engine()?;
        let games: Vec<Game> = GAMES.into_iter().map(str::parse).collect::<Result<_, _>>()?;
        let midgames = MIDGAME_MOVES.into_iter().flat_map(|moves| {
            games.iter().map(move |game| (game.turns()[moves].0, Limits::NONE.depth(self.depth)))
        });
        let endgames = games.iter().map(|game| (game.position(), Limits::NONE));

        let mut out = io::stdout().lock();
        writeln!(out, "empties   depth  move  score {}", Effort::HEADING)?;
        let mut total = Effort::default();
        for (position, limits) in midgames.chain(endgames) {
            let analysis = engine.analyze(&position, &limits);
            total.nodes += analysis.nodes;
            total.time += analysis.elapsed;
            writeln!(
                out,
                "{:>7}  {:>6}  {:<4}  {:>5} {}",
                position.empties(),
                row::depth(&analysis),
                row::best_move(&analysis),
                figures::score(analysis.score, analysis.exact),
                Effort::from(&analysis),
            )?;
        }
        writeln!(out, "{} nodes {} nps", total.nodes, total.nodes_per_second())?;
        Ok(ExitCode::SUCCESS)
    }
}

fn last_squares(games: u32, list: bool) -> anyhow::Result<ExitCode> {
    let (weights, mut out) = (Weights::built_in(), io::stdout().lock());
    let probes = train::null_window_probes(&weights, LAST_SQUARES, games)?;
    if list {
        for (board, alpha) in probes {
            writeln!(out, "{}; % alpha {alpha}", Position::from_board(board, Color::White))?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    let mut searcher = Searcher::new(Cpu::current(), weights, train::TABLE_BYTES)?;
    let start = Instant::now();
    let (bounds, nodes) = searcher.probe_endgames(&probes);
    let total = Effort { nodes, time: start.elapsed() };
    let high = bounds.iter().zip(&probes).filter(|&(bound, (_, alpha))| bound > alpha).count();
    let seconds = total.time.as_secs_f64();
    writeln!(out, "{} positions, {high} above alpha, in {seconds:.3} s", probes.len())?;
    writeln!(out, "{} nodes {} nps", total.nodes, total.nodes_per_second())?;
    Ok(ExitCode::SUCCESS)
}
