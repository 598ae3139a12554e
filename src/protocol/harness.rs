//! The fuzzing harness: runs a whole dialogue on one thread, with every search stopped at once.

use std::io;

use super::queue::{Message, Queued, StopFlags};
use super::{Player, dialogue, gtp, nboard};
use crate::lines::InputLine;

/// How many commands there were, and all the replies.
pub(crate) fn gtp(input: &[u8]) -> (usize, String) {
    let (commands, graphics) = (interrupted(input, gtp::read).into_iter(), &mut io::sink());
    (commands.len(), output_of(|output| gtp::serve(Player::default(), commands, output, graphics)))
}

pub(crate) fn nboard(input: &[u8]) -> String {
    let commands = interrupted(input, nboard::read).into_iter();
    output_of(|output| nboard::serve(Player::default(), commands, output))
}

impl StopFlags {
    pub(super) fn raised() -> Self {
        let stops = Self::default();
        for stop in [&stops.on_interrupt, &stops.on_interrupt_or_end, &stops.on_anything] {
            stop.raise();
        }
        stops
    }
}

fn interrupted<C>(input: &[u8], read: fn(&InputLine) -> Message<C>) -> Vec<Queued<C>> {
    // Learning cannot be stopped, and writes a file that the input names.
    let learns = |line: &InputLine| line.text.to_lowercase().contains("learn");
    let lines = dialogue::lines(input).filter(|line| !line.as_ref().is_ok_and(learns));
    commands(lines, read).into_iter().map(|command| Ok((command, StopFlags::raised()))).collect()
}

pub(super) fn commands<C>(
    lines: impl Iterator<Item = io::Result<InputLine>>,
    read: fn(&InputLine) -> Message<C>,
) -> Vec<C> {
    lines.flatten().filter_map(|line| read(&line).command).collect()
}

pub(super) fn output_of(serve: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut output = Vec::new();
    serve(&mut output).expect("writing to memory succeeds");
    String::from_utf8(output).expect("replies are UTF-8")
}
