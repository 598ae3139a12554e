//! Games of uniformly random moves, and the boards along games.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2};
use outflank::{Color, Move, Position};
use pyo3::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::errors::IllegalMoveError;
use crate::moves::{NO_MOVE, PASS, no_such_move, number, numbered};

/// The most discs that a game places.
const LENGTH: usize = 60;

/// One of the legal squares, each as likely as any other, or else a pass.
pub fn random_move(position: &Position, random: &mut ChaCha8Rng) -> Move {
    let count = position.legal_bitboard().count_ones();
    let square = position.legal_squares().nth(random.random_range(0..count.max(1)) as usize);
    square.map_or(Move::Pass, Move::Place)
}

/// The squares of each game, with no passes. A game depends only on the seed and its number.
#[pyfunction]
pub fn random_games(py: Python<'_>, seed: u64, first: u64, count: u64) -> Bound<'_, PyArray1<i8>> {
    let game = |index| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(index);
        let (mut squares, mut position) = ([NO_MOVE; LENGTH], Position::START);
        let moves = std::iter::from_fn(|| {
            let played = random_move(&position, &mut random);
            position = position.play(played).ok()?;
            Some(number(played))
        });
        squares.iter_mut().zip(moves.filter(|&it| it != PASS)).for_each(|(at, it)| *at = it);
        squares
    };
    py.detach(|| (first..first + count).flat_map(game).collect::<Vec<_>>()).into_pyarray(py)
}

/// Black's discs and White's, in turn, after each move of each row.
#[pyfunction]
pub fn replay<'py>(
    py: Python<'py>,
    games: PyReadonlyArray2<i64>,
    first: usize,
) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let games = games.as_array().to_owned();
    let discs = py.detach(|| {
        let mut discs = Vec::with_capacity(2 * games.len());
        for (row, index) in games.rows().into_iter().zip(first..) {
            let mut position = Position::START;
            for &played in row {
                position = after(position, played)
                    .map_err(|cause| IllegalMoveError::new_err(format!("game {index}: {cause}")))?;
                let (mover, opponent) = position.bitboards();
                let is_black = position.side_to_move() == Color::Black;
                discs.extend(if is_black { [mover, opponent] } else { [opponent, mover] });
            }
        }
        PyResult::Ok(discs)
    });
    Ok(discs?.into_pyarray(py))
}

/// A forced pass may be left out, and `NO_MOVE` changes nothing.
fn after(position: Position, number: i64) -> Result<Position, String> {
    if number == i64::from(NO_MOVE) {
        return Ok(position);
    }
    let played = numbered(number).ok_or_else(|| no_such_move(number))?;
    let mover = if played == Move::Pass { Ok(position) } else { position.play(Move::Pass) };
    mover.unwrap_or(position).play(played).map_err(|cause| cause.to_string())
}
