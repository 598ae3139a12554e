//! `outflank ratings`: one rating list from any games.

mod list;
mod page;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Args;

use super::figures::print_json;
use super::filter::{FilterArgs, PeriodArgs};
use super::input::{Entry, InputArgs, NO_MEMORY, Refusals, tell_repeats};
use super::page_file;
use super::picker::GamePicker;
use super::stderr::tell;
use crate::arena::ratings::{self, Rated, Results, Unrated};
use crate::notation::Repeats;
use crate::review::counted;
use crate::storage::save_atomically;
use list::List;

#[derive(Debug, Args)]
#[command(
    mut_arg("inputs", |arg| arg.help("Files of games, in any supported format; - or none reads stdin")),
    mut_arg("position", |arg| arg.hide(true))
)]
pub(super) struct Ratings {
    #[command(flatten)]
    input: InputArgs,

    /// Give this player this rating; once for each group of players [default: their mean is 0]
    #[arg(long, value_name = "NAME=ELO", value_parser = parse_anchor)]
    anchor: Vec<(String, f64)>,

    /// List only players with so many games; the others' games still count
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,

    #[command(flatten)]
    period: PeriodArgs,

    /// Also write a page with a chart
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write a JSON object for each player, the best first
    #[arg(long)]
    json: bool,
}

fn parse_anchor(text: &str) -> Result<(String, f64), &'static str> {
    let (name, elo) = text.rsplit_once('=').ok_or("expected NAME=ELO, as in Edax=2500")?;
    let elo = elo.trim().parse().ok().filter(|elo: &f64| elo.abs() < 1e6);
    Ok((name.to_owned(), elo.ok_or("expected a rating under a million after the =")?))
}

impl Ratings {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(path) = &self.html {
            page_file::check(path, &self.input.inputs)?;
        }
        let refusals = Refusals::default();
        let results = self.read(&refusals)?;
        let list = List::new(&results, &self.fit(&results)?);
        ensure!(!list.groups.is_empty(), "no player has {} games", self.min_games);
        if let Some(path) = &self.html {
            let page = page::render(&list)?;
            save_atomically(path, page.as_bytes()).with_context(|| page_file::refusal(path))?;
        }
        match self.json {
            true => list.best_first().into_iter().try_for_each(print_json)?,
            false => writeln!(io::stdout(), "{}", list.text())?,
        }
        Ok(refusals.status())
    }

    fn read(&self, refusals: &Refusals) -> anyhow::Result<Results> {
        let picker =
            GamePicker::new(&FilterArgs { period: self.period.clone(), ..FilterArgs::default() });
        let (mut results, mut unrated) = (Results::default(), BTreeMap::new());
        let mut repeats = Repeats::of_games();
        for Entry { record, file, .. } in picker.items(&self.input, refusals, false).flatten() {
            // A copy that has lost WTHOR's numbers for its players must not displace the original.
            if Results::has_names(&record) && repeats.is_repeat(&record, file).context(NO_MEMORY)? {
                continue;
            }
            if let Err(why) = results.add(&record).context(NO_MEMORY)? {
                *unrated.entry(why).or_default() += 1;
            }
        }
        tell_repeats(&repeats);
        picker.finish(refusals)?;
        for (why, games) in unrated {
            let why = match why {
                Unrated::NoResult => "with no result",
                Unrated::NoName => "without both players' names",
                Unrated::OnePlayer => "with one player on both sides",
            };
            tell(format_args!("left out {} {why}", counted(games, "game")));
        }
        ensure!(!results.players.is_empty(), "there is no game to rate");
        for player in results.players.iter().filter(|player| player.is_ambiguous) {
            let name = &player.name;
            tell(format_args!("{name} is rated as one engine, but had several builds or settings"));
        }
        Ok(results)
    }

    fn fit(&self, results: &Results) -> anyhow::Result<Vec<Rated>> {
        let anchors = self.anchor.iter().map(|(name, elo)| {
            Ok((
                results.find(name).with_context(|| format!("--anchor: {name:?} has no game"))?,
                *elo,
            ))
        });
        let anchors = anchors.collect::<anyhow::Result<Vec<_>>>()?;
        let rated = ratings::fit_and_list(
            results.players.len(),
            &results.matchups,
            &anchors,
            self.min_games,
        );
        let mut anchor_of = BTreeMap::new();
        for ((name, _), (player, _)) in self.anchor.iter().zip(anchors) {
            let group = rated.iter().find(|it| it.player == player).map(|it| it.group);
            if let Some(other) = anchor_of.insert(group, name) {
                anyhow::bail!("--anchor: games link {other:?} and {name:?}, so anchor only one");
            }
        }
        if let groups @ 2.. = rated.chunk_by(|a, b| a.group == b.group).count() {
            tell(format_args!(
                "the players are in {groups} groups that never met: a rating compares only within its group"
            ));
        }
        Ok(rated)
    }
}
