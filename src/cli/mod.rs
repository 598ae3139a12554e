//! The command line: one file per subcommand. It is the binary's, and no part of the library's API.

mod analyze;
mod batch;
mod bench;
mod book;
mod convert;
mod figures;
mod input;
mod logging;
mod matches;
mod options;
mod perft;
mod play;
mod review;
mod row;
mod serve;
mod solve;
mod style;
mod train;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgAction, Parser, Subcommand};

use crate::board::Cpu;

/// A strong, fast Othello engine. With no command, it speaks GTP or NBoard on stdin and stdout.
#[derive(Debug, Parser)]
#[command(name = "outflank", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    serve: serve::Serve,

    /// Log more to stderr; repeat for more detail
    #[arg(short, long, action = ArgAction::Count, global = true)]
    verbose: u8,

    /// Append the log and the protocol dialogue to this file
    #[arg(long, value_name = "FILE", global = true)]
    log_file: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play a game against the engine in the terminal
    Play(play::Play),
    /// Prove the final score of positions, and find a best move
    Solve(solve::Solve),
    /// Score the best moves of positions
    Analyze(analyze::Analyze),
    /// Play matches and tournaments between engines
    Match(matches::MatchArgs),
    /// Rewrite games and positions in another format
    Convert(convert::Convert),
    /// Find what each move of a game lost, and why
    Review(review::Review),
    /// Count the leaves of the game tree
    Perft(perft::Perft),
    /// Time fixed searches of built-in positions
    Bench(bench::Bench),
    /// Build, extend, inspect and export opening books
    #[command(subcommand)]
    Book(book::BookCommand),
    /// Generate training data, and fit and measure the evaluation
    #[command(subcommand)]
    Train(train::Train),
}

impl Cli {
    fn run(self) -> anyhow::Result<ExitCode> {
        Cpu::requested()?;
        logging::init(self.verbose, self.log_file.as_deref())?;
        match self.command {
            None => self.serve.run(),
            Some(Command::Play(command)) => command.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Analyze(command)) => command.run(),
            Some(Command::Match(command)) => command.run(),
            Some(Command::Convert(command)) => command.run(),
            Some(Command::Review(command)) => command.run(),
            Some(Command::Perft(command)) => command.run(),
            Some(Command::Bench(command)) => command.run(),
            Some(Command::Book(command)) => command.run(),
            Some(Command::Train(command)) => command.run(),
        }
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Tells the user of a failure. Unlike `eprintln!`, it survives a closed stderr.
fn report(message: impl std::fmt::Display) {
    use io::Write;
    let _ = writeln!(io::stderr(), "outflank: {message}");
}

/// A reader that has gone wants no more output, and no complaint.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    let json_kind = || error.downcast_ref::<serde_json::Error>()?.io_error_kind();
    kind.or_else(json_kind) == Some(io::ErrorKind::BrokenPipe)
}
