//! What the transposition table knows of one position, in eight bytes.

use bytemuck::{Pod, Zeroable};

use super::selectivity::Selectivity;
use crate::board::Square;
use crate::eval::{MAX_SCORE, Score};

/// The depth and selectivity of a search. Drafts compare by depth first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Draft {
    pub depth: u8,
    pub selectivity: Selectivity,
}

impl Draft {
    /// Whether a result of this draft is good enough for a search of draft `other`.
    #[inline(always)]
    pub fn covers(self, other: Self) -> bool {
        self.depth >= other.depth && self.selectivity >= other.selectivity
    }
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    lower: i16,
    upper: i16,
    pub draft: Draft,
    best: u8,
    /// The table's generation when the entry was stored, for ageing.
    pub generation: u8,
}

impl Entry {
    const NO_SQUARE: u8 = 64;

    /// The result of a search with the window from `alpha` to `beta`.
    #[inline(always)]
    pub fn new(
        draft: Draft,
        (alpha, beta): (Score, Score),
        score: Score,
        best: Option<Square>,
    ) -> Self {
        Self {
            lower: if score > alpha { score } else { -MAX_SCORE } as i16,
            upper: if score < beta { score } else { MAX_SCORE } as i16,
            draft,
            best: best.map_or(Self::NO_SQUARE, |square| square.index() as u8),
            generation: 0,
        }
    }

    #[inline(always)]
    pub fn lower(self) -> Score {
        self.lower.into()
    }

    #[inline(always)]
    pub fn upper(self) -> Score {
        self.upper.into()
    }

    #[inline(always)]
    pub fn best(self) -> Option<Square> {
        Square::from_index(self.best.into())
    }

    /// The score of a table cutoff in a null-window search, if this entry gives one.
    #[inline(always)]
    pub fn answer(self, draft: Draft, alpha: Score) -> Option<Score> {
        match () {
            () if !self.draft.covers(draft) => None,
            () if self.lower() > alpha => Some(self.lower()),
            () if self.upper() <= alpha => Some(self.upper()),
            () => None,
        }
    }

    /// What to keep of this entry and an older one for the same position.
    #[inline(always)]
    pub fn merged_with(mut self, old: Self) -> Self {
        if old.draft > self.draft {
            return Self { generation: self.generation, ..old };
        }
        // Selective searches can contradict each other, and then the newer one stands.
        if old.draft == self.draft && old.lower <= self.upper && self.lower <= old.upper {
            self.lower = self.lower.max(old.lower);
            self.upper = self.upper.min(old.upper);
        }
        if self.best == Self::NO_SQUARE {
            self.best = old.best;
        }
        self
    }
}
