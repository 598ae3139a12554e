//! GGF's times and clocks, such as `15:00//02:00`.

use std::time::Duration;

use crate::notation::{StartingClock, token};

/// `[[[days.]hours:]minutes:]seconds`.
pub(super) fn parse_time(text: &str) -> Option<Duration> {
    let (days, text) = match text.split_once('.') {
        Some((days, rest)) if rest.matches(':').count() == 2 => (token::decimal(days)?, rest),
        _ => (0.0, text),
    };
    let seconds =
        text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + token::decimal(part)?));
    Duration::try_from_secs_f64(days * 86_400.0 + seconds?).ok()
}

/// `main[/increment[/grace]]`. GGS may add a count of moves to each, as in `05:00,N0`.
pub(super) fn parse_clock(text: &str) -> Option<StartingClock> {
    let mut times = text.split('/').map(|field| match field.split_once(',') {
        // In `05:00,N0` the comma begins a count of moves; in `2,5` it is a decimal comma.
        Some((time, moves)) if time.contains(':') || moves.starts_with('N') => parse_time(time),
        _ => parse_time(field),
    });
    let main = times.next()??;
    let mut next = || times.next().flatten().unwrap_or_default();
    Some(StartingClock { main, increment: next(), grace: next() })
}

pub(super) fn whole_seconds(
    StartingClock { main, increment, grace }: StartingClock,
) -> StartingClock {
    let round = |time: Duration| {
        Duration::from_secs(time.saturating_add(Duration::from_millis(500)).as_secs())
    };
    StartingClock { main: round(main), increment: round(increment), grace: round(grace) }
}

/// To the millisecond.
pub(super) fn rounded_seconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1000.0).round() / 1000.0
}

pub(super) fn clock_text(clock: StartingClock) -> String {
    let time = |time: Duration| {
        let minutes = time.as_secs() / 60;
        format!("{minutes}:{:02}", rounded_seconds(time - Duration::from_secs(minutes * 60)))
    };
    let fields = match clock {
        _ if !clock.grace.is_zero() => 3,
        _ if !clock.increment.is_zero() => 2,
        _ => 1,
    };
    [clock.main, clock.increment, clock.grace].map(time)[..fields].join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_are_read_in_every_spelling() {
        let seconds = Duration::from_secs_f64;
        let clock = |main, increment, grace| {
            Some(StartingClock {
                main: seconds(main),
                increment: seconds(increment),
                grace: seconds(grace),
            })
        };
        assert_eq!(parse_clock("15:00//02:00"), clock(900.0, 0.0, 120.0));
        assert_eq!(parse_clock("1:0"), clock(60.0, 0.0, 0.0));
        assert_eq!(parse_clock("1:01:01/0,5"), clock(3661.0, 0.5, 0.0));
        assert_eq!(parse_clock("2.01:00:00.5//1:00"), clock(176_400.5, 0.0, 60.0));
        assert_eq!(parse_clock("05:00,N0/10,N1/02:00,1:0"), clock(300.0, 10.0, 120.0));
        for bad in ["", "-1", "NaN", "1e999", "1e30"] {
            assert_eq!(parse_clock(bad), None, "{bad}");
        }
    }
}
