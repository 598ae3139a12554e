//! What every protocol uses to write a reply.

use std::io::{self, Write};

use crate::engine::{Analysis, Line};
use crate::game::Move;

/// Writes whole lines and flushes them, since the controller is waiting.
pub(super) fn send(output: &mut dyn Write, text: &str) -> io::Result<()> {
    output.write_all(text.as_bytes())?;
    output.flush()?;
    text.lines().filter(|line| !line.is_empty()).for_each(|line| log::debug!("< {line}"));
    Ok(())
}

/// The lines of an analysis. In a finished game a pass stands for the move, as it does in play.
pub(super) fn lines_of(analysis: &Analysis) -> Vec<Line> {
    if analysis.lines.is_empty() {
        return vec![Line { moves: vec![Move::Pass], score: analysis.score, exact: true }];
    }
    analysis.lines.clone()
}
