//! Edax's dialects: its console, its table of solved problems, and Cassio's ENGINE-PROTOCOL. Only
//! the words and columns that scripts parse are Edax's. Where its versions differ they are those
//! of 4.4, which most scripts were written for.

mod boards;
mod cassio;
mod command;
mod console;
#[cfg(any(test, fuzzing))]
pub(crate) mod harness;
mod level;
mod problems;
mod settings;
mod table;

use std::io::{self, BufRead, Write};

use super::{dialogue, nboard, queue};
use crate::lines::{InputLine, InputLines};
pub(crate) use console::VERSION;
use level::Level;
pub(crate) use problems::solve;
pub(crate) use settings::Settings;

/// What is spoken on stdin and stdout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Console,
    Cassio,
    Gtp,
    Nboard,
}

/// Answers a script until it quits or its input ends. The console's refusals go to `warnings`.
pub(crate) fn serve(
    dialect: Dialect,
    settings: Settings,
    input: impl BufRead + Send + 'static,
    mut output: impl Write + Send,
    mut warnings: impl Write,
) -> io::Result<()> {
    match dialect {
        Dialect::Console => {
            // Prepend an empty command, so that `stop` can interrupt a move that the engine makes
            // before any input.
            let queue = queue::open(lines(io::Read::chain(&b"\n"[..], input)), command::read)?;
            console::serve(settings, queue, &mut output, &mut warnings)
        }
        Dialect::Cassio => {
            cassio::serve(settings.player, queue::open(lines(input), cassio::read)?, &mut output)
        }
        Dialect::Gtp => dialogue::serve(settings.into_player(), input, output, warnings),
        Dialect::Nboard => {
            let queue = queue::open(dialogue::lines(input), nboard::read)?;
            nboard::serve(settings.into_player(), queue, &mut output)
        }
    }
}

/// Blank lines too, since both dialects answer them.
fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<InputLine>> {
    InputLines::new(input).map(|line| line.inspect(|line| log::debug!("> {}", line.text)))
}
