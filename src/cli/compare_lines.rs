//! `outflank compare-lines`: what speaks against one line and for another, with no search.
//!
//! It lets `scripts/review` try the reasons on sound moves, and with the two moves swapped. Each
//! line of stdin has `position`, `played_pv` and `pv`, as a move of `review --json` does.

use std::io;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::figures::print_json;
use crate::game::{Move, Position};
use crate::review::{Comparison, Variation, compare, two_lines};

#[derive(Deserialize)]
struct Question {
    position: Position,
    played_pv: Vec<Move>,
    pv: Vec<Move>,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    comparison: Comparison,
    /// The note that a review gives when there is no reason.
    two_lines: String,
}

pub(super) fn run() -> anyhow::Result<ExitCode> {
    let rows = serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter();
    for (row, number) in rows.zip(1..) {
        let Question { position, played_pv, pv } = row.with_context(|| format!("row {number}"))?;
        let [played, best] = [played_pv, pv]
            .map(|moves| line(position, moves).with_context(|| format!("row {number}")));
        let (played, best) = (played?, best?);
        let two_lines = two_lines(played.player(), &played.moves, &best.moves);
        print_json(&Answer { comparison: compare(&played, &best), two_lines })?;
    }
    Ok(ExitCode::SUCCESS)
}

fn line(start: Position, moves: Vec<Move>) -> anyhow::Result<Variation> {
    ensure!(matches!(moves[..], [Move::Place(_), ..]), "a line must begin with a square");
    start.play_all(&moves)?;
    Ok(Variation { start, moves, score: 0.0, exact: false })
}
