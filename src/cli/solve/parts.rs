//! `solve --split` and `solve --join`: a solve as a batch of subproblems, and their rows as a proof.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::builder::RangedU64ValueParser;
use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use serde_json::json;

use crate::cli::batch::Batch;
use crate::cli::figures::{Effort, print_json};
use crate::cli::input::{Entry, Refusals};
use crate::cli::stderr::tell;
use crate::engine::proof_tree::{Bounds, Joined, ProofTree, Subproblem};
use crate::engine::{Analysis, Line};
use crate::game::Position;
use crate::lines::InputLines;

/// The exit status of a join that needs more subproblems.
const UNFINISHED: u8 = 3;

#[derive(Debug, clap::Args)]
#[group(multiple = false, conflicts_with_all = ["wld", "shard", "jobs", "every_position", "empties", "unique"])]
pub(super) struct PartOptions {
    /// Solve nothing, but write at least N subproblems of one position, as a batch for `solve --json`
    #[arg(long, value_name = "N", conflicts_with = "to")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    split: Option<usize>,

    /// Prove the position's score from the rows of its subproblems, or else write those still needed
    /// and exit with status 3
    #[arg(long, value_name = "ROWS", num_args = 1..)]
    join: Vec<PathBuf>,
}

/// What a join reads of a row of `solve --json`.
#[derive(Deserialize)]
struct Row {
    position: String,
    score: f64,
    exact: bool,
    score_threshold: Option<i32>,
    outcome: Option<String>,
    nodes: u64,
    seconds: f64,
}

impl PartOptions {
    pub fn is_given(&self) -> bool {
        self.split.is_some() || !self.join.is_empty()
    }

    /// Gives a proven score to `emit`.
    pub fn run(
        &self,
        batch: &Batch,
        emit: impl FnOnce(Entry, Analysis) -> anyhow::Result<()>,
    ) -> anyhow::Result<ExitCode> {
        let refusals = Refusals::default();
        let mut entries = batch.input.entries(&refusals);
        let (Some(entry), None) = (entries.next(), entries.next()) else {
            bail!("--split and --join take one position");
        };
        let position = entry.record.position();
        let mut tree = ProofTree::new(batch.engine()?, position);
        if let Some(count) = self.split {
            print_batch(&tree.split(count))?;
            return Ok(refusals.status());
        }
        let mut effort = Effort::default();
        for path in &self.join {
            read_rows(path, &mut tree, &mut effort).with_context(|| path.display().to_string())?;
        }
        match tree.join()? {
            Joined::Proven(score, best) => {
                let score = score.into();
                let line = best.map(|best| Line { moves: vec![best], score, exact: true });
                let Effort { nodes, time: elapsed } = effort;
                let (lines, depth, confidence) =
                    (Vec::from_iter(line), position.empties(), Some(100));
                emit(
                    entry,
                    Analysis { lines, score, exact: true, depth, confidence, nodes, elapsed },
                )?;
                Ok(refusals.status())
            }
            Joined::Open(Bounds { lower, upper }, needed) => {
                print_batch(&needed)?;
                let count = needed.len();
                tell(format!(
                    "the score is from {lower:+} to {upper:+}; subproblems to solve: {count}"
                ));
                Ok(UNFINISHED.into())
            }
        }
    }
}

fn print_batch(subproblems: &[Subproblem]) -> anyhow::Result<()> {
    subproblems.iter().try_for_each(|Subproblem { position, threshold }| {
        print_json(&json!({ "position": position.to_string(), "score_threshold": threshold }))
    })
}

/// A line that is no proven row, as a kill may leave, is named and left out: its subproblem is
/// simply asked for again.
fn read_rows(path: &Path, tree: &mut ProofTree, effort: &mut Effort) -> anyhow::Result<()> {
    let file = BufReader::new(DecodeReaderBytes::new(File::open(path)?));
    for (line, number) in InputLines::new(file).zip(1..) {
        let text = line?.text;
        match parse_row(&text) {
            Ok((position, bounds, Effort { nodes, time })) => {
                tree.add_result(position, bounds);
                effort.nodes = effort.nodes.saturating_add(nodes);
                effort.time = effort.time.saturating_add(time);
            }
            Err(_) if text.is_empty() => {}
            Err(why) => tell(format!("{}: line {number} is left out: {why}", path.display())),
        }
    }
    Ok(())
}

pub(crate) fn parse_row(text: &str) -> anyhow::Result<(Position, Bounds, Effort)> {
    let row: Row = serde_json::from_str(text)?;
    if row.score.abs() > 64.0 || row.score % 2.0 != 0.0 {
        bail!("{} is not a final score", row.score);
    }
    let threshold = row.score_threshold.or(row.outcome.map(|_| 0));
    let bounds = Bounds::of_solve(row.score as i32, row.exact, threshold);
    let bounds = bounds.context("its score is not proven")?;
    let effort = Effort { nodes: row.nodes, time: Duration::try_from_secs_f64(row.seconds)? };
    Ok((row.position.parse()?, bounds, effort))
}
