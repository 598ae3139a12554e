//! Why a command failed. Messages that GTP specifies have no added detail, since controllers
//! compare them.

use crate::game::IllegalMove;
use crate::lines::TooLong;
use crate::notation::ParseError;
use crate::protocol::settings::SettingFailure;
use crate::protocol::syntax::SyntaxError;

#[derive(Debug, thiserror::Error)]
pub(in crate::protocol) enum Failure {
    #[error("unknown command")]
    UnknownCommand,
    #[error("syntax error: {0}")]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    TooLong(TooLong),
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
    #[error(transparent)]
    Setting(#[from] SettingFailure),
    #[error("interrupted before the score was proved")]
    Interrupted,
}

impl From<IllegalMove> for Failure {
    fn from(reason: IllegalMove) -> Self {
        log::warn!("illegal move: {reason}");
        Self::IllegalMove
    }
}
