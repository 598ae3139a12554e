//! Reviewed games as one file: the browser board, with the games and their lines stored inside.

use std::env;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;
use serde_json::json;
use tempfile::SpooledTempFile;

use super::report::Report;
use crate::cli::page_file::{self, refusal};
use crate::cli::stderr::report;
use crate::game::Move;
use crate::review::{Review, counted};
use crate::server::page;
use crate::session::record::GameRecord;
use crate::session::reply;
use crate::session::step::Step;
use crate::storage::{is_special, save_atomically};

/// Some fifty games. More are kept in a temporary file.
const MARKUP_IN_MEMORY: usize = 4 << 20;

pub(super) struct Page {
    path: PathBuf,
    games: usize,
    /// The markup of the games.
    body: SpooledTempFile,
}

impl Page {
    /// Checks the path before the review begins.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        page_file::check(path, inputs)?;
        // The temporary folder may be in memory, so the page's own is used.
        let folder = path.parent().filter(|_| !is_special(path));
        let folder = folder.map_or_else(env::temp_dir, |folder| Path::new(".").join(folder));
        let body = tempfile::spooled_tempfile_in(MARKUP_IN_MEMORY, folder);
        Ok(Self { path: path.to_owned(), games: 0, body })
    }

    pub fn add(&mut self, report: Report) -> anyhow::Result<()> {
        let markup = page::data("game", &reply(StoredGame::new(report)));
        // A page that lacks part of a game is not saved.
        let written = self.body.write_all(markup.as_bytes()).inspect_err(|_| self.games = 0);
        written.with_context(|| refusal(&self.path))?;
        self.games += 1;
        Ok(())
    }

    /// Writes the page, unless it has no game. An incomplete page replaces no earlier one: it then
    /// goes beside it, as `NAME.partial.html`.
    pub fn save(mut self, is_complete: bool) -> anyhow::Result<()> {
        if self.games == 0 {
            return Ok(());
        }
        let (mut path, games) = (self.path, counted(self.games, "game"));
        if !is_complete && path.is_file() {
            path.set_extension("partial.html");
        }
        let warning =
            format!("The review was interrupted, so this page has only the first {games}.");
        let about = page::data("about", &json!({ "warning": (!is_complete).then_some(warning) }));
        let (head, foot) = (page::head(), about + &page::foot("stored.js"));
        self.body.rewind()?;
        let page = head.as_bytes().chain(self.body).chain(foot.as_bytes());
        save_atomically(&path, page).with_context(|| refusal(&path))?;
        if !is_complete {
            report(format_args!("{} has the first {games}", path.display()));
        }
        Ok(())
    }
}

/// What the page needs of a game, since it has no rules of its own.
#[derive(Serialize)]
struct StoredGame<'a> {
    record: GameRecord,
    review: &'a Review,
    /// The game, the lines of each move that was not the best, and the record's variations.
    lines: Vec<Vec<Step>>,
}

impl<'a> StoredGame<'a> {
    fn new(Report { entry, review }: Report<'a>) -> Self {
        let game = &entry.record.game;
        let mut lines = vec![Step::along(game.start(), game.moves())];
        for reviewed in review.moves.iter().filter(|it| it.best != it.played) {
            let shown = reviewed.reasons.iter().map(|reason| &reason.line);
            let along = |line: &Vec<Move>| Step::along(reviewed.position, line.iter().copied());
            lines.extend(shown.chain([&reviewed.best_line]).map(along));
        }
        let record = GameRecord::from(entry.record.clone());
        for moves in record.variations.iter().cloned() {
            let variation =
                GameRecord { start: record.start.clone(), moves, ..GameRecord::default() };
            let variation = variation.game().expect("it was made from a game");
            lines.push(Step::along(game.start(), variation.moves()));
        }
        Self { record, review, lines }
    }
}
