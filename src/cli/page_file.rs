//! The file that `--html` names: the browser board, with reviewed games stored inside.

use std::env;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::{Value, json};
use tempfile::SpooledTempFile;

use super::stderr::tell;
use crate::notation::Record;
use crate::page;
use crate::review::{Review, counted};
use crate::session::stored::StoredGame;
use crate::storage::{check_output, is_special, save_atomically};

/// The markup of about fifty games. The rest waits in a temporary file.
const MARKUP_IN_MEMORY: usize = 4 << 20;

/// Refuses a path that is an input, or holds something other than a page. A file that is named as
/// a page may be replaced, whatever it holds.
pub(super) fn check<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    let is_named_so = path.extension().is_some_and(|it| it == "html" || it == "htm");
    let magic = if is_named_so { "" } else { "<!doctype html>" };
    check_output(path, inputs, magic.as_bytes()).with_context(|| refusal(path))
}

pub(super) fn refusal(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub(super) struct Page {
    path: PathBuf,
    games: usize,
    /// The markup of the games.
    body: SpooledTempFile,
    /// A report on the games, for the Coach tab.
    pub coaching: Option<Value>,
}

impl Page {
    /// Checks the path before the review begins.
    pub fn new<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<Self> {
        check(path, inputs)?;
        // The temporary folder may be in memory, so the page's own is used.
        let folder = path.parent().filter(|_| !is_special(path));
        let folder = folder.map_or_else(env::temp_dir, |folder| Path::new(".").join(folder));
        let body = tempfile::spooled_tempfile_in(MARKUP_IN_MEMORY, folder);
        Ok(Self { path: path.to_owned(), games: 0, body, coaching: None })
    }

    /// Returns the game's number in the page, from 1.
    pub fn add(&mut self, record: &Record, review: &Review) -> anyhow::Result<usize> {
        let StoredGame { heading, body } = StoredGame::new(record, review);
        let markup = page::data("game", &heading) + &page::data("lines", &body);
        // A page that lacks part of a game is not saved.
        let written = self.body.write_all(markup.as_bytes()).inspect_err(|_| self.games = 0);
        written.with_context(|| refusal(&self.path))?;
        self.games += 1;
        Ok(self.games)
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
        let warning = (!is_complete).then(|| {
            format!("The review was interrupted, so this page has only the first {games}.")
        });
        let about = page::data("about", &json!({ "warning": warning, "coaching": self.coaching }));
        let (head, foot) = (page::head(), about + &page::foot("stored.js"));
        self.body.rewind()?;
        let page = head.as_bytes().chain(self.body).chain(foot.as_bytes());
        save_atomically(&path, page).with_context(|| refusal(&path))?;
        if !is_complete {
            tell(format_args!("{} has the first {games}", path.display()));
        }
        Ok(())
    }
}
