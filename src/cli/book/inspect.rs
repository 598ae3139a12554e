//! `book inspect`: what a book holds, and what it says of one position.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use crate::book::{Book, opening_name};
use crate::cli::figures::{self, Discs, print_json};
use crate::cli::input::lone_game;
use crate::cli::row::names;
use crate::game::{Game, Position};
use crate::notation::diagram;
use crate::storage::LoadError;

/// A book to read.
#[derive(Debug, Args)]
pub(super) struct Source {
    /// A book of outflank's, Edax's or Egaroucid's [default: the built-in one]
    file: Option<PathBuf>,
}

impl Source {
    pub fn open(&self) -> Result<Book, LoadError> {
        Book::open(self.file.as_deref())
    }
}

#[derive(Debug, Args)]
pub(in crate::cli) struct Inspect {
    #[command(flatten)]
    source: Source,

    /// The transcript or board line whose moves to show [default: the start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,

    /// Write one JSON object in place of a table
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self) -> anyhow::Result<()> {
        let book = self.source.open()?;
        let game = lone_game(self.position.as_deref())?;
        let (stats, here) = (BookStats::of(&book), PositionMoves::new(&book, &game));
        if self.json {
            return print_json(&Json { stats, here });
        }
        stats.print()?;
        let mut out = io::stdout().lock();
        writeln!(out, "\n{}", diagram(&game.position().after_forced_pass()))?;
        if let Some(name) = here.opening {
            writeln!(out, "Opening: {name}")?;
        }
        if here.moves.is_empty() {
            writeln!(out, "\nThe book has no move here.")?;
        } else {
            writeln!(out, "\nmove  score  best line")?;
        }
        for ScoredMove { played, score, pv } in &here.moves {
            writeln!(out, "{played:<4} {:>6}  {}", figures::score(score.0, false), pv.join(" "))?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    stats: BookStats,
    #[serde(flatten)]
    here: PositionMoves,
}

/// How large a book is, and how well searched.
#[derive(Serialize)]
pub(super) struct BookStats {
    size: usize,
    /// How many positions were searched to each depth. The others need no search of their own.
    depths: BTreeMap<u8, usize>,
    /// The moves from the start to the latest position.
    longest: u32,
}

impl BookStats {
    pub fn of(book: &Book) -> Self {
        let mut stats = Self { size: book.len(), depths: BTreeMap::new(), longest: 0 };
        for (board, depth) in book.depths() {
            stats.longest = Position::START.empties().saturating_sub(board.empties().len());
            if let Some(depth) = depth {
                *stats.depths.entry(depth).or_default() += 1;
            }
        }
        stats
    }

    pub fn print(&self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        writeln!(out, "{:>8} positions, up to move {}", self.size, self.longest)?;
        for (depth, count) in &self.depths {
            writeln!(out, "{count:>8} searched to depth {depth}")?;
        }
        match self.size - self.depths.values().sum::<usize>() {
            0 => Ok(()),
            count => writeln!(out, "{count:>8} scored by the positions after them"),
        }
    }
}

/// What a book says of the position at the end of a game.
#[derive(Serialize)]
pub(super) struct PositionMoves {
    position: String,
    opening: Option<&'static str>,
    moves: Vec<ScoredMove>,
}

#[derive(Serialize)]
struct ScoredMove {
    #[serde(rename = "move")]
    played: String,
    score: Discs,
    pv: Vec<String>,
}

impl PositionMoves {
    pub fn new(book: &Book, game: &Game) -> Self {
        let position = game.position().after_forced_pass();
        let rows = book.moves(position.board()).into_iter().map(|known| ScoredMove {
            played: known.square.to_string(),
            score: Discs(known.score),
            pv: names(&book.best_line(position, known.square)),
        });
        Self { position: position.to_string(), opening: opening_name(game), moves: rows.collect() }
    }
}
