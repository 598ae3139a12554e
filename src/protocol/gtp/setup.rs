//! Games that begin from a text or a file.

use std::num::NonZero;
use std::path::Path;

use super::failure::Failure;
use super::history::History;
use crate::game::Game;
use crate::protocol::files::first_record;

/// A board line or a transcript, with nothing to undo.
pub(super) fn position(text: &str) -> Result<History, Failure> {
    let game: Game = text.parse().map_err(Failure::InvalidPosition)?;
    Ok(History::new(game.position()))
}

/// `FILE [MOVE_NUMBER]`: the file's first game, up to that move. The name may hold spaces.
pub(super) fn file(arguments: &str) -> Result<History, Failure> {
    let numbered = arguments.rsplit_once([' ', '\t']).and_then(|(name, number)| {
        Some((name.trim_end(), number.parse::<NonZero<usize>>().ok()?.get() - 1))
    });
    let (name, moves) = numbered.unwrap_or((arguments, usize::MAX));
    let record = first_record(Path::new(name)).map_err(Failure::CannotLoad)?;
    Ok(History::of_game(&record.game, moves))
}
