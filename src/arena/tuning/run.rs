//! Plays a tuning's games, and moves the values by each result.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Context;
use serde_json::json;

use super::folder::{Settings, count_games};
use super::spsa::Spsa;
use crate::arena::{EngineSettings, FinishedGame, Lineup, MatchConfig, MatchFile, Runner};
use crate::system::threads::lock;

/// How often a shard reads what the others have played.
const SHARING_INTERVAL: Duration = Duration::from_secs(30);

/// A match between two copies of an engine, kept in a folder.
pub(crate) struct Tuning<'a> {
    folder: &'a Path,
    settings: Settings,
    /// The engine's command that sets a parameter, with `{name}` and `{value}`.
    set: &'a str,
    pub config: MatchConfig,
}

impl<'a> Tuning<'a> {
    /// Each engine gets the first round's values as it starts, so one that refuses them plays no game.
    pub fn new(
        folder: &'a Path,
        mut settings: Settings,
        set: &'a str,
        mut engines: Vec<EngineSettings>,
        with_rules: impl FnOnce(Vec<EngineSettings>) -> anyhow::Result<MatchConfig>,
    ) -> anyhow::Result<Self> {
        let spsa = settings.spsa()?;
        for (engine, settings) in engines.iter_mut().enumerate() {
            settings.init.extend(commands(set, &spsa, 0, engine));
        }
        let mut config = with_rules(engines)?;
        let table: Vec<_> = spsa.parameters.iter().map(ToString::to_string).collect();
        config.tuning = json!([table, settings.games, settings.full_win]).to_string();
        settings.match_id = config.match_id();
        Ok(Self { folder, settings, set, config })
    }

    /// The values after all the games in the folder, whatever order they ended in.
    pub fn values(&self) -> anyhow::Result<Spsa> {
        self.settings.values(self.folder)
    }

    /// Claims the folder for this tuning, and opens one shard's file of games.
    pub fn open(&self, file_name: &str, accepts_changes: bool) -> anyhow::Result<MatchFile> {
        let Self { folder, settings, config, .. } = self;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        count_games(folder, &settings.match_id, &mut settings.spsa()?)?
            .check_against(&Lineup::of(config), accepts_changes)
            .with_context(|| format!("cannot keep this tuning in {}", folder.display()))?;
        settings.save(folder)?;
        MatchFile::open(&folder.join(file_name), config, accepts_changes, |_| Ok(()))
    }

    /// Plays the pairs that `is_own` takes and the folder lacks. `on_game` gets each game, and
    /// the number of games so far.
    pub fn play(
        &self,
        runner: Runner,
        mut file: MatchFile,
        is_own: impl Fn(u64) -> bool + Sync,
        concurrency: usize,
        mut on_game: impl FnMut(&FinishedGame, u64) + Send,
    ) -> anyhow::Result<()> {
        // Shards take the pairs in turn, so the first two show whether there are others.
        let is_shared = !(0..2).all(&is_own);
        let (spsa, mut last_read) = (Mutex::new(self.values()?), Instant::now());
        let unplayed = self.config.pairings(self.settings.games).filter_map(|(pair, pairing)| {
            (is_own(pair) && !lock(&spsa).has_counted(pairing)).then_some(pairing)
        });
        let before_game = |round, engine| commands(self.set, &lock(&spsa), round, engine);
        runner.play(unplayed, concurrency, &before_game, |record| {
            file.append(record)?;
            let finished = FinishedGame::of(record).map_err(anyhow::Error::msg)?;
            let mut spsa = lock(&spsa);
            spsa.count(finished.pairing, finished.margin);
            if is_shared && last_read.elapsed() > SHARING_INTERVAL {
                count_games(self.folder, &self.settings.match_id, &mut spsa)?;
                last_read = Instant::now();
            }
            on_game(&finished, spsa.games());
            Ok(())
        })
    }
}

fn commands(set: &str, spsa: &Spsa, round: u64, engine: usize) -> Vec<String> {
    let command = |(name, value): (&str, f64)| {
        set.replace("{value}", &value.to_string()).replace("{name}", name)
    };
    spsa.perturbed(round, engine).map(command).collect()
}
