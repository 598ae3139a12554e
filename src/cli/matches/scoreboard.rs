//! What happens to each finished game: it is saved, counted and shown.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::MatchArgs;
use super::{json, table};
use crate::arena::{FinishedGame, MatchConfig, MatchFile, Sprt, Standings};
use crate::cli::figures::print_json;
use crate::cli::stderr::tell;
use crate::notation::Record;

pub(super) struct Scoreboard {
    pub standings: Standings,
    file: Option<MatchFile>,
    sprt: Option<Sprt>,
    openings: u64,
    json: bool,
    progress: ProgressBar,
}

impl Scoreboard {
    /// Begins with the games that `--out` holds.
    pub fn new(config: &MatchConfig, args: &MatchArgs) -> anyhow::Result<Self> {
        let mut standings = Standings::default();
        let count = |game| Ok(_ = standings.add(&game)?);
        let open = |path| MatchFile::open(path, config, args.rules.accept_changes, count);
        let (file, sprt, json) =
            (args.out.as_deref().map(open).transpose()?, args.sprt(), args.json);
        let openings = config.openings.len() as u64;
        Ok(Self { standings, file, sprt, openings, json, progress: ProgressBar::hidden() })
    }

    /// Starts the live line, if stderr is a terminal.
    pub fn show_progress(&mut self, games_left: Option<usize>) {
        let played = self.standings.games();
        let (bar, template) = match games_left {
            Some(left) => {
                (ProgressBar::new(played + left as u64), "{pos}/{len} games, {eta} left  {msg}")
            }
            None => (ProgressBar::no_length(), "{pos} games in {elapsed}  {msg}"),
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        self.progress =
            bar.with_style(style).with_position(played).with_finish(ProgressFinish::AndClear);
        self.progress.reset_eta();
        if !self.progress.is_hidden() {
            self.progress.enable_steady_tick(Duration::from_secs(1));
        }
    }

    pub fn add(&mut self, record: &Record) -> anyhow::Result<FinishedGame> {
        if let Some(file) = &mut self.file {
            file.append(record)?;
        }
        let finished = FinishedGame::of(record).map_err(anyhow::Error::msg)?;
        self.standings.add(&finished)?;

        let ([black, white], round) = (&finished.names, finished.pairing.round + 1);
        log::info!("round {round}: {black} - {white} {:+}", finished.margin);
        if let Some(reason) = finished.forfeit_reason() {
            self.progress.suspend(|| tell(format_args!("forfeit in round {round}: {reason}")));
        }
        if self.json {
            self.progress.suspend(|| print_json(&json::game(&finished)))?;
        }
        if !self.progress.is_hidden() {
            self.progress.set_message(table::so_far(&self.standings, self.sprt));
        }
        self.progress.inc(1);
        Ok(finished)
    }

    /// Whether there is a test, and it has its verdict or can get none.
    pub fn is_over(&self) -> bool {
        self.sprt.is_some_and(|sprt| self.standings.ends_test(sprt, self.openings))
    }

    /// Clears the live line and closes the file.
    pub fn finish(self) -> Standings {
        self.progress.finish_and_clear();
        if self.sprt.is_some_and(|sprt| self.standings.is_stuck(sprt, self.openings)) {
            tell(format_args!(
                "each opening keeps giving the same result, so the test needs more --openings"
            ));
        }
        self.standings
    }
}
