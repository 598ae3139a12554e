//! The engine behind a text protocol: GTP, or NBoard's when the first line asks for it, or
//! one of Edax's.

pub(crate) mod edax;
mod files;
mod gtp;
#[cfg(any(test, fuzzing))]
pub(crate) mod harness;
mod learning;
mod nboard;
mod output;
mod player;
mod queue;
mod settings;
mod syntax;

use std::io::{self, BufRead, Write};

use crate::lines::{InputLine, InputLines};
pub(crate) use player::Player;
pub(crate) use settings::parse_lag_margin;

/// Answers a controller until it quits or its input ends. `graphics` is written only for GoGui,
/// which draws what it reads on the engine's stderr.
pub(crate) fn serve(
    player: Player,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    mut graphics: impl Write,
) -> io::Result<()> {
    let mut lines = dialogue(input).peekable();
    if matches!(lines.peek(), Some(Ok(first)) if nboard::is_handshake(first)) {
        nboard::serve(player, queue::open(lines, nboard::read)?, &mut output)
    } else {
        gtp::serve(player, queue::open(lines, gtp::read)?, &mut output, &mut graphics)
    }
}

/// The lines that are not blank.
fn dialogue(input: impl BufRead) -> impl Iterator<Item = io::Result<InputLine>> {
    let is_blank = |line: &InputLine| line.text.is_empty() && !line.truncated;
    let lines = InputLines::new(input).filter(move |line| !line.as_ref().is_ok_and(is_blank));
    lines.map(|line| line.inspect(|line| log::debug!("> {}", line.text)))
}
