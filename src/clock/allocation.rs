//! Time management: how much of a clock one move gets.
//!
//! The time is shared among the moves before the endgame can be solved, each weighted by its
//! phase. All sums are in seconds.

use std::time::Duration;

use super::{Clock, Measurements, Source, TimeControl};
use crate::engine::TimeBudget;
use crate::parameters;

/// The cost of a solve with `time_solve_empties` empty squares, in nodes of a midgame search.
const SOLVE_NODES: f64 = 300_000.0;
/// A solve takes this many times as long for each further empty square.
const SOLVE_GROWTH: f64 = 2.7;

/// The automatic margin is this part of the clock, so that a tiny clock is still mostly used ...
const AUTO_MARGIN_PART: f64 = 1.0 / 16.0;
/// ... up to this, which covers a stall on a busy machine.
const AUTO_MARGIN_MAX_SECONDS: f64 = 0.25;
/// A clock reported in whole seconds can hide this much total lag, so that is reserved too ...
const ROUNDING_SECONDS: f64 = 1.25;
/// ... up to this part of the clock.
const ROUNDING_PART: f64 = 1.0 / 8.0;
/// Until the lag is measured, each later move is allowed this part of the automatic margin.
const AUTO_MARGIN_PART_PER_MOVE: f64 = 1.0 / 32.0;
/// Each later move is allowed this many times the measured lag, since that varies.
const LAG_HEADROOM: f64 = 1.25;
/// The reserve for the current move, in measured lags. It covers this move, and extra moves if the
/// opponent passes.
const LAGS_KEPT_BACK: f64 = 6.0;
/// Even inside the automatic margin this part of the time is usable: the last moves are solved in
/// microseconds, and would be thrown away with none.
const AUTO_LEAST_USABLE_PART: f64 = 0.1;

/// The move overhead: time kept back for the delay between the controller's clock and ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LagMargin {
    /// Follows the lag that the controller's reports of the time show.
    #[default]
    Auto,
    /// Every move may lose this much.
    #[cfg_attr(not(any(test, feature = "cli")), expect(dead_code))]
    Fixed(Duration),
}

/// The seconds kept back for this move, and for each later one.
#[derive(Clone, Copy)]
struct Lag {
    now: f64,
    later: f64,
    least_usable_part: f64,
}

impl Lag {
    fn new(margin: LagMargin, measured: &Measurements, clock_size: Duration) -> Self {
        match margin {
            LagMargin::Fixed(lag) => {
                Self { now: lag.as_secs_f64(), later: lag.as_secs_f64(), least_usable_part: 0.0 }
            }
            LagMargin::Auto => {
                let now =
                    (clock_size.as_secs_f64() * AUTO_MARGIN_PART).min(AUTO_MARGIN_MAX_SECONDS);
                let (now, later) = match measured.lag() {
                    Some(lag) => (now + lag * LAGS_KEPT_BACK, lag * LAG_HEADROOM),
                    None => (now, now * AUTO_MARGIN_PART_PER_MOVE),
                };
                Self { now, later, least_usable_part: AUTO_LEAST_USABLE_PART }
            }
        }
    }

    /// The thinking time in `time`, after reserving the lag of this move and of `later_moves` more.
    fn usable(self, time: Duration, later_moves: u32) -> f64 {
        let time = time.as_secs_f64();
        (time - self.now - self.later * f64::from(later_moves)).max(time * self.least_usable_part)
    }
}

impl Clock {
    /// The time for a move with this many empty squares on the board.
    pub fn budget(&self, empties: u32, margin: LagMargin, measured: &Measurements) -> TimeBudget {
        let lag = self.lag(margin, measured);
        let of_game = |increment| {
            Share::of_game(self.left, increment, empties, lag, measured.nodes_per_second())
        };
        let Share { target, maximum } = match (self.control, self.period_moves) {
            (TimeControl::Game { increment, .. }, 0) => of_game(increment),
            // A move may run from main time into the first period, so it has a share of both.
            (TimeControl::Overtime { period, moves, .. }, 0) => {
                let main = of_game(Duration::ZERO);
                let period =
                    Share::of_period(period, moves, empties, Lag::new(margin, measured, period));
                Share {
                    target: main.target + period.target,
                    maximum: main.maximum + period.maximum,
                }
            }
            // The game ends within this period.
            (_, moves) if moves > 1 && moves >= empties.div_ceil(2) => of_game(Duration::ZERO),
            (_, moves) => Share::of_period(self.left, moves, empties, lag),
        };
        TimeBudget { target: duration(target), maximum: duration(maximum) }
    }

