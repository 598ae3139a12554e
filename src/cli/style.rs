//! The options that make the engine an opponent.

use std::path::PathBuf;

use clap::Args;

use crate::engine::{Level, Style};
use crate::storage::LoadError;

/// Strength, variety and the opening book.
#[derive(Clone, Debug, Args)]
pub(super) struct StyleOptions {
    /// Playing strength: easy, medium, hard, max, or 1 to 10 [default: max; medium in `play`]
    #[arg(long)]
    pub level: Option<Level>,

    /// Fix every random choice, so that a game can be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Play without an opening book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,

    /// Play from this book, outflank's, Edax's or Egaroucid's, in place of the built-in one; or from
    /// this repertoire first
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    /// Choose among book moves that are within this many discs of the best
    #[arg(long, value_name = "DISCS", value_parser = Style::parse_book_margin)]
    #[arg(default_value_t = Style::DEFAULT_BOOK_MARGIN)]
    book_margin: f64,
}

impl StyleOptions {
    /// The value for `Engine::style`, at the top level if none was given.
    pub fn style(&self) -> Result<Style, LoadError> {
        let mut style = Style::default();
        style.load_book(self.book.as_deref())?;
        style.level = self.level.unwrap_or(Level::MAX);
        style.seed = self.seed;
        style.use_book = !self.no_book;
        style.book_margin = self.book_margin;
        Ok(style)
    }
}
