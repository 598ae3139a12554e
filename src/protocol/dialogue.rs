//! A dialogue in GTP or in NBoard's protocol, which its first line tells apart.

use std::io::{self, BufRead, Write};

use super::{Player, gtp, nboard, queue};
use crate::lines::{InputLine, InputLines};

/// Answers a controller until it quits or its input ends. `graphics` is written only for GoGui,
/// which draws what it reads on the engine's stderr.
pub(crate) fn serve(
    player: Player,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    mut graphics: impl Write,
) -> io::Result<()> {
    let mut lines = lines(input).peekable();
    if matches!(lines.peek(), Some(Ok(first)) if nboard::is_handshake(first)) {
        nboard::serve(player, queue::open(lines, nboard::read)?, &mut output)
    } else {
        gtp::serve(player, queue::open(lines, gtp::read)?, &mut output, &mut graphics)
    }
}

/// The lines that are not blank.
pub(super) fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<InputLine>> {
    let is_blank = |line: &InputLine| line.text.is_empty() && !line.truncated;
    let lines = InputLines::new(input).filter(move |line| !line.as_ref().is_ok_and(is_blank));
    lines.map(|line| line.inspect(|line| log::debug!("> {}", line.text)))
}
