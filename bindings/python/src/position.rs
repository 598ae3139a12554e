//! `outflank.Position`.

use outflank::{Color, Move, notation};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::{illegal, parse};
use crate::moves::{self, names};

/// The discs on the board and the side to move. It never changes, so it can be a key.
///
/// The text is a board line, or a transcript that leads to the position. The default is the start.
#[pyclass(module = "outflank", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub outflank::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = ""))]
    fn new(text: &str) -> PyResult<Self> {
        Ok(Self(parse_game(text)?.position()))
    }

    /// The position with these discs of `side`, which is to move, and of its opponent.
    /// Bit 0 is a1, bit 1 is b1, and bit 63 is h8.
    #[staticmethod]
    #[pyo3(signature = (mover, opponent, side = "black"))]
    fn from_bitboards(mover: u64, opponent: u64, side: &str) -> PyResult<Self> {
        let position = outflank::Position::from_bitboards(mover, opponent, parse(side)?);
        position.map(Self).ok_or_else(|| PyValueError::new_err("the bitboards share a square"))
    }

    /// The start, with up to four corners given to the weaker side.
    #[staticmethod]
    fn handicap(corners: usize, weaker: &str) -> PyResult<Self> {
        let position = outflank::Position::handicap(corners, parse(weaker)?);
        position.map(Self).ok_or_else(|| PyValueError::new_err("a board has only four corners"))
    }

    /// The discs of the side to move, and those of its opponent.
    #[getter]
    fn bitboards(&self) -> (u64, u64) {
        self.0.bitboards()
    }

    /// "black" or "white". A blocked side stays to move until it passes.
    #[getter]
    pub fn side_to_move(&self) -> String {
        self.0.side_to_move().to_string()
    }

    /// How many squares are empty.
    #[getter]
    fn empties(&self) -> u32 {
        self.0.empties()
    }

    /// How many discs "black" or "white" has.
    fn discs(&self, color: &str) -> PyResult<u32> {
        Ok(self.0.discs(parse(color)?))
    }

    /// The colour of the disc on a square such as "d4", or None.
    fn cell(&self, square: &str) -> PyResult<Option<String>> {
        Ok(self.0.cell(parse(square)?).map(|color| color.to_string()))
    }

    /// The squares from a1 to h8: ["pass"] if the side is blocked, and none if the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        names(self.legal())
    }

    /// `legal_moves` as numbers: 0 for a1, 63 for h8, and 64 for a pass.
    pub fn legal_numbers(&self) -> Vec<i8> {
        self.legal().map(moves::number).collect()
    }

    /// The position after a square or "pass", by name or by number.
    fn play(&self, #[pyo3(from_py_with = moves::extract)] r#move: Move) -> PyResult<Self> {
        self.0.play(r#move).map(Self).map_err(illegal)
    }

    /// The squares of the discs that a legal move would flip.
    fn flips(&self, #[pyo3(from_py_with = moves::extract)] r#move: Move) -> PyResult<Vec<String>> {
        let ((_, before), (after, _)) = (self.0.bitboards(), self.play(r#move)?.0.bitboards());
        Ok(names(moves::squares(before ^ after)))
    }

    /// Whether the side to move is blocked while the game goes on.
    fn must_pass(&self) -> bool {
        self.0.must_pass()
    }

    /// Whether neither side can move.
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// A side's margin, empty squares going to the winner. It is None until the game is over.
    #[pyo3(signature = (color = "black"))]
    pub fn final_score(&self, color: &str) -> PyResult<Option<i32>> {
        let sign = if parse::<Color>(color)? == Color::Black { 1 } else { -1 };
        Ok(self.0.final_score().map(|score| sign * score))
    }

    /// The canonical form: the same position for all eight rotations and reflections of this one.
    fn canonical(&self) -> Self {
        Self(self.0.canonical())
    }

    /// The symmetry that `transform` needs to give the canonical position.
    fn canonical_symmetry(&self) -> i8 {
        moves::canonical_symmetry(&self.0)
    }

    /// One of the eight images. `symmetry & 1` mirrors the columns, then `& 2` the rows, and then
    /// `& 4` swaps rows and columns.
    fn transform(&self, symmetry: i64) -> PyResult<Self> {
        moves::image(&self.0, symmetry).map(Self)
    }

    /// The board as lines of text, with dots on the legal squares.
    pub fn diagram(&self) -> String {
        notation::diagram(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        self.svg(py, Vec::new())
    }
}

impl Position {
    fn legal(&self) -> impl Iterator<Item = Move> {
        self.0.legal_squares().map(Move::Place).chain(self.0.must_pass().then_some(Move::Pass))
    }

    /// The picture, with a dot on the last disc that `moves` placed.
    pub fn svg(&self, py: Python<'_>, moves: Vec<String>) -> PyResult<String> {
        let arguments = (self.0.to_string(), self.legal_moves(), moves);
        py.import("outflank._picture")?.call_method1("draw", arguments)?.extract()
    }
}

/// A transcript with no moves is the start.
pub fn parse_game(text: &str) -> PyResult<outflank::Game> {
    if text.is_empty() { Ok(outflank::Game::default()) } else { parse(text) }
}
