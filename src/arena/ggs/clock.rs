//! GGS's clocks: `MAIN/INCREMENT/EXTENSION`, each a time with an optional `,[N]MOVES`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// A player's moves in a game from the usual start.
const MOVES: u32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Part {
    time: Duration,
    /// 0 if none are given.
    moves: u32,
    /// Whether the part has the `N` flag. On the main time it lets the time run out without a loss,
    /// on the increment it caps that at the time spent, and on the extension it replaces the time
    /// left instead of adding to it.
    has_n: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClockRules {
    main: Part,
    increment: Part,
    extension: Part,
}

impl Part {
    fn parse(text: &str) -> Option<Self> {
        let number = |text: &str| text.parse::<u16>().ok().map(u32::from);
        let (time, suffix) = text.split_once(',').unwrap_or((text, ""));
        let seconds = match time.split(':').map(number).collect::<Option<Vec<_>>>().as_deref() {
            _ if time.is_empty() || time == "0" => 0,
            Some(&[minutes, seconds]) => 60 * minutes + seconds,
            Some(&[hours, minutes, seconds]) => 3600 * hours + 60 * minutes + seconds,
            // Refuse a lone number: the server reads it as minutes, but its help says seconds.
            _ => return None,
        };
        let moves = suffix.strip_prefix(['N', 'n']).unwrap_or(suffix);
        Some(Self {
            time: Duration::from_secs(seconds.into()),
            moves: if moves.is_empty() { 0 } else { number(moves)? },
            has_n: moves != suffix,
        })
    }
}

impl FromStr for ClockRules {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.splitn(3, '/').map(Part::parse);
        let mut next = || {
            let part = parts.next().unwrap_or(Some(Part::default()));
            part.ok_or("expected MAIN/INCREMENT/EXTENSION, as in 5:00, 1:00/0:02 or 15:00//2:00")
        };
        Ok(Self { main: next()?, increment: next()?, extension: next()? })
    }
}

impl fmt::Display for ClockRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The server wants a number after an `N`, and at least 1 for the increment.
        let parts = [(self.main, 0), (self.increment, 1), (self.extension, 0)];
        let parts = parts.map(|(Part { time, moves, has_n }, least)| {
            let (seconds, n) = (time.as_secs(), if has_n { "N" } else { "" });
            let time = format!("{}:{:02}", seconds / 60, seconds % 60);
            if has_n || moves > 0 { format!("{time},{n}{}", moves.max(least)) } else { time }
        });
        f.write_str(&parts.join("/"))
    }
}

impl ClockRules {
    /// About the total time that a player can use in a game without losing on time.
    pub fn allowance(self) -> Duration {
        let Self { main, increment, extension } = self;
        let extensions = match (main.has_n || (1..MOVES).contains(&main.moves), extension.moves) {
            (false, _) => 0,
            (true, 0) => 1,
            (true, moves) => MOVES.saturating_sub(main.moves).div_ceil(moves),
        };
        main.time + increment.time * (MOVES / increment.moves.max(1)) + extension.time * extensions
    }
}

/// One player's clock in one game, as the server keeps it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ServerClock {
    rules: ClockRules,
    /// In seconds. It is negative after an overstep.
    left: f64,
    is_extended: bool,
    /// Since the main time or the last extension began.
    moves: u32,
    /// The moves and their seconds since the last increment.
    unpaid: (u32, f64),
}

impl ServerClock {
    pub fn new(rules: ClockRules) -> Self {
        let left = rules.main.time.as_secs_f64();
        Self { rules, left, is_extended: false, moves: 0, unpaid: (0, 0.0) }
    }

