//! The last four squares with AVX-512. The only branch is for a pass at the root.
//!
//! All 24 move orders are played in parallel, one board in each lane of three vectors, and then
//! combined by minimax. That is several times the work of alpha-beta, but faster, since alpha-beta
//! spends its time on branch mispredictions. A score here is a side's final disc count, 0 to 64.

use super::wide::{Mask, Wide};
use super::wide_flips::WideSquares;
use super::{Avx512, Board, SquareSet};

/// The index of the square that each lane plays first. Vector `i` continues with `LATER[i]`,
/// `LATER[(i + 1) % 3]` and `LATER[(i + 2) % 3]`.
const FIRST: [u64; 8] = [0, 0, 1, 1, 2, 2, 3, 3];
const LATER: [[u64; 8]; 3] =
    [[1, 1, 0, 0, 3, 3, 2, 2], [2, 3, 3, 2, 0, 1, 1, 0], [3, 2, 2, 3, 1, 0, 0, 1]];

/// An array with a value for each vector. A closure would not be inlined.
#[rustfmt::skip]
macro_rules! each {
    ($i:ident => $value:expr) => {
        [{ let $i = 0; $value }, { let $i = 1; $value }, { let $i = 2; $value }]
    };
}

impl Avx512 {
    /// Whether the final score is above an even `alpha`.
    #[inline(always)]
    pub(super) fn all_orders_of_four(self, board: Board, empties: SquareSet, alpha: i32) -> bool {
        let squares = WideSquares::new(self.numbers_of(empties));
        let first = squares.arranged(self.wide(FIRST));
        let mut root = Boards {
            mover: self.wide([board.mover.0; 8]),
            opponent: self.wide([board.opponent.0; 8]),
        };
        let [mut flips, other] = first.flips(root.mover, root.opponent);
        let (mut alpha, passes) = (alpha, flips.is_zero().all());
        if passes {
            if other.is_zero().all() {
                return board.final_score() > alpha;
            }
            (root, flips, alpha) =
                (Boards { mover: root.opponent, opponent: root.mover }, other, -alpha - 2);
        }
        let later = each!(i => squares.arranged(self.wide(LATER[i])));
        let discs = root.after(&first, flips, first.set).last_three(&later);
        // margin = 2 * discs - 64
        let beats = discs.exceeds(discs.splat((32 + (alpha >> 1)) as u64)).without(flips.is_zero());
        beats.any() != passes
    }
}

/// A board in each lane.
#[derive(Clone, Copy)]
struct Boards {
    mover: Wide,
    opponent: Wide,
}

impl Boards {
    /// The opponent's score.
    #[inline(always)]
    fn last_three(self, squares: &[WideSquares; 3]) -> Wide {
        let flips = each!(i => squares[i].flips(self.mover, self.opponent));
        let all =
            [flips[0][0] | flips[1][0] | flips[2][0], flips[0][1] | flips[1][1] | flips[2][1]];
        let second = each!(i => self.play(&squares[i], flips[i], all));

        let flips =
            each!(i => squares[(i + 1) % 3].flips(second[i].after.mover, second[i].after.opponent));
        let third = each!(i => {
            let [own, other] = flips[sibling(i)];
            let all = [flips[i][0] | own.swap_pairs(), flips[i][1] | other.swap_pairs()];
            second[i].after.play(&squares[(i + 1) % 3], flips[i], all)
        });

        let discs =
            each!(i => third[i].unless_void(third[i].after.last_one(&squares[(i + 2) % 3])));
        let [a, b, c] = each!(i => {
            let best = discs[i].max(discs[sibling(i)].swap_pairs());
            second[i].unless_void(third[i].for_earlier_player(best))
        });
        second[0].for_earlier_player(a.max(b).max(c))
    }

    /// The opponent's score. The winner gets the squares that stay empty.
    #[inline(always)]
    fn last_one(self, squares: &WideSquares) -> Wide {
        let [lost, won] = squares.flips(self.mover, self.opponent);
        let (own, other) = (self.opponent.count_ones(), self.mover.count_ones());
        let with_empties = own.splat(64) - other;
        let unplayed = own.exceeds(other).select(with_empties, own);
        let unplayed = own.equals(other).select(own.splat(32), unplayed);
        let after_pass = won.is_zero().select(unplayed, with_empties + won.count_ones());
        lost.is_zero().select(after_pass, own - lost.count_ones())
    }

    /// Plays `squares`, after a pass if one is forced. `[own, other]` are each side's flips on
    /// these squares, and `all` their unions over all empty squares. A finished game is left
    /// unchanged.
    #[inline(always)]
    fn play(self, squares: &WideSquares, [own, other]: [Wide; 2], all: [Wide; 2]) -> Ply {
        let passed = all[0].is_zero();
        let flips = passed.select(other, own);
        let boards = Self {
            mover: passed.select(self.opponent, self.mover),
            opponent: passed.select(self.mover, self.opponent),
        };
        let after = boards.after(squares, flips, flips.is_zero().select(flips, squares.set));
        Ply { after, passed, void: flips.is_zero().without((all[0] | all[1]).is_zero()) }
    }

    #[inline(always)]
    fn after(self, squares: &WideSquares, flips: Wide, placed: Wide) -> Self {
        let flips = squares.scattered(flips);
        Self { mover: self.opponent ^ flips, opponent: (self.mover | placed) ^ flips }
    }
}

/// The vector that has the same first two squares as this one, with the lanes of each pair swapped.
const fn sibling(vector: usize) -> usize {
    (3 - vector) % 3
}

/// A move in each lane.
struct Ply {
    after: Boards,
    /// The mover had no move at all, so the opponent played.
    passed: Mask,
    /// The move is illegal, though the game was not over.
    void: Mask,
}

impl Ply {
    #[inline(always)]
    fn unless_void(&self, discs: Wide) -> Wide {
        self.void.select(discs.splat(0), discs)
    }

    /// Converts the score of this ply's player to that of the previous ply's player.
    #[inline(always)]
    fn for_earlier_player(&self, discs: Wide) -> Wide {
        self.passed.select(discs, discs.splat(64) - discs)
    }
}
