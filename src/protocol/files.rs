//! The files that a command of a protocol names.

use std::path::Path;

use anyhow::{Context, ensure};

use crate::notation::{Reader, Record};

/// Refuses a pipe or a device, on which the engine could wait for ever.
pub(super) fn regular_file(path: &Path) -> anyhow::Result<&Path> {
    let metadata = path.metadata().with_context(|| path.display().to_string())?;
    ensure!(metadata.is_file(), "{} is not a regular file", path.display());
    Ok(path)
}

pub(super) fn first_record(path: &Path) -> anyhow::Result<Record> {
    Ok(Reader::open(regular_file(path)?)?.with_gogui().next().context("it holds no game")??)
}
