//! What a client offers in either protocol, and what the two share.

use std::time::Duration;

use crate::arena::clock::{RefereeClock, TimeControl};
use crate::arena::error::{EngineError, excerpt};
use crate::arena::process::Process;
use crate::game::{Game, Move};
use crate::notation::Record;

/// An engine's answer on its turn. The move may be illegal.
pub(crate) enum Answer {
    Move { played: Move, eval: Option<f64> },
    Resign,
}

/// A running engine. It is never asked to pass, nor to move in a finished game.
pub(in crate::arena) trait Client {
    fn process(&mut self) -> &mut Process;

    /// Whether a game may start from any position.
    fn can_set_up(&self) -> bool;

    /// Whether the engine is told its clock exactly, and not in whole seconds.
    fn reads_fractions(&self) -> bool;

    /// Whether the engine tells the score of its moves.
    fn gives_scores(&self) -> bool;

    /// Replaces the time control with one that starts at the next move. A clock of another kind
    /// needs a new [`Self::begin`].
    fn set_time(&mut self, time: TimeControl);

    /// Sends commands that change the engine's settings.
    fn configure(&mut self, commands: &[String]) -> Result<(), EngineError>;

    /// Starts a game after the opening, with a full clock.
    fn begin(&mut self, opening: &Game) -> Result<(), EngineError>;

    /// Sends the moves since the engine's last, and asks it to move on this clock. Both are timed
    /// as one request, so an engine cannot think off the clock while it receives a move.
    fn choose(
        &mut self,
        record: &Record,
        clock: &RefereeClock,
        timeout: Duration,
    ) -> Result<Answer, EngineError>;

    /// The score of the engine's last move, if a command of its own gives that.
    fn last_score(&mut self) -> Result<Option<f64>, EngineError> {
        Ok(None)
    }

    /// Tells the engine of the last moves, so that it stops pondering.
    fn finish(&mut self, record: &Record) -> Result<(), EngineError>;
}

pub(super) fn not_a_move(text: &str) -> EngineError {
    EngineError::IllegalMove(format!("'{}' is not a square", excerpt(text)))
}

/// The time control in whole seconds, for an engine that reads no fractions. It is rounded down,
/// but not to 0, which many engines take for no limit.
pub(super) fn in_whole_seconds(time: TimeControl) -> TimeControl {
    let whole = |time: Duration, least: u64| Duration::from_secs(time.as_secs().max(least));
    match time {
        TimeControl::Unclocked => time,
        TimeControl::PerMove(time) => TimeControl::PerMove(whole(time, 1)),
        TimeControl::PerGame { base, increment, period } => {
            TimeControl::PerGame { base: whole(base, 1), increment: whole(increment, 0), period }
        }
    }
}
