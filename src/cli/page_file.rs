//! The file that `--html` names.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::storage::check_output;

/// Refuses a path that is an input, or holds something other than a page. A file that is named as
/// a page may be replaced, whatever it holds.
pub(super) fn check<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    let is_named_so = path.extension().is_some_and(|it| it == "html" || it == "htm");
    let magic = if is_named_so { "" } else { "<!doctype html>" };
    check_output(path, inputs, magic.as_bytes()).with_context(|| refusal(path))
}

pub(super) fn refusal(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
