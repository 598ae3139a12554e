//! `book export`: a book or its likeliest part, in our format or another.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};

use super::grow::popularity;
use super::inspect::{PositionMoves, Source};
use crate::book::Editor;
use crate::cli::figures::print_json;
use crate::system::memory;

#[derive(Debug, Args)]
pub(in crate::cli) struct Export {
    #[command(flatten)]
    source: Source,

    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,

    /// Keep only the N likeliest positions, with the scores that the whole book gives them
    #[arg(long, value_name = "N")]
    size: Option<NonZeroUsize>,

    /// Count the positions that are played most in these games among the likeliest
    #[arg(long, value_name = "INPUT", num_args = 1.., requires = "size")]
    games: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    /// Each position as a board line
    Obf,
    /// Lines of play that pass through every position
    Transcript,
    /// Each position with its moves, scores and best lines
    Json,
    /// Edax's book.dat, with scores in whole discs
    Edax,
    /// A book of outflank's
    Outflank,
}

impl Export {
    pub fn run(self) -> anyhow::Result<()> {
        let is_binary = matches!(self.to, Format::Edax | Format::Outflank);
        ensure!(!(is_binary && io::stdout().is_terminal()), "that format is binary: add `> FILE`");
        let mut book = self.source.open()?;
        if let Some(size) = self.size {
            memory::check_room(book.len() * Editor::BYTES_PER_POSITION, 1, 0)
                .with_context(|| format!("cannot prune a book of {} positions", book.len()))?;
            book = book.pruned(size.get(), &popularity(self.games)?);
            ensure!(book.len() > 0, "the book lacks the start, so no position is the likeliest");
        }
        let mut out = BufWriter::new(io::stdout());
        match self.to {
            Format::Obf => book.walk(|game| writeln!(out, "{};", game.position()))?,
            Format::Transcript => book.walk_lines(|line| writeln!(out, "{line}"))?,
            Format::Json => book.walk(|game| print_json(&PositionMoves::new(&book, game)))?,
            Format::Edax => book.write_edax(&mut out)?,
            Format::Outflank => _ = io::copy(&mut book.as_file(), &mut out)?,
        }
        Ok(out.flush()?)
    }
}
