//! The GGF file of a match: one game a line, each appended as it ends.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::config::MatchConfig;
use super::finished_game::{FinishedGame, match_stamp};
use super::lineup::Lineup;
use crate::lines::{InputLines, TooLong};
use crate::notation::{Record, ggf};
use crate::storage::WriteLock;

/// A match's file, locked and open for more games.
pub(crate) struct MatchFile {
    file: File,
    path: PathBuf,
    _lock: WriteLock,
}

/// How a file ends.
#[derive(Default)]
struct Tail {
    /// The bytes before a torn last record, or all of them.
    valid_length: u64,
    lacks_line_end: bool,
}

impl MatchFile {
    /// Opens or creates the file of a match, and gives `take` the games in it. A torn last record
    /// is cut off, but only once the file has proved to be this match's.
    pub fn open(
        path: &Path,
        config: &MatchConfig,
        accepts_changes: bool,
        take: impl FnMut(FinishedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let (file, _lock) = reopen(path, config, accepts_changes, take)
            .with_context(|| format!("cannot keep this match in {}", path.display()))?;
        Ok(Self { file, path: path.to_owned(), _lock })
    }

    /// If the file holds a match, adapts `config` to continue it, perhaps with more engines. Errors
    /// in the file are left for [`Self::open`] to report.
    pub fn join(path: &Path, config: &mut MatchConfig) {
        let (mut lineup, mut match_id) = (Lineup::default(), None);
        let note = |finished: FinishedGame| {
            lineup.add(&finished);
            match_id = Some(finished.match_id);
            Ok(())
        };
        if path.is_file()
            && Self::read(path, note).is_ok()
            && let Some(match_id) = match_id
        {
            config.join(&match_id, |name| lineup.number_of(name));
        }
    }

    /// Gives `take` the games in a file, which a match may still be writing.
    pub fn read(
        path: &Path,
        take: impl FnMut(FinishedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let read = File::open(path).map_err(From::from).and_then(|it| Self::read_from(it, take));
        read.with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn read_from(
        file: impl Read,
        take: impl FnMut(FinishedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        scan(file, "", take).map(drop)
    }

    /// One unbuffered write: a kill loses no finished game, and tears at most the last line.
    pub fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let line = ggf::write(record) + "\n";
        let written = self.file.write_all(line.as_bytes());
        written.with_context(|| format!("cannot add a game to {}", self.path.display()))
    }
}

fn reopen(
    path: &Path,
    config: &MatchConfig,
    accepts_changes: bool,
    mut take: impl FnMut(FinishedGame) -> anyhow::Result<()>,
) -> anyhow::Result<(File, WriteLock)> {
    let (match_id, mut lineup) = (config.match_id(), Lineup::default());
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    ensure!(file.metadata()?.is_file(), "it is not a regular file");
    let lock = WriteLock::acquire(path)?;
    let Tail { valid_length, lacks_line_end } = scan(&file, &match_id, |finished| {
        let other = difference(&finished.match_id, &match_id);
        ensure!(finished.match_id == match_id, "it holds a different match, with other {other}");
        lineup.add(&finished);
        take(finished)
    })?;
    lineup.check_against(&Lineup::of(config), accepts_changes)?;
    if valid_length < file.metadata()?.len() {
        file.set_len(valid_length)?;
    }
    file.seek(SeekFrom::End(0))?;
    if lacks_line_end {
        file.write_all(b"\n")?;
    }
    Ok((file, lock))
}

fn difference(id: &str, other_id: &str) -> &'static str {
    if id.split('-').next() == other_id.split('-').next() {
        "openings or another seed"
    } else {
        "engines, settings or clocks"
    }
}

/// `match_id` serves to recognise a torn first record. If it is empty, any match's will do.
fn scan(
    file: impl Read,
    match_id: &str,
    mut take: impl FnMut(FinishedGame) -> anyhow::Result<()>,
) -> anyhow::Result<Tail> {
    let mut lines = InputLines::new(BufReader::new(file)).zip(1u64..);
    let (mut tail, mut is_first) = (Tail::default(), true);
    while let Some((line, number)) = lines.next() {
        let line = line?;
        let may_be_torn = is_torn(&line.text, is_first, match_id);
        ensure!(!line.truncated || (may_be_torn && !is_first), "line {number}: {TooLong}");
        match ggf::parse(&line.text) {
            Ok(record) => {
                take(FinishedGame::of(&record).map_err(|why| anyhow!("line {number}: {why}"))?)?;
                is_first = false;
            }
            Err(_) if line.text.is_empty() => {}
            Err(_) if may_be_torn && lines.next().is_none() => break,
            Err(why) => bail!("line {number}: {why}"),
        }
        tail.valid_length += line.length as u64;
        tail.lacks_line_end = !line.has_break;
    }
    Ok(tail)
}

/// Whether a last line that does not parse is the beginning of one of our records. The first line
/// must also have this match's id, since nothing else shows that the file is ours.
fn is_torn(line: &str, is_first: bool, match_id: &str) -> bool {
    let (line, start) = if is_first {
        (line, format!("(;GM[Othello]PC[{}", match_stamp(match_id)))
    } else {
        // A power cut can leave zeros where the data should be.
        (line.trim_end_matches('\0'), "(;".to_owned())
    };
    !line.ends_with(";)") && (line.starts_with(&start) || start.starts_with(line))
}
