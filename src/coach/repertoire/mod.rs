//! What is done with a [`Repertoire`](crate::book::Repertoire): proposing one, editing it, finding
//! its gaps, and checking games against it.

mod build;
mod check;
mod comments;
mod file;
mod gaps;
mod judge;
mod known;
mod outline;
mod reach;
#[cfg(test)]
mod tests;

pub(crate) use build::{Goal, Plan, Proposal};
pub(crate) use check::{Check, Side};
pub(crate) use file::{Edit, RepertoireFile, write};
pub(crate) use gaps::Gaps;
pub(crate) use judge::Judge;
pub(crate) use known::KnownGames;
