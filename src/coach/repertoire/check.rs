//! Where a game left a repertoire.

use serde::Serialize;

use crate::board::Square;
use crate::book::{PositionKey, Repertoire};
use crate::game::{Color, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    Player,
    Opponent,
}

/// It serializes as the JSON of `outflank repertoire check`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Check {
    /// The first move that left the repertoire, counting discs placed from 1.
    pub left_at: Option<usize>,
    pub by: Option<Side>,
    pub played: Option<Square>,
    /// The repertoire's moves there, on the game's board.
    pub expected: Vec<Square>,
    /// The move with which the game transposed back into it.
    pub back_at: Option<usize>,
    /// The last move that was in it, before any departure.
    pub followed: usize,
}

impl Check {
    /// A move is in the repertoire if the position after it is. The end of a line is no departure.
    pub fn new(
        repertoire: &Repertoire,
        player: Color,
        placements: impl Iterator<Item = (Position, Square)>,
    ) -> Self {
        let is_known = |(position, square): &(Position, Square)| {
            repertoire.contains(PositionKey::after(position, *square))
        };
        // A repertoire may begin in any position.
        let mut moves = (placements.zip(1..))
            .skip_while(|((position, _), _)| !repertoire.contains(PositionKey::of(position)))
            .peekable();
        let mut followed = 0;
        while let Some((_, number)) = moves.next_if(|(placement, _)| is_known(placement)) {
            followed = number;
        }
        let departure = moves.next().and_then(|((position, square), number)| {
            let expected = repertoire.moves(&position);
            let by = if position.side_to_move() == player { Side::Player } else { Side::Opponent };
            (!expected.is_empty()).then(|| Self {
                left_at: Some(number),
                by: Some(by),
                played: Some(square),
                expected,
                back_at: moves.find(|(placement, _)| is_known(placement)).map(|(_, number)| number),
                followed,
            })
        });
        departure.unwrap_or(Self { followed, ..Self::default() })
    }
}