    /// Charges a move that we timed ourselves, plus the lag that the controller will add.
    #[cfg(any(test, feature = "cli"))]
    pub fn charge_with_lag(&mut self, spent: Duration, margin: LagMargin, measured: &Measurements) {
        self.charge(spent.saturating_add(duration(self.lag(margin, measured).later)));
        self.source = Source::OwnCount;
    }

    fn lag(&self, margin: LagMargin, measured: &Measurements) -> Lag {
        let size = match self.control {
            TimeControl::Overtime { period, .. } if self.period_moves > 0 => period,
            control => control.main(),
        };
        let size = size.max(self.left);
        let lag = Lag::new(margin, measured, size);
        // A one-move period resets after each move, so no lag accumulates in it.
        let is_afresh = self.period_moves == 1
            && matches!(self.control, TimeControl::Overtime { moves: 1, .. });
        let can_hide_lag = matches!(self.source, Source::Rounded { .. }) && !is_afresh;
        if margin == LagMargin::Auto && can_hide_lag {
            let hidden = (size.as_secs_f64() * ROUNDING_PART).min(ROUNDING_SECONDS);
            return Lag { now: lag.now + hidden, ..lag };
        }
        lag
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// A [`TimeBudget`] in seconds.
struct Share {
    target: f64,
    maximum: f64,
}

impl Share {
    fn of_game(
        left: Duration,
        increment: Duration,
        empties: u32,
        lag: Lag,
        nodes_per_second: f64,
    ) -> Self {
        // A later move's lag is paid from its increment, as far as that goes.
        let gain = increment.as_secs_f64() - lag.later;
        let lag = Lag { later: (-gain).max(0.0), ..lag };
        let usable = lag.usable(left, later_turns(empties).count() as u32);
        let (mut pool, mut weights) = (usable, weight(empties) + parameters::time_solve_reserve());
        for later in later_turns(empties) {
            if solve_nodes(later) / nodes_per_second < pool / weights {
                break;
            }
            pool += gain.max(0.0);
            weights += weight(later);
        }
        Self::stretchable(pool * weight(empties) / weights, usable)
    }

    fn of_period(left: Duration, moves: u32, empties: u32, lag: Lag) -> Self {
        let later_moves = moves.min(empties).saturating_sub(1);
        let usable = lag.usable(left, later_moves);
        match later_moves {
            0 => Self { target: usable, maximum: usable },
            _ => Self::stretchable(usable / f64::from(later_moves + 1), usable),
        }
    }

    fn stretchable(target: f64, usable: f64) -> Self {
        let maximum =
            (target * parameters::time_max_stretch()).min(usable * parameters::time_max_part());
        Self { target: target.min(maximum), maximum }
    }
}

/// The empty squares at each of the mover's later turns, if nobody passes.
fn later_turns(empties: u32) -> impl Iterator<Item = u32> {
    (1..=empties).rev().step_by(2).skip(1)
}

/// A move's relative share of the clock: piecewise linear in the number of empty squares.
fn weight(empties: u32) -> f64 {
    let knots = [
        (24, parameters::time_weight_24()),
        (30, parameters::time_weight_30()),
        (36, 1.0),
        (48, parameters::time_weight_48()),
        (60, parameters::time_weight_60()),
    ];
    let empties = empties.clamp(24, 60);
    let next = knots.partition_point(|&(at, _)| at < empties).max(1);
    let [(from, before), (to, after)] = [knots[next - 1], knots[next]];
    before + (after - before) * f64::from(empties - from) / f64::from(to - from)
}

/// The nodes of a midgame search that take as long as a solve.
pub(super) fn solve_nodes(empties: u32) -> f64 {
    SOLVE_NODES * SOLVE_GROWTH.powf(f64::from(empties) - parameters::time_solve_empties())
}
