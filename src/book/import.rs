//! Collects the positions of another program's book.

use std::io::Read;

use super::Book;
use super::entry::{self, Entry, Leaf, Record, Score};
use crate::board::Board;
use crate::storage::{Fault, read_up_to};

/// The next `size` bytes of a file that must have them.
pub(super) fn read_exactly(file: &mut impl Read, size: usize) -> Result<Vec<u8>, Fault> {
    let bytes = read_up_to(file, size)?;
    if bytes.len() == size { Ok(bytes) } else { Err(Fault::Truncated) }
}

#[derive(Default)]
pub(super) struct Importer {
    records: Vec<Record>,
    /// The positions after a forced pass. Each is used only if the file does not have it itself.
    after_passes: Vec<Entry>,
    /// How many positions the file has given.
    count: usize,
}

impl Importer {
    /// Adds a position in any orientation. Skips it if it has no value or the game is over, and
    /// drops its leaf if that is illegal or has no score.
    pub fn add(&mut self, board: Board, value: Score, leaf: Option<Leaf>) -> Result<(), Fault> {
        let usable = |leaf: &Leaf| board.moves().contains(leaf.square) && leaf.score.is_possible();
        let (canonical, symmetry) = board.canonical();
        let leaf =
            leaf.filter(usable).map(|leaf| Leaf { square: symmetry.square(leaf.square), ..leaf });
        let entry = Entry { board: canonical, value, leaf };
        if !board.is_valid() {
            return Err(entry::damaged_at(self.count));
        } else if entry.is_sound() {
            self.records.try_reserve(1)?;
            self.records.push(entry.encode());
        } else if board.moves().is_empty() && value.is_possible() {
            let after_pass = Entry { board: board.pass().canonical().0, value: -value, leaf: None };
            self.after_passes.try_reserve(1)?;
            self.after_passes.extend(after_pass.is_sound().then_some(after_pass));
        }
        self.count += 1;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Book, Fault> {
        self.records.try_reserve_exact(self.after_passes.len())?;
        let mut book = Book::of(self.records);
        book.insert(self.after_passes);
        Ok(book)
    }
}
