//! The levels of selectivity, and the sigmas that ProbCut's margins are measured in.

use bytemuck::{Pod, Zeroable};

use crate::eval::{DISC, SearchPair, Sigma};
use crate::parameters;

/// How sure a cut must be. A higher value cuts less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Selectivity(u8);

impl Selectivity {
    pub const MIDGAME: Self = Self(0);
    /// No ProbCut, so a search to the end is a proof.
    pub const NONE: Self = Self(4);
    pub(super) const LEVELS: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// For each level that cuts: the margin in sixteenths of the sigma.
    pub fn margin(self) -> i32 {
        [16, 21, 32, 42][usize::from(self.0) % 4]
    }

    /// The percentage of correct cuts at exactly the margin, if errors are normally distributed.
    pub fn confidence(self) -> u8 {
        [84, 91, 98, 99, 100][usize::from(self.0)]
    }
}

/// The depth of ProbCut's shallow search, with the same parity as `depth`. Zero means no ProbCut.
fn shallow_depth(depth: u32, is_solve: bool, [in_midgame, in_solve]: Shares) -> u32 {
    let share = if is_solve { depth.saturating_sub(4) * in_solve } else { depth * in_midgame } / 64;
    let even = share / 2 * 2;
    if even == 0 && (is_solve || depth < 3) { 0 } else { (even + depth % 2).min(depth - 2) }
}

/// The shallow search's share of the depth, in 64ths: in the midgame, and in a solve.
type Shares = [u32; 2];

fn shares() -> Shares {
    [parameters::probcut_depth(), parameters::probcut_solve_depth()]
}

/// For one number of empties and one depth: the error of the static evaluation and of the shallow
/// search, as predictors of the deep score.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sigmas {
    pub of_static_eval: Difference,
    pub of_shallow_search: Difference,
    pub shallow_depth: u8,
}

/// The distribution of `deep score - shallow score`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Difference {
    pub mean: i16,
    pub sigma: i16,
}

/// [`Sigma`] worked out for every number of empties and depth.
#[derive(Debug)]
pub(super) struct SigmaTable {
    table: Box<[[Sigmas; 64]; 64]>,
    shares: Shares,
}

impl SigmaTable {
    pub fn new(sigma: &Sigma) -> Self {
        let (mut table, shares) = (Box::new([[Sigmas::default(); 64]; 64]), shares());
        for empties in 1..64 {
            for deep in 1..=empties {
                let shallow = shallow_depth(deep, deep == empties, shares);
                let from = |shallow| {
                    let pair = SearchPair { empties, shallow, deep };
                    // The limits keep the margins from overflowing, whatever a weights file holds.
                    let score =
                        |discs: f32, most: f32| (discs.clamp(-most, most) * DISC as f32) as i16;
                    Difference {
                        mean: score(sigma.mean(pair), 1.0),
                        sigma: score(sigma.between(pair), 64.0),
                    }
                };
                table[empties as usize][deep as usize] = Sigmas {
                    of_static_eval: from(0),
                    of_shallow_search: from(shallow),
                    shallow_depth: shallow as u8,
                };
            }
        }
        Self { table, shares }
    }

    /// Rebuilds the table if its parameters have changed, which happens only in tuning.
    pub fn refresh(&mut self, sigma: &Sigma) {
        if self.shares != shares() {
            *self = Self::new(sigma);
        }
    }

    #[inline(always)]
    pub fn get(&self, empties: u32, depth: u32) -> Sigmas {
        self.table[empties as usize % 64][depth as usize % 64]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A shallow search as deep as the deep one would recurse forever.
    #[test]
    fn a_shallow_search_is_shallower_at_any_share_that_tuning_may_try() {
        for (depth, share) in (1..64).flat_map(|depth| (8..=48).map(move |share| (depth, share))) {
            assert!(shallow_depth(depth, false, [share; 2]) < depth, "{depth} at {share}");
        }
    }
}
