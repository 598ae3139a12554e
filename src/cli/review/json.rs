//! A reviewed game as JSON.

use serde::Serialize;

use super::report::Report;
use crate::book::opening_name;
use crate::cli::figures::Discs;
use crate::cli::row::names;
use crate::game::Color;
use crate::review::{Reason, ReviewedMove};

#[derive(Serialize)]
pub(super) struct Game<'a> {
    source: &'a str,
    index: usize,
    black: Option<&'a str>,
    white: Option<&'a str>,
    opening: Option<&'static str>,
    black_loss: Discs,
    white_loss: Discs,
    black_score: Discs,
    turning_point: Option<usize>,
    moves: Vec<Turn>,
}

#[derive(Serialize)]
struct Turn {
    color: String,
    r#move: String,
    best: String,
    loss: Discs,
    exact: bool,
    notes: Vec<String>,
    reasons: Vec<&'static str>,
    score: Discs,
    pv: Vec<String>,
    position: String,
}

impl<'a> Game<'a> {
    pub fn new(Report { entry, review }: Report<'a>) -> Self {
        Self {
            source: &entry.source,
            index: entry.index,
            black: entry.record.black.as_deref(),
            white: entry.record.white.as_deref(),
            opening: opening_name(&entry.record.game),
            black_loss: Discs(review.loss(Color::Black)),
            white_loss: Discs(review.loss(Color::White)),
            black_score: Discs(review.score),
            turning_point: review.turning_point().map(|index| index + 1),
            moves: review.moves.iter().map(Turn::new).collect(),
        }
    }
}

impl Turn {
    fn new(reviewed: &ReviewedMove) -> Self {
        Self {
            color: reviewed.color().to_string(),
            r#move: reviewed.played.to_string(),
            best: reviewed.best.to_string(),
            loss: Discs(reviewed.loss()),
            exact: reviewed.exact,
            notes: reviewed.notes(),
            reasons: reviewed.reasons.iter().map(Reason::tag).collect(),
            score: Discs(reviewed.score),
            pv: names(&reviewed.best_line),
            position: reviewed.position.to_string(),
        }
    }
}
