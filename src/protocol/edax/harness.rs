//! The fuzzing harness for Edax's dialects, which keeps them from files and from long searches.

use super::command::Command;
use super::{Settings, cassio, command, console, lines};
use crate::engine::Engine;
use crate::protocol::Player;
use crate::protocol::harness::{commands, output_of};
use crate::protocol::queue::StopFlags;

/// Endgames this short are searched, so that their results are written too.
const QUICK_EMPTIES: u32 = 10;

/// How many commands there were, the output, and the warnings.
pub(crate) fn console(input: &[u8]) -> (usize, String, String) {
    let uses_files_or_memory = |command: &Command| match command {
        Command::Load(_) | Command::Save(_) => true,
        Command::Set(name, _) => {
            ["book-file", "h", "hash-table-size", "n", "n-tasks"].contains(&name.as_str())
        }
        _ => false,
    };
    let mut commands = commands(lines(input), command::read);
    commands.retain(|command| !uses_files_or_memory(command));
    let (count, mut warnings) = (commands.len(), Vec::new());
    let queue = commands.into_iter().map(|command| Ok((command, StopFlags::raised())));
    let settings = Settings::new(Engine::default());
    let output = output_of(|output| console::serve(settings, queue, output, &mut warnings));
    (count, output, String::from_utf8(warnings).expect("warnings are UTF-8"))
}

pub(crate) fn cassio(input: &[u8]) -> String {
    let queue = commands(lines(input), cassio::read).into_iter().map(|command| {
        let is_quick = matches!(&command, cassio::Command::Search(search)
            if search.position.empties() <= QUICK_EMPTIES);
        Ok((command, if is_quick { StopFlags::default() } else { StopFlags::raised() }))
    });
    output_of(|output| cassio::serve(Player::default(), queue, output))
}
