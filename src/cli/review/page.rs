//! Reviewed games as one self-contained web page.
//!
//! All that comes from a file passes through the templates' escaping. The script is fixed text,
//! and reads what it needs from the elements.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use askama::Template;

use super::report::{Report, black_score, mark};
use crate::cli::figures::amount;
use crate::game::{Color, Position};
use crate::review::{ReviewedMove, spaced};
use crate::storage::save_atomically;

#[derive(Template)]
#[template(path = "page.html", config = "assets/review/askama.toml")]
pub(super) struct Page<'a> {
    path: &'a Path,
    /// Each game's title, and its markup.
    games: Vec<(String, String)>,
}

impl<'a> Page<'a> {
    const STYLE: &'static str = include_str!("../../../assets/review/page.css");
    const SCRIPT: &'static str = include_str!("../../../assets/review/page.js");

    /// Refuses a hopeless or harmful path now, and not after the review.
    pub fn new(path: &'a Path, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let refusal = format!("cannot write {}", path.display());
        let absolute = std::path::absolute(path).context(refusal.clone())?;
        ensure!(!absolute.is_dir(), "{refusal}: it is a folder");
        ensure!(absolute.parent().is_some_and(Path::is_dir), "{refusal}: there is no such folder");
        if let Ok(target) = fs::canonicalize(path) {
            let is_target = |input| fs::canonicalize(input).is_ok_and(|input| input == target);
            ensure!(!inputs.iter().any(is_target), "{refusal}: it is one of the inputs");
        }
        Ok(Self { path, games: Vec::new() })
    }

    pub fn add(&mut self, report: Report) -> askama::Result<()> {
        let turning_point = report.review.turning_point();
        let moves = report.review.moves.iter().enumerate();
        let steps = moves.map(|(index, it)| Step::new(it, turning_point == Some(index))).collect();
        let end = report.entry.record.position();
        self.games.push((report.players(), Game { report, steps, end }.render()?));
        Ok(())
    }

    /// Writes the page, unless it has no game: an earlier one is then worth more.
    pub fn save(self) -> anyhow::Result<()> {
        if self.games.is_empty() {
            return Ok(());
        }
        save_atomically(self.path, self.render()?.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

#[derive(Template)]
#[template(path = "game.html", config = "assets/review/askama.toml")]
struct Game<'a> {
    report: Report<'a>,
    steps: Vec<Step<'a>>,
    end: Position,
}

/// A move as the page shows it: on the board before it, and in words.
struct Step<'a> {
    reviewed: &'a ReviewedMove,
    player: &'static str,
    mark: &'static str,
    is_turning_point: bool,
    /// Black's score before the move, for the graph.
    height: f64,
    score: String,
    loss: String,
    best_line: String,
}

impl<'a> Step<'a> {
    fn new(reviewed: &'a ReviewedMove, is_turning_point: bool) -> Self {
        Self {
            reviewed,
            player: reviewed.color().title(),
            mark: mark(reviewed),
            is_turning_point,
            height: reviewed.scores_for(Color::Black).0,
            score: black_score(reviewed),
            loss: amount(reviewed.loss(), reviewed.exact),
            best_line: spaced(&reviewed.best_line),
        }
    }
}

fn legal(position: &Position) -> String {
    spaced(&position.legal_squares().map(Into::into).collect::<Vec<_>>())
}
