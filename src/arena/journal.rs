//! The GGF file of a match: one game a line, each appended as it ends.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::outcome::{Outcome, match_stamp};
use crate::notation::{Record, ggf};

/// A match's file, locked and open for more games.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
}

/// What a file holds.
#[derive(Default)]
struct Contents {
    outcomes: Vec<Outcome>,
    /// The bytes before a torn last record, or all of them.
    sound_length: u64,
    lacks_line_end: bool,
}

impl Journal {
    /// Opens or creates the file of a match, and returns the games in it. A torn last record is cut
    /// off, but only once the file has proved to be this match's.
    pub fn open(path: &Path, match_id: &str) -> anyhow::Result<(Self, Vec<Outcome>)> {
        let (file, outcomes) = reopen(path, match_id)
            .with_context(|| format!("cannot keep this match in {}", path.display()))?;
        Ok((Self { file, path: path.to_owned() }, outcomes))
    }

    /// The games in a file, which a match may still be writing.
    pub fn read(path: &Path) -> anyhow::Result<Vec<Outcome>> {
        let contents = File::open(path).map_err(From::from).and_then(|file| scan(&file, ""));
        Ok(contents.with_context(|| format!("cannot read {}", path.display()))?.outcomes)
    }

    /// One unbuffered write: a kill loses no finished game, and tears at most the last line.
    pub fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let line = ggf::write(record) + "\n";
        let written = self.file.write_all(line.as_bytes());
        written.with_context(|| format!("cannot add a game to {}", self.path.display()))
    }
}

fn reopen(path: &Path, match_id: &str) -> anyhow::Result<(File, Vec<Outcome>)> {
    let mut file =
        OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    ensure!(file.metadata()?.is_file(), "it is not a regular file");
    // Some network file systems have no locks, and a match may go on without.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another match is writing to it");
    }
    let Contents { outcomes, sound_length, lacks_line_end } = scan(&file, match_id)?;
    if let Some(other) = outcomes.iter().find(|outcome| outcome.match_id != match_id) {
        bail!("it holds a different match, with other {}", difference(&other.match_id, match_id));
    }
    if sound_length < file.metadata()?.len() {
        file.set_len(sound_length)?;
    }
    file.seek(SeekFrom::End(0))?;
    if lacks_line_end {
        file.write_all(b"\n")?;
    }
    Ok((file, outcomes))
}

fn difference(id: &str, other_id: &str) -> &'static str {
    if id.split('-').next() == other_id.split('-').next() {
        "openings or another seed"
    } else {
        "engines, settings or clocks"
    }
}

/// `match_id` serves to recognise a torn first record. If it is empty, any match's will do.
fn scan(file: &File, match_id: &str) -> anyhow::Result<Contents> {
    let mut reader = BufReader::new(file);
    let mut contents = Contents::default();
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        if reader.read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        match ggf::parse(line) {
            Ok(record) => {
                let outcome =
                    Outcome::of(&record).map_err(|why| anyhow!("line {number}: {why}"))?;
                contents.outcomes.push(outcome);
            }
            Err(_) if line.is_empty() => {}
            Err(_) if reader.fill_buf()?.is_empty() && is_torn(line, &contents, match_id) => break,
            Err(why) => bail!("line {number}: {why}"),
        }
        contents.sound_length += bytes.len() as u64;
        contents.lacks_line_end = !bytes.ends_with(b"\n");
    }
    Ok(contents)
}

/// Whether a last line that does not parse is the beginning of one of our records. With no whole
/// game before it to vouch for the file, it must begin as this match's records do.
fn is_torn(line: &str, before: &Contents, match_id: &str) -> bool {
    let (line, start) = if before.outcomes.is_empty() {
        (line, format!("(;GM[Othello]PC[{}", match_stamp(match_id)))
    } else {
        // A power cut can leave zeros where the data should be.
        (line.trim_end_matches('\0'), "(;".to_owned())
    };
    !line.ends_with(";)") && (line.starts_with(&start) || start.starts_with(line))
}
