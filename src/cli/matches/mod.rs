//! `outflank match`: engine-against-engine matches and tournaments. `outflank tune` plays one too.

mod args;
mod json;
mod key_values;
mod rules;
mod runner;
mod scoreboard;
mod table;
mod tune;
mod watch;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{bail, ensure};

use super::options::Shard;
use super::stderr::tell;
use crate::arena::{self, Sprt, Standings};
use crate::system::Stop;
pub(super) use args::MatchArgs;
use scoreboard::Scoreboard;
pub(super) use tune::Tune;
use watch::Watch;

/// A longer match shows no total, since counting its games would be slow.
const COUNTED_GAMES: usize = 1_000_000;

impl MatchArgs {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let sprt = self.sprt();
        if self.report.is_empty() {
            self.play(sprt)?;
        } else {
            let standings = merge(&self.report, self.rules.accept_changes)?;
            ensure!(
                sprt.is_none() || standings.ranking().len() <= 2,
                "--sprt compares two engines"
            );
            self.print(&standings, sprt)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn play(&self, sprt: Option<Sprt>) -> anyhow::Result<()> {
        let config = self.config()?;
        let stop = Stop::default();
        let live = Arc::default();
        let (mut runner, interrupt) = runner::start(&config, &stop)?;
        let mut scoreboard = Scoreboard::new(&config, self)?;

        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut played = HashSet::new();
        played.try_reserve(scoreboard.standings.games() as usize)?;
        played.extend(scoreboard.standings.pairings());
        let unplayed = |games| {
            config.pairings(games).filter_map(|(pair, pairing)| {
                (shard.includes(pair) && !played.contains(&pairing)).then_some(pairing)
            })
        };
        let left = self.games().map(|games| unplayed(games).take(COUNTED_GAMES).count());
        let counted = left.filter(|&left| left < COUNTED_GAMES);
        let watch = self.watch.then(|| Watch::open(self, &live, &scoreboard.standings, counted));
        let watch = watch.transpose()?;
        runner.live = watch.is_some().then_some(&live);
        if !scoreboard.is_over() {
            scoreboard.show_progress(counted);
            runner.play(
                unplayed(self.games().unwrap_or(u64::MAX)),
                self.concurrency.min(left.unwrap_or(usize::MAX)),
                &|_, _| Vec::new(),
                |record| {
                    let finished = scoreboard.add(record)?;
                    watch.iter().for_each(|it| it.add(record, &finished, &scoreboard.standings));
                    if scoreboard.is_over() {
                        stop.raise();
                    }
                    Ok(())
                },
            )?;
        }

        let interrupted = stop.is_raised() && !scoreboard.is_over();
        let standings = scoreboard.finish();
        self.print(&standings, sprt)?;
        watch.inspect(|watch| watch.linger(&interrupt));
        match &self.out {
            _ if !interrupted => Ok(()),
            Some(_) => bail!("the match was interrupted; the same command continues it"),
            None => bail!("the match was interrupted"),
        }
    }

    fn print(&self, standings: &Standings, sprt: Option<Sprt>) -> io::Result<()> {
        let text = if self.json {
            json::result(standings, sprt).to_string()
        } else {
            table::result(standings, sprt)
        };
        writeln!(io::stdout(), "{text}")
    }
}

/// The standings of the games in the files of one match.
fn merge(paths: &[PathBuf], accepts_changes: bool) -> anyhow::Result<Standings> {
    let (standings, repeats) = arena::merge(paths, accepts_changes)?;
    ensure!(standings.games() > 0, "there is no finished game to report");
    if repeats > 0 {
        tell(format_args!("games that were met again, and counted once: {repeats}"));
    }
    if let gaps @ 1.. = standings.gaps() {
        tell(format_args!("at least {gaps} games are missing: is a part unfinished or left out?"));
    }
    Ok(standings)
}
