//! Seeded boards for tests.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Board, SquareSet};

pub(crate) fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A board reached by random play, with this many empty squares and a move for the mover.
pub(crate) fn played_board(rng: &mut impl Rng, empties: u32) -> Board {
    let mut board = Board::START;
    loop {
        board = match board.moves().into_iter().choose(rng) {
            Some(_) if board.empties().len() == empties => return board,
            Some(square) => board.play(square),
            None if board.is_over() => Board::START,
            None => board.pass(),
        };
    }
}

/// Discs strewn at random: most such boards can be typed, but not reached.
pub(crate) fn strewn_board(rng: &mut impl Rng, empties: u32) -> Board {
    let empty: SquareSet = (!SquareSet::EMPTY)
        .into_iter()
        .choose_multiple(rng, empties as usize)
        .into_iter()
        .collect();
    let [a, b]: [u64; 2] = rng.random();
    let mover = SquareSet([a, a & b, a | b, a & b & rng.random::<u64>()][rng.random_range(0..4)]);
    Board { mover: mover & !empty, opponent: !mover & !empty }
}

/// The final score under best play, by plain minimax.
pub(crate) fn minimax(board: Board) -> i32 {
    match board.moves().into_iter().map(|square| -minimax(board.play(square))).max() {
        Some(score) => score,
        None if board.is_over() => board.final_score(),
        None => -minimax(board.pass()),
    }
}
