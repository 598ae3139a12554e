//! Squares, and sets of them as bitboards.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

/// One of the 64 squares. It prints in lower case, as `f5`.
///
/// ```
/// let square = outflank::Square::new(5, 4).unwrap();
/// assert_eq!(square.to_string(), "f5");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    pub(crate) const A1: Self = Self(0);

    /// The square in a column (0 is `a`) and a row (0 is `1`), if both are below 8.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < 8 && row < 8 { Some(Self(row * 8 + column)) } else { None }
    }

    /// The square at a place in the order a1, b1 ... h8, if the place is below 64.
    pub(crate) const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// Every square, from a1, b1 ... to h8.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self)
    }

    /// The column, 0 for `a`.
    pub const fn column(self) -> u8 {
        self.0 % 8
    }

    /// The row, 0 for `1`.
    pub const fn row(self) -> u8 {
        self.0 / 8
    }

    /// The index in the order a1, b1 ... h8. The mask lets the compiler drop bounds checks.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    /// The set that holds this square alone.
    #[inline(always)]
    pub(crate) const fn set(self) -> SquareSet {
        SquareSet(1 << self.index())
    }

    /// The square some columns and rows away, if it is on the board.
    pub(crate) const fn offset(self, columns: i8, rows: i8) -> Option<Self> {
        Self::new(self.column().wrapping_add_signed(columns), self.row().wrapping_add_signed(rows))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column()), self.row() + 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of squares: bit 0 is a1, bit 1 is b1, bit 63 is h8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SquareSet(pub u64);

impl SquareSet {
    pub const EMPTY: Self = Self(0);
    pub const CORNERS: Self = Self(0x8100_0000_0000_0081);
    /// The squares diagonally next to a corner.
    pub const X_SQUARES: Self = Self(0x0042_0000_0000_4200);
    /// The edge squares next to a corner.
    pub const C_SQUARES: Self = Self(0x4281_0000_0000_8142);

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 == 1
    }

    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Removes and returns the lowest square, which spares the hot path an `Option`.
    /// An empty set gives a1.
    #[inline(always)]
    pub const fn pop(&mut self) -> Square {
        let square = Square(self.0.trailing_zeros() as u8 & 63);
        self.0 &= self.0.wrapping_sub(1);
        square
    }

    /// The squares that touch one of these by a side or a corner.
    #[inline(always)]
    pub const fn neighbours(self) -> Self {
        let sides = (self.0 << 1 & !COLUMN_A) | (self.0 >> 1 & !COLUMN_H);
        Self(sides | (sides | self.0) << 8 | (sides | self.0) >> 8)
    }
}

pub(super) const COLUMN_A: u64 = 0x0101_0101_0101_0101;
pub(super) const COLUMN_H: u64 = COLUMN_A << 7;

impl BitAnd for SquareSet {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for SquareSet {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for SquareSet {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitOrAssign for SquareSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for SquareSet {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.set())
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;
    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a set, from a1 upwards.
#[derive(Clone, Debug)]
pub(crate) struct Squares(SquareSet);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0.is_empty() { None } else { Some(self.0.pop()) }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len() as usize, Some(self.0.len() as usize))
    }
}
