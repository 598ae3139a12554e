//! Reads a repertoire, and the games that say what people play.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;

use crate::book::Repertoire;
use crate::cli::filter::{FilterArgs, PeriodArgs};
use crate::cli::input::{InputArgs, NO_MEMORY, Refusals};
use crate::cli::picker::GamePicker;
use crate::coach::repertoire::KnownGames;
use crate::game::Color;
use crate::notation::{Reader, Record};
use crate::system::memory::Shortage;

pub(super) const COLOR_HELP: &str = "Whose repertoire it is [default: as its Repertoire tag says]";
const KNOWN_GAMES: &str = "the games of --known";

/// Merges the lines of some files, and gives `each` every record. A refused record refuses them all,
/// since its lines would be missed.
pub(in crate::cli) fn open(
    paths: &[PathBuf],
    color: Option<Color>,
    each: impl FnMut(&Record),
) -> anyhow::Result<Repertoire> {
    let input = InputArgs::of_files(paths.to_vec());
    let read = || {
        let refusals = Refusals::default();
        let records = input.entries(&refusals).map(|entry| entry.record).inspect(each);
        let repertoire = Repertoire::read(records.map(Ok), color)?;
        refusals.require_none()?;
        ensure!(!repertoire.starts().is_empty(), "it is empty");
        Ok(repertoire)
    };
    let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    read().with_context(|| format!("cannot use the repertoire {}", names.join(", ")))
}

pub(super) fn color_of(repertoire: &Repertoire) -> anyhow::Result<Color> {
    repertoire.color().context("whose repertoire is it? Give --color black or --color white")
}

/// Whether a file holds a repertoire, and not games. A pipe cannot be read twice, so it is games.
pub(in crate::cli) fn is_repertoire(path: &Path) -> bool {
    let reader = path.is_file().then(|| Reader::open(path).ok()).flatten();
    let first = reader.into_iter().flatten().take(Repertoire::SAMPLE);
    Repertoire::is_likely(Vec::from_iter(first.flatten()).iter())
}

#[derive(Debug, Args)]
pub(super) struct KnownArgs {
    /// The games that show what people play
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    pub known: Vec<PathBuf>,

    /// Only the games in which this player had the other colour
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,

    #[command(flatten)]
    period: PeriodArgs,
}

impl KnownArgs {
    pub fn read(&self, color: Color, last_move: u32) -> anyhow::Result<KnownGames> {
        let (player, period) = (self.opponent.clone(), self.period.clone());
        let filter = FilterArgs { color: player.is_some().then_some(!color), player, period };
        let input = InputArgs::of_files(self.known.clone());
        let (picker, refusals) = (GamePicker::counting(&filter), Refusals::default());
        let mut games = KnownGames::new(last_move);
        let read = || {
            for entry in picker.items(&input, &refusals, false).flatten() {
                games.add(&entry.record).context(NO_MEMORY)?;
            }
            picker.finish(&refusals)?;
            refusals.require_none()?;
            ensure!(!games.is_empty(), "no game with moves has that side and those dates");
            Ok(games)
        };
        read().context(KNOWN_GAMES)
    }
}

pub(super) fn too_many_known(shortage: Shortage) -> anyhow::Error {
    anyhow::Error::new(shortage).context(NO_MEMORY).context(KNOWN_GAMES)
}
