//! A fact about a played line, and the reason that it may become.

use serde::Serialize;

use crate::board::Square;
use crate::game::Move;

/// A fact that is true of the played line, false of the best one, and a likely cause of the loss.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// The name by which scripts know this kind of reason, such as `corner-given`.
    #[serde(rename = "reason")]
    pub name: &'static str,
    /// The fact in words.
    #[serde(rename = "note")]
    pub text: String,
    /// The squares to light up, on the board after `line`.
    pub squares: Vec<Square>,
    /// The moves that show it, from the position before the mistake. They begin the played line or
    /// the best one.
    pub line: Vec<Move>,
}

impl Reason {
    /// What reports and puzzles call a mistake that has no reason.
    pub(crate) const NONE: &str = "calculation";

    /// Whether it duplicates `other`: the same kind, or no square that `other` lacks.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        self.name == other.name || self.squares.iter().all(|it| other.squares.contains(it))
    }
}

/// A candidate reason. It becomes one if the balance reaches `least_balance`.
pub(super) struct Fact {
    pub reason: Reason,
    pub least_balance: f64,
}
