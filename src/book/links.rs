//! The moves that link a book's positions, and their scores.

#[cfg(any(test, feature = "cli"))]
use super::entry::Leaf;
use super::entry::{Entry, Score};
use crate::board::{Board, Square};

/// A move, and where it leads after any forced pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub square: Square,
    /// Canonical. Its mover is blocked only if the game is over.
    pub board: Board,
    pub same_mover: bool,
}

impl Step {
    pub fn new(from: Board, square: Square) -> Self {
        let next = from.play(square);
        let same_mover = next.moves().is_empty();
        let board = if same_mover { next.pass() } else { next }.canonical().0;
        Self { square, board, same_mover }
    }

    pub fn all(from: Board) -> impl Iterator<Item = Self> {
        from.moves().into_iter().map(move |square| Self::new(from, square))
    }
}

/// A book, or one that is being edited.
pub(super) trait Positions {
    fn find(&self, canonical: Board) -> Option<Entry>;

    /// The score of a move that stays in the book, or ends the game.
    fn linked_score(&self, step: Step) -> Option<Score> {
        let value = match self.find(step.board) {
            Some(entry) => entry.value,
            None if step.board.moves().is_empty() => Score::whole(step.board.final_score()),
            None => return None,
        };
        Some(if step.same_mover { value } else { -value })
    }

    /// The scored moves of `board`: its links and its leaf. `entry` is its entry, which may be in
    /// another orientation.
    fn scored_steps(&self, board: Board, entry: &Entry) -> impl Iterator<Item = (Step, Score)> {
        let leaf = entry.leaf.map(|leaf| (Step::new(entry.board, leaf.square).board, leaf.score));
        Step::all(board).filter_map(move |step| {
            let as_leaf = || leaf.filter(|&(board, _)| board == step.board).map(|(_, score)| score);
            Some((step, self.linked_score(step).or_else(as_leaf)?))
        })
    }

    /// The leaf, unless its position has since joined the book.
    #[cfg(any(test, feature = "cli"))]
    fn fresh_leaf(&self, entry: &Entry) -> Option<Leaf> {
        entry.leaf.filter(|leaf| self.linked_score(Step::new(entry.board, leaf.square)).is_none())
    }
}
