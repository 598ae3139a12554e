//! From a line of text to a typed command.

use std::num::NonZero;

use nom::Parser;
use nom::combinator::success;

use crate::game::Move;
use crate::lines::{InputLine, TooLong};
use crate::notation::{MoveNote, Record, ggf};
use crate::protocol::queue::{Message, Signal};
use crate::protocol::syntax::{text, typed, whole, word};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::protocol) enum Command {
    Handshake,
    /// The game, or why it cannot be read.
    SetGame(Result<Box<Record>, String>),
    Set(String, String),
    /// What a book draw is worth to Black, in hundredths of a disc.
    SetContempt(i16),
    Move(Move, MoveNote),
    Ping(i64),
    Go,
    Hint {
        lines: usize,
    },
    Analyze,
    Learn,
    Quit,
    /// A command that we know but cannot read, and why.
    Malformed(String),
}

pub(in crate::protocol) fn is_handshake(line: &InputLine) -> bool {
    matches!(word(&line.text), Ok((_, "nboard")))
}

pub(in crate::protocol) fn read(line: &InputLine) -> Message<Command> {
    let command = if line.truncated { Err(TooLong.into()) } else { parse(&line.text) };
    let command = command.unwrap_or_else(|error| {
        let sets_game = line.text.split_whitespace().take(2).eq(["set", "game"]);
        let why = error.to_string();
        Some(if sets_game { Command::SetGame(Err(why)) } else { Command::Malformed(why) })
    });
    let signal = match command {
        Some(Command::Ping(_)) => Some(Signal::Interrupt),
        Some(Command::Quit) => Some(Signal::End),
        _ => None,
    };
    let is_search = matches!(command, Some(Command::Go | Command::Hint { .. } | Command::Analyze));
    Message { command, signal, is_search }
}

/// An unknown command gives `None`, since the protocol says to ignore it.
fn parse(line: &str) -> anyhow::Result<Option<Command>> {
    let (arguments, name) = word(line)?;
    let bare = |command| whole(success(command), arguments);
    Ok(Some(match name {
        "nboard" => Command::Handshake,
        "set" => match word(arguments)? {
            (game, "game") => Command::SetGame(Ok(Box::new(ggf::parse(game)?))),
            (value, "contempt") => whole(typed("a number").map(Command::SetContempt), value)?,
            (value, name) => Command::Set(name.to_owned(), whole(text("a value"), value)?),
        },
        "move" => {
            let (played, note) = ggf::parse_sent_move(arguments)?;
            Command::Move(played, note)
        }
        "ping" => whole(typed("a number").map(Command::Ping), arguments)?,
        "go" => bare(Command::Go)?,
        "hint" => Command::Hint {
            lines: whole(typed("a number from 1"), arguments).map(NonZero::<usize>::get)?,
        },
        "analyze" => bare(Command::Analyze)?,
        "learn" => bare(Command::Learn)?,
        "quit" => bare(Command::Quit)?,
        // Version 1 sends a move without the word `move`.
        _ => return Ok(ggf::parse_sent_move(line).ok().map(|(at, note)| Command::Move(at, note))),
    }))
}
