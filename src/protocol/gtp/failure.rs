//! Why a command failed. Where GTP fixes the words, they stand alone, as controllers compare them.

use crate::game::IllegalMove;
use crate::notation::ParseError;
use crate::protocol::lines::MAX_LINE_BYTES;
use crate::protocol::syntax::SyntaxError;

#[derive(Debug, thiserror::Error)]
pub(in crate::protocol) enum Failure {
    #[error("unknown command")]
    UnknownCommand,
    #[error("syntax error: {0}")]
    Syntax(#[from] SyntaxError),
    #[error("line too long: the limit is {MAX_LINE_BYTES} bytes")]
    TooLong,
    #[error("line is not valid UTF-8")]
    NotUtf8,
    #[error("unacceptable size")]
    UnacceptableSize,
    #[error("unsupported game")]
    UnsupportedGame,
    #[error("illegal move")]
    IllegalMove,
    #[error("wrong color")]
    WrongColor,
    #[error("cannot undo")]
    CannotUndo,
    #[error("cannot score")]
    CannotScore,
    #[error("invalid position: {0}")]
    InvalidPosition(ParseError),
    #[error("cannot load file: {0:#}")]
    CannotLoad(anyhow::Error),
    #[error("unknown setting: the settings are {0}")]
    UnknownSetting(String),
    #[error("cannot set {0}: {1:#}")]
    CannotSet(&'static str, anyhow::Error),
    #[error("interrupted before the score was proved")]
    Interrupted,
}

impl From<IllegalMove> for Failure {
    fn from(reason: IllegalMove) -> Self {
        log::warn!("illegal move: {reason}");
        Self::IllegalMove
    }
}
