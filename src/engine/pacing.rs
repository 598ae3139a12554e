//! Whether another iteration is worth its time.

use std::time::Duration;

use super::TimeBudget;
use crate::board::Square;
use crate::search::Report;
use crate::search::tune::k;

/// Watches the iterations of one search.
pub(super) struct Pacing {
    budget: Option<TimeBudget>,
    best: Option<Square>,
    /// Rises by one when the best move changes, and halves with each iteration.
    doubt: f64,
}

impl Pacing {
    pub fn new(budget: Option<TimeBudget>) -> Self {
        Self { budget, best: None, doubt: 0.0 }
    }

    pub fn wants_more(&mut self, report: &Report, elapsed: Duration) -> bool {
        let best = report.moves[0].square;
        let changed = self.best.replace(best).is_some_and(|earlier| earlier != best);
        self.doubt = self.doubt * 0.6 + f64::from(u8::from(changed));
        let Some(budget) = self.budget.filter(|budget| budget.target < budget.maximum) else {
            return true;
        };
        let share = f64::from(k(56, 50)) / 100.0 + f64::from(k(57, 60)) / 100.0 * self.doubt;
        elapsed.as_secs_f64() < budget.target.as_secs_f64() * share
    }
}
