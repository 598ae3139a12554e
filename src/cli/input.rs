//! The records that a command works on: files, stdin or `--position`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, ensure};
use either::Either;
use encoding_rs::Encoding;
use serde::Serialize;

use super::origin::{Origin, Turn};
use super::stderr::tell;
use crate::game::Game;
use crate::notation::{DateOrder, FileNumber, ReadError, Reader, Record, Repeats};
use crate::review::counted;

/// The name that stands for stdin among files.
pub(super) const STDIN: &str = "-";

#[derive(Clone, Debug, clap::Args)]
pub(super) struct InputArgs {
    /// Files of games or positions, in any supported format; - or none reads stdin
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,

    /// One board line or transcript, in place of files; quote it if it has spaces
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "inputs")]
    pub position: Option<String>,

    /// The encoding of text files, such as shift_jis, gbk or windows-1250 [default: found by content]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<&'static Encoding>,
}

fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("not an encoding; try utf-8, shift_jis, euc-jp, gbk, big5, euc-kr or windows-1252")
}

/// A record, and where it came from.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// The file as the user named it, `-` for stdin, or `--position`.
    pub source: String,
    /// The place in that source, from 1.
    pub index: usize,
    pub file: FileNumber,
    pub record: Record,
    /// With `--every-position`, the record is the game so far, and this says what came next.
    pub turn: Option<Turn>,
}

impl Entry {
    pub fn origin(&self) -> Origin<'_> {
        Origin { source: &self.source, index: self.index, turn: self.turn.as_ref() }
    }
}

/// What `--error-rows` writes in the place of a refused record.
#[derive(Debug, Serialize)]
pub(super) struct ErrorRow {
    source: String,
    /// A file that cannot be opened has none.
    index: Option<usize>,
    error: String,
}

pub(super) type Item = Result<Entry, ErrorRow>;

/// Whether any input was refused. Its clones share the answer.
#[derive(Clone, Debug, Default)]
pub(super) struct Refusals(Arc<AtomicBool>);

impl Refusals {
    /// Tells the user, and remembers.
    pub fn add(&self, message: impl std::fmt::Display) {
        self.0.store(true, Ordering::Relaxed);
        tell(message);
    }

    /// Remembers a refusal that has a row. Only the first is told, since a program that reads the
    /// rows may never empty its pipe for stderr.
    pub fn note_row(&self) {
        if !self.0.swap(true, Ordering::Relaxed) {
            tell("some input is refused: see the rows that have an \"error\"");
        }
    }

    /// Fails if there was any, for work that a missing record would silently change.
    pub fn require_none(&self) -> anyhow::Result<()> {
        ensure!(!self.0.load(Ordering::Relaxed), "not all could be read");
        Ok(())
    }

