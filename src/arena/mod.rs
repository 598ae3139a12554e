//! Matches between engines that run as child processes. Nothing here knows our own search.
//!
//! A [`Runner`] takes the pairings of a [`Schedule`] and has the referee play each, which gives a
//! record. The [`MatchFile`] keeps the records, and the [`Standings`] count their [`FinishedGame`]s.

mod adjudication;
mod checksum;
mod client;
mod clock;
mod config;
mod error;
mod file;
mod finished_game;
pub(crate) mod ggs;
mod lineup;
mod live;
mod merge;
pub(crate) mod openings;
mod pool;
mod process;
pub(crate) mod ratings;
mod referee;
mod runner;
mod schedule;
mod settings;
mod standings;
mod stats;
pub(crate) mod tuning;

pub(crate) use adjudication::{Adjudication, ScoreRule, Solver};
#[cfg(any(test, fuzzing))]
pub(crate) use client::harness;
pub(crate) use clock::{TimeControl, any_span, positive_span};
pub(crate) use config::{MatchConfig, Timeouts};
pub(crate) use file::MatchFile;
pub(crate) use finished_game::FinishedGame;
pub(crate) use lineup::Lineup;
pub(crate) use live::{LiveGames, Snapshot};
pub(crate) use merge::merge;
pub(crate) use runner::Runner;
pub(crate) use schedule::{Pairing, Schedule};
pub(crate) use settings::{EngineSettings, PASSWORD_VARIABLE};
pub(crate) use standings::{EngineStats, Standing, Standings};
pub(crate) use stats::{Elo, Hypothesis, Sprt};
