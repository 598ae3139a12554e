//! Counts the leaves of the game tree, to check and time move generation.

use rayon::prelude::*;

use super::{Board, Cpu, Isa, with_isa};

/// Subtrees this deep are not split further. One takes about a millisecond: short enough to balance
/// the load, and long enough to be worth a task.
const SERIAL_DEPTH: u32 = 6;

/// [`perft`] on the threads of rayon's current pool.
pub(crate) fn parallel_perft(board: Board, depth: u32) -> u64 {
    if depth <= SERIAL_DEPTH || board.moves().is_empty() {
        return perft(Cpu::current(), board, depth);
    }
    let children: Vec<_> = board.moves().into_iter().map(|square| board.play(square)).collect();
    children.into_par_iter().map(|child| parallel_perft(child, depth - 1)).sum()
}

/// The leaves `depth` plies below `board`. A pass is a ply, and a finished game is one leaf.
pub(super) fn perft(cpu: Cpu, board: Board, depth: u32) -> u64 {
    if depth == 0 { 1 } else { with_isa!(cpu, |isa| count(isa, board, depth)) }
}

fn count<I: Isa>(isa: I, board: Board, depth: u32) -> u64 {
    isa.enter(
        #[inline(always)]
        move || {
            let moves = isa.moves(board);
            if depth == 1 {
                return u64::from(moves.len().max(1));
            }
            if moves.is_empty() {
                let is_over = isa.moves(board.pass()).is_empty();
                return if is_over { 1 } else { count(isa, board.pass(), depth - 1) };
            }
            let mut leaves = 0;
            for square in moves {
                let child = isa.play(board, square);
                leaves += match depth {
                    2 => u64::from(isa.moves(child).len().max(1)),
                    _ => count(isa, child, depth - 1),
                };
            }
            leaves
        },
    )
}
