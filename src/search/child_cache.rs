//! The evaluation cache, which keeps what is known of all a node's children in one cache line.
//! Iterations, re-searches and ProbCut expand the same nodes again and again. On a hit, only the
//! moves that are searched need to be made.

use bytemuck::Zeroable;

use super::transposition::fold;
use crate::board::{Board, SquareSet};
use crate::eval::Evaluation;
use crate::system::memory;

/// A larger cache loses as much to CPU cache misses as it saves in evaluations.
const NODES: usize = 1 << 14;
/// The children that fit a cache line. Further ones are estimated anew each time.
pub(super) const SLOTS: usize = 14;

/// What is known of a child before it is searched. Once it is evaluated, that is
/// `score << 16 | uncertainty << 8 | mobility`; until then, the policy's `logit << 16`.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Estimate(i32);

impl Estimate {
    #[inline(always)]
    pub fn evaluated(replies: SquareSet, static_eval: Evaluation) -> Self {
        let mobility = Self::mobility_of(replies);
        Self(static_eval.score() << 16 | static_eval.uncertainty() << 8 | mobility)
    }

    /// Corners count twice.
    #[inline(always)]
    pub fn mobility_of(moves: SquareSet) -> i32 {
        (moves.len() + (moves & SquareSet::CORNERS).len()) as i32
    }

    #[inline(always)]
    pub fn predicted(logit: i32) -> Self {
        Self(logit << 16)
    }

    /// The low half is zero only in a prediction, since an uncertainty is at least 1.
    #[inline(always)]
    pub fn is_evaluated(self) -> bool {
        self.0 as u16 != 0
    }

    #[inline(always)]
    pub fn logit(self) -> i32 {
        self.0 >> 16
    }

    #[inline(always)]
    pub fn static_eval(self) -> Evaluation {
        Evaluation::new(self.0 >> 16, self.0 >> 8 & 255)
    }

    #[inline(always)]
    pub fn mobility(self) -> i32 {
        self.0 & 255
    }
}

/// The estimates of a node's children, in the order of their squares.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C, align(64))]
pub(super) struct CachedChildren {
    estimates: [Estimate; SLOTS],
    /// The highest logit of any move, if `has_logits`.
    pub top_logit: i16,
    pub has_logits: bool,
    pub has_evaluations: bool,
    /// 32 bits of the node's hash; its slot gives 14 more. A false match costs only an evaluation.
    signature: u32,
}

impl CachedChildren {
    #[inline(always)]
    pub fn get(&self, place: usize) -> Estimate {
        self.estimates.get(place).copied().unwrap_or(Estimate(0))
    }

    #[inline(always)]
    pub fn set(&mut self, place: usize, estimate: Estimate) {
        if let Some(slot) = self.estimates.get_mut(place) {
            *slot = estimate;
        }
    }
}

/// A node's hash.
#[derive(Clone, Copy)]
pub(super) struct CacheKey(u64);

impl CacheKey {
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
    nodes: Box<[CachedChildren; NODES]>,
    /// Mixed into every signature, so that changing it hides all nodes.
    salt: u32,
}

impl Default for ChildCache {
    fn default() -> Self {
        Self { nodes: bytemuck::zeroed_box(), salt: 1 }
    }
}

impl ChildCache {
    /// Cached evaluations change the order of moves, so an independent search must find none.
    pub fn forget(&mut self) {
        self.salt = self.salt.wrapping_add(0x9e37_79b9);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: CacheKey) {
        memory::prefetch(&self.nodes[key.0 as usize % NODES]);
    }

    /// A node's entry, cleared first if it held another node.
    #[inline(always)]
    pub fn children(&mut self, key: CacheKey) -> &mut CachedChildren {
        let signature = (key.0 >> 32) as u32 ^ self.salt;
        let entry = &mut self.nodes[key.0 as usize % NODES];
        if entry.signature != signature {
            *entry = CachedChildren { signature, ..Zeroable::zeroed() };
        }
        entry
    }
}
