//! The requests that only the npm package makes.

use serde::Deserialize;
use serde_json::Value;

use super::record::GameRecord;
use super::reviewing::ReviewRequest;
use super::{Refusal, parse, reply};
use crate::coach::puzzle::{Selection, puzzles};
use crate::engine::{Engine, Stop};
use crate::explorer::{Explorer, GameFilter};
use crate::game::{Color, Position};

/// A job that reviews a game, reports how many moves are left, and gives its puzzles.
#[derive(Deserialize)]
pub(super) struct GamePuzzles {
    #[serde(flatten)]
    request: ReviewRequest,
    color: Option<Color>,
    missed: bool,
}

impl GamePuzzles {
    pub fn run(
        self,
        engine: &mut Engine,
        stop: &Stop,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value, Refusal> {
        let (review, options) = self.request.run(engine, stop, progress)?;
        let sides = self.color.map_or(vec![Color::Black, Color::White], |color| vec![color]);
        let selection = Selection { sides: &sides, only_missed: self.missed };
        Ok(reply(puzzles(engine, &review, &options, selection)))
    }
}

/// The games of the package's `Explorer`.
#[derive(Debug, Default)]
pub struct GameIndex(Explorer);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum IndexRequest {
    Add {
        record: Box<GameRecord>,
    },
    Size,
    Explore {
        position: Position,
        player: Option<String>,
        color: Option<Color>,
        since: Option<String>,
        until: Option<String>,
    },
}

impl GameIndex {
    /// Adds a game, counts the games, or explores a position.
    pub fn answer(&mut self, request: Value) -> Result<Value, Refusal> {
        Ok(match parse(request)? {
            IndexRequest::Add { record } => {
                self.0.add(&record.into_record()?);
                Value::Null
            }
            IndexRequest::Size => self.0.len().into(),
            IndexRequest::Explore { position, player, color, since, until } => {
                let filter = GameFilter::default();
                let filter = player.iter().fold(filter, |it, name| it.player(name));
                let filter = color.into_iter().fold(filter, GameFilter::color);
                let filter = since.iter().try_fold(filter, |it, date| it.since(date))?;
                let filter = until.iter().try_fold(filter, |it, date| it.until(date))?;
                reply(self.0.explore(&position, &filter))
            }
        })
    }
}
