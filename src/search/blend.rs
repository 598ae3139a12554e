//! Blending: near the leaves, a node's score is a weighted mean of its search and its own static
//! evaluation. Their errors are partly independent, so the mean errs less than either.

use super::node::Node;
use super::selectivity::Selectivity;
use super::worker::Worker;
use crate::eval::{Kernel, MAX_SCORE, Score};
use crate::parameters;

/// `blended = own + (searched - own) * weight / 64`, where `own` is the static evaluation. It is
/// monotonic in `searched`, so a window on the blended score maps to a window on the searched one.
#[derive(Clone, Copy)]
pub(super) struct Blend {
    own: Score,
    weight: i32,
}

impl Blend {
    /// A wipeout is proven, and stays as it is.
    #[inline(always)]
    pub fn apply(self, searched: Score) -> Score {
        let blended = self.own + (((searched - self.own) * self.weight) >> 6);
        if searched.abs() >= MAX_SCORE { searched } else { blended }
    }

    /// The greatest searched score that blends to `alpha` or less.
    #[inline(always)]
    pub fn invert(self, alpha: Score) -> Score {
        let searched = self.own + ((alpha - self.own) * 64 + 63).div_euclid(self.weight);
        let is_inside = (-MAX_SCORE..MAX_SCORE).contains(&alpha);
        if is_inside { searched.clamp(-MAX_SCORE, MAX_SCORE - 1) } else { alpha }
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The blend of a node, if it has one. Also caches the static evaluation in `node`.
    #[inline(always)]
    pub(super) fn blend(&mut self, node: &mut Node) -> Option<Blend> {
        let weight = match node.depth {
            _ if node.is_solve() || self.selectivity == Selectivity::NONE => return None,
            1 => parameters::blend_depth_1(),
            2 => parameters::blend_depth_2(),
            3 => parameters::blend_depth_3(),
            _ => return None,
        };
        let static_eval = self.static_eval(*node);
        node.static_eval = Some(static_eval);
        Some(Blend { own: static_eval.score(), weight })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_beats_the_inverted_alpha_just_if_its_blend_beats_alpha() {
        for (own, weight) in [(0, 44), (-4032, 17), (4032, 59), (133, 64)] {
            let blend = Blend { own, weight };
            for alpha in -MAX_SCORE - 1..=MAX_SCORE {
                let inverted = blend.invert(alpha);
                for searched in [-MAX_SCORE, inverted, inverted + 1, MAX_SCORE] {
                    let searched = searched.clamp(-MAX_SCORE, MAX_SCORE);
                    assert_eq!(searched > inverted, blend.apply(searched) > alpha, "{alpha}");
                }
            }
        }
    }
}
