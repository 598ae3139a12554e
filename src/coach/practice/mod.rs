//! The board's Train tab: drills by spaced repetition, an opponent's openings, and endgames.

mod drill;
mod endgame;
mod fsrs;
mod journal;
mod opponent;

pub(crate) use drill::{Deck, Focus, Question};
pub(crate) use endgame::{Exercise, Request as EndgameRequest};
pub(crate) use journal::{Entry, Journal};
pub(crate) use opponent::Opponent;
