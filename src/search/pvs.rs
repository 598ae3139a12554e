//! Principal variation search (PVS, or NegaScout): the first move gets an open window, and the
//! others a null window, with a re-search if one fails high.

use super::entry::Entry;
use super::move_list::{Child, Children, select_first};
use super::node::{Best, Node};
use super::pv::Pv;
use super::selectivity::Selectivity;
use super::worker::{Abortable, Worker};
use crate::eval::{DISC, Kernel, MAX_SCORE, Score};

impl<K: Kernel> Worker<'_, K> {
    /// Fail-soft: returns the exact score and sets `line` if the score is inside the window, and
    /// otherwise returns a bound.
    pub(super) fn pv_search(
        &mut self,
        node: Node,
        (alpha, beta): (Score, Score),
        line: &mut Pv,
    ) -> Abortable<Score> {
        let mut node = self.extended(node);
        let Some(blend) = self.blend(&mut node) else {
            return self.pv_search_unblended(node, (alpha, beta), line);
        };
        let window = (blend.invert(alpha), blend.invert(beta - 1) + 1);
        Ok(blend.apply(self.pv_search_unblended(node, window, line)?))
    }

    fn pv_search_unblended(
        &mut self,
        node: Node,
        window: (Score, Score),
        line: &mut Pv,
    ) -> Abortable<Score> {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (board, (alpha, beta)) = (node.board, window);
                line.clear();
                if node.depth == 0 {
                    return Ok(self.static_eval(node).score());
                }
                self.nodes += 1;
                self.check()?;
                let moves = self.isa.moves(board);
                if moves.is_empty() {
                    if self.isa.moves(board.pass()).is_empty() {
                        return Ok(board.final_score() * DISC);
                    }
                    return Ok(-self.pv_search_unblended(node.pass(), (-beta, -alpha), line)?);
                }

                // Wipeout search. An exact solve finds wipeouts by itself.
                let (key, draft) = (self.table.key(board), self.draft(node.depth));
                if self.selectivity != Selectivity::NONE
                    && let Some(wipeout) = self.find_wipeout(board, moves, node.depth)?
                {
                    *line = wipeout;
                    let entry = Entry::new(draft, window, MAX_SCORE, line.squares().next());
                    self.table.store(key, entry);
                    return Ok(MAX_SCORE);
                }

                // Move ordering. A PV node takes no cutoff from the table, so its line is whole.
                let table_move = key.probe().and_then(Entry::best);
                let mut children = Children::new();
                self.expand(board, moves, &mut children);
                self.order(node, &mut children, alpha)?;
                if let Some(child) =
                    children.iter_mut().find(|child| Some(child.square) == table_move)
                {
                    child.order_score = Child::FIRST;
                }
                let mut best = Best::NONE;
                self.pv_search_moves(node, &mut children, window, &mut best, line)?;
                let square = best.square.filter(|_| best.score > alpha);
                self.table.store(key, Entry::new(draft, window, best.score, square));
                Ok(best.score)
            },
        )
    }

    /// The move loop of a PV node. If it is aborted, `best` holds what it had found. Returns
    /// this thread's nodes for the moves after the first.
    #[inline(always)]
    pub(super) fn pv_search_moves(
        &mut self,
        node: Node,
        all: &mut [Child],
        (mut alpha, beta): (Score, Score),
        best: &mut Best,
        line: &mut Pv,
    ) -> Abortable<u64> {
        let node = Node { is_pv: true, ..node };
        select_first(all);
        let (first, mut remaining) = all.split_first_mut().expect("the mover has a move");
        let mut candidate = *first;
        let mut continuation = Pv::default();
        let mut after_first = None;
        loop {
            let child = node.child(&candidate);
            let score = -self.pv_search(child, (-beta, -alpha), &mut continuation)?;
            if score > best.score {
                *best = Best { score, square: Some(candidate.square) };
                *line = continuation.after(candidate.square);
            }
            after_first.get_or_insert(self.own_nodes());
            alpha = alpha.max(score);
            if alpha >= beta.min(MAX_SCORE) {
                break;
            }
            let rival = self.search_remaining(node, &mut remaining, alpha)?;
            let Some(square) = rival.square.filter(|_| rival.score > alpha) else {
                // The other moves failed low, so the node's upper bound must cover theirs.
                best.score = best.score.max(rival.score);
                break;
            };
            if rival.score >= beta {
                *best = rival;
                break;
            }
            candidate = Child::new(self.isa.play(node.board, square), square);
        }
        Ok(after_first.map_or(0, |before| self.own_nodes() - before))
    }
}
