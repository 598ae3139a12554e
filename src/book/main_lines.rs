//! The main lines, which determine a book's values, and the searches that they still need.

use super::entry::Entry;
use super::growth::{COST_OF_A_MOVE, Editor, LeafSearch, cheapest_first};
use super::links::{Positions, Step};
use crate::board::Board;

/// A position is decided once a line that loses no more discs than this ends in a solve. With no
/// tolerance, every estimate that is a little too high would have to be refuted.
const TOLERANCE: f64 = 0.5;

impl Editor {
    /// Takes the `count` leaves whose lines from any of `roots` lose the fewest discs. Returns a
    /// search for each of them that is shallower than `depth`, best line first.
    pub fn main_line_searches(&self, roots: &[Board], count: usize, depth: u8) -> Vec<LeafSearch> {
        let mut leaves = Vec::new();
        self.visit_with_costs(roots, 0.0, |board, entry, cost| {
            if let Some(Entry { value, leaf: Some(leaf), .. }) = entry {
                leaves.push((cost + value.discs() - leaf.score.discs(), board));
            }
        });
        let is_shallow = |&board: &Board| self.entry(board).leaf.is_some_and(|it| it.depth < depth);
        let shallow = cheapest_first(leaves).take(count).filter(is_shallow);
        shallow.map(|board| self.leaf_search(board)).collect()
    }

    /// The `count` positions below `root` that are cheapest to reach, the cheapest first.
    pub fn likeliest(&self, root: Board, count: usize) -> Vec<Board> {
        if count == 0 {
            return Vec::new();
        }
        let mut positions = Vec::new();
        self.visit_with_costs(&[root], COST_OF_A_MOVE, |board, entry, cost| {
            positions.extend(entry.map(|_| (cost, board)));
        });
        cheapest_first(positions).take(count).collect()
    }

    /// Unless `from` is decided, follows its best line out of the book. Returns the last position
    /// in the book, and the position after that one's leaf move.
    pub fn undecided_end(&self, from: Board) -> Option<(Board, Board)> {
        if self.is_decided(from, TOLERANCE) {
            return None;
        }
        let mut entry = self.entry(from);
        loop {
            let (step, _) =
                self.scored_steps(entry.board, &entry).max_by_key(|&(_, score)| score)?;
            match self.find(step.board) {
                Some(next) => entry = next,
                None => return Some((entry.board, step.board)),
            }
        }
    }

    fn is_decided(&self, board: Board, tolerance: f64) -> bool {
        // A linked move to a position outside the book ends the game.
        let Some(entry) = self.find(board) else { return true };
        let is_solved = entry.leaf.is_some_and(|it| u32::from(it.depth) >= board.empties().len());
        // In an imported book a position's value may differ from its best move's score, so
        // recompute it.
        let steps: Vec<_> = self.scored_steps(board, &entry).collect();
        let Some(best) = steps.iter().map(|&(_, score)| score).max() else { return false };
        steps.into_iter().any(|(step, score)| {
            let tolerance = tolerance - (best.discs() - score.discs());
            tolerance >= 0.0
                && match self.linked_score(step) {
                    Some(_) => self.is_decided(step.board, tolerance),
                    None => is_solved,
                }
        })
    }

    pub fn leaf_search(&self, board: Board) -> LeafSearch {
        let linked = Step::all(board).filter(|&step| self.linked_score(step).is_some());
        LeafSearch { board, excluded: linked.map(|step| step.square).collect() }
    }
}
