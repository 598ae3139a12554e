//! What a search is asked to find, and when it must end.

use std::time::Duration;

use crate::board::SquareSet;

/// When a search ends, and how many moves it scores. The first limit reached ends it, and a
/// proven result always does.
///
/// ```
/// use std::time::Duration;
/// let limits = outflank::Limits::NONE.depth(12).movetime(Duration::from_secs(1)).lines(3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<TimeBudget>,
    pub(crate) lines: usize,
    pub(crate) threshold: Option<i32>,
    pub(crate) excluded: SquareSet,
    pub(crate) direct: bool,
    pub(crate) confidence: Option<u8>,
}

/// The time for one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeBudget {
    /// What to spend on average. The search takes less when its move is clear, and more when not.
    pub target: Duration,
    /// The search is cut off here. When it equals `target`, no time is saved for later.
    pub maximum: Duration,
}

impl Limits {
    /// No limit: the search runs until it has proved the final score, or is stopped.
    pub const NONE: Self = Self {
        depth: None,
        nodes: None,
        time: None,
        lines: 1,
        threshold: None,
        excluded: SquareSet::EMPTY,
        direct: false,
        confidence: None,
    };

    /// For a search that has no clock and no other limit.
    pub(crate) const DEFAULT_MOVETIME: Duration = Duration::from_secs(1);

    /// Looks this many discs ahead. At or above the empty squares, it is an exact solve.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Visits about this many positions.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Searches for this long.
    pub fn movetime(self, time: Duration) -> Self {
        self.budget(TimeBudget { target: time, maximum: time })
    }

    pub(crate) fn budget(self, budget: TimeBudget) -> Self {
        Self { time: Some(budget), ..self }
    }

    /// Keeps to this budget as well as to any that is set.
    pub(crate) fn within(self, budget: TimeBudget) -> Self {
        let TimeBudget { target, maximum } = self.time.unwrap_or(budget);
        self.budget(TimeBudget {
            target: target.min(budget.target),
            maximum: maximum.min(budget.maximum),
        })
    }

    /// Scores the best `lines` moves, and at least one. `usize::MAX` scores them all.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines: lines.max(1), ..self }
    }

    /// Proves only who wins. The score of the proof is then a bound with the right sign.
    pub fn outcome_only(self) -> Self {
        self.threshold(0)
    }

    /// Proves only whether the score is above this even number of discs, at it or below it. The
    /// score of the proof is then a bound on the right side of it.
    pub(crate) fn threshold(self, discs: i32) -> Self {
        Self { threshold: Some(discs), ..self }
    }

    /// Ends after the first search to the end of the game that is this sure, in percent.
    #[cfg(feature = "cli")]
    pub(crate) fn confidence(self, percent: u8) -> Self {
        Self { confidence: Some(percent), ..self }
    }

    /// Says that only the last iteration is wanted, so those that do not make it cheaper are left
    /// out. A limit of time or nodes overrides it, since that can end the search at any iteration.
    pub(crate) fn direct(self) -> Self {
        Self { direct: true, ..self }
    }

    /// Leaves these first moves out of the search. At least one legal move must remain.
    pub(crate) fn excluding(self, excluded: SquareSet) -> Self {
        Self { excluded, ..self }
    }
}
