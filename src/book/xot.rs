//! XOT openings: eight random moves that leave the game even, so that nobody plays from memory.

use std::iter::repeat_with;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::game::Game;

/// `scripts/make_openings.py` made them. They must not change: a match that was begun with them
/// could not be continued.
const OPENINGS: &str = include_str!("../../assets/match-openings.txt");

pub(crate) const XOT_MOVES: usize = 8;
/// The openings on the list that are known theory, which [`xot_opening`] skips: the book of release
/// 0.1.1 has each of their moves within 4 discs of the best. They are listed here so that skipping
/// them needs no book.
const THEORY: &str = "
    f5d6c3d3c4b5e3c2 f5d6c3d3c4f4c5b3 f5d6c3f4e6f3c4d3 f5d6c3f4f3e3d3e2 f5d6c3f4f6d3c6g6
    f5d6c4d3e6b4c6f4 f5d6c4g5c6d3e2d2 f5d6c4g5c6d3f4c3 f5d6c4g5f6f4c6c5 f5d6c5f4f3e3c4b4
    f5d6c6f4e6f6g5g6 f5d6c6f4e6g6g3e7 f5d6c6f6e6f4e3c5 f5f6e6d6c3g4g5d3 f5f6e6d6c3g4g5g6
    f5f6e6d6c5e3d3g5 f5f6e6d6c5e3d7e7 f5f6e6d6c5e3d7g6 f5f6e6d6c5f4d3c6 f5f6e6d6c5f4g5g6
    f5f6e6d6c5g4c4f4 f5f6e6d6c5g4g5e3 f5f6e6d6e7f4c5f7 f5f6e6d6e7f4c6f7 f5f6e6d6e7f4g5g6
    f5f6e6d6e7f4g6d7 f5f6e6d6e7f7g5f8 f5f6e6d6e7g5c5f7 f5f6e6d6f7e3c6g5 f5f6e6d6f7f3c6g5
    f5f6e6d6f7f3e3d3 f5f6e6d6f7f4d7g5 f5f6e6f4c3c4d3c6 f5f6e6f4c3c4g5c6 f5f6e6f4e3c5g5d3
    f5f6e6f4e3c5g5g3 f5f6e6f4e3d6c5c3 f5f6e6f4e3d6g4d3 f5f6e6f4e3d7g6g4 f5f6e6f4f3c5c6d7
    f5f6e6f4f3c5c6e7 f5f6e6f4g5e7d7d6 f5f6e6f4g6c6c5d6 f5f6e6f4g6c6g5d6";

/// The built-in openings, in a random order.
#[cfg(feature = "cli")]
pub(crate) fn xot_openings() -> impl Iterator<Item = Game> {
    OPENINGS.lines().map(parse)
}

/// An opening for a game of XOT: eight random moves after which the game is even. The seed picks
/// from outflank's own list of some 2,000, which is not the one that tournaments use.
///
/// ```
/// assert_eq!(outflank::xot_opening(7).position().empties(), 52);
/// ```
pub fn xot_opening(seed: u64) -> Game {
    let lines: Vec<_> = OPENINGS.lines().collect();
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut drawn = repeat_with(|| lines[random.next_u32() as usize % lines.len()]);
    parse(drawn.find(|line| !THEORY.contains(*line)).expect("the draws go on"))
}

fn parse(line: &str) -> Game {
    line.parse().expect("the built-in openings are legal")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn seeds_pick_various_openings() {
        let games: Vec<_> = (0..50).map(xot_opening).collect();
        assert!(games.iter().map(Game::position).collect::<HashSet<_>>().len() > 45);
    }

    #[test]
    fn a_main_line_of_theory_is_no_xot_opening() {
        let rose_bill = "f5d6c3d3c4f4c5b3";
        assert!(OPENINGS.contains(rose_bill) && THEORY.contains(rose_bill));
    }
}
