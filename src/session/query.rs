//! The requests that need only the rules and the formats.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json::Bytes;
use super::record::GameRecord;
use super::step::Step;
use super::summary::Summary;
use super::{Refusal, reply};
use crate::board::Square;
use crate::book::{opening_name, xot_opening};
use crate::game::{Color, Game, Move, Position};
use crate::notation::{Format, Reader, Record};
use crate::system::entropy;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Query {
    /// The [`Step`]s of a game.
    Line(GameRecord),
    /// The [`Summary`] of a game.
    Summary(GameRecord),
    /// The record that a new game begins with. `color` gets the corners of a handicap.
    Start { xot: bool, handicap: usize, color: Color },
    /// The [`State`] of a board line or a transcript, perhaps after one more move.
    State { text: String, play: Option<Move> },
    /// Each record of a file, or why it was refused. `names` has WTHOR's lists, by file name.
    Read {
        data: Bytes,
        #[serde(default)]
        names: BTreeMap<String, Bytes>,
    },
    /// A record's text.
    Write { record: GameRecord, format: Format },
}

/// A game as the JavaScript package holds it. A blocked side stays to move until it passes.
#[derive(Serialize)]
struct State {
    start: Position,
    moves: Vec<Move>,
    position: Position,
    legal: Vec<Square>,
    must_pass: bool,
    score: Option<i32>,
    opening: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Reading {
    Record(Box<GameRecord>),
    Error(String),
}

impl Query {
    pub fn answer(self) -> Result<Value, Refusal> {
        Ok(match self {
            Self::Line(record) => {
                let game = record.game()?;
                reply(Step::along(game.start(), game.moves()))
            }
            Self::Summary(record) => reply(Summary::new(&record)?),
            Self::Start { xot: true, .. } => {
                let record =
                    Record { event: Some("XOT".to_owned()), ..xot_opening(entropy()).into() };
                reply(GameRecord::from(record))
            }
            Self::Start { handicap, color, .. } => {
                let start = Position::handicap(handicap, color);
                let start = start.ok_or(Refusal::other("a handicap is at most 4 corners"))?;
                reply(GameRecord::from(Record::from(Game::new(start))))
            }
            Self::State { text, play } => {
                let mut game = if text.trim().is_empty() { Game::default() } else { text.parse()? };
                match play {
                    Some(Move::Place(square)) => game.place(square)?,
                    Some(Move::Pass) => game.play(Move::Pass)?,
                    None => {}
                }
                reply(State::new(&game))
            }
            Self::Read { data, names } => {
                let lists = names.into_iter().map(|(name, list)| (name, list.0)).collect();
                let readings =
                    Reader::new(&data.0[..]).with_name_lists(lists).map(|read| match read {
                        Ok(record) => Reading::Record(Box::new(record.into())),
                        Err(error) => Reading::Error(error.to_string()),
                    });
                reply(readings.collect::<Vec<_>>())
            }
            Self::Write { record, format } => {
                reply(format.header().to_owned() + &format.write(&record.into_written()?))
            }
        })
    }
}

impl State {
    fn new(game: &Game) -> Self {
        let position = game.position();
        Self {
            start: game.start(),
            moves: game.moves().collect(),
            position,
            legal: position.legal_squares().collect(),
            must_pass: position.must_pass(),
            score: position.final_score(),
            opening: opening_name(game),
        }
    }
}
