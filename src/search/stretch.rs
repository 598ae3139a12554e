//! The stretch, which undoes the evaluation's pull towards a draw.
//!
//! A network minimises its error by shrinking its estimates towards zero (regression to the mean),
//! most of all near the end. But the leaves of a search cluster around the root's score, not around
//! zero. Unstretched, they would understate a lead and cause wrong cuts.

use crate::eval::{Evaluation, MAX_SCORE, short_of_wipeout};
use crate::parameters;

/// `s + s * (1 - |s| / 64) * stretch / 256 * discs / 64` for a score of `s` discs. It keeps the
/// order of scores, and their range.
#[inline(always)]
pub(crate) fn stretched(evaluation: Evaluation, empties: u32) -> Evaluation {
    let (score, share) = (evaluation.score(), parameters::stretch() * (64 - empties as i32) / 64);
    let added = score * (MAX_SCORE - score.abs()) * share / (MAX_SCORE * 256);
    Evaluation::new(short_of_wipeout(score + added), evaluation.uncertainty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::DISC;

    #[test]
    fn scores_grow_alike_for_both_sides_in_their_order_and_never_to_a_wipeout() {
        let of = |score, empties| stretched(Evaluation::new(score, 64), empties).score();
        for empties in [1, 12, 40, 60] {
            for score in 1..=MAX_SCORE - DISC {
                assert!(
                    (of(score - 1, empties).max(score)..MAX_SCORE).contains(&of(score, empties))
                );
                assert_eq!(of(-score, empties), -of(score, empties));
            }
        }
        assert!(of(10 * DISC, 12) > of(10 * DISC, 40) && of(10 * DISC, 40) > 10 * DISC);
    }
}
