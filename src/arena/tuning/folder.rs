//! The folder of a tuning: a file of games for each shard, and the settings that give them meaning.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::parameter_file::{own_parameters, read_parameters};
use super::spsa::{Spsa, TunedParameter};
use crate::arena::{Lineup, MatchFile};
use crate::storage::save_atomically;

const SETTINGS_FILE: &str = "tuning.json";

/// With the games, these determine the tuned values.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Settings {
    pub match_id: String,
    /// The lines of their table, with the values at the start.
    pub parameters: Vec<String>,
    pub games: u64,
    pub full_win: u32,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let parameters = lines(&own_parameters());
        Self { match_id: String::new(), parameters, games: 20_000, full_win: 1, seed: 0 }
    }
}

pub(crate) fn lines(parameters: &[TunedParameter]) -> Vec<String> {
    parameters.iter().map(|parameter| format!("{parameter:#}")).collect()
}

impl Settings {
    pub fn load(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join(SETTINGS_FILE);
        ensure!(
            !folder.is_dir() || path.exists(),
            "{} has no {SETTINGS_FILE}: add --list to the whole command that played its games",
            folder.display()
        );
        let settings = fs::read(&path).and_then(|text| Ok(serde_json::from_slice(&text)?));
        settings.with_context(|| format!("cannot read {}", path.display()))
    }

    /// Refuses to replace another tuning's settings, since its first game may be in play.
    pub fn save(&self, folder: &Path) -> anyhow::Result<()> {
        let (path, text) = (folder.join(SETTINGS_FILE), serde_json::to_string_pretty(self)? + "\n");
        ensure!(
            !path.exists() || Self::load(folder)?.match_id == self.match_id,
            "{} is that of a tuning with another engine, parameters, games or rules",
            path.display()
        );
        save_atomically(&path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// The tuning before its first game.
    pub fn spsa(&self) -> anyhow::Result<Spsa> {
        ensure!(self.games > 0 && self.full_win > 0, "{SETTINGS_FILE} is damaged");
        let parameters = read_parameters(self.parameters.join("\n").as_bytes())?;
        Ok(Spsa::new(parameters, self.games.div_ceil(2), self.seed, self.full_win))
    }

    /// The tuning after the games in a folder.
    pub fn values(&self, folder: &Path) -> anyhow::Result<Spsa> {
        let mut spsa = self.spsa()?;
        count_games(folder, &self.match_id, &mut spsa).map(|_| spsa)
    }
}

/// Counts the games of every shard in a folder, and returns the engines of the last.
pub(super) fn count_games(
    folder: &Path,
    match_id: &str,
    spsa: &mut Spsa,
) -> anyhow::Result<Lineup> {
    let mut paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>())
        .with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ggf"));
    paths.sort();
    let (mut lineup, mut games) = (Lineup::default(), Vec::new());
    for path in paths {
        MatchFile::read(&path, |finished| {
            let other = "it holds a tuning with another engine, parameters, games or rules";
            ensure!(finished.match_id == match_id, other);
            lineup.add(&finished);
            games.push((finished.pairing, finished.margin));
            Ok(())
        })?;
    }
    // Once a value meets its bound, the order of the games matters.
    games.sort_by_key(|&(pairing, _)| pairing);
    games.into_iter().for_each(|(pairing, margin)| spsa.count(pairing, margin));
    Ok(lineup)
}
