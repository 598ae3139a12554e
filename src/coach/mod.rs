//! What a player learns from many reviewed games: a report, and puzzles.

pub(crate) mod puzzle;
pub(crate) mod report;
