//! What a player learns from many games: a report, puzzles, a repertoire, and practice.

pub(crate) mod practice;
pub(crate) mod puzzle;
pub(crate) mod repertoire;
pub(crate) mod report;
