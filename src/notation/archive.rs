//! The records of a zip archive: those of each file in it, in turn.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use memchr::memmem;
use zip::ZipArchive;

use super::file::{self, FileRecords, Options, Refusal, peek};
use super::formats::wthor::{self, FindFile};
use super::{ParseError, Record, limits, printable};
use crate::storage::read_up_to;

/// Files that mark a spreadsheet or a text document, whose XML would be misread as games.
const DOCUMENT_MARKS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

pub(super) struct Archive {
    /// In memory, since its index is at its end and a pipe cannot seek.
    zip: ZipArchive<Cursor<Vec<u8>>>,
    paths: Vec<String>,
    /// How many of the files have been begun.
    pub begun: usize,
    current: Option<FileRecords<Cursor<Vec<u8>>>>,
    options: Options,
}

fn damaged(error: impl ToString) -> ParseError {
    ParseError::new(format!("cannot unzip: {}", printable(&error.to_string())))
}

fn read_whole(mut input: impl Read, what: &str) -> Result<Vec<u8>, ParseError> {
    let bytes = read_up_to(&mut input, limits::ARCHIVE + 1).map_err(damaged)?;
    if bytes.len() > limits::ARCHIVE {
        let too_long = limits::too_long(what, limits::ARCHIVE);
        return Err(ParseError::new(format!("{too_long}; unpack it first")));
    }
    Ok(bytes)
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// Whether a path is no folder, no hidden file, and no list of WTHOR's names.
fn may_hold_records(path: &str) -> bool {
    let name = file_name(path);
    !name.is_empty() && !name.starts_with('.') && !wthor::is_name_list(name)
}

/// Refuses an archive whose index would hide some files. Concatenated archives list only one
/// archive's files, and of several files with one name only the last is found.
fn check_all_listed(bytes: &[u8]) -> Result<(), ParseError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let listed = zip.len();
    let span = |index| {
        let file = zip.by_index_raw(index).ok()?;
        let start = file.data_start()?;
        Some((start, start.saturating_add(file.compressed_size())))
    };
    let contents = BTreeMap::from_iter((0..listed).filter_map(span));
    let is_content = |at: u64| contents.range(..=at).next_back().is_some_and(|(_, &end)| at < end);
    let headers = memmem::find_iter(bytes, b"PK\x03\x04").filter(|&at| !is_content(at as u64));
    match headers.count() {
        files if files > listed => Err(ParseError::new(format!(
            "the zip holds {files} files but lists {listed}, as when archives are joined or a name \
             is repeated; give each archive or file by itself"
        ))),
        _ => Ok(()),
    }
}

fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

impl Archive {
    pub fn new(input: impl Read, options: Options) -> Result<Self, ParseError> {
        let bytes = read_whole(input, "the archive")?;
        check_all_listed(&bytes)?;
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let paths = zip.file_names().map(|path| path.map(String::from));
        let paths: Vec<String> = paths.collect::<Result<_, _>>().map_err(damaged)?;
        if paths.iter().any(|path| DOCUMENT_MARKS.contains(&path.as_str())) {
            return Err(ParseError::new("a spreadsheet or a document; save it as CSV or text"));
        }
        Ok(Self { zip, paths, begun: 0, current: None, options })
    }

    /// `find` is asked for the lists of WTHOR's names that the archive lacks.
    pub fn next(&mut self, find: FindFile) -> Option<Result<Record, Refusal>> {
        let record = loop {
            if let Some(record) = self.current.as_mut().and_then(Iterator::next) {
                break record;
            }
            self.current = None;
            let index =
                (self.begun..self.paths.len()).find(|&at| may_hold_records(&self.paths[at]))?;
            self.begun = index + 1;
            match self.open(index, find) {
                Ok(records) => self.current = Some(records),
                Err(cause) => break Err(cause.into()),
            }
        };
        Some(record.map_err(|refusal| {
            let path: String = printable(&self.paths[self.begun - 1]).chars().take(100).collect();
            Refusal { cause: ParseError::new(format!("in {path}: {}", refusal.cause)), ..refusal }
        }))
    }

    fn open(
        &mut self,
        index: usize,
        find: FindFile,
    ) -> Result<FileRecords<Cursor<Vec<u8>>>, ParseError> {
        let (input, options) = (peek(Cursor::new(self.unpack(index)?))?, self.options);
        file::records(input, options, &mut |names| {
            let inside = self.name_list(index, names);
            inside.and_then(|index| self.unpack(index).ok()).or_else(|| find(names))
        })
    }

    /// The WTHOR name list for a file of games: the one in its folder or the nearest folder above.
    /// Failing that, the archive's only list, unless that has games of its own beside it.
    fn name_list(&self, games: usize, names: &[String]) -> Option<usize> {
        let is_list = |path| names.iter().any(|name| file_name(path).eq_ignore_ascii_case(name));
        let lists: Vec<_> = (0..self.paths.len()).filter(|&at| is_list(&self.paths[at])).collect();
        let place = |index: usize| folder(&self.paths[index]);
        let above = lists.iter().rev().filter(|&&list| place(games).starts_with(place(list)));
        let has_games = |list| {
            let is_games = |path: &String| path.to_lowercase().ends_with(".wtb");
            self.paths.iter().any(|path| is_games(path) && folder(path) == place(list))
        };
        match (above.max_by_key(|&&list| place(list).len()), &lists[..]) {
            (Some(&nearest), _) => Some(nearest),
            (None, &[only]) if !has_games(only) => Some(only),
            _ => None,
        }
    }

    fn unpack(&mut self, index: usize) -> Result<Vec<u8>, ParseError> {
        read_whole(self.zip.by_index(index).map_err(damaged)?, "the file")
    }
}
