//! What Edax's `book export` writes: a line `BOARD X,level,leaf,score` for each position.
//! It has no values, so they are backed up from the leaves.

use std::collections::HashSet;

use super::Book;
use super::entry::{Entry, Leaf, Score};
use super::import::Importer;
use super::links::Positions;
use crate::notation::{EdaxBookRow, ReadError, Record};
use crate::storage::Fault;

pub(super) fn decode(
    records: impl Iterator<Item = Result<Record, ReadError>>,
) -> Result<Book, Fault> {
    let (mut importer, mut unscored) = (Importer::default(), HashSet::new());
    for (record, number) in records.zip(1u64..) {
        let record = record.map_err(|error| Fault::invalid(error.to_string()))?;
        let Some(EdaxBookRow { level, leaf, score }) = record.book_line else {
            return Err(Fault::invalid(format!("record {number} has no level, move and score")));
        };
        let (board, mut value) = (record.position().board(), Score::whole(score.clamp(-127, 127)));
        let leaf = leaf.map(|square| Leaf { square, score: value, depth: level });
        if leaf.is_some_and(|leaf| !board.moves().contains(leaf.square)) {
            return Err(Fault::invalid(format!("record {number} has an illegal move")));
        } else if !board.moves().is_empty() && (leaf.is_none() || !value.is_possible()) {
            value = Score::default();
            unscored.try_reserve(1)?;
            unscored.insert(board.canonical().0);
        }
        importer.add(board, value, leaf)?;
    }
    let mut book = importer.finish()?;
    // A position with no leaf and no link to a score is marked by an impossible value, and dropped.
    for index in (0..book.len()).rev() {
        let entry = book.entry(index);
        let scores = book.scored_steps(entry.board, &entry).map(|(_, score)| score);
        let own = if unscored.contains(&entry.board) { Score::whole(127) } else { entry.value };
        let value = scores.filter(|score| score.is_possible()).max().unwrap_or(own);
        book.records.to_mut()[index] = Entry { value, ..entry }.encode();
    }
    book.records.to_mut().retain(|record| Entry::decode(record).value.is_possible());
    Ok(book)
}
