//! Scores, in fractions of a disc.

/// The mover's expected final margin, in units of which [`DISC`] make one disc.
pub(crate) type Score = i32;

pub(crate) const DISC: Score = 64;

/// The score of owning the whole board. Only a finished game reaches it.
pub(crate) const MAX_SCORE: Score = 64 * DISC;

pub(crate) fn in_discs(score: Score) -> f64 {
    f64::from(score) / f64::from(DISC)
}
