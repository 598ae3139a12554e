//! The mark of a move, by what it did to the result.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use super::ReviewedMove;

/// A score nearer to zero than this is a level game. No proven score lies between 0 and 2.
pub(super) const LEAST_LEAD: f64 = 1.0;

/// The least chance of winning that a mistake loses, and that a blunder loses.
const MISTAKE: f64 = 0.1;
const BLUNDER: f64 = 0.3;

/// The mark of a move. Later ones are worse, and each prints as its name in lower case.
///
/// ```
/// assert!(outflank::Grade::Blunder > outflank::Grade::Mistake);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// One of the eight moves of an XOT opening.
    Xot,
    /// There was no other move, but for mirror images of it.
    Forced,
    /// No move scores more.
    Best,
    /// It loses less than the search can be sure of.
    Good,
    /// It loses discs, but less than a tenth of the chance of winning.
    Inaccuracy,
    /// It changes the result, or loses a tenth of the chance or more.
    Mistake,
    /// It turns a proven win into a loss, or changes the result and loses 30% of the chance.
    Blunder,
}

#[cfg(feature = "cli")]
impl Grade {
    /// The annotator's sign: `?!`, `?`, `??` or nothing.
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
            _ => "",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl ReviewedMove {
    /// The move's mark. It is [`Grade::Inaccuracy`] or worse exactly when [`Self::is_mistake`].
    pub fn grade(&self) -> Grade {
        let is_proven_reversal = self.exact && self.best_score > 0.0 && self.score < 0.0;
        match self.chance_lost() {
            _ if self.is_given => Grade::Xot,
            _ if self.alternative.is_none() => Grade::Forced,
            _ if self.best == self.played => Grade::Best,
            _ if !self.is_mistake() => Grade::Good,
            _ if is_proven_reversal => Grade::Blunder,
            BLUNDER.. if self.changes_result() => Grade::Blunder,
            lost if lost >= MISTAKE || self.changes_result() => Grade::Mistake,
            _ => Grade::Inaccuracy,
        }
    }

    /// Whether this is a mistake that turns a lead into a level or lost game, or a level game into
    /// a lost one.
    pub fn changes_result(&self) -> bool {
        self.is_mistake() && standing(self.best_score) > standing(self.score)
    }
}

/// Whether a score is ahead, level or behind.
pub(crate) fn standing(score: f64) -> Ordering {
    if score.abs() < LEAST_LEAD { Ordering::Equal } else { score.total_cmp(&0.0) }
}
