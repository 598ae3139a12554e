//! The evaluation cache, which keeps the ratings of all a node's children in one cache line.
//! Iterations, re-searches and ProbCut expand the same nodes again and again, and with it they
//! play only the moves that they search.

use bytemuck::Zeroable;

use super::transposition::fold;
use crate::board::{Board, SquareSet};
use crate::eval::Evaluation;
use crate::system::memory;

/// A larger cache saves no more than its own misses cost.
const LINES: usize = 1 << 14;
/// The ratings that fit a line. Further moves are rated anew each time.
const SLOTS: usize = 15;

/// What move ordering knows of a child: its static score, above a byte each for its uncertainty and
/// its mobility.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Rating(i32);

impl Rating {
    #[inline(always)]
    pub fn new(replies: SquareSet, static_eval: Evaluation) -> Self {
        let mobility = replies.len() + (replies & SquareSet::CORNERS).len();
        Self(static_eval.score() << 16 | static_eval.uncertainty() << 8 | mobility as i32)
    }

    /// No uncertainty is zero, so an empty slot differs from every rating.
    #[inline(always)]
    pub fn is_known(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn static_eval(self) -> Evaluation {
        Evaluation::new(self.0 >> 16, self.0 >> 8 & 255)
    }

    /// The child's moves, with corners counted twice.
    #[inline(always)]
    pub fn mobility(self) -> i32 {
        self.0 & 255
    }
}

/// The ratings of a node's moves, in the order of their squares.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line {
    ratings: [Rating; SLOTS],
    /// With the line's place, 46 bits of the node's hash. A false match costs only an evaluation.
    signature: u32,
}

impl Line {
    #[inline(always)]
    pub fn get(&self, place: usize) -> Rating {
        self.ratings.get(place).copied().unwrap_or(Rating(0))
    }

    #[inline(always)]
    pub fn set(&mut self, place: usize, rating: Rating) {
        if let Some(slot) = self.ratings.get_mut(place) {
            *slot = rating;
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.ratings.iter().fold(0, |all, rating| all | rating.0) == 0
    }
}

/// A node's hash.
#[derive(Clone, Copy)]
pub(super) struct LineKey(u64);

impl LineKey {
    #[inline(always)]
    pub fn new(board: Board) -> Self {
        Self(
            fold(board.mover().0 ^ 0x4528_21e6_38d0_1377, 0xbe54_66cf_34e9_0c6d)
                ^ fold(board.opponent().0 ^ 0xc0ac_29b7_c97c_50dd, 0x9216_d5d9_8979_fb1b),
        )
    }
}

#[derive(Debug)]
pub(super) struct ChildCache {
    lines: Box<[Line; LINES]>,
    /// Mixed into every signature, so that changing it hides all lines.
    salt: u32,
}

impl Default for ChildCache {
    fn default() -> Self {
        Self { lines: bytemuck::zeroed_box(), salt: 1 }
    }
}

impl ChildCache {
    /// Cached ratings change the order of moves, so an independent search must find none.
    pub fn forget(&mut self) {
        self.salt = self.salt.wrapping_add(0x9e37_79b9);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: LineKey) {
        memory::prefetch(&self.lines[key.0 as usize % LINES]);
    }

    /// A node's line, which is emptied if it was another's.
    #[inline(always)]
    pub fn line(&mut self, key: LineKey) -> &mut Line {
        let signature = (key.0 >> 32) as u32 ^ self.salt;
        let line = &mut self.lines[key.0 as usize % LINES];
        if line.signature != signature {
            *line = Line { signature, ..Line::zeroed() };
        }
        line
    }
}
