//! Time management within a move: whether to begin another iteration.

use std::time::Duration;

use super::TimeBudget;
use crate::eval::in_discs;
use crate::parameters;
use crate::search::{RootMove, SearchResult};

/// A fall in the score counts up to this many discs.
const LARGE_FALL: f64 = 3.0;

/// Watches the iterations of one search.
pub(super) struct TimeManager {
    budget: Option<TimeBudget>,
    best: Option<RootMove>,
    /// Best-move instability, as a part of the target. It rises when the best move changes or its
    /// score falls.
    instability: f64,
}

impl TimeManager {
    pub fn new(budget: Option<TimeBudget>) -> Self {
        Self { budget, best: None, instability: 0.0 }
    }

    pub fn should_continue(&mut self, result: &SearchResult, elapsed: Duration) -> bool {
        let best = result.moves[0];
        if let Some(earlier) = self.best.replace(best) {
            let fall = (in_discs(earlier.score - best.score) / LARGE_FALL).clamp(0.0, 1.0);
            self.instability = self.instability * parameters::time_instability_decay()
                + parameters::time_per_fall() * fall
                + parameters::time_per_change()
                    * f64::from(u8::from(earlier.square != best.square));
        }
        let Some(budget) = self.budget.filter(|budget| budget.target < budget.maximum) else {
            return true;
        };
        let rivalry = parameters::time_per_rival_nodes() * result.rival_share;
        let share = parameters::time_stable() + self.instability + rivalry;
        elapsed.as_secs_f64() < budget.target.as_secs_f64() * share
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Cpu};
    use crate::eval::{DISC, Weights};
    use crate::search::{Searcher, Task};

    const SECOND: Duration = Duration::from_secs(1);
    const FLEXIBLE: TimeBudget = TimeBudget { target: SECOND, maximum: Duration::from_secs(3) };

    /// The latest time, in hundredths of a second, at which another iteration begins. `iterations`
    /// are the earlier ones: the index of the best move, and its score in discs.
    fn last_start(budget: Option<TimeBudget>, iterations: &[(usize, i32)]) -> u32 {
        let mut searcher = Searcher::new(Cpu::current(), Weights::built_in(), 1 << 12).unwrap();
        let all = searcher.search(Task { lines: 4, ..Task::new(Board::START, 1) }, &mut |_| {
            std::ops::ControlFlow::Continue(())
        });
        let begins_at = |hundredths: &u32| {
            let mut manager = TimeManager::new(budget);
            let verdicts = iterations.iter().map(|&(place, discs)| {
                let moves = vec![RootMove { score: discs * DISC, ..all.moves[place] }];
                manager.should_continue(
                    &SearchResult { moves, ..all.clone() },
                    SECOND * *hundredths / 100,
                )
            });
            verdicts.collect::<Vec<_>>().pop().unwrap()
        };
        (0..=1000).take_while(begins_at).last().unwrap()
    }

    #[test]
    fn a_stable_move_saves_time_and_an_unstable_one_gets_more() {
        let [stable, rising, falling, changed, changing] = [
            [(0, 0), (0, 0), (0, 0)],
            [(0, 0), (0, 2), (0, 9)],
            [(0, 0), (0, 0), (0, -4)],
            [(0, 0), (0, 0), (1, 0)],
            [(0, 0), (1, 0), (0, 0)],
        ]
        .map(|iterations| last_start(Some(FLEXIBLE), &iterations));
        assert!((40..70).contains(&stable) && rising == stable);
        assert!(stable < falling && falling < changed && changed < changing && changed > 100);
    }

    #[test]
    fn instability_decays_once_the_move_settles() {
        let settled_for = |iterations| {
            last_start(Some(FLEXIBLE), &[vec![(1, 0)], vec![(0, 0); iterations]].concat())
        };
        assert!(settled_for(1) > settled_for(2) && settled_for(2) > settled_for(5));
        assert!(settled_for(12) <= last_start(Some(FLEXIBLE), &[(0, 0)]) + 1);
    }

    #[test]
    fn a_fixed_time_and_no_time_are_never_cut_short() {
        for budget in [None, Some(TimeBudget { target: SECOND, maximum: SECOND })] {
            assert_eq!(last_start(budget, &[(0, 0), (0, 0)]), 1000);
        }
    }
}
