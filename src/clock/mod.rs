//! Time controls, and what a side may spend on a move. Nothing here reads the real time.

mod allocation;
mod measurements;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use allocation::LagMargin;
pub(crate) use measurements::Measurements;

/// The rules of a game's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeControl {
    /// Time for the whole game, and a Fischer increment. With no increment it is sudden death.
    Game { main: Duration, increment: Duration },
    /// Main time, and then periods for so many moves each (Canadian byo-yomi).
    #[cfg_attr(not(any(test, feature = "cli")), expect(dead_code))]
    Overtime { main: Duration, period: Duration, moves: u32 },
}

impl TimeControl {
    fn main(self) -> Duration {
        let (Self::Game { main, .. } | Self::Overtime { main, .. }) = self;
        main
    }
}

#[cfg(any(test, feature = "cli"))]
impl TimeControl {
    pub fn sudden_death(main: Duration) -> Self {
        Self::Game { main, increment: Duration::ZERO }
    }

    pub fn per_move(period: Duration) -> Self {
        Self::Overtime { main: Duration::ZERO, period, moves: 1 }
    }
}

/// A time as a controller gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg(any(test, feature = "cli"))]
pub(crate) enum ReportedTime {
    Exact(Duration),
    /// In whole seconds, which some controllers round down and others to the nearest.
    Rounded(Duration),
}

#[cfg(any(test, feature = "cli"))]
impl ReportedTime {
    /// A rounded report can lie this far above the true time ...
    const ROUNDED_UP: Duration = Duration::from_millis(500);
    /// ... and less than this far below it.
    const ROUNDED_DOWN: Duration = Duration::from_secs(1);

    pub fn as_given(self) -> Duration {
        let (Self::Exact(time) | Self::Rounded(time)) = self;
        time
    }

    fn source(self) -> Source {
        match self {
            Self::Exact(_) => Source::Controller,
            Self::Rounded(time) => {
                Source::Rounded { most: time.saturating_add(Self::ROUNDED_DOWN) }
            }
        }
    }

    /// The time left: our own count if it agrees with a rounded report, since it is finer, and
    /// otherwise the least that the report can mean.
    fn reconcile(self, counted: Duration) -> Duration {
        let Self::Rounded(time) = self else { return self.as_given() };
        let least = time.saturating_sub(Self::ROUNDED_UP);
        let possible = least..time.saturating_add(Self::ROUNDED_DOWN);
        if possible.contains(&counted) { counted } else { least }
    }
}

/// One side's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    control: TimeControl,
    /// The time left in the main time or, in overtime, in the period.
    left: Duration,
    /// The moves still to make in this period of overtime; zero in main time.
    period_moves: u32,
    source: Source,
}

/// Where a clock's time comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(any(test, feature = "cli")), expect(dead_code))]
enum Source {
    Controller,
    /// A report in whole seconds, which shows that less than `most` is left.
    Rounded {
        most: Duration,
    },
    OwnCount,
}

impl Clock {
    /// The clock at the start of a game.
    pub fn new(control: TimeControl) -> Self {
        let mut clock =
            Self { control, left: control.main(), period_moves: 0, source: Source::Controller };
        if clock.left.is_zero() {
            clock.start_period();
        }
        clock
    }

    fn start_period(&mut self) {
        if let TimeControl::Overtime { period, moves, .. } = self.control {
            (self.left, self.period_moves) = (period, moves);
        }
    }
}

#[cfg(any(test, feature = "cli"))]
impl Clock {
    /// Sets the time left, and the moves to make in it, to what the controller reports.
    pub fn correct(&mut self, left: ReportedTime, period_moves: u32) {
        self.source = left.source();
        let only_periods =
            matches!(self.control, TimeControl::Overtime { main, .. } if main.is_zero());
        if period_moves > 0 || !only_periods {
            (self.left, self.period_moves) = (left.reconcile(self.left), period_moves);
        } else if !left.as_given().is_zero() {
            // The control has no main time, so the report is of the period.
            self.left = left.reconcile(self.left);
        }
    }

    /// Counts a move that took this long.
    pub fn charge(&mut self, mut spent: Duration) {
        if let TimeControl::Game { increment, .. } = self.control {
            self.left = self.left.saturating_sub(spent).saturating_add(increment);
            self.period_moves = self.period_moves.saturating_sub(1);
            return;
        }
        if self.period_moves == 0 && spent >= self.left {
            spent -= self.left;
            self.start_period();
        }
        self.left = self.left.saturating_sub(spent);
        match self.period_moves {
            0 => {}
            1 => self.start_period(),
            _ => self.period_moves -= 1,
        }
    }
}
