//! A smaller book with the same scores.

use std::collections::HashSet;

use super::entry::{Entry, Leaf};
use super::links::Positions;
use super::{Book, Editor, Popularity};
use crate::board::Board;

impl Book {
    /// At most `size` positions, chosen as those of a growing book are.
    pub fn pruned(self, size: usize, popularity: &Popularity) -> Self {
        if self.len() <= size {
            return self;
        }
        let editor = Editor::for_additions(self);
        let popular = popularity.share_of(Board::START, size).map(|board| board.canonical().0);
        let mut kept: HashSet<_> = popular.filter(|&board| editor.contains(board)).collect();
        for board in editor.likeliest(Board::START, size) {
            if kept.len() < size {
                kept.insert(board);
            }
        }
        let book = editor.into_book();
        let entries = book.entries().filter(|entry| kept.contains(&entry.board));
        let prune = |entry| Entry { leaf: book.leaf_outside(&kept, &entry), ..entry }.encode();
        Self::of(entries.map(prune).collect())
    }

    /// The best move that leaves the `kept` positions, with its backed-up score.
    fn leaf_outside(&self, kept: &HashSet<Board>, entry: &Entry) -> Option<Leaf> {
        // The best move is unknown here, and a leaf would imply that it is known.
        if self.moves(entry.board).is_empty() {
            return None;
        }
        let steps = self.scored_steps(entry.board, entry);
        let outside =
            steps.filter(|(step, _)| !kept.contains(&step.board) && !step.board.is_over());
        let (step, score) = outside.max_by_key(|&(_, score)| score)?;
        if let Some(leaf) = entry.leaf.filter(|_| self.linked_score(step).is_none()) {
            return Some(leaf);
        }
        // A backed-up score may rest on estimates, so its depth must not claim a solve.
        let searched = entry.leaf.or_else(|| self.find(step.board)?.leaf);
        let depth = searched.map_or(0, |leaf| leaf.depth).min(step.board.empties().len() as u8);
        Some(Leaf { square: step.square, score, depth })
    }
}
