//! The requests of the browser board and of the JavaScript package, and their replies.
//!
//! A query needs only the rules, and is answered at once. A job needs the engine or the open file,
//! may report progress, and can be stopped. `bindings/wasm/js/messages.d.ts` has the same messages
//! as TypeScript types. They are private to one release, so this module is no part of the API.

mod coach;
mod job;
mod json;
mod kept_game;
pub(crate) mod library;
mod marks;
mod package;
mod players;
mod query;
mod record;
mod refusal;
mod reviewing;
mod search;
pub(crate) mod step;
#[cfg(feature = "cli")]
pub(crate) mod stored;
mod summary;
#[cfg(test)]
mod tests;
mod training;
mod variations;

use std::sync::Arc;

use serde_json::Value;

use crate::engine::{Engine, Stop};
use json::parse;
pub(crate) use json::reply;
use library::Library;
pub use package::GameIndex;
pub use refusal::Refusal;
use training::Training;

#[cfg(feature = "external-assets")]
pub use crate::storage::assets::supply_asset;
#[cfg(target_family = "wasm")]
pub use crate::system::set_stop_poll;

/// Answers a query.
pub fn answer(query: Value) -> Result<Value, Refusal> {
    parse::<query::Query>(query)?.answer()
}

/// One page's engine, the games that it has open, and what it trains.
#[derive(Debug)]
pub struct Session {
    engine: Engine,
    library: Arc<Library>,
    training: Training,
}

impl From<Engine> for Session {
    fn from(engine: Engine) -> Self {
        Self::new(engine, Arc::default())
    }
}

impl Session {
    pub(crate) fn new(engine: Engine, library: Arc<Library>) -> Self {
        Self { engine, library, training: Training::default() }
    }

    /// Does a job. A stopped search returns what it has.
    pub fn run(
        &mut self,
        job: Value,
        stop: &Stop,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value, Refusal> {
        let Self { engine, library, training } = self;
        parse::<job::Job>(job)?.run(engine, library, training, stop, progress)
    }
}
