//! Multi-ProbCut (MPC): a node is cut if a shallow search scores far enough outside the window. The
//! static cut does the same with the static evaluation, like futility pruning.

use super::node::Node;
use super::selectivity::{Difference, Selectivity};
use super::worker::{Abortable, Worker};
use crate::eval::{DISC, Evaluation, Kernel, MAX_SCORE, Score};
use crate::parameters;

/// Whether a node is shallow enough for the static cut. At deeper nodes ProbCut's shallow search
/// plays every move, so that more depth can correct a wrong evaluation.
#[inline(always)]
fn allows_static_cut(empties: u32, depth: u32) -> bool {
    const DEEPEST_IN_MIDGAME: u32 = 9;
    const DEEPEST_IN_SOLVE: u32 = 14;
    depth <= if depth < empties { DEEPEST_IN_MIDGAME } else { DEEPEST_IN_SOLVE }
}

/// The probable range of a deep score: `shallow + mean ± width`.
#[derive(Clone, Copy)]
pub(super) struct Margin {
    mean: Score,
    base: i32,
    slope: i32,
}

impl Margin {
    /// Wider than the range of scores, so that nothing is cut.
    const NO_CUT: Self = Self::new(0, 4 * MAX_SCORE, 0);

    /// `width = usual * (1 - s + s * uncertainty)`, with `s = share / 64`.
    #[inline(always)]
    const fn new(mean: i16, usual: Score, share: i32) -> Self {
        let base = usual * (64 - share) * Evaluation::USUAL_UNCERTAINTY;
        Self { mean: mean as Score, base, slope: usual * share }
    }

    #[inline(always)]
    fn width(self, static_eval: Evaluation) -> Score {
        const SHIFT: u32 = (64 * Evaluation::USUAL_UNCERTAINTY).ilog2();
        (self.base + self.slope * static_eval.uncertainty()) >> SHIFT
    }

    /// The probable lower bound on the score of a node with this evaluation.
    #[inline(always)]
    pub fn floor(self, static_eval: Evaluation) -> Score {
        static_eval.score() + (self.mean - self.width(static_eval)).min(0)
    }

    #[inline(always)]
    fn ceiling(self, static_eval: Evaluation) -> Score {
        static_eval.score() + (self.mean + self.width(static_eval)).max(0)
    }
}

/// ProbCut's margins for a fail high and a fail low, in 64ths of the full margin. A solve uses the
/// full margin, since it reports that margin's confidence.
#[inline(always)]
fn probcut_multipliers(node: Node) -> [i32; 2] {
    if node.is_solve() {
        return [64; 2];
    }
    let by_depth = parameters::probcut_per_depth() * (node.depth.min(20) as i32 - 8) / 4;
    [parameters::probcut_high() + by_depth, parameters::probcut_low() + by_depth]
}

impl<K: Kernel> Worker<'_, K> {
    /// The margin of the static cut for nodes of this depth.
    #[inline(always)]
    pub(super) fn static_margin(&self, empties: u32, depth: u32) -> Margin {
        if self.selectivity == Selectivity::NONE || !allows_static_cut(empties, depth) {
            return Margin::NO_CUT;
        }
        let Difference { mean, sigma } = self.shared.sigmas.get(empties, depth).of_static_eval;
        let multiplier = match depth {
            _ if depth == empties => parameters::static_cut_solve(),
            ..2 => parameters::static_cut_depth_1(),
            2 => parameters::static_cut_depth_2(),
            _ => {
                parameters::static_cut_depth_3()
                    + parameters::static_cut_per_ply() * (depth as i32 - 3)
            }
        };
        let usual = Score::from(sigma) * self.selectivity.margin() * multiplier / (16 * 64);
        Margin::new(mean, usual, parameters::static_cut_uncertainty())
    }

    /// The score of a static cut, if the static evaluation is far enough from `alpha`.
    #[inline(always)]
    pub(super) fn static_cut(
        &self,
        node: Node,
        static_eval: Evaluation,
        alpha: Score,
    ) -> Option<Score> {
        let margin = self.static_margin(node.empties(), node.depth);
        let (floor, ceiling) = (margin.floor(static_eval), margin.ceiling(static_eval));
        if floor > alpha { Some(floor) } else { (ceiling <= alpha).then_some(ceiling) }
    }

    /// Whether `node` is too deep for a static cut, but would be cut at the depth of `reduced`.
    #[inline(always)]
    pub(super) fn is_cut_only_if_reduced(&self, node: Node, reduced: Node, alpha: Score) -> bool {
        !allows_static_cut(node.empties(), node.depth)
            && node.static_eval.is_some_and(|it| self.static_cut(reduced, it, alpha).is_some())
    }

    /// The score of a static cut or a ProbCut, if either succeeds. Also caches the static
    /// evaluation in `node`.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &mut Node, alpha: Score) -> Abortable<Option<Score>> {
        let static_eval = self.static_eval(*node);
        // If the node came with an evaluation, the static cut has been tried already.
        if node.static_eval.replace(static_eval).is_none()
            && let Some(score) = self.static_cut(*node, static_eval, alpha)
        {
            return Ok(Some(score));
        }
        let sigmas = self.shared.sigmas.get(node.empties(), node.depth);
        if sigmas.shallow_depth == 0 {
            return Ok(None);
        }
        let Difference { mean, sigma } = sigmas.of_shallow_search;
        let usual = Score::from(sigma) * self.selectivity.margin() / 16;
        let margin = Margin::new(mean, usual, parameters::probcut_uncertainty()).width(static_eval);
        let shallow = Node { depth: sigmas.shallow_depth.into(), ..*node };
        let may_prune = allows_static_cut(node.empties(), node.depth);
        let lead = margin * parameters::probcut_lead() / 64;
        let [above, below] = probcut_multipliers(*node);
        let centre = alpha - Score::from(mean);
        let (high, low) = (centre + margin * above / 64, centre - margin * below / 64);
        if static_eval.score() > alpha + lead && high < MAX_SCORE - DISC {
            let score = self.shallow_search(shallow, high, may_prune)?;
            return Ok((score > high).then_some(alpha + 1));
        }
        if static_eval.score() <= alpha - lead && low > DISC - MAX_SCORE {
            let score = self.shallow_search(shallow, low, may_prune)?;
            return Ok((score <= low).then_some(alpha));
        }
        Ok(None)
    }

    /// ProbCut's shallow null-window search. It only predicts the deep result, so it always runs at
    /// the most selective level.
    #[inline(always)]
    fn shallow_search(&mut self, node: Node, alpha: Score, may_prune: bool) -> Abortable<Score> {
        self.with_selectivity(Selectivity::MIDGAME, |worker| match may_prune {
            true => worker.null_window_search(node, alpha),
            false => worker.search_interior(node, alpha, false),
        })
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
