//! `outflank repertoire`: a player's opening lines.

mod build;
mod check;
mod files;
mod gaps;
mod scoring;

use std::process::ExitCode;

use clap::Subcommand;

pub(super) use files::{is_repertoire, open};

#[derive(Debug, Subcommand)]
pub(super) enum RepertoireCommand {
    /// Propose few positions to learn that answer most of what people play
    Build(build::Build),
    /// List the likeliest replies that have no answer, and the moves that lose discs
    Gaps(gaps::FindGaps),
    /// Say where each game left a repertoire, and by whose move
    Check(check::CheckGames),
}

impl RepertoireCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Build(command) => command.run(),
            Self::Gaps(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}
