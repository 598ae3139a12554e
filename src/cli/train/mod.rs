//! `outflank train`: make labelled positions, fit the evaluation to them, and measure it.

mod calibrate;
mod evaluate;
mod fit;
mod generate;
mod policy;
mod weights;

use std::process::ExitCode;

use clap::Subcommand;

#[derive(Debug, Subcommand)]
pub(super) enum Train {
    /// Play games, and write their labelled positions as shards; run it again to continue
    Generate(generate::Generate),
    /// Fit weights to shards, and report their error on the games held out; run it again to continue
    Fit(fit::Fit),
    /// Fit the policy, which orders and prunes moves, to some weights
    Policy(policy::Policy),
    /// Fit the margins of the selective search to some weights
    Calibrate(calibrate::Calibrate),
    /// Report the error of some weights, by phase, on the games that every fit holds out
    Evaluate(evaluate::Evaluate),
}

impl Train {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Generate(command) => command.run(),
            Self::Fit(command) => command.run(),
            Self::Policy(command) => command.run(),
            Self::Calibrate(command) => command.run(),
            Self::Evaluate(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
