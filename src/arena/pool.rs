//! The engines that one thread keeps running between its games.

use std::collections::VecDeque;

use super::checksum::Programs;
use super::client::{self, Client};
use super::config::MatchConfig;
use super::error::EngineError;
use crate::game::Game;
use crate::system::Stop;

/// The most idle engines: a small tournament needs no restarts, and a large one has bounded memory.
const IDLE_ENGINES: usize = 4;

/// An engine cannot be run, which ends the match.
#[derive(Debug, thiserror::Error)]
#[error("the engine {name} {}: it {fault}", self.verb())]
pub(crate) struct StartError {
    name: String,
    fault: EngineError,
}

impl StartError {
    fn verb(&self) -> &'static str {
        if self.fault == EngineError::OutOfMemory { "cannot go on" } else { "cannot start" }
    }
}

pub(super) struct EnginePool<'a> {
    pub config: &'a MatchConfig,
    pub stop: &'a Stop,
    /// By the engines' numbers, the longest idle first.
    idle: VecDeque<(usize, Box<dyn Client>)>,
}

impl<'a> EnginePool<'a> {
    pub fn new(config: &'a MatchConfig, stop: &'a Stop) -> Self {
        Self { config, stop, idle: VecDeque::new() }
    }

    /// The most threads that a pool takes: its own, and two that read each engine's output.
    pub fn threads(config: &MatchConfig) -> usize {
        1 + 2 * config.engines.len().min(IDLE_ENGINES + 2)
    }

    /// Checks that an engine can play this match, and returns whether it reads fractional seconds.
    pub fn check(&mut self, engine: usize) -> Result<bool, StartError> {
        let client = self.start(engine)?;
        if !client.can_set_up() && self.config.openings.need_set_up() {
            return Err(self.start_error(engine, EngineError::NoSetUp));
        }
        let reads_fractions = client.reads_fractions();
        self.release(engine, client);
        Ok(reads_fractions)
    }

    /// Starts a game on an idle engine or a new one. An engine that died while idle is restarted,
    /// with no forfeit. The inner error is a forfeit, and the outer one ends the match.
    pub fn acquire(
        &mut self,
        engine: usize,
        commands: &[String],
        opening: &Game,
    ) -> Result<Result<Box<dyn Client>, EngineError>, StartError> {
        let begin = |mut client: Box<dyn Client>| {
            client.configure(commands)?;
            client.begin(opening).map(|()| client)
        };
        let place = self.idle.iter().position(|&(idle, _)| idle == engine);
        if let Some((_, client)) = place.and_then(|place| self.idle.remove(place))
            && let Ok(client) = begin(client)
        {
            return Ok(Ok(client));
        }
        self.start(engine).map(begin)
    }

    pub fn release(&mut self, engine: usize, client: Box<dyn Client>) {
        self.idle.push_back((engine, client));
        self.shrink_to(IDLE_ENGINES);
    }

    /// Starts an engine, and waits until it is ready to play.
    fn start(&self, engine: usize) -> Result<Box<dyn Client>, StartError> {
        let (settings, timeout) = (&self.config.engines[engine], self.config.timeouts.reply);
        if Programs::of(settings).differ(&self.config.programs[engine]) {
            return Err(self.start_error(engine, EngineError::Rebuilt));
        }
        let client = client::start(settings, timeout, self.stop);
        client.map_err(|fault| self.start_error(engine, fault))
    }

    pub fn start_error(&self, engine: usize, fault: EngineError) -> StartError {
        StartError { name: self.config.engines[engine].name.clone(), fault }
    }

    fn shrink_to(&mut self, kept: usize) {
        for (_, mut client) in self.idle.drain(..self.idle.len().saturating_sub(kept)) {
            client.process().quit();
        }
    }
}

impl Drop for EnginePool<'_> {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
