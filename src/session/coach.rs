//! Reviews for the page to keep, and the puzzles and the report that come from kept ones.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json::Bytes;
use super::record::GameRecord;
use super::{Refusal, marks};
use crate::book::Book;
use crate::coach::puzzle::{Puzzle, Selection, puzzles};
use crate::coach::report::{KnownPlay, Report, ReportBuilder};
use crate::engine::Engine;
use crate::game::{Color, Game};
use crate::review::{Review, ReviewOptions};

/// One key serves for all kept reviews, since the page files them under keys of its own.
const KEY: &str = "board";

/// A review to show, and the same in the form of a cached review's file.
#[derive(Serialize)]
pub(super) struct Examination {
    review: Value,
    searches: String,
}

impl From<&Review> for Examination {
    fn from(review: &Review) -> Self {
        let searches = data_encoding::BASE64.encode(&review.encode(KEY));
        Self { review: marks::marked(review), searches }
    }
}

/// One side of a game whose review the page has kept.
#[derive(Deserialize)]
pub(super) struct ReviewedSide {
    /// The game's place in the open files.
    #[serde(default)]
    number: usize,
    record: GameRecord,
    color: Color,
    searches: Bytes,
}

impl ReviewedSide {
    fn review(&self, game: &Game) -> Result<Review, Refusal> {
        Review::decode(&self.searches.0[..], game, KEY)
            .map_err(|fault| Refusal::Other(format!("a kept review cannot be read: {fault}")))
    }

    /// The puzzles from the moves that the player missed.
    pub fn missed(&self, engine: &mut Engine) -> Result<Vec<Puzzle>, Refusal> {
        let review = self.review(&self.record.game()?)?;
        let selection = Selection { sides: &[self.color], only_missed: true };
        Ok(puzzles(engine, &review, &ReviewOptions::default(), selection))
    }
}

pub(super) fn report(sides: &[ReviewedSide]) -> Result<Report, Refusal> {
    let book = Book::built_in();
    let mut report = ReportBuilder::new(KnownPlay::Book(&book));
    for side in sides {
        let record = side.record.clone().into_record()?;
        report.add("", side.number, &record, &side.review(&record.game)?, side.color);
    }
    Ok(report.finish())
}
