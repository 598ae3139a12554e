//! A node of the search, and the best move found there.

use std::ops::Neg;

use super::entry::Draft;
use super::move_list::Child;
use crate::board::{Board, Square};
use crate::eval::{Evaluation, MAX_SCORE, Score};

/// Beyond any score.
pub(super) const INFINITY: Score = MAX_SCORE + 1;

/// A board to search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub board: Board,
    /// The remaining depth, in discs placed. It is at most the number of empty squares, and at
    /// that depth the search is a solve.
    pub depth: u32,
    /// The static evaluation of `board`, if the parent computed it.
    pub static_eval: Option<Evaluation>,
    pub is_pv: bool,
}

impl Node {
    #[inline(always)]
    pub fn new(board: Board, depth: u32) -> Self {
        Self { board, depth, static_eval: None, is_pv: false }
    }

    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.board.empties().len()
    }

    #[inline(always)]
    pub fn is_solve(self) -> bool {
        self.depth == self.empties()
    }

    /// Whether a table move of this draft is deep enough to be tried first. A solve wants the move
    /// that is cheapest to prove, which a shallow search does not find.
    #[inline(always)]
    pub fn trusts(self, draft: Draft) -> bool {
        !self.is_solve() || 2 * u32::from(draft.depth) > self.depth
    }

    #[inline(always)]
    pub fn pass(self) -> Self {
        Self { board: self.board.pass(), static_eval: self.static_eval.map(Neg::neg), ..self }
    }

    #[inline(always)]
    pub fn child(self, child: &Child) -> Self {
        Self { static_eval: child.static_eval, ..Self::new(child.board, self.depth - 1) }
    }
}

/// The best of some moves. At or below alpha, the score is only an upper bound for them all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub score: Score,
    pub square: Option<Square>,
}

impl Best {
    pub const NONE: Self = Self { score: -INFINITY, square: None };

    #[inline(always)]
    pub fn offer(&mut self, score: Score, square: Option<Square>) {
        if score > self.score {
            *self = Self { score, square };
        }
    }
}
