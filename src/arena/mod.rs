//! Matches between engines that run as child processes. Nothing here knows our own search.
//!
//! A [`Runner`] takes the fixtures of a [`Schedule`] and has the referee play each, which gives a
//! record. The [`Journal`] keeps the records, and the [`Standings`] count their [`Outcome`]s.

mod clock;
mod entrant;
mod fault;
mod journal;
pub(crate) mod openings;
mod outcome;
mod player;
mod process;
mod referee;
mod rules;
mod runner;
mod schedule;
mod stable;
mod standings;
mod stats;

pub(crate) use clock::{TimeControl, positive_span, time_span};
pub(crate) use entrant::Entrant;
pub(crate) use journal::Journal;
pub(crate) use outcome::Outcome;
#[cfg(any(test, fuzzing))]
pub(crate) use player::rehearsal;
pub(crate) use process::Halt;
pub(crate) use rules::{Patience, Rules};
pub(crate) use runner::Runner;
pub(crate) use schedule::Schedule;
pub(crate) use standings::{Standings, Tally};
pub(crate) use stats::{Elo, Sprt, Verdict};
