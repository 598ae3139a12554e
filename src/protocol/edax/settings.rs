//! Edax's options, which are set by the same names as flags and in the console.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Level;
use crate::book::Book;
use crate::engine::{Engine, Style};
use crate::game::Color;
use crate::notation::token;
use crate::protocol::Player;
use crate::protocol::syntax::{SyntaxError, number, switch};

/// A table of 2^22 entries takes Edax about 128 MB.
const HASH_BITS_PER_MB: u32 = 15;

#[derive(Debug)]
pub(crate) struct Settings {
    /// Its `depth` is the level.
    pub(super) player: Player,
    /// Each side's time for the whole game.
    pub(super) game_time: Option<Duration>,
    /// Which sides the engine plays without being told to: White, Black, both or none.
    pub(super) mode: u32,
    pub(super) verbosity: u32,
    /// Iterations of less than this depth are not shown.
    pub(super) noise: u32,
    pub(super) width: u32,
    /// A book file that does not exist, until the user is told.
    missing_book: Option<PathBuf>,
}

impl Settings {
    pub(super) const MANUAL_MODE: u32 = 3;

    /// Edax's defaults, for an engine with its threads set.
    pub fn new(mut engine: Engine) -> Self {
        engine.style.book_margin = 0.0;
        let (depth, depth_scale) = (Some(Level::DEFAULT.0), Level::SCALE);
        Self {
            player: Player { engine, depth, depth_scale, ponder: true, ..Player::default() },
            game_time: None,
            mode: Self::MANUAL_MODE,
            verbosity: 1,
            noise: 0,
            width: 80,
            missing_book: None,
        }
    }

    /// Sets an option, or gives `None` if there is none of that name. Of the level and the two
    /// times, the last one set holds.
    pub fn set(&mut self, name: &str, value: &str) -> Option<Result<(), String>> {
        let outcome = self.apply(name, value).map_err(|cause| format!("{name}: {cause}"));
        outcome.transpose()
    }

    fn apply(&mut self, name: &str, value: &str) -> anyhow::Result<Option<()>> {
        let engine = &mut self.player.engine;
        match name {
            "l" | "level" => self.limit(Level(number(value)?), None, None),
            "move-time" => self.limit(Level::MAX, Some(time(value)?), None),
            "t" | "game-time" => self.limit(Level::MAX, None, Some(time(value)?)),
            "n" | "n-tasks" => {
                engine.set_threads(number::<usize>(value)?.clamp(1, Engine::MAX_THREADS))?;
            }
            "h" | "hash-table-size" => {
                let bits = number::<u32>(value)?.clamp(HASH_BITS_PER_MB, 40);
                engine.set_hash_mb(1 << (bits - HASH_BITS_PER_MB))?;
            }
            "ponder" => self.player.ponder = switch(value)?,
            "book-usage" => engine.style.use_book = switch(value)?,
            "book-randomness" => {
                engine.style.book_margin =
                    Style::parse_book_margin(value).map_err(anyhow::Error::msg)?;
            }
            "book-file" => self.load_book(Path::new(value))?,
            "eval-file" => log::warn!("-eval-file {value} is ignored: the evaluation is built in"),
            "m" | "mode" => match number(value)? {
                4.. => return Err(SyntaxError::new("a mode from 0 to 3", value).into()),
                mode => self.mode = mode,
            },
            "verbose" => self.verbosity = number(value)?,
            "noise" => self.noise = number(value)?,
            "width" => self.width = number::<u32>(value)?.min(250),
            _ => return Ok(None),
        }
        Ok(Some(()))
    }

    /// As in Edax, a missing file is an empty book. Scripts name a missing file in order to play
    /// without a book.
    fn load_book(&mut self, path: &Path) -> anyhow::Result<()> {
        let style = &mut self.player.engine.style;
        let use_book = style.use_book;
        self.missing_book = (!path.exists()).then(|| path.to_owned());
        // This also drops any earlier repertoire, even if the file is missing.
        style.load_book(self.missing_book.is_none().then_some(path))?;
        if self.missing_book.is_some() {
            style.set_book(Book::default(), None);
        }
        style.use_book = use_book;
        Ok(())
    }

    /// What the user must be told of the options so far.
    pub fn take_warning(&mut self) -> Option<String> {
        let path = self.missing_book.take_if(|_| self.player.engine.style.use_book)?;
        Some(format!("there is no {}, so no book is used", path.display()))
    }

    fn limit(&mut self, level: Level, movetime: Option<Duration>, game_time: Option<Duration>) {
        self.player.depth = Some(level.0.min(Level::MAX.0));
        (self.player.movetime, self.game_time) = (movetime, game_time);
    }

    pub(super) fn level(&self) -> Level {
        self.player.depth.map_or(Level::MAX, Level)
    }

    pub(super) fn plays(&self, color: Color) -> bool {
        matches!((self.mode, color), (0, Color::White) | (1, Color::Black) | (2, _))
    }

    /// The player for GTP and NBoard. Their controllers keep the clocks, so a time for the game
    /// becomes an even share for each move.
    pub(super) fn into_player(self) -> Player {
        const MOVES_PER_SIDE: u32 = 30;
        let share = self.game_time.map(|time| time / MOVES_PER_SIDE);
        Player { movetime: self.player.movetime.or(share), ..self.player }
    }
}

/// Seconds, with any of minutes, hours and days before them.
fn time(text: &str) -> Result<Duration, SyntaxError> {
    let mut units = [1, 60, 3600, 86_400].into_iter();
    let add =
        |sum: Duration, part| sum.checked_add(token::seconds(part)?.checked_mul(units.next()?)?);
    let sum = text.rsplit(':').try_fold(Duration::ZERO, add);
    sum.ok_or_else(|| SyntaxError::new("a time such as 2.5 or 15:00", text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;

    #[test]
    fn a_missing_book_replaces_a_repertoire() {
        let mut settings = Settings::new(Engine::default());
        let first_move = |settings: &Settings| settings.player.engine.book_choice(&Position::START);
        settings.player.engine.read_book(&b"[Repertoire \"black\"]\n\n1. f5 *\n"[..]).unwrap();
        assert!(first_move(&settings).is_some());
        settings.set("book-file", "no such file").unwrap().unwrap();
        assert!(first_move(&settings).is_none());
    }

    #[test]
    fn the_last_limit_holds() {
        let mut settings = Settings::new(Engine::default());
        let mut set = |name, value| {
            settings.set(name, value).unwrap().unwrap();
            let seconds = |time: Option<Duration>| time.map(|time| time.as_secs_f64());
            (settings.level().0, seconds(settings.player.movetime), seconds(settings.game_time))
        };
        assert_eq!(set("move-time", "1:02.5"), (60, Some(62.5), None));
        assert_eq!(set("t", "1:00:00"), (60, None, Some(3600.0)));
        assert_eq!(set("l", "5"), (5, None, None));
    }
}
