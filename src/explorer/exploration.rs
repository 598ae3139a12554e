//! What the explorer finds in a position.

use serde::Serialize;

use crate::game::{Game, Move, Position};

/// What was played in a position. It serializes as the JSON of `outflank explore`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Exploration {
    /// The position that was asked for.
    pub position: Position,
    /// The games that reached it, including any that stop there.
    pub games: usize,
    /// The most played first. Moves that are mirror images of each other count as one.
    pub moves: Vec<ExploredMove>,
    /// The moves that the records' variations have here, the most frequent first. Nobody played
    /// them, so they count as no games.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<VariationMove>,
    /// The games that are left out since the filter would take only one reading of their date, as
    /// of `01/02/2024` in a file with no other date to show which is the day.
    #[serde(skip_serializing_if = "is_zero")]
    pub ambiguous_dates: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// A move that is written in variations.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct VariationMove {
    /// The move, on the board as it was asked for.
    #[serde(rename = "move")]
    pub played: Move,
    /// How many variations have it.
    pub lines: usize,
}

/// A move and its games. Results are for the side that played it, and a game with no known result
/// counts in `games` alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExploredMove {
    /// The move, on the board as it was asked for.
    #[serde(rename = "move")]
    pub played: Move,
    /// How many games it was played in.
    pub games: usize,
    /// How many of them were won.
    pub wins: usize,
    /// How many were drawn.
    pub draws: usize,
    /// How many were lost.
    pub losses: usize,
    /// The year of the earliest game that has a date.
    pub first_year: Option<u16>,
    /// The year of the latest.
    pub last_year: Option<u16>,
    /// The latest few games, newest first.
    pub examples: Vec<ExampleGame>,
}

/// A game in which a move was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExampleGame {
    /// How many games were added before it.
    pub id: usize,
    /// Who played Black.
    pub black: Option<String>,
    /// Who played White.
    pub white: Option<String>,
    /// The result, as [`GameResult`](crate::notation::GameResult) prints.
    pub result: Option<String>,
    /// When it was played: as its file words it, or as `2024-05-31` where that has a bare number.
    pub date: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The whole game, turned to pass through the position as it was asked for.
    #[serde(rename = "transcript")]
    pub game: Game,
}
