//! What a list or a heading says of a game, as fields.

use serde::Serialize;

use super::Refusal;
use super::record::GameRecord;
use crate::book::opening_name;
use crate::game::{Color, Move, Position};
use crate::notation::{Discs, Ending, GameResult};

#[derive(Debug, Serialize)]
pub(super) struct Outcome {
    winner: Option<Color>,
    /// The winner's lead in discs, if it is known.
    margin: Option<Discs>,
    /// The winner's discs and the loser's, with the empty squares counted for the winner.
    points: Option<[u32; 2]>,
    ending: &'static str,
}

impl From<GameResult> for Outcome {
    fn from(result: GameResult) -> Self {
        let margin = result.margin().map(f64::abs);
        let is_counted =
            |&it: &f64| result.ending == Ending::Played && it % 2.0 == 0.0 && it <= 64.0;
        Self {
            winner: result.winner(),
            margin: margin.map(Discs),
            points: margin.filter(is_counted).map(|it| [32 + it as u32 / 2, 32 - it as u32 / 2]),
            ending: match result.ending {
                Ending::Played => "played",
                Ending::Resigned => "resigned",
                Ending::Timeout => "timeout",
                Ending::Forfeit => "forfeit",
                Ending::Agreed => "agreed",
            },
        }
    }
}

#[derive(Serialize)]
pub(super) struct Summary {
    outcome: Option<Outcome>,
    opening: Option<&'static str>,
    xot: bool,
    /// For each disc, the score that the file gives with it, for Black. Empty if it gives none.
    scores: Vec<Option<Discs>>,
}

impl Summary {
    pub fn new(game: &GameRecord) -> Result<Self, Refusal> {
        let record = game.without_study().into_record()?;
        let turns = record.game.turns().iter().enumerate();
        let for_black = |(turn, &(position, _)): (usize, &(Position, Move))| {
            record.note(turn).eval.map(|eval| Discs(position.side_to_move().for_black(eval)))
        };
        let mut scores: Vec<_> =
            turns.filter(|(_, it)| it.1 != Move::Pass).map(for_black).collect();
        if scores.iter().all(Option::is_none) {
            scores.clear();
        }
        Ok(Self {
            outcome: record.result.map(Outcome::from),
            opening: opening_name(&record.game),
            xot: game.xot.unwrap_or_else(|| record.is_xot()),
            scores,
        })
    }
}
