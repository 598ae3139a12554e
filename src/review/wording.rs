//! Counts, scores and lines in words.

use crate::game::Move;

/// A number of things: `1 move`, `2 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A line for people to read: `f5 d6 pass c3`.
pub(crate) fn spaced(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Discs for people, without a sign: a proven number is whole, and an estimate has a decimal.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn amount(discs: f64, exact: bool) -> String {
    format!("{:.*}", usize::from(!exact), discs.abs())
}

/// A score for people: its [`amount`], with a sign.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn score(discs: f64, exact: bool) -> String {
    let sign = if (discs * 10.0).round() < 0.0 { '-' } else { '+' };
    format!("{sign}{}", amount(discs, exact))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_never_looks_like_a_proof() {
        assert_eq!([score(4.0, true), score(-4.0, false)], ["+4", "-4.0"]);
        assert_eq!([score(-0.0, true), score(-0.01, false)], ["+0", "+0.0"]);
    }
}
