//! Move preferences: book scores adjusted for contempt, and with a penalty for proven losses.

use std::collections::HashMap;

use super::links::{Positions, Step};
use super::{Book, BookMove};
use crate::board::Board;

/// A line that is proven lost counts as this many discs worse, so that one which only looks as bad
/// is tried first.
const PROVEN_LOSS_PENALTY: f64 = 16.0;
/// Learning solves exactly from at most this many empty squares. Earlier solves may be the selective
/// ones at the ends of main lines, which prove nothing.
const MOST_PROVEN_EMPTIES: u32 = 24;

impl Book {
    /// [`Self::moves`], each with its worth to a mover for whom a book draw is worth `draw` discs.
    /// The opponent is expected to play the book's best moves.
    pub fn preferences(&self, board: Board, draw: f64) -> Vec<(BookMove, f64)> {
        let mut negamax = Negamax { book: self, draw, known: HashMap::new() };
        let with_worth = |known| (known, negamax.worth_of_move(board, known, true));
        self.moves(board).into_iter().map(with_worth).collect()
    }
}

/// Values are from the player's view. `is_own` tells whether the player is to move.
struct Negamax<'a> {
    book: &'a Book,
    draw: f64,
    known: HashMap<(Board, bool), Option<f64>>,
}

impl Negamax<'_> {
    fn worth_of_move(&mut self, board: Board, known: BookMove, is_own: bool) -> f64 {
        let step = Step::new(board, known.square);
        if let Some(worth) = self.worth(step.board, is_own == step.same_mover) {
            return worth;
        }
        let leaf = self.book.find(board.canonical().0).and_then(|entry| entry.leaf);
        let solved = leaf.map_or(0, |leaf| u32::from(leaf.depth));
        let is_proven = board.empties().len() <= solved.min(MOST_PROVEN_EMPTIES);
        match if is_own { known.score } else { -known.score } {
            0.0 => self.draw,
            score if score < 0.0 && is_proven => score - PROVEN_LOSS_PENALTY,
            score => score,
        }
    }

    fn worth(&mut self, board: Board, is_own: bool) -> Option<f64> {
        if let Some(&worth) = self.known.get(&(board, is_own)) {
            return worth;
        }
        let (moves, mut best) = (self.book.moves(board), None::<f64>);
        for &known in &moves {
            let is_candidate = match best {
                Some(best) if is_own => known.score > best || known.score == moves[0].score,
                _ => known.score == moves[0].score,
            };
            if is_candidate {
                let worth = self.worth_of_move(board, known, is_own);
                best =
                    Some(best.map_or(worth, |best| {
                        if is_own { best.max(worth) } else { best.min(worth) }
                    }));
            }
        }
        self.known.insert((board, is_own), best);
        best
    }
}
