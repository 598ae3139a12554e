//! Null-window (zero-window) alpha-beta search, where nearly all nodes are spent.

use super::child_cache::CacheKey;
use super::entry::{Draft, Entry};
use super::move_list::{Child, Children, select_first};
use super::node::{Best, Node};
use super::selectivity::Selectivity;
use super::stability::stability_cut;
use super::worker::{Abortable, Worker};
use crate::board::Square;
use crate::eval::{DISC, Evaluation, Kernel, Score};
use crate::parameters;

/// With this many empty squares or fewer, an exact solve is faster without the network and the
/// shared table. A selective solve switches later, since it prunes by the network.
const EXACT_ENDGAME_EMPTIES: u32 = 13;
const _: () = assert!(EXACT_ENDGAME_EMPTIES as usize <= super::fastest_first::MOST_MOVES);

impl<K: Kernel> Worker<'_, K> {
    /// Returns a lower bound above `alpha` (fail high), or else an upper bound (fail low).
    #[inline(always)]
    pub(super) fn null_window_search(&mut self, node: Node, alpha: Score) -> Abortable<Score> {
        let mut node = self.extended(node);
        if node.depth == 0 {
            return Ok(self.static_eval(node).score());
        }
        if let Some(static_eval) = node.static_eval
            && let Some(score) = self.static_cut(node, static_eval, alpha)
        {
            return Ok(score);
        }
        if node.is_solve() && node.depth <= self.endgame_empties() {
            // Final scores are even, so this asks the same question in whole discs.
            let alpha = alpha.div_euclid(2 * DISC) * 2;
            return Ok(self.solve_endgame(node.board, node.depth, alpha)? * DISC);
        }
        let blend = self.blend(&mut node);
        let alpha = blend.map_or(alpha, |blend| blend.invert(alpha));
        let score = if node.depth == 1 {
            self.search_frontier(node, alpha)
        } else {
            self.search_interior(node, alpha, true)?
        };
        Ok(blend.map_or(score, |blend| blend.apply(score)))
    }

    /// The endgame extension: near the end, solve instead. A solve there costs only as much as a
    /// few evaluations, and the evaluation is at its least accurate.
    #[inline(always)]
    pub(super) fn extended(&self, node: Node) -> Node {
        let reach = parameters::extension_base() + parameters::extension_per_ply() * node.depth;
        let is_near = node.empties() <= (reach / 4).min(parameters::extension_most_empties());
        if is_near && self.selectivity != Selectivity::NONE {
            Node { depth: node.empties(), ..node }
        } else {
            node
        }
    }

    #[inline(always)]
    fn endgame_empties(&self) -> u32 {
        if self.selectivity == Selectivity::NONE {
            EXACT_ENDGAME_EMPTIES
        } else {
            parameters::selective_endgame_empties()
        }
    }

    #[inline(always)]
    pub(super) fn static_eval(&mut self, node: Node) -> Evaluation {
        match node.static_eval {
            Some(static_eval) => static_eval,
            None => self.evaluate(node.board),
        }
    }

    #[inline(always)]
    pub(super) fn draft(&self, depth: u32) -> Draft {
        Draft { depth: depth as u8, selectivity: self.selectivity }
    }

    /// `may_prune` allows ProbCut and policy pruning at this node; its children always have them.
    pub(super) fn search_interior(
        &mut self,
        node: Node,
        alpha: Score,
        may_prune: bool,
    ) -> Abortable<Score> {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (board, key) = (node.board, self.table.key(node.board));
                key.prefetch();
                self.data.child_cache.prefetch(CacheKey::new(board));
                self.nodes += 1;
                self.check()?;
                let moves = self.isa.moves(board);
                if moves.is_empty() {
                    if self.isa.moves(board.pass()).is_empty() {
                        return Ok(board.final_score() * DISC);
                    }
                    return Ok(-self.search_interior(node.pass(), -alpha - 1, may_prune)?);
                }

                // Stability cutoff.
                if node.is_solve()
                    && let Some(ceiling) =
                        stability_cut(self.isa, board, node.depth, alpha.div_euclid(DISC))
                {
                    return Ok(ceiling * DISC);
                }

                // Transposition table cutoff.
                let draft = self.draft(node.depth);
                let mut known = key.probe();
                if let Some(score) = known.and_then(|entry| entry.answer(draft, alpha)) {
                    return Ok(score);
                }

                // ProbCut.
                let mut node = node;
                if may_prune && self.selectivity != Selectivity::NONE {
                    if let Some(score) = self.probcut(&mut node, alpha)? {
                        return Ok(score);
                    }
                    // The shallow search may have stored a table move.
                    known = key.probe();
                }

                // Move loop.
                let table_move =
                    known.filter(|entry| node.trusts(entry.draft)).and_then(Entry::best);
                let best = if node.orders_lazily() {
                    self.search_lazily(node, moves, table_move, alpha, may_prune)?
                } else {
                    let mut children = Children::new();
                    self.expand(board, moves, &mut children);
                    self.search_moves(node, &mut children, table_move, alpha)?
                };
                let cutoff_move = best.square.filter(|_| best.score > alpha);
                self.table
                    .store(key, Entry::new(draft, (alpha, alpha + 1), best.score, cutoff_move));
                Ok(best.score)
            },
        )
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        node: Node,
        mut children: &mut [Child],
        table_move: Option<Square>,
        alpha: Score,
    ) -> Abortable<Best> {
        let etc_depth = if node.is_solve() {
            parameters::solve_etc_min_depth()
        } else {
            parameters::etc_min_depth()
        };
        if node.depth >= etc_depth
            && let Some(best) = self.enhanced_transposition_cutoff(node, children, alpha)
        {
            return Ok(best);
        }
        if table_move.is_none() && self.should_split_at_once(node, children.len(), alpha) {
            self.order(node, children, alpha)?;
            return self.split(node, &mut children, 0, alpha);
        }
        let mut best = Best::NONE;
        // The table move usually cuts off, and then the others need no ordering.
        let table_place = children.iter().position(|child| Some(child.square) == table_move);
        match table_place {
            Some(place) => children.swap(0, place),
            None => {
                self.order(node, children, alpha)?;
                select_first(children);
            }
        }
        let first = children.split_off_first_mut().expect("the mover has a move");
        best.offer(-self.null_window_search(node.child(first), -alpha - 1)?, Some(first.square));
        if best.score <= alpha && !children.is_empty() {
            if table_place.is_some() {
                self.order(node, children, alpha)?;
            }
            let remaining = self.search_remaining(node, &mut children, alpha)?;
            best.offer(remaining.score, remaining.square);
        }
        Ok(best)
    }

    /// Searches the moves after the first, until one beats `alpha`. That move and those that failed
    /// low are removed from `children`; unsearched and aborted moves stay.
    #[inline(always)]
    pub(super) fn search_remaining(
        &mut self,
        node: Node,
        children: &mut &mut [Child],
        alpha: Score,
    ) -> Abortable<Best> {
        let (mut best, mut tried) = (Best::NONE, 1);
        while best.score <= alpha && !children.is_empty() {
            if self.should_split(node, children.len()) {
                let shared = self.split(node, children, tried, alpha)?;
                best.offer(shared.score, shared.square);
                break;
            }
            select_first(children);
            let child = children.split_off_first_mut().expect("it is not empty");
            best.offer(self.search_late_move(node, child, tried, alpha)?, Some(child.square));
            tried += 1;
        }
        Ok(best)
    }

    /// Enhanced transposition cutoff (ETC): a move that the table already knows to beat `alpha`.
    #[inline(always)]
    fn enhanced_transposition_cutoff(
        &self,
        node: Node,
        children: &[Child],
        alpha: Score,
    ) -> Option<Best> {
        let draft = self.draft(node.depth - 1);
        for child in children {
            self.table.key(child.board).prefetch();
        }
        for child in children {
            if let Some(entry) = self.table.key(child.board).probe()
                && entry.draft.covers(draft)
                && -entry.upper() > alpha
            {
                return Some(Best { score: -entry.upper(), square: Some(child.square) });
            }
        }
        None
    }
}
