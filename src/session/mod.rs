//! The requests of the browser board and of the JavaScript package, and their replies.
//!
//! A query needs only the rules, and is answered at once. A job needs the engine or the open file,
//! may report progress, and can be stopped. `bindings/wasm/js/messages.d.ts` has the same messages
//! as TypeScript types. They are private to one release, so this module is no part of the API.

mod coach;
mod job;
pub(crate) mod library;
mod marks;
mod package;
mod players;
mod query;
mod record;
mod reviewing;
mod search;
pub(crate) mod step;
pub(crate) mod stored;
mod summary;
#[cfg(test)]
mod tests;
mod training;
mod variations;

use std::sync::Arc;

use heck::ToLowerCamelCase;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::engine::{Engine, SettingError, Stop};
use crate::game::IllegalMove;
use crate::notation::ParseError;
use library::Library;
pub use package::GameIndex;
use training::Training;

#[cfg(feature = "external-assets")]
pub use crate::storage::assets::supply_asset;
#[cfg(target_family = "wasm")]
pub use crate::system::set_stop_poll;

/// Why a request was refused.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// It is not one of the messages, or has a value out of range.
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
    /// A position, a move or a file cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    /// A move is against the rules.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// There is no such level.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// Half a review is worth nothing.
    #[error("the review was stopped")]
    Stopped,
    /// Any other cause.
    #[error("{0}")]
    Other(String),
}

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
        parse::<job::Job>(job)?.run(self, stop, progress)
    }
}

fn parse<T: DeserializeOwned>(request: Value) -> Result<T, Refusal> {
    Ok(serde_json::from_value(request)?)
}

/// A value as JSON, with JavaScript's names: `bestScore` for `best_score`.
pub(crate) fn reply(value: impl Serialize) -> Value {
    with_camel_case(serde_json::to_value(value).expect("the keys of a reply are strings"))
}

fn with_camel_case(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_camel_case).collect(),
        Value::Object(fields) => {
            let rename =
                |(name, value): (String, _)| (name.to_lower_camel_case(), with_camel_case(value));
            fields.into_iter().map(rename).collect()
        }
        other => other,
    }
}
