//! Edax's `book.dat`, version 4. All numbers are little-endian, and scores are whole discs.
//!
//! The header has a magic (8 bytes), the version and release (2), a date (8), five settings
//! (4 each) and the number of positions (4). A position has its board (16), four counts of lines
//! (4 each), its value and two bounds (2 each), the number of its links (1) and its level (1).
//! Each link, and last the leaf, is a score and a square.

use std::io::Read;

use super::Book;
use super::entry::{Entry, Leaf, Score};
use super::import::{Importer, read_exactly};
use crate::board::Square;
use crate::storage::{Fault, field};

pub(super) const MAGIC: &[u8; 8] = b"XADEKOOB";
pub(super) const VERSION: u8 = 4;
pub(super) const HEADER_LEN: usize = 42;
pub(super) const COUNT_AT: usize = 38;

pub(super) const POSITION_LEN: usize = 40;
pub(super) const VALUE_AT: usize = 32;
pub(super) const LINK_COUNT_AT: usize = 38;
const LEVEL_AT: usize = 39;

pub(super) type Link = [u8; 2];

/// Reads a file that begins with [`MAGIC`].
pub(super) fn decode(mut file: impl Read) -> Result<Book, Fault> {
    let mut next = |size| read_exactly(&mut file, size);
    let header = next(HEADER_LEN)?;
    let version = header[MAGIC.len()];
    if version != VERSION {
        return Err(Fault::invalid(format!(
            "it is a book of Edax {version}, and only those of Edax {VERSION} can be read"
        )));
    }
    let mut importer = Importer::default();
    for _ in 0..u32::from_le_bytes(field(&header, COUNT_AT)) {
        let position = next(POSITION_LEN)?;
        // The links are not needed: they repeat the values of the positions that they lead to.
        let links_len = usize::from(position[LINK_COUNT_AT]) * size_of::<Link>();
        let [score, square] = field(&next(links_len + size_of::<Link>())?, links_len);
        let value = Score::whole(i16::from_le_bytes(field(&position, VALUE_AT)).into());
        let leaf = Square::from_index(square.into()).map(|square| Leaf {
            square,
            score: Score::whole((score as i8).into()),
            depth: position[LEVEL_AT],
        });
        importer.add(Entry::decode_board(&position), value, leaf)?;
    }
    importer.finish()
}
