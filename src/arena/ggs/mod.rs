//! A client of the Generic Game Server (GGS), for any engine that a match can run.
//!
//! The [`Session`] decides everything, and does no input or output. The [`Bot`] feeds it what the
//! connection hears and what the engines answer, and carries out its actions.

mod board;
mod bot;
mod clock;
mod connection;
mod game_type;
#[cfg(any(test, fuzzing))]
pub(crate) mod harness;
mod message;
mod offers;
mod players;
mod session;
#[cfg(test)]
mod tests;

pub(crate) use bot::{Bot, News};
pub(crate) use clock::ClockRules;
pub(crate) use connection::Account;
#[cfg(any(test, fuzzing))]
pub(crate) use connection::answer_prompts;
pub(crate) use game_type::GameType;
pub(crate) use message::parse_login;
pub(crate) use offers::{Preferences, RatedGames};
#[cfg(any(test, fuzzing))]
pub(crate) use session::Action;
