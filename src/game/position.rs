//! Colours, moves and positions, and which moves are legal.

use std::fmt;
use std::ops::{Neg, Not};

use crate::board::{Board, Square, SquareSet, Symmetry};

/// A side. `!color` is the other one. It prints as `black` or `white`.
///
/// ```
/// use outflank::Color;
/// assert_eq!(!Color::Black, Color::White);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// The name as it stands in a sentence.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Black => "Black",
            Self::White => "White",
        }
    }

    /// The place in a pair that has Black first.
    pub(crate) fn index(self) -> usize {
        usize::from(self == Self::White)
    }

    /// Turns this side's score into Black's, or Black's into this side's.
    pub(crate) fn for_black<T: Neg<Output = T>>(self, score: T) -> T {
        if self == Self::Black { score } else { -score }
    }
}

impl Not for Color {
    type Output = Self;
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

/// One turn. It prints as a square in lower case, or as `pass`.
///
/// ```
/// assert_eq!(outflank::Move::Pass.to_string(), "pass");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A disc is put on a square.
    Place(Square),
    /// The side has no square to play.
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self::Place(square)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

/// Why a move was refused.
///
/// ```
/// use outflank::{Color, IllegalMove, Move, Position};
/// assert_eq!(Position::START.play(Move::Pass), Err(IllegalMove::CannotPass(Color::Black)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The square holds a disc.
    #[error("{0} is occupied")]
    Occupied(Square),
    /// A disc there would turn none.
    #[error("{0} flips no disc")]
    NoFlips(Square),
    /// A side that can move may not pass.
    #[error("{0} has a move and cannot pass")]
    CannotPass(Color),
    /// The other side is to move, and can. Only records and protocols name the mover.
    #[doc(hidden)]
    #[error("it is not {0}'s turn")]
    OutOfTurn(Color),
    /// Neither side can move.
    #[error("the game is over")]
    GameOver,
}

/// The discs on the board, and the side to move, which may be blocked.
///
/// ```
/// use outflank::{Color, Position};
/// let first = Position::START.legal_squares().next().unwrap();
/// let position = Position::START.play(first.into())?;
/// assert_eq!(position.discs(Color::Black), 4);
/// # Ok::<(), outflank::IllegalMove>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    side: Color,
}

impl Position {
    /// The standard start: Black on d5 and e4, and to move.
    pub const START: Self = Self { board: Board::START, side: Color::Black };

    /// Any arrangement of discs, whether or not a game can reach it.
    pub fn from_cells(mut cell: impl FnMut(Square) -> Option<Color>, side: Color) -> Self {
        let (mut mover, mut opponent) = (SquareSet::EMPTY, SquareSet::EMPTY);
        for square in Square::all() {
            match cell(square) {
                Some(color) if color == side => mover |= square.set(),
                Some(_) => opponent |= square.set(),
                None => {}
            }
        }
        Self { board: Board::new(mover, opponent), side }
    }

    /// The standard start, with 1 to 4 corners given to the weaker player: a1, then h8, h1 and a8.
    /// Black moves first. There is no such position for more corners than four.
    ///
    /// ```
    /// use outflank::{Color, Position};
    /// assert_eq!(Position::handicap(2, Color::White).unwrap().discs(Color::White), 4);
    /// ```
    pub fn handicap(corners: usize, weaker: Color) -> Option<Self> {
        let order = [(0, 0), (7, 7), (7, 0), (0, 7)];
        let given = order.get(..corners)?;
        let is_given = |at: Square| given.contains(&(at.column(), at.row()));
        let cell = |at| is_given(at).then_some(weaker).or(Self::START.cell(at));
        Some(Self::from_cells(cell, Color::Black))
    }

    /// The position with these discs of `side`, which is to move, and of its opponent, unless they
    /// share a square. In a bitboard, bit 0 is a1, bit 1 is b1 and bit 63 is h8.
    ///
    /// ```
    /// use outflank::{Color, Position};
    /// let (mover, opponent) = Position::START.bitboards();
    /// assert_eq!(Position::from_bitboards(mover, opponent, Color::Black), Some(Position::START));
    /// assert_eq!(Position::from_bitboards(mover, mover, Color::Black), None);
    /// ```
    #[inline]
    pub fn from_bitboards(mover: u64, opponent: u64, side: Color) -> Option<Self> {
        let board = || Board::new(SquareSet(mover), SquareSet(opponent));
        (mover & opponent == 0).then(|| Self { board: board(), side })
    }

