//! `outflank convert`: rewrites games and positions in another format.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use serde::Serialize;

use super::filter::{FilterArgs, color_of_player};
use super::input::{Entry, InputArgs, Refusals, STDIN};
use super::options::Shard;
use super::origin::Origin;
use super::picker::GamePicker;
use super::selection::Selection;
use super::stderr::wrong_usage;
use crate::notation::{Format, json};

#[derive(Debug, clap::Args)]
#[command(mut_arg("color", color_of_player))]
pub(super) struct Convert {
    #[command(flatten)]
    input: InputArgs,

    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, default_value = "transcript")]
    #[arg(default_value_if("error_rows", "true", "json"))]
    to: Target,

    /// The same as --to json
    #[arg(long, overrides_with = "to")]
    json: bool,

    /// Write a row with the cause in the place of each refused record; implies --json
    #[arg(long)]
    error_rows: bool,

    #[command(flatten)]
    filter: FilterArgs,

    #[command(flatten)]
    selection: Selection,

    /// Write only every N-th record, from the K-th
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Target {
    /// The last position, as a board line and ;
    Obf,
    /// The moves in a row
    Transcript,
    /// For NBoard and GGS; keeps clocks, times and evaluations too
    Ggf,
    /// For Quarry
    Sgf,
    /// As Othello sites and Edax write it
    Pgn,
    /// One object on each line
    Json,
    /// A header, and a row for each record, with bitboards
    Csv,
}

#[derive(Serialize)]
struct JsonRecord<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    fields: json::Fields<'a>,
}

impl Convert {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let format = match self.to {
            _ if self.json => Format::Json,
            Target::Obf => Format::Obf,
            Target::Transcript => Format::Transcript,
            Target::Ggf => Format::Ggf,
            Target::Sgf => Format::Sgf,
            Target::Pgn => Format::Pgn,
            Target::Json => Format::Json,
            Target::Csv => Format::Csv,
        };
        if self.error_rows && format != Format::Json {
            wrong_usage("--error-rows goes only with --to json");
        }
        let refusals = Refusals::default();
        let mut out = BufWriter::new(io::stdout().lock());
        if format == Format::Csv {
            let origin = Origin::csv_columns(self.selection.every_position);
            write!(out, "{origin},{}", format.header())?;
        }
        let picker = GamePicker::new(&self.filter);
        let items = picker.items(&self.input, &refusals, self.error_rows);
        for item in self.selection.apply(items, self.shard, &refusals) {
            match &item {
                Ok(entry) => write(&mut out, format, entry)?,
                Err(row) => {
                    refusals.note_row();
                    write_json(&mut out, row)?;
                }
            }
            // The writer of stdin may be waiting for this answer.
            if item.ok().is_none_or(|entry| entry.source == STDIN) {
                out.flush()?;
            }
        }
        out.flush()?;
        picker.finish(&refusals)?;
        Ok(refusals.status())
    }
}

fn write(out: &mut impl Write, format: Format, entry: &Entry) -> io::Result<()> {
    let (origin, record) = (entry.origin(), &entry.record);
    match format {
        Format::Json => write_json(out, &JsonRecord { origin, fields: record.into() }),
        Format::Csv => writeln!(out, "{}", origin.csv_row().record(record).finish()),
        _ => out.write_all(format.write(record).as_bytes()),
    }
}

fn write_json(out: &mut impl Write, row: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, row)?;
    out.write_all(b"\n")
}
