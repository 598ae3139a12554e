//! The engine behind a text protocol: GTP, or NBoard's when the first line asks for it.

mod gtp;
mod inbox;
mod lines;
mod player;
mod settings;
mod syntax;

use std::io::{self, BufRead, Write};

use inbox::Inbox;
use lines::Lines;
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
    let lines = Lines::new(input);
    gtp::serve(player, Inbox::open(lines, gtp::read)?, &mut output, &mut graphics)
}

/// Writes whole lines and flushes them, since the controller is waiting.
fn send(output: &mut dyn Write, text: &str) -> io::Result<()> {
    output.write_all(text.as_bytes())?;
    output.flush()?;
    text.lines().filter(|line| !line.is_empty()).for_each(|line| log::debug!("< {line}"));
    Ok(())
}
