//! A review as a file. Only what took a search is kept: the rest is worked out again, so that an old
//! file gets today's grades and reasons.

use std::io::Read;

use serde::{Deserialize, Serialize};

#[cfg(any(test, feature = "cli"))]
use super::ReviewOptions;
use super::{Review, Variation};
use crate::game::{Game, Move, Position};
use crate::storage::{Fault, FileHeader};

const HEADER: FileHeader = FileHeader { magic: *b"OUTFREVW", version: 1 };

#[derive(Serialize, Deserialize)]
struct Searches {
    /// What was reviewed, and how.
    key: String,
    xot: bool,
    /// The best play from the last position.
    end: StoredVariation,
    /// For each disc, the best move that was not played.
    alternatives: Vec<Option<StoredVariation>>,
}

#[derive(Serialize, Deserialize)]
struct StoredVariation {
    moves: Vec<Move>,
    score: f64,
    exact: bool,
}

impl StoredVariation {
    fn new(line: &Variation) -> Self {
        Self { moves: line.moves.clone(), score: line.score, exact: line.exact }
    }

    fn played_from(self, start: Position) -> Option<Variation> {
        let Self { moves, score, exact } = self;
        start.play_all(&moves).ok()?;
        (moves.is_empty() == start.is_over()).then_some(Variation { start, moves, score, exact })
    }
}

#[cfg(any(test, feature = "cli"))]
impl ReviewOptions {
    /// The cache key: equal exactly when a cached review can replace a new one. Its format must not
    /// change, or users' cached reviews would all be searched again.
    pub(crate) fn key(&self, game: &Game) -> String {
        let limits = self
            .limits
            .map(|it| (it.depth, it.nodes, it.time.map(|it| it.target.as_micros() as u64)));
        serde_json::json!([game, limits, self.exact_empties, self.is_xot()]).to_string()
    }
}

impl Review {
    pub(crate) fn encode(&self, key: &str) -> Vec<u8> {
        let alternatives =
            self.moves.iter().map(|it| it.alternative.as_ref().map(StoredVariation::new));
        let (key, xot, end) = (key.to_owned(), self.is_xot(), StoredVariation::new(&self.end));
        let searches = Searches { key, xot, end, alternatives: alternatives.collect() };
        HEADER.encode(&serde_json::to_vec(&searches).expect("numbers and strings serialize"))
    }

    /// Reads the review of this game that was kept under this key.
    pub(crate) fn decode(file: impl Read, game: &Game, key: &str) -> Result<Self, Fault> {
        let searches: Searches = serde_json::from_slice(&HEADER.decode(file)?)
            .map_err(|error| Fault::invalid(error.to_string()))?;
        let is_wanted = searches.key == key;
        let review = searches.into_review(game).filter(|_| is_wanted);
        review.ok_or_else(|| Fault::invalid("it is of another game, or made with other limits"))
    }
}

impl Searches {
    fn into_review(self, game: &Game) -> Option<Review> {
        if game.placements().count() != self.alternatives.len() {
            return None;
        }
        let lines = self.alternatives.into_iter().zip(game.placements()).map(
            |(line, (start, _))| match line {
                Some(line) => line.played_from(start).map(Some),
                None => Some(None),
            },
        );
        let mut lines = lines.collect::<Option<Vec<_>>>()?;
        let end = self.end.played_from(game.position().after_forced_pass())?;
        Some(Review::backed_up(game, end, self.xot, |index, _| lines[index].take()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Limits;
    use crate::game::Color;

    #[test]
    fn a_file_of_version_1_still_opens() {
        let game = "d3c3b3d2e1d6d7e3f4".parse().unwrap();
        let options = ReviewOptions::default().limits(Limits::NONE.depth(3)).exact_empties(0);
        let file = include_bytes!("../../tests/fixtures/v1.review");
        let review = Review::decode(&file[..], &game, &options.key(&game)).unwrap();
        assert_eq!(format!("{:.2}", review.loss(Color::White)), "98.98");
    }
}
