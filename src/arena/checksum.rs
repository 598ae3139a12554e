//! Checksums that tell whether an engine is still the one that played a match's earlier games.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::str::FromStr;
use std::{fmt, iter};

use super::settings::EngineSettings;

/// Suffixes of options that name a file which the engine writes. Such files are left out of the
/// checksum.
const WRITTEN: [&str; 3] = ["log", "log-file", "learn-file"];
/// Suffixes of programs that another program runs, and that need not be executable.
const INTERPRETED: [&str; 6] = [".py", ".js", ".mjs", ".sh", ".jar", ".exe"];

/// Written `SETTINGS:FILES`, in hexadecimal. Records store it, so its inputs must not change
/// between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EngineChecksum {
    pub settings: u32,
    /// Of the program, and of the files that `cmd=` and `init=` name.
    pub files: u32,
}

impl EngineChecksum {
    pub(super) fn of(engine: &EngineSettings) -> Self {
        let folder = engine.folder.as_deref().unwrap_or(Path::new(""));
        let named = inputs(engine).map(|word| file_checksum(&folder.join(word)).ok());
        let files =
            iter::once(program_checksum(engine, engine.program.as_ref())).chain(named).flatten();
        Self {
            settings: crc32fast::hash(engine.identity().to_string().as_bytes()),
            files: crc32fast::hash(&files.flat_map(u32::to_le_bytes).collect::<Vec<_>>()),
        }
    }
}

/// The engine's program, and each argument that is one, as after `nice` or `python3`.
#[derive(Clone, Debug)]
pub(super) struct Programs(Vec<Option<u32>>);

impl Programs {
    pub fn of(engine: &EngineSettings) -> Self {
        let folder = engine.folder.as_deref().unwrap_or(Path::new(""));
        let checksum = |word: &str| match INTERPRETED.iter().any(|end| word.ends_with(end)) {
            true => file_checksum(&folder.join(word)).ok(),
            false => program_checksum(engine, word.as_ref()),
        };
        let arguments = engine.arguments.iter().map(|word| checksum(word));
        Self(
            iter::once(program_checksum(engine, engine.program.as_ref()))
                .chain(arguments)
                .collect(),
        )
    }

    /// Whether any program has changed. One that was unreadable on either side is ignored.
    pub fn differ(&self, other: &Self) -> bool {
        iter::zip(&self.0, &other.0).any(|both| matches!(both, (Some(a), Some(b)) if a != b))
    }
}

/// `None` unless the word names an executable file that can be read.
fn program_checksum(engine: &EngineSettings, word: &OsStr) -> Option<u32> {
    let folder = std::path::absolute(engine.folder.as_deref().unwrap_or(Path::new("."))).ok()?;
    file_checksum(&which::which_in(word, std::env::var_os("PATH"), folder).ok()?).ok()
}

/// The words that may name a file that the engine reads. `--weights=FILE` counts as two words.
fn inputs(engine: &EngineSettings) -> impl Iterator<Item = &str> {
    let init = engine.init.iter().flat_map(|command| command.split_whitespace());
    let words = engine.arguments.iter().map(String::as_str).chain(init);
    let words = words.flat_map(|word| word.splitn(if word.starts_with('-') { 2 } else { 1 }, '='));
    let with_option = iter::once("").chain(words.clone()).zip(words);
    with_option.filter_map(|(option, word)| {
        (!WRITTEN.iter().any(|end| option.ends_with(end))).then_some(word)
    })
}

fn file_checksum(path: &Path) -> io::Result<u32> {
    // Opening a pipe could block, and a device may have no end.
    if !path.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let part @ [_, ..] = file.fill_buf()? {
        hasher.update(part);
        let length = part.len();
        file.consume(length);
    }
    Ok(hasher.finalize())
}

impl fmt::Display for EngineChecksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}:{:08x}", self.settings, self.files)
    }
}

impl FromStr for EngineChecksum {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (settings, files) = text.split_once(':').unwrap_or_default();
        let number = |text| u32::from_str_radix(text, 16);
        Ok(Self { settings: number(settings)?, files: number(files)? })
    }
}
