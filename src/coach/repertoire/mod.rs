//! What is done with a [`Repertoire`](crate::book::Repertoire): proposing one, editing it, finding
//! its gaps, and checking games against it.

mod build;
mod check;
mod comments;
mod file;
#[cfg(feature = "cli")]
mod gaps;
mod judge;
mod known;
mod outline;
mod reach;
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub(crate) use build::Proposal;
pub(crate) use build::{Goal, Plan};
pub(crate) use check::Check;
#[cfg(feature = "cli")]
pub(crate) use check::Side;
pub(crate) use file::{Edit, RepertoireFile, write};
#[cfg(feature = "cli")]
pub(crate) use gaps::Gaps;
pub(crate) use judge::Judge;
pub(crate) use known::KnownGames;
