//! Moves as names and as numbers, and the eight symmetries.

use outflank::{Color, Move, Position, Square};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{IllegalMoveError, parse};

/// The squares are 0 to 63.
pub const PASS: i8 = 64;
pub const NO_MOVE: i8 = -1;

pub fn number(played: Move) -> i8 {
    played.square().map_or(PASS, |square| (square.row() * 8 + square.column()) as i8)
}

pub fn numbered(number: i64) -> Option<Move> {
    match u8::try_from(number).ok()? {
        64 => Some(Move::Pass),
        index => Square::new(index % 8, index / 8).map(Move::Place),
    }
}

pub fn no_such_move(number: i64) -> String {
    format!("a move is from 0 to 63, or 64 for a pass, not {number}")
}

pub fn names(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    moves.into_iter().map(|played| played.to_string()).collect()
}

/// The squares of a bitboard, from a1 to h8.
pub fn squares(bits: u64) -> impl Iterator<Item = Move> {
    (0..64).filter(move |at| bits >> at & 1 == 1).filter_map(numbered)
}

/// A move's name or its number.
pub fn extract(given: &Bound<'_, PyAny>) -> PyResult<Move> {
    if let Ok(name) = given.cast::<PyString>() {
        return parse(name.to_str()?);
    }
    let Ok(number) = given.extract() else {
        return Err(PyTypeError::new_err(format!("{given:?} is no move's name or number")));
    };
    numbered(number).ok_or_else(|| IllegalMoveError::new_err(no_such_move(number)))
}

/// A move's number: 0 for a1, 1 for b1, 63 for h8, and 64 for a pass.
#[pyfunction]
pub fn move_number(#[pyo3(from_py_with = extract)] r#move: Move) -> i8 {
    number(r#move)
}

/// A move's name, such as "f5" or "pass".
#[pyfunction]
pub fn move_name(#[pyo3(from_py_with = extract)] r#move: Move) -> String {
    r#move.to_string()
}

/// The name of a move on the board that `Position.transform(symmetry)` gives.
#[pyfunction]
pub fn transform_move(
    #[pyo3(from_py_with = extract)] r#move: Move,
    symmetry: i64,
) -> PyResult<String> {
    Ok(move_image(r#move, symmetry)?.to_string())
}

pub fn image(position: &Position, symmetry: i64) -> PyResult<Position> {
    let image = usize::try_from(symmetry).ok().and_then(|it| position.transform(it));
    image.ok_or_else(|| PyValueError::new_err(format!("a symmetry is from 0 to 7, not {symmetry}")))
}

pub fn move_image(played: Move, symmetry: i64) -> PyResult<Move> {
    // A pass (64) shifts to an empty board, whose `trailing_zeros` is 64 again.
    let disc = 1_u64.unbounded_shl(number(played) as u32);
    let lone = Position::from_bitboards(disc, 0, Color::Black).expect("one side has no disc");
    let at = image(&lone, symmetry)?.bitboards().0.trailing_zeros();
    Ok(numbered(at.into()).expect("it is at most 64"))
}

/// The first symmetry that leads to the canonical position.
pub fn canonical_symmetry(position: &Position) -> i8 {
    let canonical = Some(position.canonical());
    (0..8).find(|&it| position.transform(it) == canonical).expect("it is one of the images") as i8
}
