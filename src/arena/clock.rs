//! Time controls, and the clock that the referee keeps for each side.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use crate::notation;

/// How much time an engine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeControl {
    Unclocked,
    PerMove(Duration),
    /// The increment is added after each move, and the base again after each period of moves.
    PerGame {
        base: Duration,
        increment: Duration,
        period: Option<NonZero<u32>>,
    },
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "none" {
            return Ok(Self::Unclocked);
        }
        Self::per_game(text).ok_or(
            "expected a time above 0, with an increment or the moves that it is for, as in \
             10+0.1, 1:00+1, 5m or 40/60; or none",
        )
    }
}

impl TimeControl {
    fn per_game(text: &str) -> Option<Self> {
        let (period, text) = match text.split_once('/') {
            Some((moves, time)) => (Some(moves.parse().ok()?), time),
            None => (None, text),
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (base, increment) = (time_span(base)?, time_span(increment)?);
        (!base.is_zero()).then_some(Self::PerGame { base, increment, period })
    }

    /// The time control of `seconds` for each move.
    pub fn per_move(seconds: &str) -> Result<Self, &'static str> {
        positive_span(seconds).map(Self::PerMove)
    }

    pub(super) fn is_under_a_second(self) -> bool {
        RefereeClock::new(self).left().is_some_and(|time| time.as_secs() == 0)
    }

    /// GGF has no time per move. The nearest is a clock that holds that time and regains it.
    pub(super) fn as_ggf(self) -> Option<notation::StartingClock> {
        let (main, increment) = match self {
            Self::Unclocked => return None,
            Self::PerMove(time) => (time, time),
            Self::PerGame { base, increment, .. } => (base, increment),
        };
        Some(notation::StartingClock { main, increment, grace: Duration::ZERO })
    }
}

/// A number of seconds that is above 0.
pub(crate) fn positive_span(seconds: &str) -> Result<Duration, &'static str> {
    let span = time_span(seconds).filter(|span| !span.is_zero());
    span.ok_or("expected a number of seconds, above 0 and within a year")
}

/// A number of seconds that may be 0.
pub(crate) fn any_span(seconds: &str) -> Result<Duration, &'static str> {
    time_span(seconds).ok_or("expected a number of seconds, not negative and within a year")
}

/// Seconds, `1:30`, `1:00:00`, or a number with `ms`, `s`, `m` or `h`. It is small enough that no
/// sum of them overflows.
fn time_span(text: &str) -> Option<Duration> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    const UNITS: [(&str, f64); 4] = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let seconds = notation::token::seconds;
    let span = match UNITS.iter().find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit))) {
        Some((number, &unit)) => seconds(number)?.mul_f64(unit),
        None => text
            .splitn(3, ':')
            .try_fold(Duration::ZERO, |sum, part| Some(sum * 60 + seconds(part)?))?,
    };
    (span <= YEAR).then_some(span)
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unclocked => write!(f, "none"),
            Self::PerMove(time) => write!(f, "{}/move", time.as_secs_f64()),
            Self::PerGame { base, increment, period } => {
                period.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
                write!(f, "{}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }
        }
    }
}

/// One side's time in one game.
#[derive(Clone, Copy, Debug)]
pub(super) struct RefereeClock {
    control: TimeControl,
    used: Duration,
    moves: u32,
}

impl RefereeClock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, used: Duration::ZERO, moves: 0 }
    }

    /// The time for the next move, if there is a limit.
    pub fn left(&self) -> Option<Duration> {
        self.left_with(Duration::ZERO)
    }

    /// The time after which the next move loses. An overstep stays on a game's clock as a debt,
    /// so that the margin cannot be spent anew on every move.
    pub fn left_with(&self, margin: Duration) -> Option<Duration> {
        match self.control {
            TimeControl::Unclocked => None,
            TimeControl::PerMove(time) => Some(time + margin),
            TimeControl::PerGame { base, increment, .. } => Some(
                (base * self.periods_begun() + increment * self.moves + margin)
                    .saturating_sub(self.used),
            ),
        }
    }

    /// How many times the base time has been granted.
    pub fn periods_begun(&self) -> u32 {
        match self.control {
            TimeControl::PerGame { period: Some(moves), .. } => 1 + self.moves / moves,
            _ => 1,
        }
    }

    /// The moves that the time left must last for, or 0 if it is for the rest of the game.
    pub fn moves_to_go(&self) -> u32 {
        match self.control {
            TimeControl::PerMove(_) => 1,
            TimeControl::PerGame { period: Some(moves), .. } => moves.get() - self.moves % moves,
            _ => 0,
        }
    }

    /// Counts a move, and returns its time for the record, in whole milliseconds. What is rounded
    /// off goes to the next move, so that even very quick moves add up to the time used.
    pub fn charge(&mut self, spent: Duration) -> Duration {
        let before = self.used.as_millis();
        self.used += spent;
        self.moves += 1;
        Duration::from_millis((self.used.as_millis() - before) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn time_controls_are_read_or_refused() {
        for (text, meaning) in [
            ("10+0.1", "10+0.1"),
            ("0.2", "0.2+0"),
            ("1:00+1", "60+1"),
            ("1:00:30.5", "3630.5+0"),
            ("5m", "300+0"),
            ("1.5h+250ms", "5400+0.25"),
            ("40/60", "40/60+0"),
            ("10/2:00+3s", "10/120+3"),
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), meaning);
        }
        assert_eq!("none".parse(), Ok(TimeControl::Unclocked));
        for bad in [
            "", "0", "-1", "1+", "1+-1", "nan", "inf", "1e30", "0/60", "40/", "m", "1:", "1:-1",
            "5d",
        ] {
            assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
        }
    }

    #[test]
    fn an_overstep_is_forgiven_once_and_repaid_from_the_increment() {
        let mut clock = RefereeClock::new("1+0.01".parse().unwrap());
        clock.charge(ms(1080));
        assert_eq!([clock.left(), clock.left_with(ms(100))], [Some(ms(0)), Some(ms(30))]);
        for _ in 0..9 {
            clock.charge(ms(0));
        }
        assert_eq!(clock.left(), Some(ms(20)));
    }

    #[test]
    fn moves_of_less_than_a_millisecond_add_up() {
        let mut clock = RefereeClock::new(TimeControl::Unclocked);
        let recorded = (0..30).map(|_| clock.charge(Duration::from_micros(400)));
        assert_eq!(recorded.sum::<Duration>(), ms(12));
    }

    #[test]
    fn each_period_of_moves_adds_the_base_to_what_is_left() {
        let mut clock = RefereeClock::new("2/1".parse().unwrap());
        let states = [(); 3].map(|()| {
            clock.charge(ms(300));
            (clock.left().unwrap().as_millis(), clock.moves_to_go())
        });
        assert_eq!(states, [(700, 1), (1400, 2), (1100, 1)]);
    }

    #[test]
    fn time_per_move_is_neither_saved_nor_owed() {
        let mut clock = RefereeClock::new(TimeControl::PerMove(ms(500)));
        clock.charge(ms(550));
        assert_eq!(clock.left(), Some(ms(500)));
    }
}