    /// The discs of the side to move and of its opponent, as [`Self::from_bitboards`] takes them.
    #[inline]
    pub fn bitboards(&self) -> (u64, u64) {
        (self.board.mover().0, self.board.opponent().0)
    }

    /// `board` is seen by `side`.
    pub(crate) fn from_board(board: Board, side: Color) -> Self {
        Self { board, side }
    }

    /// The discs, seen by the side to move.
    pub(crate) fn board(&self) -> Board {
        self.board
    }

    /// The side whose turn it is.
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// The same discs with `side` to move.
    pub(crate) fn with_side(&self, side: Color) -> Self {
        if side == self.side { *self } else { Self { board: self.board.pass(), side } }
    }

    /// The colour of the disc on a square.
    pub fn cell(&self, square: Square) -> Option<Color> {
        [Color::Black, Color::White]
            .into_iter()
            .find(|&color| self.with_side(color).board.mover().contains(square))
    }

    /// How many discs a side has.
    pub fn discs(&self, color: Color) -> u32 {
        self.with_side(color).board.mover().len()
    }

    /// How many squares are empty.
    pub fn empties(&self) -> u32 {
        self.board.empties().len()
    }

    /// The squares that the side to move may play, from a1 to h8.
    pub fn legal_squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.board.moves().into_iter()
    }

    /// [`Self::legal_squares`] as a bitboard.
    #[inline]
    pub fn legal_bitboard(&self) -> u64 {
        self.board.moves().0
    }

    /// The canonical form: the same position for all eight rotations and reflections of this one.
    pub fn canonical(&self) -> Self {
        Self { board: self.board.canonical().0, ..*self }
    }

    /// One of those eight images, numbered from 0 to 7. `symmetry & 1` mirrors the columns, then
    /// `& 2` the rows, and then `& 4` swaps rows and columns.
    ///
    /// ```
    /// use outflank::Position;
    /// assert_eq!(Position::START.transform(3), Some(Position::START));
    /// ```
    pub fn transform(&self, symmetry: usize) -> Option<Self> {
        Some(Self { board: Symmetry::ALL.get(symmetry)?.board(self.board), ..*self })
    }

    /// Whether `color` would have a square to play on its turn.
    pub(crate) fn can_move(&self, color: Color) -> bool {
        !self.with_side(color).board.moves().is_empty()
    }

    /// Whether the side to move is blocked while the game goes on.
    pub fn must_pass(&self) -> bool {
        !self.can_move(self.side) && self.can_move(!self.side)
    }

    /// Whether neither side can move.
    pub fn is_over(&self) -> bool {
        self.board.is_over()
    }

    /// Black's final margin, empty squares going to the winner, once the game is over.
    pub fn final_score(&self) -> Option<i32> {
        self.is_over().then(|| self.with_side(Color::Black).board.final_score())
    }

    /// This position, after the pass if one is forced.
    pub(crate) fn after_forced_pass(&self) -> Self {
        if self.must_pass() { self.with_side(!self.side) } else { *self }
    }

    pub(crate) fn play_all(&self, line: &[Move]) -> Result<Self, IllegalMove> {
        line.iter().try_fold(*self, |position, &played| position.play(played))
    }

    /// The position after a move by the side to move.
    pub fn play(&self, played: Move) -> Result<Self, IllegalMove> {
        match played {
            Move::Place(square) if self.board.moves().contains(square) => {
                Ok(Self { board: self.board.play(square), side: !self.side })
            }
            _ if self.is_over() => Err(IllegalMove::GameOver),
            Move::Place(square) if self.board.empties().contains(square) => {
                Err(IllegalMove::NoFlips(square))
            }
            Move::Place(square) => Err(IllegalMove::Occupied(square)),
            Move::Pass if self.can_move(self.side) => Err(IllegalMove::CannotPass(self.side)),
            Move::Pass => Ok(self.with_side(!self.side)),
        }
    }
}
