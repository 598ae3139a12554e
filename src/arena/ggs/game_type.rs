//! The kinds of game that can be played on a board of 8 by 8, by the usual rules.

use std::fmt;
use std::str::FromStr;

use crate::game::Color;

/// Written `[s]8[k][rDISCS][b|w]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameType {
    /// Two games at once from one start, with the colours swapped.
    pub synchro: bool,
    /// Both players bid for the first move with their score of it.
    pub komi: bool,
    /// The discs of a random start.
    pub random: Option<u8>,
    /// The colour that the asker wants.
    pub wish: Option<Color>,
}

impl GameType {
    pub fn is_like(self, other: Self) -> bool {
        Self { wish: other.wish, ..self } == other
    }

    fn parse(text: &str) -> Option<Self> {
        let flag =
            |text, letter| str::strip_prefix(text, letter).map_or((false, text), |it| (true, it));
        let (synchro, rest) = flag(text, 's');
        let (komi, rest) = flag(rest.strip_prefix('8')?, 'k');
        let (random, wish) = match rest {
            "" => (None, None),
            "b" | "w" if !komi => (None, rest.parse().ok()),
            _ => (
                Some(rest.strip_prefix('r')?.parse().ok().filter(|it| (4..64).contains(it))?),
                None,
            ),
        };
        (!(synchro && komi)).then_some(Self { synchro, komi, random, wish })
    }
}

impl FromStr for GameType {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(&text.to_ascii_lowercase())
            .ok_or("expected a game on the usual board, such as 8, 8b, 8k, s8, s8r20 or 8kr14")
    }
}

impl fmt::Display for GameType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}8{}", if self.synchro { "s" } else { "" }, if self.komi { "k" } else { "" })?;
        match (self.random, self.wish) {
            (Some(discs), _) => write!(f, "r{discs}"),
            (None, Some(Color::Black)) => write!(f, "b"),
            (None, Some(Color::White)) => write!(f, "w"),
            (None, None) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_usual_board_and_rules_are_read() {
        for text in ["8", "8b", "8w", "8k", "s8", "s8r20", "8kr14"] {
            assert_eq!(text.parse::<GameType>().unwrap().to_string(), text);
        }
        for text in ["88", "10", "s88r20", "8a", "s8r20a", "s8k", "8kb", "8r", "8r64", ""] {
            assert!(text.parse::<GameType>().is_err(), "{text}");
        }
    }
}
