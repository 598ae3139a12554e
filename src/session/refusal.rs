//! The error of a request.

use crate::engine::SettingError;
use crate::game::IllegalMove;
use crate::notation::ParseError;
use crate::storage::Fault;

/// Why a request was refused.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// It is not one of the messages, or has a value out of range.
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
    /// A position, a move or a file cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    /// A move is against the rules.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// There is no such level.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A review was stopped, and has no partial result.
    #[error("the review was stopped")]
    Stopped,
    /// Any other cause.
    #[error("{0}")]
    Other(String),
}

impl Refusal {
    pub(super) fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::other(fault)
    }
}
