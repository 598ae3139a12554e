//! `outflank book`: builds, extends, inspects and exports opening books.

mod export;
mod grow;
mod inspect;

use std::process::ExitCode;

use clap::Subcommand;

#[derive(Debug, Subcommand)]
pub(super) enum BookCommand {
    /// Build a book by searching. Run it again to continue, with a larger size or depth if you like
    Build(grow::Build),
    /// Copy a book, and grow the copy below an opening of your choice
    Extend(grow::Extend),
    /// Show the size of a book, and its moves in a position
    Inspect(inspect::Inspect),
    /// Write a book or its likeliest part to stdout, in a format of your choice
    Export(export::Export),
}

impl BookCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Build(command) => command.run(),
            Self::Extend(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Export(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
