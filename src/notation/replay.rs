//! Plays the moves of a record, whose passes may be written or implied.

use super::ParseError;
use crate::game::{Color, Game, IllegalMove, Move};

/// Plays the next move of a record. `color` is its player, where the format names one.
pub(super) fn play(game: &mut Game, color: Option<Color>, played: Move) -> Result<(), ParseError> {
    attempt(game, color, played).map_err(|why| {
        let placed = game.start().empties() - game.position().empties();
        ParseError::illegal(placed + 1, played, why)
    })
}

fn attempt(game: &mut Game, color: Option<Color>, played: Move) -> Result<(), IllegalMove> {
    let position = game.position();
    let mover = || match played {
        Move::Place(_) => position.after_forced_pass().side_to_move(),
        Move::Pass => position.side_to_move(),
    };
    match (played, color) {
        // Some programs close a game with passes.
        (Move::Pass, _) if position.is_over() => Ok(()),
        (_, Some(color)) if color != mover() && !position.is_over() => {
            Err(IllegalMove::OutOfTurn(color))
        }
        (Move::Pass, _) => game.play(played),
        // Try the move as it is first, since checking for a forced pass would double the cost.
        (Move::Place(square), _) => game.play(played).or_else(|_| game.place(square)),
    }
}
