//! What time management learns from the moves so far: the lag, and the speed of the search.

#[cfg(any(test, feature = "cli"))]
use std::time::Duration;

#[cfg(any(test, feature = "cli"))]
use super::{Clock, ReportedTime, Source};
#[cfg(any(test, feature = "cli"))]
use crate::game::Position;

/// The speed assumed until a search has been timed: about that of one core.
const ASSUMED_NODES_PER_SECOND: f64 = 6e6;
/// With fewer empty squares, a search may include a solve, whose nodes are cheaper.
#[cfg(any(test, feature = "cli"))]
const FEWEST_MIDGAME_EMPTIES: u32 = 34;
/// The decay of the exponential moving averages, per move.
#[cfg(any(test, feature = "cli"))]
const DECAY: f64 = 0.75;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measurements {
    lag: Option<f64>,
    nodes: f64,
    seconds: f64,
    #[cfg(any(test, feature = "cli"))]
    last_move: Option<TimedMove>,
    #[cfg(any(test, feature = "cli"))]
    drift: Option<Drift>,
}

#[cfg(any(test, feature = "cli"))]
#[derive(Clone, Copy, Debug)]
struct TimedMove {
    from: Position,
    clock: Clock,
    thought: Duration,
}

/// How far a clock in whole seconds has fallen behind our own count. Rounding hides the lag of one
/// move, but not that of many.
#[cfg(any(test, feature = "cli"))]
#[derive(Clone, Copy, Debug)]
struct Drift {
    without_lag: Clock,
    moves: u32,
}

impl Measurements {
    /// The lag, once it is known: the seconds that the controller charges for a move beyond our
    /// thinking time.
    pub(super) fn lag(&self) -> Option<f64> {
        self.lag
    }

    pub(super) fn nodes_per_second(&self) -> f64 {
        if self.seconds > 0.0 { self.nodes / self.seconds } else { ASSUMED_NODES_PER_SECOND }
    }
}

#[cfg(any(test, feature = "cli"))]
impl Measurements {
    pub fn count_search(&mut self, position: &Position, nodes: u64, time: Duration) {
        if position.empties() >= FEWEST_MIDGAME_EMPTIES && nodes > 0 {
            self.nodes = self.nodes * DECAY + nodes as f64;
            self.seconds = self.seconds * DECAY + time.as_secs_f64();
        }
    }

    /// Notes a move, which began with this clock, for [`Self::read_clock`] to compare.
    pub fn count_move(&mut self, from: Position, clock: Clock, thought: Duration) {
        self.last_move = Some(TimedMove { from, clock, thought });
    }

    /// Measures the lag of our last move, if this is the controller's clock for the next one.
    pub fn read_clock(&mut self, position: &Position, now: &Clock) {
        let drift = self.drift.take();
        let Some(TimedMove { from, clock, thought }) = self.last_move.take() else { return };
        let follows = position.side_to_move() == from.side_to_move()
            && matches!(from.empties().wrapping_sub(position.empties()), 1 | 2);
        let mut expected = clock;
        expected.charge(thought);
        if !follows || expected.period_moves != now.period_moves {
            return;
        }
        match (clock.source, now.source) {
            // A clock that never runs down is a time for each move.
            (Source::Controller, Source::Controller) if now.left != clock.left => {
                let lag = expected.left.saturating_sub(now.left).as_secs_f64();
                self.lag = Some(self.lag.map_or(lag, |mean| mean * DECAY + lag * (1.0 - DECAY)));
            }
            // Only within one period, since a new period resets the clock and loses the drift.
            (_, Source::Rounded { most })
                if now.period_moves == 0 || now.period_moves < clock.period_moves =>
            {
                let Drift { mut without_lag, moves } =
                    drift.unwrap_or(Drift { without_lag: clock, moves: 0 });
                without_lag.charge(thought);
                let moves = moves + 1;
                let lost = without_lag.left.as_secs_f64() - most.as_secs_f64();
                let range = (ReportedTime::ROUNDED_UP + ReportedTime::ROUNDED_DOWN).as_secs_f64();
                let [least, greatest] = [lost, lost + range].map(|it| it / f64::from(moves));
                let lag = self.lag.unwrap_or(0.0).clamp(least, greatest);
                self.lag = (lag > 0.0).then_some(lag);
                self.drift = Some(Drift { without_lag, moves });
            }
            _ => {}
        }
    }
}
