//! What the book knows of one position, and its 22 bytes.
//!
//! | Bytes | Hold, little-endian |
//! |---|---|
//! | 0..16 | the mover's discs, then the opponent's |
//! | 16..18 | the value, in hundredths of a disc |
//! | 18..20 | the leaf's score, likewise |
//! | 20 | the leaf's square, or 255 for no leaf |
//! | 21 | the leaf's depth |

use std::ops::Neg;

use crate::board::{Board, Square};
use crate::storage::{Fault, field};

pub(super) type Record = [u8; 22];

const NO_LEAF: u8 = u8::MAX;

/// Hundredths of a disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(i16);

impl Score {
    const DISC: f64 = 100.0;

    pub fn nearest(discs: f64) -> Self {
        Self((discs * Self::DISC).round() as i16)
    }

    pub fn whole(discs: i32) -> Self {
        Self::nearest(discs.into())
    }

    pub fn discs(self) -> f64 {
        f64::from(self.0) / Self::DISC
    }

    pub fn is_possible(self) -> bool {
        self.discs().abs() <= 64.0
    }
}

impl Neg for Score {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The best of a position's moves that leave the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub(super) square: Square,
    pub(super) score: Score,
    pub(super) depth: u8,
}

#[cfg(any(test, feature = "cli"))]
impl Leaf {
    /// What a search to `depth` found; `score` is in discs for the mover.
    pub fn new(square: Square, score: f64, depth: u8) -> Self {
        Self { square, score: Score::nearest(score.clamp(-64.0, 64.0)), depth }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// Canonical, and its mover has a move.
    pub board: Board,
    /// The score of the best move, backed up from the leaves.
    pub value: Score,
    pub leaf: Option<Leaf>,
}

/// The number of discs, then the board.
pub(super) type Order = (u32, Board);

/// The order of a book. Every move adds a disc, so a position comes before all that it leads to.
pub(super) fn order(board: Board) -> Order {
    ((!board.empties()).len(), board)
}

/// The fault of a file whose entry at `index`, from 0, is impossible.
pub(super) fn damaged_at(index: usize) -> Fault {
    Fault::invalid(format!("it is damaged at position {}", index + 1))
}

impl Entry {
    pub fn encode(self) -> Record {
        let (score, square, depth) = match self.leaf {
            Some(leaf) => (leaf.score, leaf.square.index() as u8, leaf.depth),
            None => (Score::default(), NO_LEAF, 0),
        };
        let mut record = Record::default();
        record[..16].copy_from_slice(&self.board.to_le_bytes());
        record[16..18].copy_from_slice(&self.value.0.to_le_bytes());
        record[18..20].copy_from_slice(&score.0.to_le_bytes());
        record[20..].copy_from_slice(&[square, depth]);
        record
    }

    pub fn decode(record: &Record) -> Self {
        let score = |start| Score(i16::from_le_bytes(field(record, start)));
        let leaf = |square| Leaf { square, score: score(18), depth: record[21] };
        let leaf = Square::from_index(record[20].into()).map(leaf);
        Self { board: Self::decode_board(record), value: score(16), leaf }
    }

    /// The board at the start of a record, ours or Edax's.
    pub fn decode_board(record: &[u8]) -> Board {
        Board::from_le_bytes(field(record, 0))
    }

    /// Validates an entry from a file: a board with a legal move, a legal leaf, scores in range.
    pub fn is_sound(&self) -> bool {
        let moves = self.board.moves();
        self.board.is_valid()
            && !moves.is_empty()
            && self.value.is_possible()
            && self.leaf.is_none_or(|leaf| moves.contains(leaf.square) && leaf.score.is_possible())
    }
}
