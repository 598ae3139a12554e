//! Checksums that tell whether an engine is still the one that played a match's earlier games.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::str::FromStr;
use std::{fmt, iter};

use super::settings::EngineSettings;

/// Suffixes of options that name a file which the engine writes. Such files are left out of the
/// checksum.
const WRITTEN: [&str; 3] = ["log", "log-file", "learn-file"];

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
        let files = iter::once(program_checksum(engine)).chain(named).flatten();
        Self {
            settings: crc32fast::hash(engine.identity().to_string().as_bytes()),
            files: crc32fast::hash(&files.flat_map(u32::to_le_bytes).collect::<Vec<_>>()),
        }
    }
}

/// `None` if the program cannot be read.
pub(super) fn program_checksum(engine: &EngineSettings) -> Option<u32> {
    let folder = std::path::absolute(engine.folder.as_deref().unwrap_or(Path::new("."))).ok()?;
    file_checksum(&which::which_in(&engine.program, std::env::var_os("PATH"), folder).ok()?).ok()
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
