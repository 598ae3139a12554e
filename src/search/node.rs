//! The null-window search, which is nearly all of any search.

use super::entry::{Draft, Entry};
use super::moves::{Child, Children, select_first};
use super::selectivity::Selectivity;
use super::worker::{Outcome, Worker};
use crate::board::{Board, Square};
use crate::eval::{DISC, Kernel, MAX_SCORE, Score};

/// Beyond any score.
pub(super) const INFINITY: Score = MAX_SCORE + 1;

/// With this many empty squares or fewer, a solve is faster without the network and the shared
/// table. A selective one keeps them longer, since it can cut by them.
const NEAR_END_OF_PROOF: u32 = 13;
const NEAR_END_OF_GUESS: u32 = 9;
const _: () = assert!(NEAR_END_OF_PROOF as usize <= super::near_end::MOST_EMPTIES);

/// From these depths on, looking up every child in the table costs less than it saves.
const MIDGAME_LOOK_UP_DEPTH: u32 = 7;
const SOLVE_LOOK_UP_DEPTH: u32 = 15;

/// A board to search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub board: Board,
    /// The discs to place before the network judges. It is at most the empty squares, and at that
    /// many the search is a solve.
    pub depth: u32,
    /// The network's score for `board`, if the parent asked for it.
    pub estimate: Option<Score>,
}

impl Node {
    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.board.empties().len()
    }

    #[inline(always)]
    pub fn is_solve(self) -> bool {
        self.depth == self.empties()
    }

    /// Whether the move of an earlier search deserves to go first. A solve wants the move that is
    /// the cheapest to prove, of which a shallow search knows little.
    #[inline(always)]
    pub fn trusts(self, draft: Draft) -> bool {
        !self.is_solve() || 2 * u32::from(draft.depth) > self.depth
    }

    #[inline(always)]
    pub fn pass(self) -> Self {
        Self { board: self.board.pass(), estimate: self.estimate.map(|score| -score), ..self }
    }

    #[inline(always)]
    pub fn child(self, child: &Child) -> Self {
        Self { board: child.board, depth: self.depth - 1, estimate: child.estimate }
    }
}

/// The best of some moves. At or below alpha, the score is only an upper bound for them all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub score: Score,
    pub square: Option<Square>,
}

impl Best {
    pub const NONE: Self = Self { score: -INFINITY, square: None };

