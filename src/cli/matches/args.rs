//! The options of `outflank match`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::key_values::parse_sprt;
use super::rules::Rules;
use crate::arena::{MatchConfig, MatchFile, Schedule, Sprt};
use crate::cli::options::Shard;
use crate::cli::stderr::wrong_usage;

const DEFAULT_GAMES: u64 = 100;
const MAX_CONCURRENCY: u64 = 1024;

#[derive(Debug, Args)]
pub(in crate::cli) struct MatchArgs {
    #[command(flatten)]
    engines: EngineArgs,

    /// Games of each pairing [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,

    #[command(flatten)]
    pub(super) rules: Rules,

    /// The first engine meets each of the others [default: a round robin]
    #[arg(long)]
    gauntlet: bool,

    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = concurrency())]
    pub(super) concurrency: usize,

    /// Stop once the first of two engines is shown to lead by elo0 or by elo1
    /// [default: elo0=0 elo1=10 alpha=0.05 beta=0.05 model=logistic]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0.., conflicts_with = "shard")]
    sprt: Option<Vec<String>>,

    /// Append each game to this GGF file, and continue the match that it holds, or add engines to it
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,

    /// Play only every N-th pair of games, from the K-th
    #[arg(long, value_name = "K/N")]
    pub(super) shard: Option<Shard>,

    /// Play nothing: merge these files of one match into its result
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = [ENGINE, "games", "tc", "movetime", "openings", "out", "shard"])]
    #[arg(conflicts_with_all = ["opening_plies", "seed", "gauntlet", "adjudicate", "resign", "draw"])]
    pub(super) report: Vec<PathBuf>,

    /// Show the games and the standings in a browser, as they are played
    #[arg(long, conflicts_with = "report")]
    pub(super) watch: bool,

    /// The port of 127.0.0.1 for --watch [default: any free one]
    #[arg(long, value_name = "N", requires = "watch")]
    pub(super) port: Option<u16>,

    /// Print the address of --watch, and do not open the browser
    #[arg(long, requires = "watch")]
    pub(super) no_open: bool,

    /// Write a JSON object for each game, and the result as the last line
    #[arg(long)]
    pub(super) json: bool,
}

pub(super) fn concurrency() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_CONCURRENCY)
}

impl MatchArgs {
    /// Games of each pairing, unless only a test ends the match.
    pub(super) fn games(&self) -> Option<u64> {
        self.games.or(self.sprt.is_none().then_some(DEFAULT_GAMES))
    }

    pub(super) fn sprt(&self) -> Option<Sprt> {
        let sprt = parse_sprt(self.sprt.as_ref()?);
        Some(sprt.unwrap_or_else(|why| wrong_usage(format!("--sprt: {why}"))))
    }

    pub(super) fn config(&self) -> anyhow::Result<MatchConfig> {
        let engines = self.rules.engines(&self.engines.0);
        match engines.len() {
            0 | 1 => wrong_usage("a match needs --engine at least twice"),
            3.. if self.sprt.is_some() => wrong_usage("--sprt compares exactly two engines"),
            _ => {}
        }
        let schedule = if self.gauntlet { Schedule::Gauntlet } else { Schedule::RoundRobin };
        let mut config = self.rules.config(engines, schedule)?;
        if let Some(path) = &self.out {
            MatchFile::join(path, &mut config);
        }
        Ok(config)
    }
}

const ENGINE: &str = "engine";
const ENGINE_HELP: &str = "\
An engine; give two or more
  cmd=COMMAND       the program and its arguments, in quotes: cmd=\"outflank --depth 2\"
  name=NAME         [default: the program's]
  dir=FOLDER        where it runs, and where a relative cmd= starts
  proto=gtp|nboard  [default: gtp]
  depth=N           the search depth of an NBoard engine
  init=COMMAND      sent when it starts; may be repeated
  score=COMMAND     a GTP command that gives the score of its last move
  tc=BASE[+INC]     its own clock, or none
  movetime=SECONDS  its own time for each move
  fractions=yes|no  whether it reads fractions of a second [default: only outflank]";

/// The settings after each `--engine`. Clap's derive would run them all together.
#[derive(Debug)]
struct EngineArgs(Vec<Vec<String>>);

impl Args for EngineArgs {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new(ENGINE).long(ENGINE).value_name("KEY=VALUE").help(ENGINE_HELP);
        command.arg(engine.num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for EngineArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>(ENGINE).into_iter().flatten();
        Ok(Self(engines.map(|settings| settings.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}
