//! Learning a game into the book, and keeping that in a file.

use std::path::Path;

use anyhow::Context;

use super::Player;
use super::files::regular_file;
use crate::book::Book;
use crate::game::Game;
use crate::storage::{WriteLock, check_output};

/// The depth of learning if none is set. A game then takes some seconds.
const DEFAULT_DEPTH: u32 = 16;
/// Nothing interrupts learning, so it must not take hours.
const GREATEST_DEPTH: u32 = 24;

impl Player {
    /// Plays from the book in this file, if it exists, and keeps what is learned there.
    pub(crate) fn set_learn_file(&mut self, file: Option<&Path>) -> anyhow::Result<()> {
        if let Some(file) = file {
            check_output(file, None::<&Path>, b"").with_context(|| refusal(file))?;
            if file.exists() {
                self.engine.style.set_book(Book::load_own(regular_file(file)?)?, Some(file));
            }
        }
        self.learn_file = file.map(Path::to_owned);
        Ok(())
    }

    pub(super) fn learn(&mut self, game: &Game) -> anyhow::Result<()> {
        let (file, mut book, mut _lock) = (self.learn_file.as_deref(), None, None);
        if let Some(file) = file {
            _lock = Some(WriteLock::wait_for(file).with_context(|| refusal(file))?);
            // Another engine may have learned games into the file meanwhile.
            book = file.exists().then(|| Book::load_own(file)).transpose()?;
        }
        let book = book.unwrap_or_else(|| self.engine.style.loaded_book().clone());
        let depth = self.depth.unwrap_or(DEFAULT_DEPTH).min(GREATEST_DEPTH) as u8;
        let book = self.engine.learn(book, game, depth);
        let saved = file.map_or(Ok(()), |file| book.save(file).with_context(|| refusal(file)));
        self.engine.style.set_book(book, file);
        saved
    }
}

fn refusal(file: &Path) -> String {
    format!("cannot save the book {}", file.display())
}
