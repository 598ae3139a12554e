//! A reviewed game as it is stored in a page that has no engine, and no rules of its own.

use serde_json::{Value, json};

use super::record::GameRecord;
use super::step::Step;
use super::summary::Summary;
use super::{marks, reply};
use crate::game::Move;
use crate::notation::Record;
use crate::review::Review;

pub(crate) struct StoredGame {
    /// What the list of games needs.
    pub heading: Value,
    /// The review, and the steps of the game, of its variations and of each better line.
    pub body: Value,
}

impl StoredGame {
    pub fn new(record: &Record, review: &Review) -> Self {
        let game = &record.game;
        let mut lines = vec![Step::along(game.start(), game.moves())];
        for reviewed in review.moves.iter().filter(|it| it.best != it.played) {
            let shown = reviewed.reasons.iter().map(|reason| &reason.line);
            let along = |line: &Vec<Move>| Step::along(reviewed.position, line.iter().copied());
            lines.extend(shown.chain([&reviewed.best_line]).map(along));
        }
        let record = GameRecord { xot: Some(review.is_xot()), ..record.clone().into() };
        for moves in record.variations.iter().cloned() {
            let variation =
                GameRecord { start: record.start.clone(), moves, ..GameRecord::default() };
            let variation = variation.game().expect("it was made from a game");
            lines.push(Step::along(game.start(), variation.moves()));
        }
        let summary = Summary::new(&record).expect("it was made from a record");
        // The page writes no file, so it needs nothing that it does not show.
        let record = GameRecord { extras: None, ..record };
        Self {
            heading: reply(json!({ "record": record, "summary": summary, "start": lines[0][0] })),
            body: json!({ "review": marks::marked(review), "lines": reply(lines) }),
        }
    }
}
