//! `outflank repertoire build`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};

use super::files::{COLOR_HELP, KnownArgs, color_of, open, too_many_known};
use super::scoring::{ScoringArgs, movetime_help};
use crate::book::Repertoire;
use crate::cli::stderr::tell;
use crate::coach::repertoire::{Goal, Plan, Proposal, write};
use crate::game::Color;
use crate::notation::{Format, Record, printable};
use crate::review::counted;
use crate::storage::{check_output, file_beside, regular_file, save_atomically};

const DEFAULT_POSITIONS: usize = 100;
/// The most positions whose lines fit within the size limit of one record.
const MAX_POSITIONS: usize = 20_000;

#[derive(Debug, Args)]
#[command(mut_arg("movetime", movetime_help))]
pub(in crate::cli) struct Build {
    #[arg(long, value_name = "black|white", alias = "colour", help = COLOR_HELP)]
    #[arg(required_unless_present = "keep")]
    color: Option<Color>,

    /// Keep the lines and comments of this repertoire, and add to them
    #[arg(value_name = "REPERTOIRE")]
    keep: Option<PathBuf>,

    #[command(flatten)]
    known: KnownArgs,

    /// Stop at this many positions to learn, those kept included [default: 100, without --share]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_POSITIONS as u64))]
    positions: Option<usize>,

    /// Stop once this share of the replies has an answer: 0.8 or 80%
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    share: Option<f64>,

    /// Prepare for the replies through this move, counting both sides' moves
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_MOVES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=40))]
    moves: u32,

    /// Always take the most played move within the margin
    #[arg(long)]
    most_played: bool,

    /// Save it in a new file, or in REPERTOIRE itself [default: stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The format to write [default: sgf if the name of --out or else of REPERTOIRE ends so, or pgn]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,

    #[command(flatten)]
    scoring: ScoringArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Target {
    Pgn,
    Sgf,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.parse::<f64>().ok().map(|number| number / whole);
    share.filter(|&it| it > 0.0 && it <= 1.0).ok_or("expected a share such as 0.8 or 80%")
}

impl Build {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let cannot_write = |path: &Path| format!("cannot write {}", path.display());
        if let Some(path) = &self.out {
            self.check_output(path).with_context(|| cannot_write(path))?;
        }
        let mut records = Vec::new();
        let kept = match self.keep.as_slice() {
            [] => Repertoire::read([], self.color)?,
            paths => open(paths, self.color, |record| records.push(record.clone()))?,
        };
        let rewritten = write(&records, self.format());
        let proposal = self.propose(&kept, records)?;
        let text = write(&proposal.records, self.format());
        let Proposal { positions, added, coverage, loss, .. } = proposal;
        let (positions, percent) = (counted(positions, "position"), 100.0 * coverage);
        let covered = format!("{percent:.1}% of the replies through move {}", self.moves);
        if let Some(path) = &self.out {
            keep_copy(path, &rewritten).with_context(|| cannot_write(path))?;
            save_atomically(path, text.as_bytes()).with_context(|| cannot_write(path))?;
            let name = printable(&path.display().to_string());
            writeln!(
                io::stdout(),
                "{name}: {positions} to learn, {added} of them new, answer {covered}.\n\
                 The new moves lose {:.1} discs in an average game.",
                loss.abs()
            )?;
        } else {
            io::stdout().write_all(text.as_bytes())?;
        }
        if self.share.is_some() && !proposal.meets_coverage {
            tell(format_args!("--share is not reached: with {positions} it answers {covered}"));
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Refuses to replace any file but the repertoire that is being extended.
    fn check_output(&self, path: &Path) -> anyhow::Result<()> {
        check_output(path, &self.known.known, b"")?;
        let has_text = path.is_file() && path.metadata()?.len() > 0;
        let is_kept = self.keep.as_deref().and_then(regular_file) == regular_file(path);
        ensure!(!has_text || is_kept, "it would be lost; to add to it, name it before --known too");
        let is_writable = ["pgn", "sgf"].iter().any(|format| has_extension(path, format));
        ensure!(!has_text || is_writable, "only a .pgn or .sgf file is replaced; name a new file");
        Ok(())
    }

    fn propose(&self, kept: &Repertoire, records: Vec<Record>) -> anyhow::Result<Proposal> {
        let color = color_of(kept)?;
        let games = self.known.read(color, self.moves)?;
        let most = if self.share.is_some() { MAX_POSITIONS } else { DEFAULT_POSITIONS };
        let goal = Goal { positions: self.positions.unwrap_or(most), coverage: self.share };
        let plan = Plan { color, goal, margin: self.scoring.margin, most_played: self.most_played };
        let proposal = self.scoring.with_judge(|judge| plan.build(kept, records, &games, judge))?;
        let proposal = proposal.map_err(too_many_known)?;
        ensure!(!proposal.records.is_empty(), "no game of --known begins at the standard start");
        if proposal.added == 0 && self.positions.is_none() && proposal.positions >= most {
            tell(format_args!("nothing is added: give --positions above {}", proposal.positions));
        }
        Ok(proposal)
    }

    fn format(&self) -> Format {
        let named = self.out.as_ref().or(self.keep.as_ref());
        match self.to {
            Some(Target::Sgf) => Format::Sgf,
            None if named.is_some_and(|path| has_extension(path, "sgf")) => Format::Sgf,
            _ => Format::Pgn,
        }
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// Copies a file before it is replaced, unless it is the same as its records `rewritten`. Records
/// hold neither a file's layout nor the notes between them.
fn keep_copy(path: &Path, rewritten: &str) -> io::Result<()> {
    let old = if path.is_file() { fs::read(path)? } else { Vec::new() };
    let mut names = (1..).map_while(|number| file_beside(path, &format!("{number}.bak")));
    if !old.is_empty()
        && old != rewritten.as_bytes()
        && let Some(copy) = names.find(|name| !name.exists())
    {
        fs::File::create_new(&copy)?.set_permissions(fs::metadata(path)?.permissions())?;
        save_atomically(&copy, &old[..])?;
        let name = printable(&copy.display().to_string());
        writeln!(io::stdout(), "The file as it was is kept as {name}.")?;
    }
    Ok(())
}
