//! The engine behind a text protocol: GTP, or NBoard's when the first line asks for it, or
//! one of Edax's.

mod dialogue;
pub(crate) mod edax;
mod files;
mod gtp;
#[cfg(any(test, fuzzing))]
pub(crate) mod harness;
mod learning;
mod nboard;
mod output;
mod player;
mod queue;
mod settings;
mod syntax;

pub(crate) use dialogue::serve;
pub(crate) use player::Player;
pub(crate) use settings::parse_lag_margin;