    #[inline(always)]
    pub fn offer(&mut self, score: Score, square: Option<Square>) {
        if score > self.score {
            *self = Self { score, square };
        }
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Finds whether the score is above `alpha`. The result is a bound on the same side of it.
    #[inline(always)]
    pub(super) fn scout(&mut self, node: Node, alpha: Score) -> Outcome<Score> {
        if node.is_solve() {
            if node.depth <= self.near_end_limit() {
                // What follows heeds no brake, and a row of such searches can take milliseconds.
                self.check()?;
                // Final scores are even, so this asks the same question in whole discs.
                let alpha = alpha.div_euclid(2 * DISC) * 2;
                return Ok(self.scout_near_end(node.board, node.depth, alpha) * DISC);
            }
        } else if node.depth == 0 {
            return Ok(self.estimate(node));
        }
        if let Some(estimate) = node.estimate
            && let Some(score) = self.cut_by_estimate(node.empties(), node.depth, estimate, alpha)
        {
            return Ok(score);
        }
        if node.depth == 1 {
            Ok(self.scout_frontier(node.board, alpha))
        } else {
            self.scout_deep(node, alpha)
        }
    }

    #[inline(always)]
    fn near_end_limit(&self) -> u32 {
        if self.selectivity == Selectivity::NONE { NEAR_END_OF_PROOF } else { NEAR_END_OF_GUESS }
    }

    #[inline(always)]
    pub(super) fn estimate(&mut self, node: Node) -> Score {
        match node.estimate {
            Some(estimate) => estimate,
            None => self.evaluate(node.board),
        }
    }

    #[inline(always)]
    pub(super) fn draft(&self, depth: u32) -> Draft {
        Draft { depth: depth as u8, selectivity: self.selectivity }
    }

    fn scout_deep(&mut self, node: Node, alpha: Score) -> Outcome<Score> {
        self.isa.enter(
            #[inline(always)]
            move || {
                let (board, key) = (node.board, self.table.key(node.board));
                key.prefetch();
                self.nodes += 1;
                self.check()?;
                let moves = self.isa.moves(board);
                if moves.is_empty() {
                    if self.isa.moves(board.pass()).is_empty() {
                        return Ok(board.final_score() * DISC);
                    }
                    return Ok(-self.scout_deep(node.pass(), -alpha - 1)?);
                }
                if node.is_solve()
                    && let Some(ceiling) =
                        self.stability_cut(board, node.depth, alpha.div_euclid(DISC))
                {
                    return Ok(ceiling * DISC);
                }

                let draft = self.draft(node.depth);
                let mut known = key.probe();
                if let Some(score) = known.and_then(|entry| entry.answer(draft, alpha)) {
                    return Ok(score);
                }
                let mut node = node;
                if self.selectivity != Selectivity::NONE {
                    if let Some(score) = self.probcut(&mut node, alpha)? {
                        return Ok(score);
                    }
                    // The shallow search may have left a move.
                    known = key.probe();
                }

                let mut children = Children::new();
                self.expand(board, moves, &mut children);
                let hint = known.filter(|entry| node.trusts(entry.draft)).and_then(Entry::best);
                let best = self.scout_children(node, &mut children, hint, alpha)?;
                let refutation = best.square.filter(|_| best.score > alpha);
                self.table
                    .store(key, Entry::new(draft, (alpha, alpha + 1), best.score, refutation));
                Ok(best.score)
            },
        )
    }

    #[inline(always)]
    fn scout_children(
        &mut self,
        node: Node,
        mut children: &mut [Child],
        hint: Option<Square>,
        alpha: Score,
    ) -> Outcome<Best> {
        let look_up_depth =
            if node.is_solve() { SOLVE_LOOK_UP_DEPTH } else { MIDGAME_LOOK_UP_DEPTH };
        if node.depth >= look_up_depth
            && let Some(best) = self.cut_by_transposition(node, children, alpha)
        {
            return Ok(best);
        }
        let mut best = Best::NONE;
        // The table's move usually refutes, and then the others need no ordering.
        let hinted = children.iter().position(|child| Some(child.square) == hint);
        match hinted {
            Some(place) => children.swap(0, place),
            None => {
                self.order(node, children, alpha)?;
                select_first(children);
            }
        }
        let eldest = children.split_off_first_mut().expect("the mover has a move");
        best.offer(-self.scout(node.child(eldest), -alpha - 1)?, Some(eldest.square));
        if best.score <= alpha && !children.is_empty() {
            if hinted.is_some() {
                self.order(node, children, alpha)?;
            }
            let younger = self.scout_younger(node, &mut children, alpha)?;
            best.offer(younger.score, younger.square);
        }
        Ok(best)
    }

    /// Searches the moves after the first, until one beats `alpha`. Those that were neither it nor
    /// searched to the end are left in `children`.
    #[inline(always)]
    pub(super) fn scout_younger(
        &mut self,
        node: Node,
        children: &mut &mut [Child],
        alpha: Score,
    ) -> Outcome<Best> {
        if self.should_split(node, children.len()) {
            return self.scout_in_parallel(node, children, alpha);
        }
        let mut best = Best::NONE;
        let mut tried = 1;
        while best.score <= alpha && !children.is_empty() {
            select_first(children);
            let child = children.split_off_first_mut().expect("it is not empty");
            best.offer(self.scout_late_move(node, child, tried, alpha)?, Some(child.square));
            tried += 1;
        }
        Ok(best)
    }

    /// Looks for a move that the table already knows to beat `alpha`.
    #[inline(always)]
    fn cut_by_transposition(&self, node: Node, children: &[Child], alpha: Score) -> Option<Best> {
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
