//! What an engine can do wrong.

use std::time::Duration;

use crate::notation::printable;

/// Why an engine gave no usable answer. Each message is worded to follow the engine's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum EngineError {
    #[error("cannot be run: {0}")]
    Launch(String),
    #[error("crashed: {0}")]
    Crash(String),
    #[error("stalled: no reply in {} s", .0.as_secs_f64())]
    Stall(Duration),
    #[error("stalled: it does not read its input")]
    NotReading,
    #[error("flooded its output")]
    Flood,
    #[error("ran out of time")]
    Time,
    #[error("played an illegal move: {0}")]
    IllegalMove(String),
    #[error("refused '{command}': {reply}")]
    Refusal { command: String, reply: String },
    #[error("has no command to set up a position, which an opening needs")]
    NoSetUp,
    #[error("has been rebuilt since the match began")]
    Rebuilt,
    /// This is no forfeit: the system kills the largest process, whichever is at fault.
    #[error("was killed for lack of memory")]
    OutOfMemory,
    /// The match was stopped while a reply was awaited. This is no forfeit.
    #[error("was interrupted")]
    Interrupted,
}

/// The start of an engine's text, without control characters, so that it is safe to print.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 120;
    printable(text.trim()).chars().take(SHOWN).collect()
}
