//! `outflank.Game`.

use outflank::{Move, opening_name, xot_opening};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyList, PyString, PyType};

use crate::errors::illegal;
use crate::moves::{self, NO_MOVE, names};
use crate::position::{Position, parse_game};

/// A starting position and the moves played from it.
///
/// It begins as a transcript such as "f5d6c3", a board line, a Position, or a list of moves by name
/// or by number, which may end in NO_MOVE. The default is the start.
#[pyclass(module = "outflank", eq)]
#[derive(Clone, PartialEq)]
pub struct Game(pub outflank::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start = None))]
    fn new(start: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let Some(start) = start else { return Ok(Self(outflank::Game::default())) };
        if let Ok(position) = start.cast::<Position>() {
            return Ok(Self(outflank::Game::new(position.get().0)));
        }
        if let Ok(text) = start.cast::<PyString>() {
            return parse_game(text.to_str()?).map(Self);
        }
        let Some(moves) = start.try_iter().ok().filter(|_| !start.is_instance_of::<PyBytes>())
        else {
            return Err(PyTypeError::new_err(format!(
                "expected a transcript, a board line, a Position or a list of moves, not {}",
                start.get_type().name()?
            )));
        };
        let mut moves = moves.collect::<PyResult<Vec<_>>>()?;
        while moves.pop_if(|last| last.eq(NO_MOVE).unwrap_or(false)).is_some() {}
        let mut game = Self(outflank::Game::default());
        moves.iter().try_for_each(|played| game.play(moves::extract(played)?))?;
        Ok(game)
    }

    /// Eight moves that leave an even position. The seed chooses among such openings.
    #[staticmethod]
    fn xot(seed: u64) -> Self {
        Self(xot_opening(seed))
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> Position {
        Position(self.0.start())
    }

    /// The position after the last move.
    #[getter]
    fn position(&self) -> Position {
        Position(self.0.position())
    }

    /// The moves so far, passes included, as a new list.
    #[getter]
    fn moves(&self) -> Vec<String> {
        names(self.0.moves())
    }

    /// "black" or "white". A blocked side stays to move until it passes.
    #[getter]
    fn side_to_move(&self) -> String {
        self.position().side_to_move()
    }

    /// The traditional name of the opening, or None.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        opening_name(&self.0)
    }

    /// Iterates over each move, passes included, as the position before it and the move.
    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let (mut position, mut turns) = (self.0.start(), Vec::new());
        for played in self.0.moves() {
            turns.push((Position(position), played.to_string()));
            position = position.play(played).map_err(illegal)?;
        }
        PyList::new(py, turns)?.try_iter()
    }

    /// The squares from a1 to h8: ["pass"] if the side is blocked, and none if the game is over.
    fn legal_moves(&self) -> Vec<String> {
        self.position().legal_moves()
    }

    /// `legal_moves` as numbers: 0 for a1, 63 for h8, and 64 for a pass.
    fn legal_numbers(&self) -> Vec<i8> {
        self.position().legal_numbers()
    }

    /// Plays a square or "pass", by name or by number. A forced pass may be left out. A refused
    /// move changes nothing.
    fn play(&mut self, #[pyo3(from_py_with = moves::extract)] r#move: Move) -> PyResult<()> {
        let played = match r#move {
            Move::Place(square) => self.0.place(square),
            Move::Pass => self.0.play(Move::Pass),
        };
        played.map_err(illegal)
    }

    /// Takes back the last move or pass, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let played = self.0.undo().ok_or_else(|| PyIndexError::new_err("no move to take back"))?;
        Ok(played.to_string())
    }

    /// Whether the side to move is blocked while the game goes on.
    fn must_pass(&self) -> bool {
        self.0.position().must_pass()
    }

    /// Whether neither side can move.
    fn is_over(&self) -> bool {
        self.0.position().is_over()
    }

    /// A side's margin, empty squares going to the winner. It is None until the game is over.
    #[pyo3(signature = (color = "black"))]
    fn final_score(&self, color: &str) -> PyResult<Option<i32>> {
        self.position().final_score(color)
    }

    /// The board as lines of text, with dots on the legal squares.
    fn diagram(&self) -> String {
        self.position().diagram()
    }

    /// The game as `Position.transform` turns or mirrors it. Symmetries 0, 3, 4 and 7 keep the
    /// usual start.
    fn transform(&self, symmetry: i64) -> PyResult<Self> {
        let mut image = Self(outflank::Game::new(moves::image(&self.0.start(), symmetry)?));
        self.0.moves().try_for_each(|played| image.play(moves::move_image(played, symmetry)?))?;
        Ok(image)
    }

    /// An independent copy of the game.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        self.position().svg(py, self.moves())
    }
}
