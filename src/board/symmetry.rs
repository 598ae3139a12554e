//! The eight ways to turn and mirror the board.

use super::{Board, Square, SquareSet};

/// Bit 0 mirrors the columns, bit 1 the rows, and bit 2 transposes about a1-h8, in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    /// The identity comes first.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// Takes a1 to h1, and h1 to a1.
    pub const MIRROR: Self = Self(1);

    #[inline]
    pub fn set(self, squares: SquareSet) -> SquareSet {
        let mut bits = squares.0;
        if self.0 & 1 != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.0 & 2 != 0 {
            bits = bits.swap_bytes();
        }
        if self.0 & 4 != 0 {
            bits = swap_bits(bits, 0x00aa_00aa_00aa_00aa, 7);
            bits = swap_bits(bits, 0x0000_cccc_0000_cccc, 14);
            bits = swap_bits(bits, 0x0000_0000_f0f0_f0f0, 28);
        }
        SquareSet(bits)
    }

    pub fn square(self, square: Square) -> Square {
        self.set(square.set()).pop()
    }

    #[inline]
    pub fn board(self, board: Board) -> Board {
        Board { mover: self.set(board.mover), opponent: self.set(board.opponent) }
    }
}

/// Swaps each bit of `mask` with the bit `distance` above it.
fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ bits >> distance) & mask;
    bits ^ differing ^ differing << distance
}

impl Square {
    /// The square after a quarter turn of the board, which takes a1 to h1.
    pub(crate) const fn turned(self) -> Self {
        Self::from_index(self.index() % 8 * 8 + 7 - self.index() / 8).expect("it is below 64")
    }
}

impl Board {
    /// The canonical form (the least of the eight images), and the symmetry that produces it.
    pub fn canonical(self) -> (Self, Symmetry) {
        let images = Symmetry::ALL.into_iter().map(|symmetry| (symmetry.board(self), symmetry));
        images.min_by_key(|&(board, _)| board).expect("there are eight symmetries")
    }
}
