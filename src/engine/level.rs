//! Playing strengths. A weak level errs as a person does: it looks less far ahead, likes to flip
//! many discs, and picks at random among moves that look alike. It never gives a corner away by chance.

use std::fmt;
use std::str::FromStr;

use super::{Limits, Line, SettingError};
use crate::board::{Board, Square, SquareSet};

/// How a level below the strongest plays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    /// How many discs ahead it looks.
    depth: u32,
    /// It plays perfectly from this many empty squares.
    solves_from: u32,
    /// It knows the book for this many moves of the game, both sides' counted.
    book_moves: u32,
    /// How many of the best moves it weighs.
    candidates: usize,
    /// How many discs each flip seems to be worth.
    greed: f64,
    /// The softmax temperature: a move that seems this many discs worse is e times less likely.
    pub temperature: f64,
}

const ALL: usize = usize::MAX;

/// Levels 1 to 9, tuned with `scripts/ladder.py` so that each scores about 75% or more against the
/// one below. Level 2 is about even with the beginner that the tests model.
#[rustfmt::skip]
const LADDER: [Skill; 9] = [
    Skill { depth: 1, solves_from:  0, book_moves:  0, candidates: ALL, greed: 80.0, temperature: 40.0 },
    Skill { depth: 1, solves_from:  0, book_moves:  0, candidates: ALL, greed:  8.5, temperature: 13.0 },
    Skill { depth: 1, solves_from:  2, book_moves:  0, candidates: ALL, greed:  2.5, temperature:  6.0 },
    Skill { depth: 1, solves_from:  4, book_moves:  2, candidates: ALL, greed:  0.8, temperature:  3.6 },
    Skill { depth: 2, solves_from:  6, book_moves:  4, candidates: ALL, greed:  0.5, temperature:  3.0 },
    Skill { depth: 3, solves_from:  8, book_moves:  6, candidates: ALL, greed:  0.2, temperature:  2.2 },
    Skill { depth: 4, solves_from: 10, book_moves:  8, candidates:   4, greed:  0.0, temperature:  1.4 },
    Skill { depth: 6, solves_from: 13, book_moves: 12, candidates:   3, greed:  0.0, temperature:  0.6 },
    Skill { depth: 9, solves_from: 16, book_moves: 16, candidates:   2, greed:  0.0, temperature:  0.2 },
];

/// A playing strength from 1 to 10. It reads and prints as its name, if it has one, or its number.
///
/// ```
/// use outflank::Level;
/// assert_eq!("easy".parse(), Ok(Level::EASY));
/// assert!(Level::MEDIUM < "7".parse()?);
/// # Ok::<(), outflank::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 2, about even with a beginner.
    pub const EASY: Self = Self(2);
    /// Level 5, which looks two discs ahead.
    pub const MEDIUM: Self = Self(5);
    /// Level 8, which looks six discs ahead.
    pub const HARD: Self = Self(8);
    /// Level 10: full strength, within the limits given.
    pub const MAX: Self = Self(LADDER.len() as u8 + 1);
    const NAMES: [(&str, Self); 4] =
        [("easy", Self::EASY), ("medium", Self::MEDIUM), ("hard", Self::HARD), ("max", Self::MAX)];

    pub(super) fn skill(self) -> Option<Skill> {
        LADDER.get(usize::from(self.0) - 1).copied()
    }
}

impl FromStr for Level {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let numbered = text.parse().ok().filter(|number| (1..=Self::MAX.0).contains(number));
        let level = named.map(|&(_, level)| level).or(numbered.map(Self));
        let expected = "a level is easy, medium, hard, max, or a number from 1 to 10";
        level.ok_or_else(|| SettingError(expected.to_owned()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMES.iter().find(|(_, level)| level == self) {
            Some((name, _)) => f.pad(name),
            None => self.0.fmt(f),
        }
    }
}

impl Skill {
    pub fn knows_book(&self, board: Board) -> bool {
        board.empties().len() + self.book_moves > Board::START.empties().len()
    }

    /// The limits of this skill's search. Of those given it keeps depth and nodes, but not time,
    /// which would make the move depend on the machine.
    pub fn limits(&self, board: Board, given: &Limits) -> Limits {
        let empties = board.empties().len();
        let (depth, lines) =
            if empties <= self.solves_from { (empties, 1) } else { (self.depth, self.candidates) };
        let depth = given.depth.map_or(depth, |given| given.min(depth));
        Limits { nodes: given.nodes, ..Limits::NONE }.depth(depth).lines(lines)
    }

    /// The moves among `lines`, best first, that it might play, each with its logit in discs.
    pub fn logits<'a>(&self, board: Board, lines: &'a [Line]) -> Vec<(&'a Line, f64)> {
        let square = |line: &Line| line.first_move().square().expect("the mover has a move");
        let at_best = corner_balance(board, square(&lines[0]));
        let plausible = lines.iter().filter(|line| corner_balance(board, square(line)) >= at_best);
        let flips = |line| f64::from(board.flips(square(line)).len());
        plausible.map(|line| (line, line.score + self.greed * flips(line))).collect()
    }
}

/// What even a beginner sees: `corners taken - corners that the opponent can then take`.
fn corner_balance(board: Board, square: Square) -> i32 {
    let left_open = board.play(square).moves() & SquareSet::CORNERS;
    i32::from(SquareSet::CORNERS.contains(square)) - left_open.len() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_read_as_names_and_numbers() {
        let printed = |text: &str| text.parse::<Level>().map(|level| level.to_string()).ok();
        for (text, name) in [("1", "1"), ("2", "easy"), ("Hard", "hard"), ("10", "max")] {
            assert_eq!(printed(text).as_deref(), Some(name));
        }
        assert_eq!(["0", "11", "-1", "", "tough"].map(printed), [const { None }; 5]);
    }

    #[test]
    fn no_level_is_worse_than_the_one_below_in_any_way() {
        for pair in LADDER.windows(2) {
            let [lower, upper] = pair else { unreachable!() };
            assert!(upper.depth >= lower.depth && upper.solves_from >= lower.solves_from);
            assert!(upper.greed <= lower.greed && upper.temperature < lower.temperature);
        }
    }
}
