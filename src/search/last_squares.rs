//! The exact null-window search of the last three squares, with no move list. Scores are in whole
//! discs, and `alpha` is even.

use crate::board::{Board, Isa, LastSquare, SquareSet};

const NO_MOVE: i32 = -128;

#[inline(always)]
pub(super) fn last_three<I: Isa>(
    isa: I,
    board: Board,
    odd: SquareSet,
    alpha: i32,
    nodes: &mut u64,
) -> i32 {
    let first = (board.empties() & odd).pop();
    let mut others = board.empties() ^ first.set();
    let [a, b, c] = [first, others.pop(), others.pop()];
    let squares = [LastSquare::of(a), LastSquare::of(b), LastSquare::of(c)];
    match best_of_three(isa, board, squares, alpha, nodes) {
        NO_MOVE => isa.enter(
            #[inline(always)]
            move || after_pass(board, best_of_three(isa, board.pass(), squares, -alpha - 2, nodes)),
        ),
        best => best,
    }
}

#[inline(always)]
fn best_of_three<I: Isa>(
    isa: I,
    board: Board,
    [a, b, c]: [&LastSquare; 3],
    alpha: i32,
    nodes: &mut u64,
) -> i32 {
    *nodes += 1;
    let mut best = last_but_two(isa, board, [a, b, c], alpha, nodes);
    if best <= alpha {
        best = best.max(last_but_two(isa, board, [b, c, a], alpha, nodes));
    }
    if best <= alpha {
        best = best.max(last_but_two(isa, board, [c, a, b], alpha, nodes));
    }
    best
}

/// The score of the move on the first square.
#[inline(always)]
fn last_but_two<I: Isa>(
    isa: I,
    board: Board,
    [square, a, b]: [&LastSquare; 3],
    alpha: i32,
    nodes: &mut u64,
) -> i32 {
    let flips = flips_if_any(isa, board, square);
    if flips.is_empty() {
        return NO_MOVE;
    }
    *nodes += 2;
    let child = board.after(square.square, flips);
    -match best_of_two(isa, child, [a, b], -alpha - 2) {
        NO_MOVE => pass_with_two(isa, child, [a, b], -alpha - 2),
        best => best,
    }
}

#[inline(always)]
fn pass_with_two<I: Isa>(isa: I, board: Board, squares: [&LastSquare; 2], alpha: i32) -> i32 {
    isa.enter(
        #[inline(always)]
        move || after_pass(board, best_of_two(isa, board.pass(), squares, -alpha - 2)),
    )
}

/// The score of a mover who must pass, from the opponent's best.
#[inline(always)]
fn after_pass(board: Board, best: i32) -> i32 {
    if best == NO_MOVE { board.final_score() } else { -best }
}

#[inline(always)]
fn best_of_two<I: Isa>(isa: I, board: Board, [a, b]: [&LastSquare; 2], alpha: i32) -> i32 {
    let first = last_but_one(isa, board, [a, b], alpha);
    if first > alpha { first } else { first.max(last_but_one(isa, board, [b, a], alpha)) }
}

#[inline(always)]
fn last_but_one<I: Isa>(isa: I, board: Board, [square, last]: [&LastSquare; 2], alpha: i32) -> i32 {
    let flips = flips_if_any(isa, board, square);
    if flips.is_empty() { NO_MOVE } else { -last_one(board.opponent() ^ flips, last, -alpha - 2) }
}

/// Tests first for a disc of the opponent beside the square, which most illegal ones lack this late.
#[inline(always)]
fn flips_if_any<I: Isa>(isa: I, board: Board, square: &LastSquare) -> SquareSet {
    if square.may_flip(board.opponent()) {
        isa.flips(board, square.square)
    } else {
        SquareSet::EMPTY
    }
}

/// The score for the owner of `discs`, who is to move, with one square empty.
#[inline(always)]
fn last_one(discs: SquareSet, square: &LastSquare, alpha: i32) -> i32 {
    let margin = 2 * discs.len() as i32 - 63;
    let won = square.flip_count(discs);
    let hoped_for = margin + 2 * won + 1;
    // A blocked mover gets less, which matters only above alpha.
    if (won > 0) | (hoped_for <= alpha) {
        return hoped_for;
    }
    let lost = square.flip_count(!discs);
    if lost > 0 { margin - 2 * lost - 1 } else { margin + margin.signum() }
}
