//! Messages for the user.

use std::fmt::Display;
use std::io::{self, Write};

use crate::notation::printable;

/// Writes a line to stderr, without the escape codes that a file's name may hold. Unlike
/// `eprintln!`, it does not panic if stderr is closed.
pub(super) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "outflank: {}", printable(&message.to_string()));
}

/// Exits as clap does, for a wrong use of the options that it cannot see.
pub(super) fn wrong_usage(message: impl Display) -> ! {
    let message = format!("{message}\n\nFor more information, try '--help'.\n");
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).exit()
}

/// A closed stdout, as after `| head`, is not a failure.
pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    let json_kind = || error.downcast_ref::<serde_json::Error>()?.io_error_kind();
    kind.or_else(json_kind) == Some(io::ErrorKind::BrokenPipe)
}
