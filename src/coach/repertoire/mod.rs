//! What is done with a [`Repertoire`](crate::book::Repertoire): proposing one, finding its gaps, and
//! checking games against it.

mod build;
mod check;
mod gaps;
mod graft;
mod judge;
mod known;
mod reach;

pub(crate) use build::{Goal, Plan, Proposal};
pub(crate) use check::{Check, Side};
pub(crate) use gaps::Gaps;
pub(crate) use judge::Judge;
pub(crate) use known::KnownGames;
