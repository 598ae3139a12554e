//! Counts the leaves of the game tree, to check and time move generation.

use super::{Board, Cpu, Isa, with_isa};

/// The leaves `depth` plies below `board`. A pass is a ply, and a finished game is one leaf.
pub(crate) fn perft(cpu: Cpu, board: Board, depth: u32) -> u64 {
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
