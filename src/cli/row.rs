//! A searched position, as `solve` and `analyze` report it.

use std::io::{self, Write};

use serde::Serialize;

use super::batch::{Batch, Progress};
use super::figures::{self, Discs, Effort};
use super::input::Entry;
use super::origin::Origin;
use super::selection::Selection;
use super::stderr::wrong_usage;
use crate::engine::{Analysis, Engine, Limits, Line, Stop};
use crate::game::Move;
use crate::notation::{Record, csv, printable};
use crate::review::spaced;

/// Which rows to write, and how.
#[derive(Debug, clap::Args)]
pub(super) struct RowOptions {
    /// How to write the rows [default: table]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Layout>,

    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Layout {
    Table,
    Json,
    Csv,
}

impl RowOptions {
    pub fn layout(&self, batch: &Batch) -> Layout {
        match (self.to, batch.json) {
            (None | Some(Layout::Json), true) => Layout::Json,
            (Some(_), true) => wrong_usage("--json and --error-rows go only with --to json"),
            (to, false) => to.unwrap_or(Layout::Table),
        }
    }

    /// The table's columns that [`table_origin`] fills.
    pub fn table_heading(&self) -> &'static str {
        if self.selection.every_position { "     #  ply  played  final" } else { "     #" }
    }

    /// The header of [`csv_row`].
    pub fn csv_header(&self) -> String {
        let every_position = self.selection.every_position;
        format!(
            "{}{},id,{},move,score,exact,depth,nodes,seconds,pv",
            Origin::csv_columns(every_position),
            if every_position { ",result" } else { "" },
            csv::Row::POSITION_COLUMNS,
        )
    }
}

/// The start of a table's row: which record it is, and which position of it.
pub(super) fn table_origin(entry: &Entry) -> String {
    let Some(turn) = &entry.turn else { return format!("{:>6}", entry.index) };
    let played = turn.played.as_deref().unwrap_or("-");
    let result = turn.final_score.map_or_else(|| "-".to_owned(), |score| format!("{score:+}"));
    format!("{:>6}  {:>3}  {played:<6}  {result:>5}", entry.index, turn.ply)
}

/// The row for one of an analysis's lines, from 0.
pub(super) fn csv_row(entry: &Entry, analysis: &Analysis, place: usize) -> csv::Row {
    let line = analysis.lines.get(place);
    let (score, exact) = match line {
        Some(line) if place > 0 => (line.score, line.exact),
        _ => (analysis.score, analysis.exact),
    };
    let row = entry.origin().csv_row();
    let row = if entry.turn.is_some() { row.optional(entry.record.result_field()) } else { row };
    row.text(entry.record.id.as_deref())
        .position(&entry.record.position())
        .optional(line.map(Line::first_move))
        .value(serde_json::json!(Discs(score)))
        .value(exact)
        .value(analysis.depth)
        .value(analysis.nodes)
        .value(seconds(analysis))
        .optional(line.map(|line| spaced(&line.moves)))
}

fn seconds(analysis: &Analysis) -> f64 {
    analysis.elapsed.as_micros() as f64 / 1e6
}

/// Searches the position that a record stands for.
pub(super) fn search(
    engine: &mut Engine,
    record: &Record,
    limits: &Limits,
    progress: Progress,
) -> Analysis {
    engine.search_afresh(&record.position(), limits, &Stop::default(), &mut |so_far| {
        progress(&|| {
            let (best, score) = (best_move(so_far), figures::score(so_far.score, so_far.exact));
            let millions = so_far.nodes as f64 / 1e6;
            format!("{best} {score} at depth {}, {millions:.1}M nodes", depth(so_far))
        });
    })
}

/// The best move for a table, which has a dash where there is none.
pub(super) fn best_move(analysis: &Analysis) -> String {
    analysis.best_move().map_or_else(|| "-".to_owned(), |best| best.to_string())
}

/// The depth, and the confidence of a search that saw the end without proving it: `24@98%`.
pub(super) fn depth(analysis: &Analysis) -> String {
    match analysis.confidence {
        Some(percent) if percent < 100 => format!("{}@{percent}%", analysis.depth),
        _ => analysis.depth.to_string(),
    }
}

impl From<&Analysis> for Effort {
    fn from(analysis: &Analysis) -> Self {
        Self { nodes: analysis.nodes, time: analysis.elapsed }
    }
}

/// Prints a table's heading above its first row, and with several inputs, above each one's rows.
pub(super) struct Heading {
    columns: String,
    names_sources: bool,
    source: Option<String>,
}

impl Heading {
    pub fn new(batch: &Batch, columns: String) -> Self {
        Self { columns, names_sources: batch.input.inputs.len() > 1, source: None }
    }

    pub fn print_if_due(&mut self, entry: &Entry) -> io::Result<()> {
        if self.source.as_ref() == Some(&entry.source) {
            return Ok(());
        }
        self.source = Some(entry.source.clone());
        if self.names_sources {
            writeln!(io::stdout(), "{}", printable(&entry.source))?;
        }
        writeln!(io::stdout(), "{}", self.columns)
    }
}

/// The JSON fields that both commands have.
#[derive(Serialize)]
pub(super) struct JsonRow<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    /// Left out unless the row is one of a game's, and then `null` if it is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    position: String,
    r#move: Option<String>,
    score: Discs,
    exact: bool,
    depth: u32,
    nodes: u64,
    seconds: f64,
    pv: Vec<String>,
}

impl<'a> JsonRow<'a> {
    pub fn new(entry: &'a Entry, analysis: &Analysis) -> Self {
        Self {
            origin: entry.origin(),
            result: entry.turn.as_ref().map(|_| entry.record.result_field()),
            id: entry.record.id.as_deref(),
            position: entry.record.position().to_string(),
            r#move: analysis.best_move().map(|best| best.to_string()),
            score: Discs(analysis.score),
            exact: analysis.exact,
            depth: analysis.depth,
            nodes: analysis.nodes,
            seconds: seconds(analysis),
            pv: names(best_line(analysis)),
        }
    }
}

pub(super) fn best_line(analysis: &Analysis) -> &[Move] {
    analysis.lines.first().map_or(&[], |Line { moves, .. }| moves)
}

pub(super) fn names(line: &[Move]) -> Vec<String> {
    line.iter().map(Move::to_string).collect()
}
