//! `outflank play`: a game against the engine in the terminal.

mod command;
mod saved;
mod session;
mod view;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, ensure};
use clap::Args;
use clap::builder::RangedU64ValueParser;

use super::input::lone_game;
use super::options::{EngineOptions, LimitOptions};
use super::style::StyleOptions;
use crate::book::XOT_MOVES;
use crate::engine::Level;
use crate::game::Color;
use crate::lines::{InputLines, TooLong};
use crate::notation::printable;
use crate::system::entropy;
pub(crate) use command::Command;
use saved::SavedGame;
use session::{Session, Start};
use view::Theme;

#[derive(Debug, Args)]
pub(super) struct Play {
    /// A game to resume: one that `save` wrote, or the first in a file of any supported format
    file: Option<PathBuf>,

    /// Start from this transcript or board line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "file")]
    position: Option<String>,

    /// Start from eight random moves that leave the game even; with FILE or --position, say that
    /// the game began so
    #[arg(long)]
    xot: bool,

    /// Start with this many corners of your own, up to 4
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "position", "xot"])]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=4))]
    handicap: Option<usize>,

    /// Your side; black moves first [default: the side to move]
    #[arg(long, value_name = "black|white", alias = "colour")]
    color: Option<Color>,

    #[command(flatten)]
    style: StyleOptions,

    #[command(flatten)]
    limits: LimitOptions,

    #[command(flatten)]
    engine: EngineOptions,
}

impl Play {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let saved = match &self.file {
            Some(path) => SavedGame::load(path)
                .with_context(|| format!("cannot resume {}", path.display()))?,
            None => {
                SavedGame { game: lone_game(self.position.as_deref())?, ..SavedGame::default() }
            }
        };
        let (person, level) =
            saved.side_and_level.unwrap_or((saved.game.position().side_to_move(), Level::MEDIUM));
        let mut engine = self.engine.engine()?;
        engine.style = self.style.style()?;
        engine.style.level = self.style.level.unwrap_or(level);
        let seed = engine.style.seed.unwrap_or_else(entropy);
        let limits = self.limits.limits_or_default();
        let theme = match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Theme::Plain,
            _ => Theme::Coloured,
        };
        let mut session =
            Session::new(engine, limits, saved.game, self.color.unwrap_or(person), theme);
        let is_resumed = self.position.is_some() || self.file.is_some();
        let has_opening = session.game.turns().len() >= XOT_MOVES;
        ensure!(!self.xot || !is_resumed || has_opening, "--xot: the game has no eight moves");
        if (saved.is_xot || self.xot) && has_opening {
            session.start = Start::Xot { seed };
        } else if self.position.is_some() {
            session.start = Start::Game(session.game.clone());
        } else if let Some(corners) = self.handicap {
            session.begin(Start::Handicap(corners));
        } else if self.xot {
            session.begin(Start::Xot { seed });
        }
        session.file = saved.own_file;
        read_commands(&mut session, &mut anstream::stdout())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Executes each line of stdin, until `quit` or the end.
fn read_commands(session: &mut Session, out: &mut impl Write) -> io::Result<()> {
    let mut lines = InputLines::new(io::stdin().lock());
    session.welcome(out)?;
    loop {
        write!(out, "{}", session.prompt())?;
        out.flush()?;
        let Some(line) = lines.next().transpose()? else {
            writeln!(out)?;
            break;
        };
        if line.truncated {
            writeln!(out, "{TooLong}")?;
            continue;
        }
        if !io::stdin().is_terminal() {
            // Echo piped input, as a terminal would.
            writeln!(out, "{}", printable(&line.text))?;
        }
        match line.text.parse() {
            Ok(Command::Quit) => break,
            Ok(command) => session.execute(command, out)?,
            Err(advice) => writeln!(out, "{advice}")?,
        }
    }
    session.print_resume_command(out)
}