    pub fn charge(&mut self, spent: Duration) {
        let ClockRules { increment, extension, .. } = self.rules;
        let spent = spent.as_secs_f64();
        (self.left, self.moves) = (self.left - spent, self.moves + 1);
        if self.moves_to_go() == Some(0) || (self.left < 0.0 && !self.is_extended) {
            let kept = if extension.has_n { 0.0 } else { self.left };
            (self.left, self.is_extended, self.moves) =
                (kept + extension.time.as_secs_f64(), true, 0);
        }
        self.unpaid = (self.unpaid.0 + 1, self.unpaid.1 + spent);
        if self.unpaid.0 >= increment.moves {
            let most = if increment.has_n { self.unpaid.1 } else { f64::MAX };
            self.left += increment.time.as_secs_f64().min(most);
            self.unpaid = (0, 0.0);
        }
    }

    /// The time left, without any extension to come, since entering the extension loses the game
    /// under most rules.
    pub fn left(&self) -> Duration {
        Duration::try_from_secs_f64(self.left).unwrap_or_default()
    }

    /// The time after which the next move can no longer be played.
    pub fn left_at_most(&self) -> Duration {
        self.left() + if self.is_extended { Duration::ZERO } else { self.rules.extension.time }
    }

    /// What comes back after every move.
    pub fn increment(&self) -> Duration {
        if self.rules.increment.moves <= 1 { self.rules.increment.time } else { Duration::ZERO }
    }

    /// The moves before the next extension, if one comes after so many.
    fn moves_to_go(&self) -> Option<u32> {
        let part = if self.is_extended { self.rules.extension } else { self.rules.main };
        (part.moves > 0).then(|| part.moves.saturating_sub(self.moves))
    }

    /// The moves until the next extension, out of `moves` left in the game. `None` if it gives less
    /// per move than `left / moves`, since the time left must then last the whole game.
    pub fn period(&self, moves: u32) -> Option<u32> {
        let to_go = self.moves_to_go().filter(|&to_go| to_go < moves)?;
        let Part { time, moves: quota, .. } = self.rules.extension;
        let covered = if quota > 0 { quota } else { moves - to_go };
        (time / covered >= self.left() / moves).then_some(to_go)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds left after each move.
    fn run<const N: usize>(rules: &str, moves: [u64; N]) -> [u64; N] {
        let mut clock = ServerClock::new(rules.parse().unwrap());
        moves.map(|seconds| {
            clock.charge(Duration::from_secs(seconds));
            clock.left().as_secs()
        })
    }

    #[test]
    fn each_kind_of_clock_runs_as_on_the_server() {
        assert_eq!(run("01:00//02:00", [10, 55, 5]), [50, 115, 110]);
        assert_eq!(run("01:00/00:05/00:00", [1, 20]), [64, 49]);
        assert_eq!(run("01:00/00:05,N/00:00", [1, 20]), [60, 45]);
        assert_eq!(run("01:00/00:05,2/00:00", [1, 1, 1]), [59, 63, 62]);
        assert_eq!(run("01:00,2//00:30,1", [10, 10, 10]), [50, 70, 90]);
        assert_eq!(run("00:10,N//00:30,N2", [11, 10, 5]), [30, 20, 30]);
    }

    #[test]
    fn a_quota_shortens_the_plan_only_if_enough_time_follows_it() {
        let period = |rules: &str| ServerClock::new(rules.parse().unwrap()).period(30);
        assert_eq!(period("1:00,10//1:00,10"), Some(10));
        assert_eq!(["1:00,10//0:01", "1:00,40//1:00", "1:00//9:00"].map(period), [None; 3]);
    }

    #[test]
    fn a_clock_is_written_as_the_server_reads_it() {
        for (text, written) in [
            ("5:00", "5:00/0:00/0:00"),
            ("1:00:00,N5/00:02,2/00:30,3", "60:00,N5/0:02,2/0:30,3"),
            ("0,N/0:02,N/0:10,N", "0:00,N0/0:02,N1/0:10,N0"),
        ] {
            assert_eq!(text.parse::<ClockRules>().unwrap().to_string(), written);
        }
        for text in ["5", "5:00//2:00/1:00", "1:00,x", "-1:00", "1:00 quit"] {
            assert!(text.parse::<ClockRules>().is_err(), "{text}");
        }
    }
}
