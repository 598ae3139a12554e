//! Which openings people play.

use std::collections::{BinaryHeap, HashMap, HashSet, TryReserveError};

use super::links::Step;
use crate::board::Board;
use crate::game::Game;

/// The moves counted of each game. By then, tournament games have all diverged.
const POPULAR_MOVES: usize = 24;
/// One position in this many is chosen for being played often, and the rest for their scores.
#[cfg(feature = "cli")]
const POPULAR_DIVISOR: usize = 3;

/// How many games have reached each opening position.
#[derive(Debug, Default)]
pub(crate) struct Popularity(HashMap<Board, u32>);

impl Popularity {
    pub fn count(&mut self, game: &Game) -> Result<(), TryReserveError> {
        self.0.try_reserve(POPULAR_MOVES)?;
        let placed = game.turns().iter().filter_map(|(at, played)| Some((at, played.square()?)));
        for (position, square) in placed.take(POPULAR_MOVES) {
            *self.0.entry(Step::new(position.board(), square).board).or_default() += 1;
        }
        Ok(())
    }

    /// The positions below `root` that a book of `size` holds for being played often.
    #[cfg(feature = "cli")]
    pub fn share_of(&self, root: Board, size: usize) -> impl Iterator<Item = Board> {
        self.most_played(root).take(size / POPULAR_DIVISOR)
    }

    /// The positions that games reached from `root`: the most played first, but each after one
    /// that leads to it.
    pub fn most_played(&self, root: Board) -> impl Iterator<Item = Board> {
        let mut queue = BinaryHeap::from([(0, root)]);
        let mut queued = HashSet::new();
        std::iter::from_fn(move || {
            let (_, board) = queue.pop()?;
            let played = Step::all(board).filter_map(|step| self.0.get_key_value(&step.board));
            let new = played.filter(|&(&board, _)| queued.insert(board));
            queue.extend(new.map(|(&board, &games)| (games, board)));
            Some(board)
        })
    }
}
