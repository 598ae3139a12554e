//! `outflank report`: a player's record across games.

mod chart;
mod page;
mod tables;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::{ArgGroup, Args};
use serde::Serialize;

use super::batch::Batch;
use super::cache::CacheArgs;
use super::choice::Choice;
use super::figures::print_json;
use super::filter::FilterArgs;
use super::input::{Refusals, read_all};
use super::page_file;
use super::reviewing::ReviewArgs;
use crate::book::Book;
use crate::coach::report::{self, KnownPlay, ReportBuilder};
use crate::explorer::Explorer;
use crate::game::Game;
use crate::storage::save_atomically;

#[derive(Debug, Args)]
#[command(group(ArgGroup::new("whose").args(["player", "color"]).multiple(true).required(true)))]
pub(super) struct Report {
    #[command(flatten)]
    filter: FilterArgs,

    /// Also write a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Take known play from the games in these files [default: the built-in book]
    #[arg(long, value_name = "FILE", num_args = 1..)]
    known: Vec<PathBuf>,

    #[command(flatten)]
    reviewing: ReviewArgs,

    #[command(flatten)]
    cache: CacheArgs,

    #[command(flatten)]
    batch: Batch,
}

#[derive(Serialize)]
struct Json<'a> {
    player: Option<&'a str>,
    #[serde(flatten)]
    report: &'a report::Report,
}

impl Report {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(path) = &self.html {
            page_file::check(path, self.batch.input.inputs.iter().chain(&self.known))?;
        }
        let refusals = Refusals::default();
        let report = self.gather(&refusals)?;
        let player = self.filter.player.as_deref();
        let name = player.or(self.filter.color.map(|color| color.title())).unwrap_or_default();
        if let Some(path) = &self.html {
            let page = page::render(name, &report)?;
            save_atomically(path, page.as_bytes()).with_context(|| page_file::refusal(path))?;
        }
        match self.batch.json {
            true => print_json(&Json { player, report: &report })?,
            false => writeln!(io::stdout(), "{}", tables::text(name, &report))?,
        }
        Ok(refusals.status())
    }

    fn gather(&self, refusals: &Refusals) -> anyhow::Result<report::Report> {
        let (book, mut games) = (Book::built_in(), Explorer::default());
        let mut known = KnownPlay::Book(&book);
        if !self.known.is_empty() {
            let add = |game: Game| Ok(games.try_add(&game.into())?);
            read_all(self.known.clone(), add).context("the games of --known")?;
            known = KnownPlay::Games(&games);
        }
        let (filter, options) = (self.filter.filter(), self.reviewing.options());
        let cache = self.cache.open(self.batch.weights())?;
        let mut builder = ReportBuilder::new(known);
        self.batch.run(
            Choice::counting(&self.filter),
            refusals,
            move |engine, record, progress| {
                let (sides, options) = (filter.sides(record), options.for_record(record));
                let is_wanted = !record.game.turns().is_empty();
                is_wanted.then(|| (sides, cache.review(engine, &record.game, &options, progress)))
            },
            |entry, reviewed| {
                if let Some((sides, review)) = reviewed {
                    for color in sides {
                        builder.add(&entry.source, entry.index, &entry.record, &review, color);
                    }
                }
                Ok(())
            },
        )?;
        let report = builder.finish();
        ensure!(report.total.games > 0, "no game with moves has that side and those dates");
        Ok(report)
    }
}
