//! Commands, read on a thread of their own so that later input can stop a search.
//!
//! A command travels with the flags that later input raises. An interrupt therefore reaches
//! exactly the commands sent before it, whether they have begun or are still queued.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{io, mem, thread};

use super::lines::InputLine;
use crate::engine::Stop;

/// Bounds the memory that a flood of commands can take during a search.
const MAX_QUEUED: usize = 1024;

/// What a line means to a protocol.
pub(super) struct Message<C> {
    pub command: Option<C>,
    pub signal: Option<Signal>,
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
pub(super) struct Stops {
    pub on_interrupt: Stop,
    pub on_interrupt_or_end: Stop,
    /// Raised by the next command too.
    pub on_anything: Stop,
}

impl Stops {
    /// Raises the flags that the signal concerns, and replaces them for the commands to come.
    fn signal(&mut self, signal: Signal) {
        if signal == Signal::Interrupt {
            mem::take(&mut self.on_interrupt).raise();
        }
        mem::take(&mut self.on_interrupt_or_end).raise();
        mem::take(&mut self.on_anything).raise();
    }
}

/// Yields each command in order, until the input ends.
pub(super) struct Inbox<C>(Receiver<(C, Stops)>);

impl<C: Send + 'static> Inbox<C> {
    /// The thread is never joined: it may be blocked on input when the engine has to exit.
    pub fn open(
        lines: impl Iterator<Item = InputLine> + Send + 'static,
        read: fn(&InputLine) -> Message<C>,
    ) -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(MAX_QUEUED);
        let messages = lines.map(move |line| read(&line));
        thread::Builder::new().name("input".into()).spawn(move || forward(messages, &sender))?;
        Ok(Self(receiver))
    }
}

impl<C> Iterator for Inbox<C> {
    type Item = (C, Stops);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.recv().ok()
    }
}

fn forward<C>(messages: impl Iterator<Item = Message<C>>, sender: &SyncSender<(C, Stops)>) {
    let mut stops = Stops::default();
    for Message { command, signal } in messages {
        if let Some(signal) = signal {
            stops.signal(signal);
        }
        let delivered = command.is_none_or(|command| {
            mem::take(&mut stops.on_anything).raise();
            sender.send((command, stops.clone())).is_ok()
        });
        if !delivered || signal == Some(Signal::End) {
            break;
        }
    }
    stops.signal(Signal::End);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signal_reaches_the_commands_before_it_and_no_others() {
        let command = |name| Message { command: Some(name), signal: None };
        let interrupt = Message { command: None, signal: Some(Signal::Interrupt) };
        let (sender, receiver) = mpsc::sync_channel(2);
        forward([command("before"), interrupt, command("after")].into_iter(), &sender);
        let raised = receiver.try_iter().map(|(name, stops)| {
            (name, stops.on_interrupt.is_raised(), stops.on_interrupt_or_end.is_raised())
        });
        assert_eq!(raised.collect::<Vec<_>>(), [("before", true, true), ("after", false, true)]);
    }
}
