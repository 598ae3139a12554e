//! `outflank report`: a player's record across games.

mod tables;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::{ArgGroup, Args};
use serde::Serialize;
use serde_json::json;

use super::batch::Batch;
use super::cache::CacheArgs;
use super::figures::print_json;
use super::filter::FilterArgs;
use super::input::{Refusals, read_all};
use super::page_file::Page;
use super::picker::GamePicker;
use super::repertoire;
use super::reviewing::{ReviewArgs, moves_left};
use super::stderr::tell;
use crate::book::Book;
use crate::coach::report::{KnownPlay, Report, ReportBuilder};
use crate::explorer::Explorer;
use crate::game::Game;
use crate::review::counted;
use crate::session::reply;

#[derive(Debug, Args)]
#[command(group(ArgGroup::new("whose").args(["player", "color"]).multiple(true).required(true)))]
pub(super) struct ReportArgs {
    #[command(flatten)]
    filter: FilterArgs,

    /// Also write a page with the report, and the review of each game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Take known play from these games, or from this repertoire [default: the built-in book]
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
    report: &'a Report,
}

impl ReportArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let inputs = self.batch.input.inputs.iter().chain(&self.known);
        let mut page = self.html.as_deref().map(|path| Page::new(path, inputs)).transpose()?;
        let refusals = Refusals::default();
        let (report, numbers) = self.gather(&refusals, page.as_mut())?;
        let player = self.filter.player.as_deref();
        let name = player.or(self.filter.color.map(|color| color.title())).unwrap_or_default();
        if let Some(mut page) = page {
            let mut report = report.clone();
            // The page has its own numbers, and must not show the user's folders to its readers.
            for game in &mut report.history {
                (game.source, game.index) = (String::new(), numbers[game.id]);
            }
            let coaching =
                json!({ "player": name, "total": numbers.len(), "report": report, "puzzles": [] });
            page.coaching = Some(reply(coaching));
            page.save(true)?;
        }
        match self.batch.json {
            true => print_json(&Json { player, report: &report })?,
            false => writeln!(io::stdout(), "{}", tables::text(name, &report))?,
        }
        Ok(refusals.status())
    }

    /// The report, and for the `id` of each of its games, that game's number in the page.
    fn gather(
        &self,
        refusals: &Refusals,
        mut page: Option<&mut Page>,
    ) -> anyhow::Result<(Report, Vec<usize>)> {
        let (book, mut games) = (Book::built_in(), Explorer::default());
        let mut known = KnownPlay::Book(&book);
        let lines;
        let repertoires = self.known.iter().filter(|it| repertoire::is_repertoire(it)).count();
        if repertoires > 0 {
            ensure!(
                repertoires == self.known.len(),
                "--known takes games or a repertoire, not both"
            );
            lines = repertoire::open(&self.known, self.filter.color, |_| {})?;
            known = KnownPlay::Repertoire(&lines);
        } else if !self.known.is_empty() {
            let add = |game: Game| Ok(games.try_add(&game.into())?);
            read_all(self.known.clone(), add).context("the games of --known")?;
            known = KnownPlay::Games(&games);
        }
        let (filter, options) = (self.filter.filter(), self.reviewing.options());
        let cache = self.cache.open(self.batch.weights())?;
        let (mut builder, mut numbers) = (ReportBuilder::new(known), Vec::new());
        let mut unplayed = 0;
        self.batch.run(
            GamePicker::counting(&self.filter),
            refusals,
            move |engine, record, progress| {
                let (sides, options) = (filter.sides(record), options.for_record(record));
                let is_wanted = !record.game.turns().is_empty();
                is_wanted.then(|| {
                    (sides, cache.review(engine, &record.game, &options, &mut moves_left(progress)))
                })
            },
            |entry, reviewed| {
                unplayed += usize::from(reviewed.is_none());
                if let Some((sides, review)) = reviewed {
                    let added = page.as_mut().map(|page| page.add(&entry.record, &review));
                    let number = added.transpose()?;
                    for color in sides {
                        numbers.extend(number);
                        builder.add(&entry.source, entry.index, &entry.record, &review, color);
                    }
                }
                Ok(())
            },
        )?;
        let report = builder.finish();
        ensure!(report.total.games > 0, "no game with moves has that side and those dates");
        if unplayed > 0 {
            tell(format_args!("left out {} with no moves", counted(unplayed, "game")));
        }
        Ok((report, numbers))
    }
}
