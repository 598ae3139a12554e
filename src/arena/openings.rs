//! The positions from which games begin.

use std::collections::TryReserveError;
use std::ops::Range;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::game::{Game, Move, Position};

/// A list of openings. It holds only their moves, since a file may have millions.
#[derive(Debug, Default)]
pub(crate) struct Openings {
    list: Vec<Opening>,
    moves: Vec<Move>,
    /// Whether all are whole XOT openings.
    pub are_xot: bool,
}

#[derive(Debug)]
struct Opening {
    start: Position,
    /// Its part of [`Openings::moves`].
    moves: Range<usize>,
    shuffle_key: u64,
}

impl Openings {
    pub fn push(&mut self, game: &Game) -> Result<(), TryReserveError> {
        self.list.try_reserve(1)?;
        self.moves.try_reserve(game.moves().len())?;
        let first = self.moves.len();
        self.moves.extend(game.moves());
        let moves = first..self.moves.len();
        self.list.push(Opening { start: game.start(), moves, shuffle_key: 0 });
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The opening of a round. A long match goes through the list again.
    pub(super) fn of_round(&self, round: u64) -> Game {
        let Opening { start, moves, .. } = &self.list[(round % self.len() as u64) as usize];
        let mut game = Game::new(*start);
        for &played in &self.moves[moves.clone()] {
            game.play(played).expect("the moves are those of a game");
        }
        game
    }

    pub(super) fn games(&self) -> impl Iterator<Item = Game> {
        (0..self.len() as u64).map(|round| self.of_round(round))
    }

    /// Whether any begins from another position than the usual one.
    pub(super) fn need_set_up(&self) -> bool {
        self.list.iter().any(|opening| opening.start != Position::START)
    }

    /// The order rests on ChaCha's output alone, which no update of a library changes.
    pub fn shuffle(&mut self, seed: u64) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        self.list.iter_mut().for_each(|opening| opening.shuffle_key = random.next_u64());
        self.list.sort_unstable_by_key(|opening| opening.shuffle_key);
    }
}

/// Even openings of eight moves, in a random order.
pub(crate) fn built_in() -> impl Iterator<Item = Game> {
    crate::book::xot_openings()
}

/// Takes back moves until at most `plies` discs have been placed.
pub(crate) fn shorten(game: &mut Game, plies: u32) {
    while game.start().empties() - game.position().empties() > plies {
        game.undo();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_built_in_openings_are_many_and_distinct_up_to_symmetry() {
        let openings: Vec<_> = built_in().collect();
        let boards: HashSet<_> =
            openings.iter().map(|game| game.position().board().canonical().0).collect();
        assert!(openings.len() >= 1000);
        assert_eq!(boards.len(), openings.len());
        assert!(openings.iter().all(|game| game.position().empties() == 52));
    }

    #[test]
    fn a_pass_is_not_counted_in_an_openings_length() {
        let mut game: Game = "d3c3b3b2f5a3a1c1e3".parse().unwrap();
        shorten(&mut game, 9);
        assert_eq!(game.moves().len(), 10);
        shorten(&mut game, 2);
        assert_eq!(game, "d3c3".parse().unwrap());
    }
}
