//! A reviewed move with the judgements that the page shows, so that it makes none of its own.

use serde::Serialize;
use serde_json::Value;

use super::{Refusal, reply};
use crate::board::Square;
use crate::engine::{Engine, Limits};
use crate::game::{Game, Position};
use crate::review::{Grade, Review, ReviewOptions, ReviewedMove};

/// Deep enough to see a blunder, in a time that goes unnoticed.
const CHECK_DEPTH: u32 = 8;
const CHECK_EXACT_EMPTIES: u32 = 14;
/// A loss this large gets a warning even in a decided game, where no move is graded a blunder.
const BLUNDER_DISCS: f64 = 12.0;

#[derive(Serialize)]
struct MarkedMove<'a> {
    #[serde(flatten)]
    reviewed: &'a ReviewedMove,
    /// The grade of a mistake, great or small.
    mark: Option<Grade>,
    /// Whether a player who asked for warnings gets one.
    is_blunder: bool,
    /// Each note as its verdict and its facts.
    note_parts: Vec<(String, String)>,
}

impl<'a> From<&'a ReviewedMove> for MarkedMove<'a> {
    fn from(reviewed: &'a ReviewedMove) -> Self {
        Self {
            reviewed,
            mark: reviewed.is_mistake().then(|| reviewed.grade()),
            is_blunder: reviewed.grade() == Grade::Blunder || reviewed.loss() >= BLUNDER_DISCS,
            note_parts: reviewed.notes().into_iter().map(parts).collect(),
        }
    }
}

/// A note's first clause is its verdict.
fn parts(mut note: String) -> (String, String) {
    let end = [". ", "; "].into_iter().filter_map(|stop| note.find(stop)).min();
    let facts = note.split_off(end.map_or(0, |at| at + 1));
    (note, facts)
}

/// A review as the page takes it.
pub(super) fn marked(review: &Review) -> Value {
    let mut value = reply(review);
    value["moves"] = reply(review.moves.iter().map(MarkedMove::from).collect::<Vec<_>>());
    value
}

/// A quick review of one move.
pub(super) fn check(
    engine: &mut Engine,
    position: Position,
    square: Square,
) -> Result<Value, Refusal> {
    let mut game = Game::new(position);
    game.place(square)?;
    let limits = Limits::NONE.depth(CHECK_DEPTH);
    let options = ReviewOptions::default().limits(limits).exact_empties(CHECK_EXACT_EMPTIES);
    Ok(reply(MarkedMove::from(&Review::new(engine, &game, &options).moves[0])))
}
