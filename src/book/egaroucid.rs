//! Egaroucid's `.egbk3`. All numbers are little-endian, and scores are whole discs.
//!
//! The header has a magic (9 bytes), the version (1) and the number of positions (4). A position
//! has its board (16), its value and level (1 each), a count of lines (4), and its leaf's score,
//! square and level (1 each).
//!
//! Egaroucid numbers the bits and the squares from h8. Read from a1, that is the same board rotated
//! by 180 degrees, so nothing needs to be converted.

use std::io::Read;

use super::Book;
use super::entry::{Entry, Leaf, Score};
use super::import::{Importer, read_exactly};
use crate::board::Square;
use crate::storage::{Fault, field};

pub(super) const MAGIC: &[u8; 9] = b"DICUORAGE";
const VERSION: u8 = 3;
const HEADER_LEN: usize = 14;
const COUNT_AT: usize = 10;

const POSITION_LEN: usize = 25;
const VALUE_AT: usize = 16;
const LEAF_AT: usize = 22;

/// Reads a file that begins with [`MAGIC`].
pub(super) fn decode(mut file: impl Read) -> Result<Book, Fault> {
    let header = read_exactly(&mut file, HEADER_LEN)?;
    let version = header[MAGIC.len()];
    if version != VERSION {
        return Err(Fault::invalid(format!(
            "it is a book of Egaroucid in format {version}; let Egaroucid save it as .egbk{VERSION}"
        )));
    }
    let discs = |byte: u8| Score::whole((byte as i8).into());
    let mut importer = Importer::default();
    for _ in 0..u32::from_le_bytes(field(&header, COUNT_AT)) {
        let position = read_exactly(&mut file, POSITION_LEN)?;
        let [score, square, level] = field(&position, LEAF_AT);
        // An unknown level is -1, and a person's judgement 70. Neither was a search.
        let depth = if level <= 60 { level } else { 0 };
        let leaf = Square::from_index(square.into()).map(|square| Leaf {
            square,
            score: discs(score),
            depth,
        });
        importer.add(Entry::decode_board(&position), discs(position[VALUE_AT]), leaf)?;
    }
    importer.finish()
}
