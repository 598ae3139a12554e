//! The controller's side of each protocol.

pub(super) mod gtp;
#[cfg(any(test, fuzzing))]
pub(crate) mod harness;
mod interface;
pub(super) mod nboard;

use std::time::Duration;

use super::error::EngineError;
use super::process::Process;
use super::settings::{EngineSettings, Protocol};
use crate::system::{Stop, signals};
pub(crate) use interface::Answer;
pub(super) use interface::Client;

/// Starts an engine, and waits until it is ready to play.
pub(super) fn start(
    settings: &EngineSettings,
    timeout: Duration,
    stop: &Stop,
) -> Result<Box<dyn Client>, EngineError> {
    let start = || -> Result<Box<dyn Client>, _> {
        let process = Process::start(settings, stop)?;
        Ok(match settings.protocol {
            Protocol::Gtp => Box::new(gtp::Gtp::handshake(process, settings, timeout)?),
            Protocol::NBoard => Box::new(nboard::NBoard::handshake(process, settings, timeout)?),
        })
    };
    signals::repeat_if_suspended(start, Result::is_err)
}
