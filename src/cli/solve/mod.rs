//! `outflank solve`: proves the final score, and checks it against an OBF file's.

pub(crate) mod parts;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::Args;
use serde::Serialize;

use super::batch::Batch;
use super::figures::{self, Effort, print_json};
use super::input::{Entry, Refusals};
use super::row::{self, Heading, JsonRow, Layout, RowOptions};
use crate::engine::{Analysis, Limits};
use crate::game::Move;
use crate::review::spaced;
use parts::PartOptions;

#[derive(Debug, Args)]
pub(super) struct Solve {
    /// Prove only win, loss or draw, which is faster
    #[arg(long)]
    wld: bool,

    #[command(flatten)]
    parts: PartOptions,

    #[command(flatten)]
    rows: RowOptions,

    #[command(flatten)]
    batch: Batch,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    row: JsonRow<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_threshold: Option<i32>,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (layout, origin) = (self.rows.layout(&self.batch), self.rows.table_heading());
        let columns = format!("{origin}  empties  move  score {}  line", Effort::HEADING);
        let mut heading = Heading::new(&self.batch, columns);
        if self.parts.is_given() {
            return self.parts.run(&self.batch, |entry, analysis| {
                self.print_csv_header(layout)?;
                self.print(layout, &mut heading, &entry, &analysis)
            });
        }
        self.print_csv_header(layout)?;
        let (failures, wld) = (Refusals::default(), self.wld);
        let (started, mut solved, mut nodes) = (Instant::now(), 0, 0);
        self.batch.run_selected(
            &self.rows.selection,
            &failures,
            move |engine, record, progress| {
                let threshold = if wld { Some(0) } else { record.threshold };
                row::search(engine, record, &Limits { threshold, ..Limits::NONE }, progress)
            },
            |entry, analysis| {
                (solved, nodes) = (solved + 1, nodes + analysis.nodes);
                self.print(layout, &mut heading, &entry, &analysis)?;
                if let Some(fault) = self.disagreement(&entry.record.scores, &analysis) {
                    failures.add(format!("{}: record {}: {fault}", entry.source, entry.index));
                }
                Ok(())
            },
        )?;
        if solved > 1 && layout == Layout::Table {
            let total = Effort { nodes, time: started.elapsed() };
            let width = origin.len() + "  empties  move  score".len();
            writeln!(io::stdout(), "{:<width$} {total}", format!("{solved:>6}  positions"))?;
        }
        Ok(failures.status())
    }

    fn print_csv_header(&self, layout: Layout) -> io::Result<()> {
        let outcome = if self.wld { ",outcome" } else { "" };
        match layout {
            Layout::Csv => writeln!(io::stdout(), "{}{outcome}", self.rows.csv_header()),
            _ => Ok(()),
        }
    }

    fn print(
        &self,
        layout: Layout,
        heading: &mut Heading,
        entry: &Entry,
        analysis: &Analysis,
    ) -> anyhow::Result<()> {
        let outcome = self.wld.then(|| self.verdict(analysis.score));
        let score_threshold = entry.record.threshold.filter(|_| !self.wld);
        match layout {
            Layout::Json => {
                print_json(&Json { row: JsonRow::new(entry, analysis), outcome, score_threshold })?;
            }
            Layout::Csv => {
                let row = row::csv_row(entry, analysis, 0);
                let row = if self.wld { row.optional(outcome) } else { row };
                writeln!(io::stdout(), "{}", row.finish())?;
            }
            Layout::Table => {
                let relation = match score_threshold.filter(|_| !analysis.exact) {
                    Some(threshold) if analysis.score > threshold.into() => ">=",
                    Some(_) => "<=",
                    None => "",
                };
                heading.print_if_due(entry)?;
                writeln!(
                    io::stdout(),
                    "{}  {:>7}  {:<4}  {:>5} {}  {}",
                    row::table_origin(entry),
                    entry.record.position().empties(),
                    row::best_move(analysis),
                    format!("{relation}{}", self.verdict(analysis.score)),
                    Effort::from(analysis),
                    spaced(row::best_line(analysis)),
                )?;
            }
        }
        Ok(())
    }

    /// As much of a final score as was asked for.
    fn verdict(&self, score: f64) -> String {
        match score {
            _ if !self.wld => figures::score(score, true),
            _ if score > 0.0 => "win".to_owned(),
            _ if score < 0.0 => "loss".to_owned(),
            _ => "draw".to_owned(),
        }
    }

    /// How the result contradicts the scores that a file lists, if it does. A file may list only
    /// some of the best moves, so a move that it leaves out is no contradiction.
    fn disagreement(&self, listed: &[(Move, i32)], analysis: &Analysis) -> Option<String> {
        let found = self.verdict(analysis.score);
        let expected = self.verdict(listed.iter().map(|&(_, score)| score).max()?.into());
        if found != expected {
            return Some(format!("solved as {found}, but the file says {expected}"));
        }
        let &(best, score) = listed.iter().find(|(it, _)| Some(*it) == analysis.best_move())?;
        let expected = self.verdict(score.into());
        (found != expected)
            .then(|| format!("{best} is solved as {found}, but the file says {expected}"))
    }
}
