//! Multi-ProbCut (MPC): a shallow search that lies far enough outside the window stands for the
//! deep one. The static cut does the same with the static evaluation, like futility pruning.

use super::node::Node;
use super::selectivity::Selectivity;
use super::worker::{Abortable, Worker};
use crate::eval::{DISC, Evaluation, Kernel, MAX_SCORE, Score};
use crate::parameters;

/// Deeper nodes have no static cut. ProbCut's shallow search then plays every move, so more depth
/// sees further into a position that the evaluation misjudges.
#[inline(always)]
fn allows_static_cut(empties: u32, depth: u32) -> bool {
    const DEEPEST_IN_MIDGAME: u32 = 9;
    const DEEPEST_IN_SOLVE: u32 = 14;
    depth <= if depth < empties { DEEPEST_IN_MIDGAME } else { DEEPEST_IN_SOLVE }
}

/// A margin that grows with a position's uncertainty.
#[derive(Clone, Copy)]
pub(super) struct Margin {
    base: i32,
    slope: i32,
}

impl Margin {
    /// Wider than the range of scores, so that nothing is cut.
    const NO_CUT: Self = Self::new(4 * MAX_SCORE, 0);

    /// `share` 64ths of the usual margin are in proportion to the uncertainty.
    #[inline(always)]
    const fn new(usual: Score, share: i32) -> Self {
        Self { base: usual * (64 - share) * Evaluation::USUAL_UNCERTAINTY, slope: usual * share }
    }

    #[inline(always)]
    pub fn of(self, static_eval: Evaluation) -> Score {
        const SHIFT: u32 = (64 * Evaluation::USUAL_UNCERTAINTY).ilog2();
        (self.base + self.slope * static_eval.uncertainty()) >> SHIFT
    }
}

/// The 64ths of ProbCut's margin above the window, and below it. A solve keeps the whole margin,
/// since it reports that margin's confidence.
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
        let sigma = Score::from(self.shared.sigmas.get(empties, depth).of_static_eval);
        let multiplier = match depth {
            _ if depth == empties => parameters::static_cut_solve(),
            ..2 => parameters::static_cut_depth_1(),
            2 => parameters::static_cut_depth_2(),
            _ => {
                parameters::static_cut_depth_3()
                    + parameters::static_cut_per_ply() * (depth as i32 - 3)
            }
        };
        let usual = sigma * self.selectivity.margin() * multiplier / (16 * 64);
        Margin::new(usual, parameters::static_cut_uncertainty())
    }

    /// The probable answer to a null-window search, if the static evaluation alone gives it.
    #[inline(always)]
    pub(super) fn static_cut(
        &self,
        node: Node,
        static_eval: Evaluation,
        alpha: Score,
    ) -> Option<Score> {
        let margin = self.static_margin(node.empties(), node.depth).of(static_eval);
        let score = static_eval.score();
        if score - margin > alpha {
            Some(score - margin)
        } else {
            (score + margin <= alpha).then_some(score + margin)
        }
    }

    /// The probable answer to a null-window search, by a static cut or a shallow search. The node
    /// keeps its static evaluation.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &mut Node, alpha: Score) -> Abortable<Option<Score>> {
        let static_eval = self.static_eval(*node);
        // An evaluation that came with the node has been tried already.
        if node.static_eval.replace(static_eval).is_none()
            && let Some(score) = self.static_cut(*node, static_eval, alpha)
        {
            return Ok(Some(score));
        }
        let sigmas = self.shared.sigmas.get(node.empties(), node.depth);
        if sigmas.shallow_depth == 0 {
            return Ok(None);
        }
        let usual = Score::from(sigmas.of_shallow_search) * self.selectivity.margin() / 16;
        let margin = Margin::new(usual, parameters::probcut_uncertainty()).of(static_eval);
        let shallow = Node { depth: sigmas.shallow_depth.into(), ..*node };
        let may_prune = allows_static_cut(node.empties(), node.depth);
        let lead = margin * parameters::probcut_lead() / 64;
        let [above, below] = probcut_multipliers(*node);
        let (high, low) = (alpha + margin * above / 64, alpha - margin * below / 64);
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

    /// A null-window search whose result only guides another, and so is as selective as any.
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
