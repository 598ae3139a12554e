//! The last three squares, with no move list: whether the final score is above an even `alpha`.

use crate::board::{Board, Isa, LastSquare, SquareSet};

/// What trying some moves has shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    NoMove,
    FailLow,
    FailHigh,
}

impl Found {
    #[inline(always)]
    fn unless(is_refuted: bool) -> Self {
        if is_refuted { Self::FailLow } else { Self::FailHigh }
    }

    /// Whether a mover who had to pass fails high, where `self` is the opponent's result.
    #[inline(always)]
    fn after_pass(self, board: Board, alpha: i32) -> bool {
        if self == Self::NoMove { board.final_score() > alpha } else { self == Self::FailLow }
    }
}

#[inline(always)]
pub(super) fn last_three<I: Isa>(isa: I, board: Board, odd: SquareSet, alpha: i32) -> bool {
    let first = (board.empties() & odd).pop();
    let mut others = board.empties() ^ first.set();
    let [a, b, c] = [first, others.pop(), others.pop()];
    let squares = [LastSquare::of(a), LastSquare::of(b), LastSquare::of(c)];
    match best_of_three(isa, board, squares, alpha) {
        Found::NoMove => isa.enter(
            #[inline(always)]
            move || best_of_three(isa, board.pass(), squares, -alpha - 2).after_pass(board, alpha),
        ),
        found => found == Found::FailHigh,
    }
}

#[inline(always)]
fn best_of_three<I: Isa>(isa: I, board: Board, [a, b, c]: [&LastSquare; 3], alpha: i32) -> Found {
    let mut found = last_but_two(isa, board, [a, b, c], alpha);
    if found != Found::FailHigh {
        found = found.max(last_but_two(isa, board, [b, c, a], alpha));
    }
    if found != Found::FailHigh {
        found = found.max(last_but_two(isa, board, [c, a, b], alpha));
    }
    found
}

/// Tries the move on the first square.
#[inline(always)]
fn last_but_two<I: Isa>(
    isa: I,
    board: Board,
    [square, a, b]: [&LastSquare; 3],
    alpha: i32,
) -> Found {
    let flips = flips_if_any(isa, board, square);
    if flips.is_empty() {
        return Found::NoMove;
    }
    let (child, alpha) = (board.after(square.square, flips), -alpha - 2);
    Found::unless(match best_of_two(isa, child, [a, b], alpha) {
        Found::NoMove => isa.enter(
            #[inline(always)]
            move || best_of_two(isa, child.pass(), [a, b], -alpha - 2).after_pass(child, alpha),
        ),
        found => found == Found::FailHigh,
    })
}

#[inline(always)]
fn best_of_two<I: Isa>(isa: I, board: Board, [a, b]: [&LastSquare; 2], alpha: i32) -> Found {
    match last_but_one(isa, board, [a, b], alpha) {
        Found::FailHigh => Found::FailHigh,
        found => found.max(last_but_one(isa, board, [b, a], alpha)),
    }
}

#[inline(always)]
fn last_but_one<I: Isa>(
    isa: I,
    board: Board,
    [square, last]: [&LastSquare; 2],
    alpha: i32,
) -> Found {
    match flips_if_any(isa, board, square) {
        SquareSet::EMPTY => Found::NoMove,
        flips => Found::unless(last_one(board.opponent() ^ flips, last, -alpha - 2)),
    }
}

/// The flips of a move. First tests for an adjacent opponent disc, which rules out most illegal
/// moves this late in the game.
#[inline(always)]
fn flips_if_any<I: Isa>(isa: I, board: Board, square: &LastSquare) -> SquareSet {
    if square.may_flip(board.opponent()) {
        isa.flips(board, square.square)
    } else {
        SquareSet::EMPTY
    }
}

/// Whether the owner of `discs`, to move with one square empty, finishes above `alpha`.
#[inline(always)]
fn last_one(discs: SquareSet, square: &LastSquare, alpha: i32) -> bool {
    let margin = 2 * discs.len() as i32 - 63;
    let won = square.flip_count(discs);
    let hoped_for = margin + 2 * won + 1;
    // If the mover must pass, `hoped_for` is an upper bound, which is enough to fail low.
    if (won > 0) | (hoped_for <= alpha) {
        return hoped_for > alpha;
    }
    let lost = square.flip_count(!discs);
    (if lost > 0 { margin - 2 * lost - 1 } else { margin + margin.signum() }) > alpha
}
