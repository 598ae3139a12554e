//! The engines that a match's records name, and the checks that they are the same throughout.

use std::collections::BTreeMap;

use anyhow::{bail, ensure};

use super::checksum::EngineChecksum;
use super::config::MatchConfig;
use super::finished_game::FinishedGame;
use super::schedule::Pairing;

/// Each engine as it was in its last game, by its number.
#[derive(Debug, Default)]
pub(crate) struct Lineup(BTreeMap<usize, Entrant>);

#[derive(Debug)]
struct Entrant {
    name: String,
    /// The records of release 0.1 have none.
    checksum: Option<EngineChecksum>,
}

impl Lineup {
    pub fn of(config: &MatchConfig) -> Self {
        let engines = config.engines.iter().zip(&config.checksums);
        let entrants =
            engines.map(|(engine, &it)| Entrant { name: engine.name.clone(), checksum: Some(it) });
        Self(entrants.enumerate().collect())
    }

    pub fn add(&mut self, finished: &FinishedGame) {
        let Pairing { black, white, .. } = finished.pairing;
        for (side, engine) in [black, white].into_iter().enumerate() {
            let checksum = finished.checksums.map(|both| both[side]);
            let checksum = checksum.or(self.0.get(&engine).and_then(|it| it.checksum));
            self.0.insert(engine, Entrant { name: finished.names[side].clone(), checksum });
        }
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.0.iter().find(|(_, entrant)| entrant.name == name).map(|(&engine, _)| engine)
    }

    /// Refuses engines that are missing from `other`, or differ there.
    pub fn check_against(&self, other: &Self, accepts_changes: bool) -> anyhow::Result<()> {
        if let Some((_, gone)) = self.0.iter().find(|(engine, _)| !other.0.contains_key(engine)) {
            bail!("it has games of {}, which this command leaves out", gone.name);
        }
        self.compare(other, accepts_changes)
    }

    /// Adds the engines of another file of the match, unless those that both have differ.
    pub fn merge(&mut self, other: Self, accepts_changes: bool) -> anyhow::Result<()> {
        other.compare(self, accepts_changes)?;
        let is_news = |(engine, entrant): &(usize, Entrant)| {
            entrant.checksum.is_some() || !self.0.contains_key(engine)
        };
        let news: Vec<_> = other.0.into_iter().filter(is_news).collect();
        self.0.extend(news);
        Ok(())
    }

    fn compare(&self, other: &Self, accepts_changes: bool) -> anyhow::Result<()> {
        for (engine, Entrant { name, checksum }) in &self.0 {
            let Some(other) = other.0.get(engine) else { continue };
            ensure!(*name == other.name, "it has {name} in the place of {}", other.name);
            let Some((ours, theirs)) = checksum.zip(other.checksum) else { continue };
            ensure!(ours.settings == theirs.settings, "{name} has other settings or clocks in it");
            ensure!(
                accepts_changes || ours.files == theirs.files,
                "{name} played its games there with another build of its program, or of a file \
                 that its command names; --accept-changes counts the two as one engine"
            );
        }
        Ok(())
    }
}
