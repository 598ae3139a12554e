//! Saved games. They are GGF, and the engine's name there tells its side and level.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;

use crate::cli::input::open_file;
use crate::engine::Level;
use crate::game::{Color, Game};
use crate::notation::{GameResult, Record, ggf};
use crate::storage::save_atomically;

const PERSON: &str = "You";
const ENGINE_PREFIX: &str = "outflank-";

#[derive(Default)]
pub(super) struct SavedGame {
    pub game: Game,
    /// The person's side and the engine's level, if the file is one that `play` wrote.
    pub side_and_level: Option<(Color, Level)>,
    pub is_xot: bool,
    /// The file, if it holds just what [`OwnFile::save`] would write.
    pub own_file: Option<OwnFile>,
}

/// A file with the text that was saved in it.
pub(super) struct OwnFile {
    pub path: PathBuf,
    text: String,
}

impl OwnFile {
    fn new(path: &Path, record: &Record) -> Self {
        Self { path: path.to_owned(), text: ggf::write(record) + "\n" }
    }

    pub fn save(path: &Path, record: &Record) -> io::Result<Self> {
        let file = Self::new(path, record);
        save_atomically(path, file.text.as_bytes()).map(|()| file)
    }

    pub fn is_unchanged(&self) -> bool {
        is_taken(&self.path) && fs::read(&self.path).is_ok_and(|now| now == self.text.as_bytes())
    }
}

impl SavedGame {
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let mut records = open_file(path)?;
        let record = records.next().context("it holds no game")??;
        let side_and_level = |person, name: &Option<String>, opponent: &Option<String>| {
            let level = opponent.as_ref()?.strip_prefix(ENGINE_PREFIX)?.parse().ok()?;
            (name.as_ref()? == PERSON).then_some((person, level))
        };
        let Record { black, white, .. } = &record;
        let side_and_level = side_and_level(Color::Black, black, white).or(side_and_level(
            Color::White,
            white,
            black,
        ));
        let (side_and_level, is_xot) =
            (side_and_level.filter(|_| records.next().is_none()), record.is_xot());
        let own_file = side_and_level
            .map(|(person, level)| as_record(&record.game, person, level, is_xot))
            .map(|record| OwnFile::new(path, &record))
            .filter(OwnFile::is_unchanged);
        Ok(Self { game: record.game, side_and_level, is_xot, own_file })
    }
}

pub(super) fn as_record(game: &Game, person: Color, level: Level, is_xot: bool) -> Record {
    let name = |color| {
        Some(if color == person { PERSON.to_owned() } else { format!("{ENGINE_PREFIX}{level}") })
    };
    let mut record = Record {
        black: name(Color::Black),
        white: name(Color::White),
        result: game.position().final_score().map(GameResult::from_margin),
        ..Record::from(game.clone())
    };
    if is_xot {
        record.mark_as_xot();
    }
    record
}

/// A name in the current folder that no file has.
pub(super) fn free_name() -> PathBuf {
    let mut names = (1u64..).map(|number| PathBuf::from(format!("game-{number}.ggf")));
    names.find(|name| !name.exists()).expect("a folder is finite")
}

/// Whether saving there would destroy something.
pub(super) fn is_taken(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}
