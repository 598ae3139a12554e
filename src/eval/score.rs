//! Scores, in fractions of a disc.

use std::num::NonZeroU8;
use std::ops::Neg;

/// The mover's expected final margin, in units of which [`DISC`] make one disc.
pub(crate) type Score = i32;

pub(crate) const DISC: Score = 64;

/// The score of owning the whole board. Only a finished game reaches it.
pub(crate) const MAX_SCORE: Score = 64 * DISC;

/// Keeps an estimate a disc short of [`MAX_SCORE`], so that it is not taken for a proven wipeout.
#[inline(always)]
pub(crate) fn short_of_wipeout(score: Score) -> Score {
    score.clamp(DISC - MAX_SCORE, MAX_SCORE - DISC)
}

pub(crate) fn in_discs(score: Score) -> f64 {
    f64::from(score) / f64::from(DISC)
}

/// A static evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Evaluation {
    score: i16,
    uncertainty: NonZeroU8,
}

impl Evaluation {
    /// The uncertainty of an average position of its phase.
    pub const USUAL_UNCERTAINTY: i32 = 64;

    /// The uncertainty is brought into its range, from 1 to 255.
    #[inline(always)]
    pub fn new(score: Score, uncertainty: i32) -> Self {
        let uncertainty = NonZeroU8::new(uncertainty.clamp(1, 255) as u8).unwrap_or(NonZeroU8::MIN);
        Self { score: score as i16, uncertainty }
    }

    #[inline(always)]
    pub fn score(self) -> Score {
        self.score.into()
    }

    /// How far the network expects a search to differ from its score.
    #[inline(always)]
    pub fn uncertainty(self) -> i32 {
        self.uncertainty.get().into()
    }

    /// Whether it has the least uncertainty, as the score of a finished game has.
    #[inline(always)]
    pub fn is_certain(self) -> bool {
        self.uncertainty == NonZeroU8::MIN
    }
}

impl Neg for Evaluation {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { score: -self.score, ..self }
    }
}
