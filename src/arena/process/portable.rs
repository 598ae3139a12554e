//! Child processes with the standard library alone. What an engine starts is its own to end.

use std::io;
use std::process::{Child, Command};

pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub(super) fn has_exited(child: &mut Child) -> bool {
    !matches!(child.try_wait(), Ok(None))
}

pub(super) fn kill(child: &mut Child) {
    // It fails only for a child that has gone.
    let _ = child.kill();
}

pub(super) fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    install()
}
