//! The result of a game, as a record states it.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::{ParseError, token};
use crate::game::Color;

/// A recorded result. It prints as `B+12`, `W+3.5`, `0` for a draw, or `B+` if only the winner is
/// known. `R` after that marks a resignation, `T` a loss on time, `F` a forfeit and `S` a score
/// that the players agreed.
///
/// ```
/// use outflank::{Color, notation::GameResult};
/// let result = GameResult::from_margin(-12);
/// assert_eq!((result.winner(), result.to_string().as_str()), (Some(Color::White), "W+12"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameResult {
    winner: Option<Color>,
    margin: Option<f64>,
    pub(crate) ending: Ending,
}

/// How a game came to its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Played,
    Resigned,
    Timeout,
    Forfeit,
    Agreed,
}

impl Ending {
    /// The mark in SGF.
    fn letter(self) -> &'static str {
        match self {
            Self::Played => "",
            Self::Resigned => "R",
            Self::Timeout => "T",
            Self::Forfeit => "F",
            Self::Agreed => "S",
        }
    }

    /// From a word or its first letters, in any case. No word means that the game was played out.
    pub(super) fn from_word(word: &str) -> Option<Self> {
        let words = [
            ("", Self::Played),
            ("resignation", Self::Resigned),
            ("resigned", Self::Resigned),
            ("resigns", Self::Resigned),
            ("timeout", Self::Timeout),
            ("forfeited", Self::Forfeit),
            ("forfeits", Self::Forfeit),
            ("score", Self::Agreed),
        ];
        let word = word.trim().to_lowercase();
        words.into_iter().find(|(whole, _)| whole.starts_with(&word)).map(|(_, ending)| ending)
    }
}

impl GameResult {
    /// Our tag, in GGF and SGF, for a result that `RE` cannot hold.
    pub(super) const FULL_TAG: &str = "RESULT";

    /// The result in which Black is ahead by so many discs.
    pub fn from_margin(discs: i32) -> Self {
        Self::from_fraction(discs.into())
    }

    pub(crate) fn from_fraction(margin: f64) -> Self {
        let (winner, margin) = match margin.partial_cmp(&0.0) {
            Some(Ordering::Greater) => (Some(Color::Black), margin),
            Some(Ordering::Less) => (Some(Color::White), margin),
            _ => (None, 0.0),
        };
        Self { winner, margin: Some(margin), ending: Ending::Played }
    }

    /// A win by an unknown margin.
    pub(super) fn won_by(winner: Color) -> Self {
        Self { winner: Some(winner), margin: None, ending: Ending::Played }
    }

    pub(crate) fn with_ending(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }

    /// The winner, or `None` for a draw.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// Black's discs less White's, if recorded. A komi can make it a fraction.
    pub fn margin(&self) -> Option<f64> {
        self.margin
    }

    /// Reads what `Display` writes, and so SGF's results. Any other text is no result.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (winner, rest) = match text.split_once('+') {
            Some((winner, rest)) => (Some(winner.parse::<Color>().ok()?), rest),
            None if text.eq_ignore_ascii_case("draw") => (None, "0"),
            None => (None, text),
        };
        let (number, ending) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let result = match (winner, token::decimal(number)) {
            (Some(winner), None) => number.trim().is_empty().then(|| Self::won_by(winner))?,
            (Some(Color::Black), Some(margin)) => Self::from_fraction(margin),
            (Some(Color::White), Some(margin)) => Self::from_fraction(-margin),
            (None, margin) => Self::from_fraction(margin.filter(|&margin| margin == 0.0)?),
        };
        Some(result.with_ending(Ending::from_word(ending)?))
    }

    /// Reads PGN's results, Black's side first: the discs, as in `47-17`, or the points.
    pub(super) fn parse_score(text: &str) -> Option<Self> {
        let (black, white) = text.split_once(['-', ':', '–'])?;
        match (black.trim(), white.trim()) {
            ("1", "0") => Some(Self::won_by(Color::Black)),
            ("0", "1") => Some(Self::won_by(Color::White)),
            ("0", "0") => None,
            ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") | ("0,5", "0,5") => {
                Some(Self::from_margin(0))
            }
            (black, white) => {
                let discs =
                    |text: &str| text.trim().parse::<i32>().ok().filter(|n| (0..=64).contains(n));
                Some(Self::from_margin(discs(black)? - discs(white)?))
            }
        }
    }

    /// Reads a result in either style.
    pub(super) fn parse_any(text: &str) -> Option<Self> {
        Self::parse_score(text).or_else(|| Self::parse(text))
    }

    /// The result in PGN's style: the discs if the margin is one that 64 of them can make.
    pub(super) fn score(self) -> String {
        match (
            self.margin.filter(|margin| margin % 2.0 == 0.0 && margin.abs() <= 64.0),
            self.winner,
        ) {
            (Some(margin), _) => format!("{}-{}", 32.0 + margin / 2.0, 32.0 - margin / 2.0),
            (None, Some(Color::White)) => "0-1".to_owned(),
            (None, _) => "1-0".to_owned(),
        }
    }
}

/// Reads what is printed, or PGN's `47-17` and `1-0`.
impl FromStr for GameResult {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_any(text).ok_or_else(|| ParseError::expected("a result such as B+12", text))
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winner = match self.winner {
            Some(Color::Black) => "B+",
            Some(Color::White) => "W+",
            None => "",
        };
        let margin = self.margin.map(|margin| margin.abs().to_string()).unwrap_or_default();
        f.pad(&format!("{winner}{margin}{}", self.ending.letter()))
    }
}