    /// The exit status, once the entries have been read.
    pub fn status(&self) -> ExitCode {
        if self.0.load(Ordering::Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// What a command knows and needs of the records' dates.
#[derive(Clone, Copy, Default)]
pub(super) struct Dates {
    pub order: Option<DateOrder>,
    /// Whether they are worth reading ahead for, even on stdin.
    pub are_needed: bool,
}

/// Each with the number of its file in an archive.
type Records = Box<dyn Iterator<Item = (usize, Result<Record, ReadError>)> + Send>;

impl InputArgs {
    /// Files that an option names.
    pub fn of_files(inputs: Vec<PathBuf>) -> Self {
        Self { inputs, position: None, encoding: None }
    }

    /// Streams the good records in order. The others go to `refusals` as they are met.
    pub fn entries(&self, refusals: &Refusals) -> impl Iterator<Item = Entry> + Send + use<> {
        self.items(refusals, false).flatten()
    }

    /// As [`Self::entries`], but with `error_rows` each refused record keeps its place.
    pub fn items(
        &self,
        refusals: &Refusals,
        error_rows: bool,
    ) -> impl Iterator<Item = Item> + Send + use<> {
        self.dated_items(refusals, error_rows, Dates::default())
    }

    pub fn dated_items(
        &self,
        refusals: &Refusals,
        error_rows: bool,
        dates: Dates,
    ) -> impl Iterator<Item = Item> + Send + use<> {
        let refusals = refusals.clone();
        self.sources(dates).enumerate().flat_map(move |(input, (source, records))| {
            let records = match records {
                Ok(records) => records,
                Err(error) if error_rows => {
                    let row = ErrorRow { source, index: None, error: error.to_string() };
                    return Either::Left(Some(Err(row)).into_iter());
                }
                Err(error) => {
                    refusals.add(format_args!("{source}: {error}"));
                    return Either::Left(None.into_iter());
                }
            };
            let refusals = refusals.clone();
            Either::Right(records.zip(1..).filter_map(
                move |((member, record), index)| match record {
                    Ok(record) => {
                        let (source, file) = (source.clone(), (input, member));
                        Some(Ok(Entry { source, index, file, record, turn: None }))
                    }
                    Err(error) if error_rows => {
                        let error = error.cause().to_string();
                        Some(Err(ErrorRow { source: source.clone(), index: Some(index), error }))
                    }
                    Err(error) if error.is_implied => None,
                    Err(error) => {
                        refusals.add(format_args!("{source}: {error}"));
                        None
                    }
                },
            ))
        })
    }

    /// Each source's name and records. A file is opened only when its turn comes.
    fn sources(
        &self,
        dates: Dates,
    ) -> impl Iterator<Item = (String, io::Result<Records>)> + Send + use<> {
        let mut paths = self.inputs.clone();
        if paths.is_empty() && self.position.is_none() {
            paths.push(STDIN.into());
        }
        let typed = self
            .position
            .as_deref()
            .map(|text| ("--position".to_owned(), typed(text, dates.order)));
        let encoding = self.encoding;
        let files = paths
            .into_iter()
            .map(move |path| (path.display().to_string(), open(&path, encoding, dates)));
        typed.into_iter().chain(files)
    }
}

/// Why games cannot be kept.
pub(super) const NO_MEMORY: &str = "they do not fit in memory";

/// Gives `take` every game in some files, and fails if any is refused. A record that repeats one in
/// another file is left out.
pub(super) fn read_all(
    inputs: Vec<PathBuf>,
    mut take: impl FnMut(Game) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (refusals, mut repeats) = (Refusals::default(), Repeats::of_games());
    let entries = InputArgs::of_files(inputs).entries(&refusals);
    for entry in entries {
        if !repeats.is_repeat(&entry.record, entry.file).context(NO_MEMORY)? {
            take(entry.record.game)?;
        }
    }
    tell_repeats(&repeats);
    refusals.require_none()
}

pub(super) fn tell_repeats(repeats: &Repeats) {
    if repeats.count > 0 {
        let games = counted(repeats.count, "game");
        tell(format_args!("left out {games} as repeats of records in another file"));
    }
}

/// The game of a command that takes `--position` and no more, or else the start.
pub(super) fn lone_game(position: Option<&str>) -> anyhow::Result<Game> {
    position.map_or_else(|| Ok(Game::default()), typed_game).context("--position")
}

/// The one game or position in a text that a person typed.
pub(super) fn typed_game(text: &str) -> anyhow::Result<Game> {
    let mut records =
        typed(text, None)?.map(|(_, record)| record).collect::<Result<Vec<_>, _>>()?;
    ensure!(records.len() == 1, "expected one game or position, found {}", records.len());
    Ok(records.remove(0).game)
}

/// The text of `--position`. Any format will do, but text that is none is a mistake, not a title.
fn typed(text: &str, order: Option<DateOrder>) -> io::Result<Records> {
    let reader = Reader::new(text.as_bytes()).with_encoding(Some(encoding_rs::UTF_8));
    let records: Vec<_> = reader.with_dates(order, false).collect();
    if let [Err(error)] = &records[..]
        && error.line().is_none()
    {
        let record = Record::from(text.parse::<Game>().map_err(io::Error::other)?);
        return Ok(Box::new(std::iter::once((0, Ok(record)))));
    }
    Ok(Box::new(records.into_iter().map(|record| (0, record))))
}

/// Opens a file of games. Moves given in place of its name are a common mistake.
pub(super) fn open_file(path: &Path) -> io::Result<Reader<File>> {
    Reader::open(path).map_err(|error| match path.to_str().map(str::parse::<Game>) {
        Some(Ok(_)) => io::Error::other(format!("{error}; moves go after --position")),
        _ => error,
    })
}

fn open(path: &Path, encoding: Option<&'static Encoding>, dates: Dates) -> io::Result<Records> {
    fn records(mut reader: Reader<impl Read + Send + 'static>) -> Records {
        Box::new(std::iter::from_fn(move || reader.next().map(|it| (reader.member(), it))))
    }
    // A named pipe is as live as stdin.
    let is_live = !dates.are_needed && (path == Path::new(STDIN) || !path.is_file());
    if path != Path::new(STDIN) {
        return Ok(records(
            open_file(path)?.with_encoding(encoding).with_dates(dates.order, is_live),
        ));
    }
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        tell(format_args!("reading games or positions from the keyboard, until {key}"));
    }
    Ok(records(Reader::new(io::stdin()).with_encoding(encoding).with_dates(dates.order, is_live)))
}
