//! A position with all that a board shows of it, so that the page needs no rules.

use serde::Serialize;

use super::summary::Outcome;
use crate::board::Square;
use crate::book::opening_name;
use crate::game::{Game, Move, Position};
use crate::notation::GameResult;

#[derive(Debug, Serialize)]
pub(crate) struct Step {
    /// The disc that led here.
    r#move: Option<Square>,
    /// After any forced pass.
    position: Position,
    /// Whether a pass was forced, by the side that is now not to move.
    passed: bool,
    legal: Vec<Square>,
    /// Black's final margin, once the game is over.
    score: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
    /// The name of this very position.
    opening: Option<&'static str>,
}

impl Step {
    fn new(played: Option<Square>, reached: Position) -> Self {
        let position = reached.after_forced_pass();
        Self {
            r#move: played,
            position,
            passed: reached.must_pass(),
            legal: position.legal_squares().collect(),
            score: position.final_score(),
            outcome: position.final_score().map(|it| GameResult::from_margin(it).into()),
            opening: opening_name(&Game::new(position)),
        }
    }

    /// The start, and then a step for each disc that legal `moves` place.
    pub fn along(start: Position, moves: impl IntoIterator<Item = Move>) -> Vec<Self> {
        let (mut position, mut steps) = (start, vec![Self::new(None, start)]);
        for played in moves {
            position = position.play(played).expect("the moves are legal");
            steps.extend(played.square().map(|square| Self::new(Some(square), position)));
        }
        steps
    }
}
