//! `outflank tune`: SPSA over an engine's parameters, as a match between two copies of it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;

use super::args::concurrency;
use super::rules::Rules;
use super::runner;
use crate::arena::tuning::{Settings, Spsa, Tuning, lines, read_parameters};
use crate::arena::{EngineSettings, FinishedGame, Schedule};
use crate::cli::figures::print_json;
use crate::cli::options::Shard;
use crate::cli::stderr::{tell, wrong_usage};
use crate::system::Stop;

#[derive(Debug, Args)]
pub(in crate::cli) struct Tune {
    /// The engine, with the settings that `match` takes
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., required_unless_present = "list")]
    engine: Vec<String>,

    /// A line for each: name, int or float, value, min, max, step, rate [default: outflank's own]
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,

    /// The engine's command that sets a parameter
    #[arg(long, value_name = "COMMAND", default_value = "outflank-set {name} {value}")]
    set: String,

    /// Games in all shards together [default: 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..))]
    games: Option<u64>,

    /// A win by fewer discs counts as that part of a win [default: 1]
    #[arg(long, value_name = "DISCS", value_parser = clap::value_parser!(u32).range(1..=64))]
    full_win: Option<u32>,

    #[command(flatten)]
    rules: Rules,

    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = concurrency())]
    concurrency: usize,

    /// Keep the games in this folder, and continue the tuning that it holds
    #[arg(long, value_name = "FOLDER", required_unless_present = "list")]
    out: Option<PathBuf>,

    /// Play only every N-th pair of games, from the K-th; shards share the folder
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Play nothing: write the parameters, as the games in --out have left them
    #[arg(long)]
    list: bool,

    /// Write the result as a JSON object
    #[arg(long)]
    json: bool,
}

impl Tune {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let stop = Stop::default();
        let spsa = match &self.out {
            None => self.settings(Settings::default())?.spsa()?,
            Some(folder) if self.engine.is_empty() => self.list(folder)?,
            Some(folder) => self.play(folder, &stop)?,
        };
        self.print(&spsa)?;
        ensure!(!stop.is_raised(), "the tuning was interrupted; the same command continues it");
        Ok(ExitCode::SUCCESS)
    }

    /// The options, with `defaults` for those that are not given.
    fn settings(&self, defaults: Settings) -> anyhow::Result<Settings> {
        let read = |path: &PathBuf| {
            let table = fs::File::open(path).map_err(anyhow::Error::from).and_then(read_parameters);
            table.with_context(|| format!("cannot use the parameters in {}", path.display()))
        };
        let table = self.parameters.as_ref().map(read).transpose()?;
        Ok(Settings {
            parameters: table.map_or(defaults.parameters, |table| lines(&table)),
            games: self.games.unwrap_or(defaults.games),
            full_win: self.full_win.unwrap_or(defaults.full_win),
            seed: self.rules.seed.unwrap_or(defaults.seed),
            match_id: defaults.match_id,
        })
    }

    /// The tuning in a folder, by the settings that are kept there.
    fn list(&self, folder: &Path) -> anyhow::Result<Spsa> {
        let kept = Settings::load(folder)?;
        let is_same = self.settings(kept.clone())? == kept;
        ensure!(is_same, "{} holds a tuning with other parameters or games", folder.display());
        kept.values(folder)
    }

    fn play(&self, folder: &Path, stop: &Stop) -> anyhow::Result<Spsa> {
        let settings = self.settings(Settings::default())?;
        let games = settings.games;
        let with_rules = |engines| self.rules.config(engines, Schedule::RoundRobin);
        let tuning = Tuning::new(folder, settings, &self.set, self.engines(), with_rules)?;
        if !self.list {
            let (runner, _) = runner::start(&tuning.config, stop)?;
            let shard = self.shard.unwrap_or(Shard::WHOLE);
            let name = format!("{}-of-{}.ggf", shard.part, shard.parts);
            let file = tuning.open(&name, self.rules.accept_changes)?;
            let progress = ProgressBar::new(games).with_finish(ProgressFinish::AndClear);
            let show = |finished: &FinishedGame, played| {
                if let Some(reason) = finished.forfeit_reason() {
                    progress.suspend(|| tell(format_args!("forfeit: {reason}")));
                }
                progress.set_position(played);
            };
            tuning.play(runner, file, |pair| shard.includes(pair), self.concurrency, show)?;
        }
        tuning.values()
    }

    fn engines(&self) -> Vec<EngineSettings> {
        if !(self.set.contains("{name}") && self.set.contains("{value}")) || self.set.contains('\n')
        {
            wrong_usage("--set must be one line that holds {name} and {value}");
        }
        let settings =
            ["plus", "minus"].map(|name| [&self.engine[..], &[format!("name={name}")]].concat());
        self.rules.engines(&settings)
    }

    fn print(&self, spsa: &Spsa) -> anyhow::Result<()> {
        if self.json {
            let values =
                spsa.parameters.iter().map(|it| json!({"name": it.name, "value": it.value}));
            return print_json(
                &json!({"games": spsa.games(), "parameters": values.collect::<Vec<_>>()}),
            );
        }
        let mut out = io::stdout().lock();
        writeln!(out, "# name, type, value after {} games, min, max, step, rate", spsa.games())?;
        Ok(spsa.parameters.iter().try_for_each(|parameter| writeln!(out, "{parameter}"))?)
    }
}
