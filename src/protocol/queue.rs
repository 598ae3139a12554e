//! Commands, read on a thread of their own so that later input can stop a search.
//!
//! Each command is queued with the stop flags that later input raises. So an interrupt reaches
//! exactly the commands sent before it, whether they have begun or are still queued.

use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, mem};

use crate::engine::Stop;
use crate::lines::InputLine;
use crate::system::threads;

/// The memory of the commands that wait: about a thousand of them, which keeps the engine busy.
const MAX_QUEUED_BYTES: usize = 256 << 10;
/// The limit while a search is queued or running. It is far higher, over 100,000 commands, so that
/// the reader can reach an interrupt behind them.
const MAX_BYTES_BEHIND_SEARCH: usize = 32 << 20;
/// What a queued command takes beside its text.
const BYTES_PER_COMMAND: usize = 256;

/// What a line means to a protocol.
pub(super) struct Message<C> {
    pub command: Option<C>,
    pub signal: Option<Signal>,
    /// Whether the command runs a search, which a later line may stop.
    pub is_search: bool,
}

/// What a line does at once, to the commands before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    Interrupt,
    /// Nothing more will be read.
    End,
}

/// The flags that input after a command raises.
#[derive(Clone, Debug, Default)]
pub(super) struct StopFlags {
    pub on_interrupt: Stop,
    pub on_interrupt_or_end: Stop,
    /// Raised by the next command too.
    pub on_anything: Stop,
}

impl StopFlags {
    /// Raises the flags that the signal concerns, and replaces them for the commands to come.
    fn signal(&mut self, signal: Signal) {
        if signal == Signal::Interrupt {
            mem::take(&mut self.on_interrupt).raise();
        }
        mem::take(&mut self.on_interrupt_or_end).raise();
        mem::take(&mut self.on_anything).raise();
    }
}

/// A command with its flags, or why the input broke off.
pub(super) type Queued<C> = io::Result<(C, StopFlags)>;

/// Yields each command in order, until the input ends. The thread that reads it is never joined:
/// it may be blocked on input when the engine has to exit.
pub(super) fn open<C: Send + 'static>(
    lines: impl Iterator<Item = io::Result<InputLine>> + Send + 'static,
    read: fn(&InputLine) -> Message<C>,
) -> io::Result<impl Iterator<Item = Queued<C>>> {
    let ((sender, receiver), (taken, freed)) = (mpsc::channel(), mpsc::channel());
    let messages = lines.map(move |line| line.map(|line| (read(&line), line.length)));
    threads::spawn(move || forward(messages, &sender, &freed))?;
    Ok(receiver.into_iter().map(move |(queued, bytes)| {
        // The send may fail, since the reader can end before the last commands are taken.
        let _ = taken.send(bytes);
        queued
    }))
}

/// Queues each command with its size, which comes back through `freed` when the command is taken.
fn forward<C>(
    messages: impl Iterator<Item = io::Result<(Message<C>, usize)>>,
    sender: &Sender<(Queued<C>, usize)>,
    freed: &Receiver<usize>,
) {
    let (mut stops, mut queued_bytes, mut limit) = (StopFlags::default(), 0, MAX_QUEUED_BYTES);
    for message in messages {
        let (command, signal, is_search, length) = match message {
            Ok((it, length)) => (it.command.map(Ok), it.signal, it.is_search, length),
            Err(error) => (Some(Err(error)), Some(Signal::End), false, 0),
        };
        if let Some(signal) = signal {
            stops.signal(signal);
            limit = MAX_QUEUED_BYTES;
        } else if is_search {
            limit = MAX_BYTES_BEHIND_SEARCH;
        }
        if let Some(command) = command {
            mem::take(&mut stops.on_anything).raise();
            let bytes = BYTES_PER_COMMAND + length;
            queued_bytes = queued_bytes + bytes - freed.try_iter().sum::<usize>();
            if sender.send((command.map(|command| (command, stops.clone())), bytes)).is_err() {
                break;
            }
        }
        if signal == Some(Signal::End) {
            break;
        }
        while queued_bytes > limit
            && let Ok(bytes) = freed.recv()
        {
            queued_bytes -= bytes;
        }
    }
    stops.signal(Signal::End);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signal_reaches_the_commands_before_it_and_no_others() {
        let command = |name| Message { command: Some(name), signal: None, is_search: true };
        let interrupt =
            Message { command: None, signal: Some(Signal::Interrupt), is_search: false };
        let ((sender, receiver), (_, freed)) = (mpsc::channel(), mpsc::channel());
        let messages = [command("before"), interrupt, command("after")];
        forward(messages.into_iter().map(|message| Ok((message, 1))), &sender, &freed);
        let raised = receiver.try_iter().flat_map(|(queued, _)| queued).map(|(name, stops)| {
            (name, stops.on_interrupt.is_raised(), stops.on_interrupt_or_end.is_raised())
        });
        assert_eq!(raised.collect::<Vec<_>>(), [("before", true, true), ("after", false, true)]);
    }
}
