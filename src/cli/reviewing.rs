//! The options of the commands that review games.

use clap::{Args, value_parser};

use super::batch::Progress;
use super::options::LimitOptions;
use crate::review::ReviewOptions;

#[derive(Debug, Args)]
#[command(mut_arg("movetime", |arg| arg.help(
    "Seconds for each position [default: a few seconds for a game, most where it is decided]"
)))]
pub(super) struct ReviewArgs {
    /// Solve positions with up to this many empty squares, whatever the limits
    #[arg(long, value_name = "EMPTIES", default_value_t = ReviewOptions::DEFAULT_EXACT_EMPTIES)]
    #[arg(value_parser = value_parser!(u32).range(..=64))]
    exact: u32,

    /// Judge nobody's first eight moves [default: where the record says XOT]
    #[arg(long, overrides_with = "no_xot")]
    xot: bool,

    /// Judge every move, even where the record says XOT
    #[arg(long)]
    no_xot: bool,

    #[command(flatten)]
    limits: LimitOptions,
}

impl ReviewArgs {
    pub fn options(&self) -> ReviewOptions {
        let options = ReviewOptions::default().exact_empties(self.exact);
        let options = self.limits.limits().map_or(options, |limits| options.limits(limits));
        if self.xot || self.no_xot { options.xot(self.xot) } else { options }
    }
}

/// Shows a review's progress.
pub(super) fn moves_left(progress: Progress) -> impl FnMut(usize) {
    move |moves| progress(&|| format!("moves left to review: {moves}"))
}
