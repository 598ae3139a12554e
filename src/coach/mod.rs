//! What a player learns from many games: a report, puzzles and a repertoire.

pub(crate) mod puzzle;
pub(crate) mod repertoire;
pub(crate) mod report;
