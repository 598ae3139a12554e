//! The command line: one file per subcommand. It is the binary's, and no part of the library's API.

mod analyze;
mod batch;
mod bench;
mod board;
mod book;
mod browser;
mod cache;
mod compare_lines;
mod convert;
mod edax;
mod explore;
mod figures;
mod filter;
mod ggs;
mod help;
mod input;
mod logging;
mod matches;
mod options;
mod origin;
mod page_file;
mod perft;
mod picker;
pub(crate) mod play;
mod puzzles;
mod ratings;
mod redirection;
mod repertoire;
mod report;
mod review;
mod reviewing;
mod row;
mod selection;
mod serve;
pub(crate) mod solve;
mod stderr;
mod style;
mod table;
mod train;

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::board::Cpu;
use crate::eval::Weights;
use crate::notation::printable;
use crate::system::memory;
use stderr::{is_closed_pipe, tell};

static VERSION: LazyLock<String> = LazyLock::new(|| {
    let (cpu, weights) = (Cpu::current().name(), Weights::built_in_name());
    format!("{} ({cpu}, weights {weights})", env!("CARGO_PKG_VERSION"))
});

/// A strong, fast Othello engine. With no command, it speaks GTP or NBoard on stdin and stdout.
#[derive(Debug, Parser)]
#[command(name = "outflank", version = VERSION.as_str())]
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
    /// Play, analyse and review on a board in the browser
    Board(board::Board),
    /// Prove the final score of positions, and find a best move
    Solve(solve::Solve),
    /// Score the best moves of positions
    Analyze(analyze::Analyze),
    /// Play matches and tournaments between engines
    Match(matches::MatchArgs),
    /// Fit one rating list to any games
    Ratings(ratings::Ratings),
    /// Play on a Generic Game Server
    Ggs(ggs::Ggs),
    /// Tune an engine's parameters by SPSA
    Tune(matches::Tune),
    /// Rewrite games and positions in another format
    Convert(convert::Convert),
    /// Find what each move of a game lost, and why
    Review(review::Review),
    /// Sum up a player's games: accuracy, kinds of mistake and openings
    Report(report::ReportArgs),
    /// Show what was played from a position in a set of games
    Explore(explore::Explore),
    /// Find the positions of games in which one move alone wins or holds
    Puzzles(puzzles::Puzzles),
    /// Build an opening repertoire, find its gaps, and check games against it
    #[command(subcommand)]
    Repertoire(repertoire::RepertoireCommand),
    /// Give the review's reasons for pairs of lines, for the scripts that measure them
    #[command(hide = true)]
    CompareLines,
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
    /// Behave as Edax does, for the scripts that drive it
    Edax(edax::Edax),
    /// Write a script that completes outflank's commands in a shell
    Completions(help::Completions),
    /// Write the manual page, in roff
    Man,
}

impl Cli {
    /// Exits on wrong usage. The engine's options before a command would be ignored, so they are
    /// refused; clap's own check for that refuses the global options too.
    fn read() -> (Self, ArgMatches) {
        let mut usage = Self::command();
        let matches =
            usage.try_get_matches_from_mut(edax::arguments()).unwrap_or_else(|it| exit(&it));
        let is_given =
            |id: &clap::Id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine);
        let own = usage.get_arguments().find(|option| {
            !option.is_global_set() && matches.ids().any(|id| id == option.get_id() && is_given(id))
        });
        if let (Some(command), Some(option)) = (matches.subcommand_name(), own) {
            let message = format!("'{option}' goes after '{command}', if that command takes it");
            usage.error(ErrorKind::ArgumentConflict, message).exit();
        }
        (Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()), matches)
    }

    fn run(self, arguments: &ArgMatches) -> anyhow::Result<ExitCode> {
        // Edax's flags may name the log and the files.
        if !matches!(self.command, Some(Command::Edax(_))) {
            logging::init(self.verbose, self.log_file.as_deref())?;
            redirection::check(redirection::paths(arguments), self.log_file.as_deref())?;
        }
        match self.command {
            None => self.serve.run(),
            Some(Command::Play(command)) => command.run(),
            Some(Command::Board(command)) => command.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Analyze(command)) => command.run(),
            Some(Command::Match(command)) => command.run(),
            Some(Command::Ratings(command)) => command.run(),
            Some(Command::Ggs(command)) => command.run(),
            Some(Command::Tune(command)) => command.run(),
            Some(Command::Convert(command)) => command.run(),
            Some(Command::Review(command)) => command.run(),
            Some(Command::Report(command)) => command.run(),
            Some(Command::Explore(command)) => command.run(),
            Some(Command::Puzzles(command)) => command.run(),
            Some(Command::Repertoire(command)) => command.run(),
            Some(Command::CompareLines) => compare_lines::run(),
            Some(Command::Perft(command)) => command.run(),
            Some(Command::Bench(command)) => command.run(),
            Some(Command::Book(command)) => command.run(),
            Some(Command::Train(command)) => command.run(),
            Some(Command::Edax(command)) => command.run(self.verbose, self.log_file),
            Some(Command::Completions(command)) => command.run(Self::command()),
            Some(Command::Man) => help::man(Self::command()),
        }
    }
}

/// Exits as clap does. Its messages quote the arguments as they are, so if one has a control
/// character, as a file's name may, the message goes without them and without colour.
fn exit(error: &clap::Error) -> ! {
    if !error.use_stderr()
        || !env::args_os().any(|it| it.to_string_lossy().contains(char::is_control))
    {
        error.exit();
    }
    for line in error.to_string().lines() {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
    std::process::exit(error.exit_code())
}

/// Runs the program.
pub fn main() -> ExitCode {
    memory::spare_address_space();
    let arguments = Cpu::requested().map_err(Into::into).map(|_| Cli::read());
    match arguments.and_then(|(cli, arguments)| cli.run(&arguments)) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
