//! The settings that make the engine an opponent. Analysis ignores them all.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Engine, Level, Line, SettingError};
use crate::board::{Board, Square};
use crate::book::{Book, BookFile, BookMove, Repertoire};
use crate::game::Position;
#[cfg(feature = "cli")]
use crate::storage::{self, LoadError};
use crate::system;

/// How the engine chooses its moves in a game.
#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub level: Level,
    /// With a seed, a position always gets the same choice; with none, every choice is fresh.
    pub seed: Option<u64>,
    pub use_book: bool,
    /// A book move may be this many discs worse than the best.
    pub book_margin: f64,
    /// What a draw in the book is worth when we play Black, and when we play White.
    pub draw_scores: [f64; 2],
    /// In place of the built-in one.
    book: Option<Arc<Book>>,
    /// Played before the book, for as long as its lines last.
    repertoire: Option<Arc<Repertoire>>,
    book_file: Option<PathBuf>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            level: Level::MAX,
            seed: None,
            use_book: true,
            book_margin: Self::DEFAULT_BOOK_MARGIN,
            draw_scores: [0.0; 2],
            book: None,
            repertoire: None,
            book_file: None,
        }
    }
}

impl Style {
    /// Wide enough for varied openings, and within the error of the book's own scores.
    pub const DEFAULT_BOOK_MARGIN: f64 = 2.0;

    /// The book, unless it is turned off.
    pub fn book(&self) -> Option<&Book> {
        self.use_book.then(|| self.loaded_book())
    }

    /// The book, even if it is turned off.
    pub fn loaded_book(&self) -> &Book {
        static BUILT_IN: LazyLock<Book> = LazyLock::new(Book::built_in);
        self.book.as_deref().unwrap_or_else(|| &BUILT_IN)
    }

    /// `file` is where the book is kept, if anywhere.
    pub fn set_book(&mut self, book: Book, file: Option<&Path>) {
        (self.book, self.book_file) = (Some(Arc::new(book)), file.map(Path::to_owned));
    }

    /// The built-in book takes over where a repertoire ends.
    fn replace_book(&mut self, loaded: BookFile, file: Option<&Path>) {
        let (book, repertoire) = match loaded {
            BookFile::Scored(book) => (book, None),
            BookFile::Repertoire(repertoire) => (Book::built_in(), Some(Arc::new(repertoire))),
        };
        self.set_book(book, file);
        self.repertoire = repertoire;
    }

    /// The repertoire's moves in a position, unless the book is turned off.
    pub(super) fn repertoire_moves(&self, position: &Position) -> Vec<Square> {
        let repertoire =
            self.repertoire.as_ref().filter(|_| self.use_book && !position.must_pass());
        repertoire.map(|it| it.moves(position)).unwrap_or_default()
    }

    /// The random number generator for a choice. It is seeded from the board, not from earlier
    /// choices, so that a seeded game repeats through undoing, pondering and restarts.
    pub(super) fn rng(&self, board: Board) -> ChaCha8Rng {
        let words =
            [self.seed.unwrap_or_else(system::entropy), board.mover().0, board.opponent().0, 0];
        ChaCha8Rng::from_seed(bytemuck::cast(words.map(u64::to_le_bytes)))
    }
}

#[cfg(feature = "cli")]
impl Style {
    /// Counts a draw in the book as a loss by so many discs, with either colour.
    pub fn set_contempt(&mut self, discs: f64) {
        self.draw_scores = [0.0 - discs; 2];
    }

    /// Where the book came from, if it was loaded by name.
    pub fn book_file(&self) -> Option<&Path> {
        self.book_file.as_deref()
    }

    /// Turns on the book in a file, or the built-in one. A refused file changes nothing.
    pub fn load_book(&mut self, file: Option<&Path>) -> Result<(), LoadError> {
        let loaded = file.map(|path| storage::load("book", path, BookFile::decode)).transpose()?;
        self.replace_book(loaded.unwrap_or_else(|| BookFile::Scored(Book::built_in())), file);
        self.use_book = true;
        Ok(())
    }

    /// Reads a value for `book_margin`.
    pub fn parse_book_margin(text: &str) -> Result<f64, &'static str> {
        let margin = text.parse().ok().filter(|margin| (0.0..=128.0).contains(margin));
        margin.ok_or("a margin is a number of discs from 0 to 128")
    }

    pub fn parse_contempt(text: &str) -> Result<f64, &'static str> {
        let contempt = text.parse().ok().filter(|contempt| (-64.0..=64.0).contains(contempt));
        contempt.ok_or("a contempt is a number of discs from -64 to 64")
    }
}

impl Engine {
    /// Sets the strength of [`Self::choose_move`]. The default is [`Level::MAX`]. Analysis is always
    /// at full strength.
    pub fn set_level(&mut self, level: Level) {
        self.style.level = level;
    }

    /// Fixes the random choices of [`Self::choose_move`], so that a game can be repeated. By
    /// default there is no seed, and games vary.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.style.seed = seed;
    }

    /// Sets whether [`Self::choose_move`] plays from the opening book, as it does by default.
    pub fn set_use_book(&mut self, use_book: bool) {
        self.style.use_book = use_book;
    }

    /// Replaces the built-in opening book with one of outflank, Edax or Egaroucid. Given a
    /// repertoire, the engine plays its lines first.
    ///
    /// ```no_run
    /// let mut engine = outflank::Engine::default();
    /// engine.read_book(std::fs::File::open("book.dat")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_book(&mut self, file: impl Read) -> Result<(), SettingError> {
        let book = BookFile::decode(BufReader::new(file));
        let book = book.map_err(|fault| SettingError(format!("cannot load the book: {fault}")))?;
        self.style.replace_book(book, None);
        Ok(())
    }

    /// The book's moves in a position, best first, each with its best line in the book. A blocked
    /// mover has one pass. There are none outside the book, and no score counts as exact.
    ///
    /// ```
    /// use outflank::{Engine, Game};
    /// let game: Game = "f5".parse()?;
    /// let replies = Engine::default().book_lines(&game.position());
    /// assert!(replies.iter().any(|line| line.first_move().to_string() == "d6"));
    /// # Ok::<(), outflank::notation::ParseError>(())
    /// ```
    pub fn book_lines(&self, position: &Position) -> Vec<Line> {
        let (book, must_pass) = (self.style.loaded_book(), position.must_pass());
        let line = |BookMove { square, score }| Line {
            moves: book.best_line(*position, square),
            score: if must_pass { 0.0 - score } else { score },
            exact: false,
        };
        let known = book.moves(position.after_forced_pass().board());
        known.into_iter().take(if must_pass { 1 } else { usize::MAX }).map(line).collect()
    }
}
