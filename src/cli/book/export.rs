//! `book export`: a book in the formats of other programs.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::ensure;
use clap::{Args, ValueEnum};

use super::inspect::{PositionMoves, Source};
use crate::cli::figures::print_json;

#[derive(Debug, Args)]
pub(in crate::cli) struct Export {
    #[command(flatten)]
    source: Source,

    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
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
}

impl Export {
    pub fn run(self) -> anyhow::Result<()> {
        let book = self.source.open()?;
        let mut out = BufWriter::new(io::stdout());
        match self.to {
            Format::Obf => book.walk(|game| writeln!(out, "{};", game.position()))?,
            Format::Transcript => book.walk_lines(|line| writeln!(out, "{line}"))?,
            Format::Json => book.walk(|game| print_json(&PositionMoves::new(&book, game)))?,
            Format::Edax => {
                ensure!(!io::stdout().is_terminal(), "Edax's format is binary: add `> book.dat`");
                book.write_edax(&mut out)?;
            }
        }
        Ok(out.flush()?)
    }
}
