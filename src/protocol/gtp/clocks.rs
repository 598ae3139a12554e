//! Both sides' clocks, from what `time_settings` and `time_left` have said.

use std::time::Duration;

use crate::clock::{Clock, ReportedTime, TimeControl};
use crate::game::Color;

/// The arguments of `time_settings`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::protocol) struct TimeSettings {
    pub main: Duration,
    pub period: Duration,
    pub moves: u32,
}

impl TimeSettings {
    fn control(self) -> TimeControl {
        let Self { main, period, moves } = self;
        match moves {
            _ if period.is_zero() => TimeControl::sudden_death(main),
            0 if main.is_zero() => TimeControl::per_move(period),
            0 => TimeControl::Game { main, increment: period },
            _ => TimeControl::Overtime { main, period, moves },
        }
    }

    /// Whether the settings mean no limit. In GTP a period with 0 moves does. Match runners use it
    /// for an increment or a time per move instead, which shows when they send `time_left`.
    fn is_unlimited(self) -> bool {
        if self.period.is_zero() { self.main.is_zero() } else { self.moves == 0 }
    }
}

#[derive(Debug, Default)]
pub(super) struct Clocks {
    settings: TimeSettings,
    /// Black's and White's. A side without a clock has no limit.
    sides: [Option<Clock>; 2],
}

impl Clocks {
    pub fn new(settings: TimeSettings) -> Self {
        let clock = (!settings.is_unlimited()).then(|| Clock::new(settings.control()));
        Self { settings, sides: [clock; 2] }
    }

    /// Resets both clocks for a new game.
    pub fn restart(&mut self) {
        *self = Self::new(self.settings);
    }

    pub fn of(&mut self, color: Color) -> &mut Option<Clock> {
        &mut self.sides[color.index()]
    }

    pub fn correct(&mut self, color: Color, left: ReportedTime, period_moves: u32) {
        let control = match self.settings {
            settings if settings != TimeSettings::default() => settings.control(),
            _ => TimeControl::sudden_death(left.as_given()),
        };
        self.of(color).get_or_insert_with(|| Clock::new(control)).correct(left, period_moves);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clocks(main: u64, period: u64, moves: u32) -> Clocks {
        let [main, period] = [main, period].map(Duration::from_secs);
        Clocks::new(TimeSettings { main, period, moves })
    }

    #[test]
    fn a_period_for_no_moves_is_no_limit_until_the_time_left_is_sent() {
        let [two, sixty] = [2, 60].map(Duration::from_secs);
        let cases = [
            (clocks(0, 2, 0), two, TimeControl::per_move(two)),
            (clocks(60, 2, 0), sixty, TimeControl::Game { main: sixty, increment: two }),
            (Clocks::default(), sixty, TimeControl::sudden_death(sixty)),
        ];
        for (mut clocks, left, control) in cases {
            assert_eq!(*clocks.of(Color::White), None);
            clocks.correct(Color::White, ReportedTime::Exact(left), 0);
            assert_eq!(*clocks.of(Color::White), Some(Clock::new(control)));
        }
    }

    #[test]
    fn each_side_has_its_own_clock_and_a_new_game_keeps_the_settings() {
        let mut clocks = clocks(300, 0, 0);
        let full = Some(Clock::new(TimeControl::sudden_death(Duration::from_secs(300))));
        clocks.correct(Color::Black, ReportedTime::Rounded(Duration::ZERO), 0);
        assert!(*clocks.of(Color::Black) != full && *clocks.of(Color::White) == full);
        clocks.restart();
        assert_eq!(*clocks.of(Color::Black), full);
    }
}
