//! Counts the files of one match together.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::file::MatchFile;
use super::lineup::Lineup;
use super::standings::Standings;

/// The standings, and how many games were in more than one place. Those count once.
pub(crate) fn merge(paths: &[PathBuf], accepts_changes: bool) -> anyhow::Result<(Standings, u64)> {
    let mut standings = Standings::default();
    let (mut first, mut lineup) = (None, Lineup::default());
    let mut repeats = 0;
    for path in paths {
        let mut own = Lineup::default();
        MatchFile::read(path, |finished| {
            own.add(&finished);
            let (match_id, origin) = first.get_or_insert_with(|| (finished.match_id.clone(), path));
            let origin = origin.display();
            ensure!(finished.match_id == *match_id, "it holds a different match from {origin}");
            repeats += u64::from(!standings.add(&finished)?);
            Ok(())
        })?;
        let merged = lineup.merge(own, accepts_changes);
        merged
            .with_context(|| format!("cannot merge {} with the files before it", path.display()))?;
    }
    Ok((standings, repeats))
}
