//! Whether another iteration is worth its time.

use std::time::Duration;

use super::TimeBudget;
use crate::eval::in_discs;
use crate::search::{Report, RootMove};

/// An iteration takes about as long as all before it, so with a settled move none begins after
/// this share of the target.
const CALM_SHARE: f64 = 0.55;
const SHARE_PER_DOUBT: f64 = 0.6;
/// The part of the doubt that outlasts an iteration.
const DOUBT_MEMORY: f64 = 0.6;
/// A fall in the score of this many discs or more gives half the doubt of a change of move.
const ALARMING_FALL: f64 = 3.0;

/// Watches the iterations of one search.
pub(super) struct Pacing {
    budget: Option<TimeBudget>,
    best: Option<RootMove>,
    /// Rises by one when the best move changes, and by less when its score falls.
    doubt: f64,
}

impl Pacing {
    pub fn new(budget: Option<TimeBudget>) -> Self {
        Self { budget, best: None, doubt: 0.0 }
    }

    pub fn wants_more(&mut self, report: &Report, elapsed: Duration) -> bool {
        let best = report.moves[0];
        if let Some(earlier) = self.best.replace(best) {
            let fall = (in_discs(earlier.score - best.score) / ALARMING_FALL).clamp(0.0, 1.0) / 2.0;
            self.doubt = self.doubt * DOUBT_MEMORY
                + fall
                + f64::from(u8::from(earlier.square != best.square));
        }
        let Some(budget) = self.budget.filter(|budget| budget.target < budget.maximum) else {
            return true;
        };
        let share = CALM_SHARE + SHARE_PER_DOUBT * self.doubt;
        elapsed.as_secs_f64() < budget.target.as_secs_f64() * share
    }
}
