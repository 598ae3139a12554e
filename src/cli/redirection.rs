//! Keeps stdout, stderr and the log out of the files that a command reads or writes.

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ArgMatches;
use same_file::Handle;

use crate::storage::regular_file;

const LOG_FILE: &str = "log_file";

/// Refuses a command that would write a stream into one of its own files. `convert *.txt > all.txt`
/// would read its own output without end, and `solve a.obf --log-file a.obf` would damage it.
pub(super) fn check<'a>(
    paths: impl Iterator<Item = &'a Path>,
    log_file: Option<&Path>,
) -> anyhow::Result<()> {
    let streams = [
        ("stdout", Handle::stdout().ok()),
        ("stderr", Handle::stderr().ok()),
        ("the log", log_file.and_then(regular_file)),
    ];
    // Windows cannot tell a pipe from a file here, and its shells do not share a file in this way.
    let is_file =
        |stdin: &Handle| cfg!(unix) && stdin.as_file().metadata().is_ok_and(|it| it.is_file());
    let stdin = Handle::stdin().ok().filter(is_file).map(|stdin| (Path::new("stdin"), stdin));
    let files = paths.filter_map(|path| Some((path, regular_file(path)?)));
    for (path, file) in files.chain(stdin) {
        if let Some((name, _)) = streams.iter().find(|(_, stream)| stream.as_ref() == Some(&file)) {
            bail!("cannot use {}: it is also where {name} goes", path.display());
        }
    }
    Ok(())
}

/// Every path among the arguments of a command and its subcommands, but the log's.
pub(super) fn paths(arguments: &ArgMatches) -> impl Iterator<Item = &Path> {
    let commands = std::iter::successors(Some(arguments), |outer| Some(outer.subcommand()?.1));
    commands.flat_map(|command| {
        let ids = command.ids().map(clap::Id::as_str).filter(|&id| id != LOG_FILE);
        let values = ids.filter_map(|id| command.try_get_many::<PathBuf>(id).ok()?);
        values.flatten().map(PathBuf::as_path)
    })
}
