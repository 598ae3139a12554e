//! `outflank analyze`: scores the best moves of each position.

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::batch::Batch;
use super::figures::{self, Discs, Effort, print_json};
use super::input::{Entry, Refusals};
use super::options::LimitOptions;
use super::row::{self, Heading, JsonRow, Layout, RowOptions};
use super::stderr::wrong_usage;
use crate::engine::Analysis;
use crate::review::spaced;

#[derive(Debug, Args)]
#[command(mut_arg("depth", |arg| arg.value_parser(clap::value_parser!(u32)).help(
    "Look this many discs ahead: 0 is the static evaluation, and the empty squares an exact solve"
)))]
pub(super) struct Analyze {
    /// How many of the best moves to score
    #[arg(long, value_name = "N|all", default_value = "1", value_parser = line_count)]
    multipv: usize,

    #[command(flatten)]
    limits: LimitOptions,

    #[command(flatten)]
    rows: RowOptions,

    #[command(flatten)]
    batch: Batch,
}

fn line_count(text: &str) -> Result<usize, &'static str> {
    match text {
        "all" => Ok(usize::MAX),
        _ => text.parse().map(NonZero::get).or(Err("expected a number from 1, or all")),
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    row: JsonRow<'a>,
    moves: Vec<ScoredMoveJson>,
}

#[derive(Serialize)]
struct ScoredMoveJson {
    r#move: String,
    score: Discs,
    exact: bool,
    pv: Vec<String>,
}

impl Analyze {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let limits = self.limits.limits_or_default();
        let limits = limits.lines(self.multipv);
        let is_static = self.limits.depth == Some(0);
        if is_static && self.multipv > 1 {
            wrong_usage("--depth 0 scores no moves; --depth 1 has each one's static evaluation");
        }
        let (layout, origin) = (self.rows.layout(&self.batch), self.rows.table_heading());
        if layout == Layout::Csv {
            writeln!(io::stdout(), "{}", self.rows.csv_header())?;
        }
        let columns = format!("{origin}  side   move  score   depth {}  line", Effort::HEADING);
        let mut heading = Heading::new(&self.batch, columns);
        let refusals = Refusals::default();
        self.batch.run_selected(
            &self.rows.selection,
            &refusals,
            move |engine, record, progress| match is_static {
                true => engine.static_analysis(&record.position()),
                false => row::search(engine, record, &limits, progress),
            },
            |entry, analysis| match layout {
                Layout::Json => print_json(&json(&entry, &analysis)),
                Layout::Csv => Ok(print_csv(&entry, &analysis)?),
                Layout::Table => {
                    heading.print_if_due(&entry)?;
                    Ok(print_rows(&entry, &analysis)?)
                }
            },
        )?;
        Ok(refusals.status())
    }
}

fn json<'a>(entry: &'a Entry, analysis: &Analysis) -> Json<'a> {
    let moves = analysis.lines.iter().map(|line| ScoredMoveJson {
        r#move: line.first_move().to_string(),
        score: Discs(line.score),
        exact: line.exact,
        pv: row::names(&line.moves),
    });
    Json { row: JsonRow::new(entry, analysis), moves: moves.collect() }
}

/// A row for each scored move, and one if there is none.
fn print_csv(entry: &Entry, analysis: &Analysis) -> io::Result<()> {
    (0..analysis.lines.len().max(1)).try_for_each(|place| {
        writeln!(io::stdout(), "{}", row::csv_row(entry, analysis, place).finish())
    })
}

/// A row for the position with its best move, and a barer one for each other move.
fn print_rows(entry: &Entry, analysis: &Analysis) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let origin = row::table_origin(entry);
    let depth = |exact| if exact { "exact".to_owned() } else { row::depth(analysis) };
    writeln!(
        out,
        "{origin}  {:<5}  {:<4}  {:>5}  {:>6} {}  {}",
        entry.record.position().side_to_move(),
        row::best_move(analysis),
        figures::score(analysis.score, analysis.exact),
        depth(analysis.exact),
        Effort::from(analysis),
        spaced(row::best_line(analysis)),
    )?;
    for line in analysis.lines.iter().skip(1) {
        writeln!(
            out,
            "{:indent$}{:<4}  {:>5}  {:>6} {:gap$}  {}",
            "",
            line.first_move(),
            figures::score(line.score, line.exact),
            depth(line.exact),
            "",
            spaced(&line.moves),
            indent = origin.len() + "  side   ".len(),
            gap = Effort::HEADING.len(),
        )?;
    }
    Ok(())
}
