//! The endgame solver's move loop, with fastest-first ordering: the move that should be cheapest to
//! prove goes first, which is mostly the one that leaves the fewest replies.

use std::mem::MaybeUninit;

use super::parity::{isolated_squares, quadrant};
use crate::board::{Board, Square, SquareSet};
use crate::eval::{ActiveRows, Logits, Policy};

/// The most moves that a node may have here.
pub(super) const MOST_MOVES: usize = 16;

/// A node of the endgame solver, with the moves and parity that its parent has computed.
#[derive(Clone, Copy)]
pub(super) struct EndgameNode {
    pub board: Board,
    pub moves: SquareSet,
    /// The quadrants with an odd number of empty squares.
    pub odd: SquareSet,
}

/// A node's children, the cheapest first.
pub(super) struct FastestFirst {
    /// `cost << 4 | place`, so the least rank is the next move.
    ranks: [u16; MOST_MOVES],
    next_rank: u16,
    children: [MaybeUninit<(Square, Board, SquareSet)>; MOST_MOVES],
    len: usize,
}

impl FastestFirst {
    #[inline(always)]
    pub fn new() -> Self {
        let children = [const { MaybeUninit::uninit() }; MOST_MOVES];
        Self { ranks: [u16::MAX; MOST_MOVES], next_rank: u16::MAX, children, len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, cost: u32, square: Square, child: Board, replies: SquareSet) {
        let place = self.len % MOST_MOVES;
        let rank = (cost as usize * MOST_MOVES + place) as u16;
        (self.ranks[place], self.next_rank) = (rank, self.next_rank.min(rank));
        self.children[place].write((square, child, replies));
        self.len += 1;
    }

    #[inline(always)]
    fn add_costs(&mut self, cost: impl Fn(Square) -> u32) {
        self.next_rank = u16::MAX;
        for (rank, child) in self.ranks.iter_mut().zip(&self.children).take(self.len) {
            // SAFETY: `push` has written the first `len` children.
            let (square, ..) = unsafe { child.assume_init() };
            *rank += (cost(square) as usize * MOST_MOVES) as u16;
            self.next_rank = self.next_rank.min(*rank);
        }
    }

    /// Gives `search` each child, until its result is above `alpha`. Returns the best result, and
    /// the last move tried.
    #[inline(always)]
    pub fn search(
        &self,
        odd: SquareSet,
        alpha: i32,
        mut search: impl FnMut(EndgameNode) -> i32,
    ) -> (i32, Square) {
        assert!(self.len > 0);
        let (mut best, mut left, mut rank) = (-64, self.len, self.next_rank);
        loop {
            // SAFETY: there is a move, and each rank names a place that was written.
            let (square, board, moves) =
                unsafe { self.children[usize::from(rank) % MOST_MOVES].assume_init() };
            best = best.max(search(EndgameNode { board, moves, odd: odd ^ quadrant(square) }));
            left -= 1;
            if best > alpha || left == 0 {
                return (best, square);
            }
            // `other - (rank + 1)` wraps for the ranks already tried, so `min` skips them.
            let after = |least: u16, other: u16| least.min(other.wrapping_sub(rank + 1));
            rank = self.ranks.into_iter().fold(u16::MAX, after).wrapping_add(rank + 1);
        }
    }
}

/// Estimates what a move will cost to prove, from 1 to 4,095.
pub(super) trait Costs {
    fn new(node: EndgameNode, policy: &Policy) -> Self;

    fn of(&self, square: Square, flips: SquareSet, replies: SquareSet) -> u32;

    /// Adds the costs that depend on prefetched data.
    fn finish(&self, _: &mut FastestFirst, _: &Policy) {}
}

/// Costs by the policy, which pay for themselves in all but the smallest trees. The weights minimise
/// the expected nodes at 120,000 cut nodes of self-play endgames.
pub(super) struct PolicyCosts {
    rows: ActiveRows,
    /// A reply on one of these is likelier to be good.
    prized: SquareSet,
}

impl Costs for PolicyCosts {
    #[inline(always)]
    fn new(EndgameNode { board, .. }: EndgameNode, policy: &Policy) -> Self {
        let prized = isolated_squares(board) | SquareSet::CORNERS;
        Self { rows: policy.prefetched_rows(board), prized }
    }

    /// Exceeds the most that `finish` adds, so the table move, at cost 0, stays first.
    #[inline(always)]
    fn of(&self, _: Square, _: SquareSet, replies: SquareSet) -> u32 {
        2 * Logits::LIMIT as u32 + 19 * replies.len() + 9 * (replies & self.prized).len()
    }

    #[inline(always)]
    fn finish(&self, children: &mut FastestFirst, policy: &Policy) {
        let logits = policy.logits_of(&self.rows);
        children.add_costs(|square| (Logits::LIMIT - logits.of(square)) as u32);
    }
}

/// Costs by mobility, parity and square type, without the policy.
pub(super) struct ParityCosts {
    odd: SquareSet,
    isolated: SquareSet,
    frontier: SquareSet,
    /// Next to a corner of the mover's. Discs there are mostly stable, which brings cutoffs.
    by_own_corner: SquareSet,
}

impl Costs for ParityCosts {
    #[inline(always)]
    fn new(EndgameNode { board, odd, .. }: EndgameNode, _: &Policy) -> Self {
        Self {
            odd,
            isolated: isolated_squares(board),
            frontier: board.empties().neighbours(),
            by_own_corner: (board.mover() & SquareSet::CORNERS).neighbours(),
        }
    }

    /// The weights are a fit to the nodes that each move needed, at 66,000 cut nodes
    /// of endgames from WTHOR's games of 2016.
    #[inline(always)]
    fn of(&self, square: Square, flips: SquareSet, replies: SquareSet) -> u32 {
        let is_in = |set: SquareSet| u32::from(set.contains(square));
        u32::from(SQUARE_COSTS[square.index()])
            + 9 * replies.len()
            + 6 * (replies & (self.isolated | SquareSet::CORNERS)).len()
            + (flips & self.frontier).len()
            - 6 * (flips & self.by_own_corner).len()
            - 2 * (is_in(self.odd) + is_in(self.isolated))
    }
}

/// Corners cost least, and X-squares most. All exceed the largest bonus, so no cost underflows.
#[rustfmt::skip]
static SQUARE_COSTS: [u8; 64] = [
    54, 57, 58, 58, 58, 58, 57, 54,
    57, 61, 60, 60, 60, 60, 61, 57,
    58, 60, 60, 60, 60, 60, 60, 58,
    58, 60, 60, 60, 60, 60, 60, 58,
    58, 60, 60, 60, 60, 60, 60, 58,
    58, 60, 60, 60, 60, 60, 60, 58,
    57, 61, 60, 60, 60, 60, 61, 57,
    54, 57, 58, 58, 58, 58, 57, 54,
];
