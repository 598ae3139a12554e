//! A player's report and puzzles, which grow by one game at each request.

use std::collections::HashMap;

use serde::Serialize;

use super::Refusal;
use super::library::Library;
use super::record::GameRecord;
use crate::book::Book;
use crate::coach::puzzle::{Puzzle, Selection, puzzles};
use crate::coach::report::{KnownPlay, Report, ReportBuilder};
use crate::engine::{Engine, Stop};
use crate::game::Color;
use crate::review::{Review, ReviewOptions};

/// Only the last games of the files count, since each takes seconds. `outflank report` takes all.
const MOST_GAMES: usize = 200;

/// The games that have been reviewed, each with the player's colour.
#[derive(Debug, Default)]
pub(super) struct Coach(HashMap<(GameRecord, Color), (Review, Vec<Puzzle>)>);

#[derive(Serialize)]
pub(super) struct Coaching<'a> {
    /// How many games the report will have.
    total: usize,
    report: Report,
    /// By their `id` in the report, each with its number in the files.
    games: Vec<(usize, &'a GameRecord)>,
    /// The moves that the player missed, the latest game first, each after its game's `id`.
    puzzles: Vec<(usize, &'a Puzzle)>,
}

impl Coach {
    /// The review of a game, if the report has it.
    pub fn review_of(&self, game: &GameRecord) -> Option<&Review> {
        let known = |color| self.0.get(&(game.clone(), color));
        known(Color::Black).or_else(|| known(Color::White)).map(|(review, _)| review)
    }

    /// Reviews the player's last game that has no review yet, and sums up all that have.
    pub fn advance<'a>(
        &'a mut self,
        engine: &mut Engine,
        library: &'a Library,
        player: &str,
        stop: &Stop,
    ) -> Result<Coaching<'a>, Refusal> {
        let own = library.games_of(player, MOST_GAMES);
        let mut keys = own.iter().map(|&(_, game, color)| (game.clone(), color));
        if let Some((game, color)) = keys.rfind(|key| !self.0.contains_key(key)) {
            let record = game.clone().into_record()?;
            let options = ReviewOptions::default().for_record(&record);
            let review = Review::stoppable(engine, &record.game, &options, stop, &mut |_| {});
            let review = review.ok_or(Refusal::Stopped)?;
            let selection = Selection { sides: &[color], only_missed: true };
            let found = puzzles(engine, &review, &options, selection);
            self.0.insert((game, color), (review, found));
        }

        let book = Book::built_in();
        let mut report = ReportBuilder::new(KnownPlay::Book(&book));
        let (mut games, mut missed) = (Vec::new(), Vec::new());
        for &(number, game, color) in &own {
            let Some((review, found)) = self.0.get(&(game.clone(), color)) else { continue };
            report.add("", number, &game.clone().into_record()?, review, color);
            missed.extend(found.iter().rev().map(|puzzle| (games.len(), puzzle)));
            games.push((number, game));
        }
        missed.reverse();
        Ok(Coaching { total: own.len(), report: report.finish(), games, puzzles: missed })
    }
}
