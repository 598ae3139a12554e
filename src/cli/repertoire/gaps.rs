//! `outflank repertoire gaps`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::slice;

use clap::Args;

use super::files::{COLOR_HELP, KnownArgs, color_of, open, too_many_known};
use super::scoring::{ScoringArgs, movetime_help};
use crate::cli::figures::{amount, print_json};
use crate::cli::table::table;
use crate::coach::repertoire::Gaps;
use crate::game::Color;
use crate::review::counted;

#[derive(Debug, Args)]
#[command(mut_arg("movetime", movetime_help))]
pub(in crate::cli) struct FindGaps {
    /// A PGN or SGF file with variations
    repertoire: PathBuf,

    #[arg(long, value_name = "black|white", alias = "colour", help = COLOR_HELP)]
    color: Option<Color>,

    #[command(flatten)]
    known: KnownArgs,

    /// Count the replies through this move [default: one past the longest line]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=60))]
    moves: Option<u32>,

    /// List this many replies
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    /// Write one JSON object in place of the tables
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    scoring: ScoringArgs,
}

impl FindGaps {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let repertoire = open(slice::from_ref(&self.repertoire), self.color, |_| {})?;
        let (color, margin) = (color_of(&repertoire)?, self.scoring.margin);
        let games = self.known.read(color, self.moves.unwrap_or(repertoire.longest_line() + 1))?;
        let mut gaps = self
            .scoring
            .with_judge(|judge| Gaps::find(&repertoire, color, &games, margin, judge))?
            .map_err(too_many_known)?;
        let all = gaps.replies.len();
        gaps.replies.truncate(self.top);
        match self.json {
            true => print_json(&gaps)?,
            false => writeln!(io::stdout(), "{}", text(&gaps, all, margin))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn text(gaps: &Gaps, all_replies: usize, margin: f64) -> String {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let replies = gaps.replies.iter().map(|it| {
        let (place, opening) = (&it.place, it.place.opening.unwrap_or_default().to_owned());
        let (share, games) = (percent(place.share.0), it.games.to_string());
        vec![place.after.clone(), place.played.to_string(), share, games, opening]
    });
    let replies = match all_replies {
        0 => "Every reply has an answer.".to_owned(),
        _ => format!(
            "Replies with no answer, {} of {all_replies}\n{}",
            replies.len(),
            table(&["after", "reply", "comes up", "games", "opening"], &[0, 1, 4], replies)
        ),
    };
    let mistakes = gaps.mistakes.iter().map(|it| {
        let (place, loss) = (&it.place, amount(it.loss.0, false));
        let (played, best) = (place.played.to_string(), it.best.to_string());
        vec![place.after.clone(), played, best, loss, percent(place.share.0)]
    });
    let mistakes = match mistakes.len() {
        0 => format!("No move loses more than {margin} discs."),
        _ => format!(
            "Moves that lose more than {margin} discs\n{}",
            table(&["after", "move", "best", "discs lost", "comes up"], &[0, 1, 2], mistakes)
        ),
    };
    let unknown = match gaps.unknown.0 {
        ..0.0005 => String::new(),
        share => format!("\nFor {} more, no known game goes on from your move.", percent(share)),
    };
    format!(
        "{}: {} to learn, with an answer to {} of the replies through move {}{unknown}\n\n{replies}\n\n{mistakes}",
        gaps.color.title(),
        counted(gaps.positions, "position"),
        percent(gaps.coverage.0),
        gaps.moves
    )
}
