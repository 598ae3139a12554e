//! The move list of a node, and the move picker.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use crate::board::{Board, Square};
use crate::eval::Evaluation;

/// A move, and what ordering learned of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub board: Board,
    pub square: Square,
    /// The static evaluation of `board`, if ordering computed it.
    pub static_eval: Option<Evaluation>,
    /// Higher goes first.
    pub order_score: i32,
}

impl Child {
    #[inline(always)]
    pub fn new(board: Board, square: Square) -> Self {
        Self { board, square, static_eval: None, order_score: 0 }
    }

    /// An ordering score above any that ordering gives.
    pub const FIRST: i32 = 1 << 20;
}

/// Room for a move on every square, left uninitialised since clearing it would cost more than
/// most nodes do.
pub(super) struct Children {
    items: [MaybeUninit<Child>; 64],
    len: usize,
}

impl Children {
    #[inline(always)]
    pub fn new() -> Self {
        Self { items: [const { MaybeUninit::uninit() }; 64], len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, child: Child) {
        self.items[self.len].write(child);
        self.len += 1;
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl Deref for Children {
    type Target = [Child];

    #[inline(always)]
    fn deref(&self) -> &[Child] {
        // SAFETY: `push` has written the first `len` items.
        unsafe { std::slice::from_raw_parts(self.items.as_ptr().cast(), self.len) }
    }
}

impl DerefMut for Children {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Child] {
        // SAFETY: `push` has written the first `len` items.
        unsafe { std::slice::from_raw_parts_mut(self.items.as_mut_ptr().cast(), self.len) }
    }
}

/// Brings the child with the highest ordering score to the front. Most nodes need only one, so
/// the list is not sorted.
#[inline(always)]
pub(super) fn select_first(children: &mut [Child]) {
    let mut best = i32::MIN;
    for (place, child) in children.iter().enumerate() {
        best = best.max(child.order_score << 6 | (63 - place as i32));
    }
    children.swap(0, 63 - (best & 63) as usize);
}

/// Sorts the children, best first, and counts those within `margin` of the best, itself included.
#[inline(always)]
pub(super) fn sort_and_count_rivals(children: &mut [Child], margin: i32) -> usize {
    children.sort_unstable_by_key(|child| (-child.order_score, child.square));
    let least = children[0].order_score - margin;
    children.partition_point(|child| child.order_score > least)
}
