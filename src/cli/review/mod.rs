//! `outflank review`: what each move of a game lost, and why.

mod game;
mod json;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use clap::{Args, ValueEnum};

use super::batch::Batch;
use super::figures::print_json;
use super::filter::{FilterArgs, color_of_player};
use super::input::Refusals;
use super::page_file::Page;
use super::picker::GamePicker;
use super::reviewing::{ReviewArgs, moves_left};
use super::stderr::{is_closed_pipe, tell};
use crate::notation::Format;
use crate::review;
use crate::system::signals;
use crate::system::threads::lock;
use game::ReviewedGame;

#[derive(Debug, Args)]
#[command(mut_arg("color", color_of_player))]
pub(super) struct Review {
    /// Also write a page on which to step through the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write the games with their scores, comments and better lines, in place of a table
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with_all = ["json", "error_rows"])]
    to: Option<Annotated>,

    #[command(flatten)]
    filter: FilterArgs,

    #[command(flatten)]
    reviewing: ReviewArgs,

    #[command(flatten)]
    batch: Batch,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Annotated {
    /// For NBoard, which shows the scores
    Ggf,
    /// For Quarry
    Sgf,
    /// To read as text
    Pgn,
}

impl Review {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let options = self.reviewing.options();
        let inputs = &self.batch.input.inputs;
        let page = self.html.as_deref().map(|path| Page::new(path, inputs)).transpose()?;
        let has_page = page.is_some();
        let page = Arc::new(Mutex::new(page));
        if has_page {
            save_on_interrupt(Arc::clone(&page))?;
        }
        let (refusals, mut printed) = (Refusals::default(), Ok(()));
        let reviewed = self.batch.run(
            GamePicker::new(&self.filter),
            &refusals,
            move |engine, record, progress| {
                let options = options.for_record(record);
                review::Review::with_progress(
                    engine,
                    &record.game,
                    &options,
                    &mut moves_left(progress),
                )
            },
            |entry, review| {
                let game = ReviewedGame { entry: &entry, review: &review };
                if !has_page {
                    return self.print(game);
                }
                if let Some(page) = lock(&page).as_mut() {
                    page.add(&game.entry.record, game.review)?;
                }
                // The page is finished even if stdout has been closed.
                if printed.is_ok() {
                    printed = self.print(game);
                }
                Ok(())
            },
        );
        // The lock is held while saving, so that an interrupt waits for that.
        lock(&page).take().map_or(Ok(()), |page| page.save(reviewed.is_ok()))?;
        match reviewed.and(printed) {
            Err(error) if has_page && is_closed_pipe(&error) => Ok(refusals.status()),
            outcome => outcome.map(|()| refusals.status()),
        }
    }

    fn print(&self, game: ReviewedGame) -> anyhow::Result<()> {
        if self.batch.json {
            return print_json(&json::Game::new(game));
        }
        let format = match self.to {
            None => return Ok(writeln!(io::stdout(), "{game}")?),
            Some(Annotated::Ggf) => Format::Ggf,
            Some(Annotated::Sgf) => Format::Sgf,
            Some(Annotated::Pgn) => Format::Pgn,
        };
        let record = game.review.annotate(&game.entry.record, &game.summary(), format);
        Ok(io::stdout().write_all(format.write(&record).as_bytes())?)
    }
}

/// At Ctrl-C, saves the games reviewed so far and exits. The handler does it all, since the main
/// thread may be blocked on stdin or stdout.
fn save_on_interrupt(page: Arc<Mutex<Option<Page>>>) -> anyhow::Result<()> {
    Ok(signals::on_interrupt(move || {
        let mut page = lock(&page);
        tell("the review was interrupted");
        if let Some(Err(error)) = page.take().map(|page| page.save(false)) {
            tell(format_args!("{error:#}"));
        }
        std::process::exit(1);
    })?)
}
