//! ProbCut: a shallow search that lies far enough outside the window stands for the deep one.

use bytemuck::{Pod, Zeroable};

use super::node::Node;
use super::worker::{Outcome, Worker};
use crate::eval::{DISC, Kernel, MAX_SCORE, Score, SearchPair, Spread};

/// How sure a cut must be. A higher value is the more careful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Selectivity(u8);

impl Selectivity {
    pub const MIDGAME: Self = Self(0);
    /// No cut is a guess, so a search to the end is a proof.
    pub const NONE: Self = Self(4);
    pub(super) const LEVELS: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// For each level that cuts: the margin in sixteenths of the spread. Tuned by self-play, as are
    /// the other figures here.
    fn margin(self) -> i32 {
        [16, 21, 32, 42][usize::from(self.0) % 4]
    }

    /// The share of cuts at the very margin that are right, if errors are normal.
    pub fn confidence(self) -> u8 {
        [84, 91, 98, 99, 100][usize::from(self.0)]
    }
}

/// The depth of the shallow search that stands for a deep one: about half, with the same side to
/// move at its end. Zero means none.
fn shallow_depth(depth: u32, is_solve: bool) -> u32 {
    let even_half = if is_solve { depth.saturating_sub(4) } else { depth } / 4 * 2;
    if even_half == 0 && (is_solve || depth < 3) { 0 } else { even_half + depth % 2 }
}

/// The margin for a cut by the estimate alone, in sixteenths of the usual one. It is wide where a
/// shallow search could do better.
const CAUTION_NEAR_LEAVES: i32 = 15;
const CAUTION_IN_MIDGAME: i32 = 35;
const CAUTION_IN_SOLVE: i32 = 25;

/// A shallow search is tried once the estimate has this many sixteenths of the margin it needs.
const PROMISING_LEAD: i32 = 7;

/// The spreads of one kind of node.
#[derive(Clone, Copy, Debug, Default)]
struct Spreads {
    of_estimate: i16,
    of_shallow_search: i16,
    shallow_depth: u8,
}

/// [`Spread`] worked out for every number of empties and depth.
#[derive(Debug)]
pub(super) struct SpreadTable(Box<[[Spreads; 64]; 64]>);

impl SpreadTable {
    pub fn new(spread: &Spread) -> Self {
        let mut table = Box::new([[Spreads::default(); 64]; 64]);
        for empties in 1..64 {
            for deep in 1..=empties {
                let shallow = shallow_depth(deep, deep == empties);
                let from = |shallow| {
                    (spread.between(SearchPair { empties, shallow, deep }) * DISC as f32) as i16
                };
                table[empties as usize][deep as usize] = Spreads {
                    of_estimate: from(0),
                    of_shallow_search: from(shallow),
                    shallow_depth: shallow as u8,
                };
            }
        }
        Self(table)
    }

    #[inline(always)]
    fn get(&self, empties: u32, depth: u32) -> Spreads {
        self.0[empties as usize % 64][depth as usize % 64]
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The probable answer to a null-window search, if the network's estimate alone gives it.
    #[inline(always)]
    pub(super) fn cut_by_estimate(
        &self,
        empties: u32,
        depth: u32,
        estimate: Score,
        alpha: Score,
    ) -> Option<Score> {
        if self.selectivity == Selectivity::NONE {
            return None;
        }
        let spread = Score::from(self.shared.spreads.get(empties, depth).of_estimate);
        let caution = match depth {
            ..3 => CAUTION_NEAR_LEAVES,
            _ if depth < empties => CAUTION_IN_MIDGAME,
            _ => CAUTION_IN_SOLVE,
        };
        let margin = spread * self.selectivity.margin() * caution / 256;
        if estimate - margin > alpha {
            Some(estimate - margin)
        } else {
            (estimate + margin <= alpha).then_some(estimate + margin)
        }
    }

    /// The probable answer to a null-window search, if the estimate or a shallow search gives it.
    /// The node keeps its estimate.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &mut Node, alpha: Score) -> Outcome<Option<Score>> {
        let estimate = self.estimate(*node);
        // An estimate that came with the node has been tried already.
        if node.estimate.replace(estimate).is_none()
            && let Some(score) = self.cut_by_estimate(node.empties(), node.depth, estimate, alpha)
        {
            return Ok(Some(score));
        }
        let spreads = self.shared.spreads.get(node.empties(), node.depth);
        if spreads.shallow_depth == 0 {
            return Ok(None);
        }
        let margin = Score::from(spreads.of_shallow_search) * self.selectivity.margin() / 16;
        let shallow = Node { depth: spreads.shallow_depth.into(), ..*node };
        let lead = margin * PROMISING_LEAD / 16;
        let (high, low) = (alpha + margin, alpha - margin);
        if estimate > alpha + lead && high < MAX_SCORE - DISC {
            let score = self.guess(shallow, high)?;
            return Ok((score > high).then_some(alpha + 1));
        }
        if estimate <= alpha - lead && low > DISC - MAX_SCORE {
            let score = self.guess(shallow, low)?;
            return Ok((score <= low).then_some(alpha));
        }
        Ok(None)
    }

    /// A null-window search whose result only guides another, and so is as selective as any.
    #[inline(always)]
    fn guess(&mut self, node: Node, alpha: Score) -> Outcome<Score> {
        self.with_selectivity(Selectivity::MIDGAME, |worker| worker.scout(node, alpha))
    }

    #[inline(always)]
    pub(super) fn with_selectivity<T>(
        &mut self,
        selectivity: Selectivity,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.selectivity, selectivity);
        let result = search(self);
        self.selectivity = outer;
        result
    }
}
