//! Seeded boards for tests.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Board, Square, SquareSet};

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

/// Discs placed at random. Most such boards are unreachable by play, but a user can enter them.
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

/// The positions of a game, after any forced pass. Each side picks a move at random, with the
/// weight `greed ^ flips`.
pub(crate) fn beginners_game(rng: &mut impl Rng, start: Board, mut greed: [f64; 2]) -> Vec<Board> {
    let (mut board, mut boards) = (start, Vec::new());
    while !board.is_over() {
        let moves: Vec<_> = board.moves().into_iter().collect();
        let weight = |&square: &Square| greed[0].powi(board.flips(square).len() as i32);
        board = moves.choose_weighted(rng, weight).map_or(board.pass(), |&square| {
            boards.push(board);
            board.play(square)
        });
        greed.reverse();
    }
    boards
}

/// By brute force, whether the opponent can take all the mover's discs within so many discs placed.
pub(crate) fn is_wiped_out(board: Board, plies: u32) -> bool {
    match board.moves() {
        _ if board.mover.is_empty() => true,
        _ if plies == 0 => false,
        SquareSet::EMPTY => !board.is_over() && wipes_out(board.pass(), plies),
        moves => moves.into_iter().all(|square| wipes_out(board.play(square), plies - 1)),
    }
}

/// The same for the mover, and the opponent's discs.
pub(crate) fn wipes_out(board: Board, plies: u32) -> bool {
    match board.moves() {
        _ if plies == 0 => false,
        SquareSet::EMPTY => !board.is_over() && is_wiped_out(board.pass(), plies),
        moves => moves.into_iter().any(|square| is_wiped_out(board.play(square), plies - 1)),
    }
}

/// A forced wipeout that one move of a game allowed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trap {
    /// The position before the fatal move, and the one after it.
    pub before: Board,
    pub board: Board,
    /// The length of the shortest wipeout, which is odd and at least 3.
    pub plies: u32,
}

/// The traps of endless games with this `greed`, against a side of at most `discs` discs, and of at
/// most `longest` plies.
pub(crate) fn traps(
    rng: &mut impl Rng,
    greed: [f64; 2],
    discs: u32,
    longest: u32,
) -> impl Iterator<Item = Trap> {
    std::iter::repeat_with(move || beginners_game(rng, Board::START, greed)).filter_map(
        move |game| {
            game.windows(2).take(36).find_map(|pair| {
                let (before, board) = (pair[0], pair[1]);
                let is_candidate = board.opponent.len() <= discs
                    && before.moves().into_iter().any(|square| before.play(square) == board);
                let plies = (1..=longest)
                    .step_by(2)
                    .find(|&plies| is_candidate && wipes_out(board, plies))?;
                (plies > 1).then_some(Trap { before, board, plies })
            })
        },
    )
}
