//! Opening knowledge: the traditional names, repertoires, and the book of scored positions.
//!
//! The book holds positions, not lines. A move is in the book when the position after it is, so
//! transpositions and symmetries need no links of their own. Each position also knows its *leaf*,
//! the best of its other moves, which is where a search's score enters the book.

mod edax;
#[cfg(any(test, feature = "cli"))]
mod edax_export;
mod edax_text;
mod egaroucid;
mod entry;
mod file;
#[cfg(any(test, feature = "cli"))]
mod growth;
mod import;
mod links;
#[cfg(feature = "cli")]
mod main_lines;
mod names;
#[cfg(any(test, feature = "cli"))]
mod parents;
#[cfg(any(test, feature = "cli"))]
mod popularity;
mod preference;
#[cfg(feature = "cli")]
mod pruning;
mod repertoire;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "cli"))]
mod walk;
mod xot;

#[cfg(any(test, feature = "cli"))]
pub(crate) use entry::Leaf;
pub(crate) use file::BookFile;
#[cfg(feature = "cli")]
pub(crate) use growth::Subtree;
#[cfg(any(test, feature = "cli"))]
pub(crate) use growth::{Editor, LeafSearch};
pub use names::opening_name;
#[cfg(feature = "cli")]
pub(crate) use names::{named_opening, openings_like};
#[cfg(any(test, feature = "cli"))]
pub(crate) use popularity::Popularity;
pub(crate) use repertoire::{PositionKey, Repertoire};
pub(crate) use xot::XOT_MOVES;
pub use xot::xot_opening;
#[cfg(feature = "cli")]
pub(crate) use xot::xot_openings;

use std::borrow::Cow;
use std::cmp::Reverse;

use entry::{Entry, Record, Score};
use links::{Positions, Step};

use crate::board::{Board, Square};
use crate::game::{Game, Move, Position};

/// Scored positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Book {
    /// Sorted by [`entry::order`], and read in place, so that the built-in book opens at once.
    records: Cow<'static, [Record]>,
}

/// A move that the book has a score for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BookMove {
    pub square: Square,
    /// In discs for the mover.
    pub score: f64,
}

impl Book {
    /// How many positions there are, symmetric ones counting once.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// The moves with a score, best first; none if the best move may not be among them.
    pub fn moves(&self, board: Board) -> Vec<BookMove> {
        let Some(entry) = self.find(board.canonical().0) else { return Vec::new() };
        let mut scored: Vec<_> = self.scored_steps(board, &entry).collect();
        scored.sort_by_key(|&(_, score)| Reverse(score));
        // Other programs' books may give a position a value without saying which move earns it.
        if entry.leaf.is_none() && scored.first().is_some_and(|&(_, best)| best < entry.value) {
            return Vec::new();
        }
        let in_discs =
            |(step, score): (Step, Score)| BookMove { square: step.square, score: score.discs() };
        scored.into_iter().map(in_discs).collect()
    }

    /// A legal move, and the best play after it for as long as the book lasts, passes included.
    pub fn best_line(&self, position: Position, first: Square) -> Vec<Move> {
        let (mut game, mut next) = (Game::new(position), Some(first));
        while let Some(square) = next {
            game.place(square).expect("the book's moves are legal");
            let mover = game.position().after_forced_pass();
            next = self.moves(mover.board()).first().map(|best| best.square);
        }
        game.moves().collect()
    }

    fn entry(&self, index: usize) -> Entry {
        Entry::decode(&self.records[index])
    }

    fn index_of(&self, canonical: Board) -> Option<usize> {
        let order = |record: &Record| entry::order(Entry::decode_board(record));
        self.records.binary_search_by_key(&entry::order(canonical), order).ok()
    }

    /// Sorts the records in place, since a file may have filled most of the memory with them.
    fn of(mut records: Vec<Record>) -> Self {
        records.sort_unstable_by_key(|record| entry::order(Entry::decode_board(record)));
        records.dedup_by_key(|record| Entry::decode_board(record));
        Self { records: records.into() }
    }

    /// Adds the entries whose positions are new. Merging from the end moves each record once.
    fn insert(&mut self, entries: Vec<Entry>) {
        let new = entries.into_iter().filter(|entry| self.index_of(entry.board).is_none());
        let new = Self::of(new.map(Entry::encode).collect()).records;
        let order = |record: &Record| entry::order(Entry::decode_board(record));
        let mut end = self.len();
        let records = self.records.to_mut();
        records.reserve_exact(new.len());
        records.extend_from_slice(&new);
        for (before, record) in new.iter().enumerate().rev() {
            let place = records[..end].partition_point(|old| order(old) < order(record));
            records.copy_within(place..end, place + before + 1);
            records[place + before] = *record;
            end = place;
        }
    }
}

#[cfg(any(test, feature = "cli"))]
impl Book {
    /// Each position, the fullest board last, with the depth of its leaf's search if it has one.
    pub fn depths(&self) -> impl Iterator<Item = (Board, Option<u8>)> {
        self.entries().map(|entry| (entry.board, entry.leaf.map(|leaf| leaf.depth)))
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.records.iter().map(Entry::decode)
    }
}

impl Positions for Book {
    fn find(&self, canonical: Board) -> Option<Entry> {
        self.index_of(canonical).map(|index| self.entry(index))
    }
}
