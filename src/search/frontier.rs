//! Frontier nodes, at depth 1, and those a few plies above them. Evaluating every move would be
//! most of the work here, so moves are taken by the history heuristic, and evaluated one by one.

use std::hint::select_unpredictable;

use super::child_cache::{Line, Rating};
use super::move_list::{Child, Children, select_first};
use super::node::{Best, INFINITY, Node};
use super::static_eval::Parent;
use super::worker::{Abortable, Worker};
use crate::board::{Board, Square, SquareSet};
use crate::eval::{DISC, Kernel, Score};
use crate::parameters;

impl Node {
    #[inline(always)]
    pub(super) fn orders_lazily(self) -> bool {
        self.depth <= parameters::lazy_max_depth() && !self.is_solve()
    }
}

/// A node's moves, divided by what their cached ratings say.
struct Cached {
    unrated: SquareSet,
    /// Those whose ceiling is above alpha.
    hopeful: SquareSet,
    /// The highest ceiling of the rest.
    bound: Score,
    /// The highest ceiling of all.
    top: Score,
}

impl Cached {
    /// A ceiling is the most that a move with this rating is taken to score.
    #[inline(always)]
    fn new(line: &Line, moves: SquareSet, alpha: Score, ceiling: impl Fn(Rating) -> Score) -> Self {
        let (mut rated, mut hopeful, mut bound, mut top) = (0, 0, -INFINITY, -INFINITY);
        if !line.is_empty() {
            for (place, square) in moves.into_iter().enumerate() {
                let rating = line.get(place);
                let most = select_unpredictable(rating.is_known(), ceiling(rating), -INFINITY);
                bound = bound.max(select_unpredictable(most > alpha, -INFINITY, most));
                top = top.max(most);
                rated |= u64::from(rating.is_known()) << square.index();
                hopeful |= u64::from(most > alpha) << square.index();
            }
        }
        Self { unrated: moves & !SquareSet(rated), hopeful: SquareSet(hopeful & rated), bound, top }
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Returns a move's score that is above `alpha`, or else the best.
    pub(super) fn search_frontier(&mut self, board: Board, alpha: Score) -> Score {
        self.isa.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let moves = self.isa.moves(board);
                if moves.is_empty() {
                    if self.isa.moves(board.pass()).is_empty() {
                        return board.final_score() * DISC;
                    }
                    return -self.search_frontier(board.pass(), -alpha - 1);
                }
                let mut parent = Parent::new(board, moves);
                let score_of = |rating: Rating| -rating.static_eval().score();
                let Cached { unrated, top: mut best, .. } =
                    Cached::new(self.data.child_cache.line(parent.key), moves, alpha, score_of);
                let mut unrated = self.data.history.ranked(board, unrated);
                while best <= alpha
                    && let Some(square) = unrated.next()
                {
                    let score =
                        score_of(self.rate(&mut parent, square, self.isa.play(board, square)));
                    self.data.history.update(board, square, score - alpha);
                    best = best.max(score);
                }
                best
            },
        )
    }

    /// A staged move loop: the table move, then moves that look good enough as they are rated, and
    /// then the rest in order. Moves that the static cut refutes are not searched.
    #[inline(always)]
    pub(super) fn search_lazily(
        &mut self,
        node: Node,
        moves: SquareSet,
        table_move: Option<Square>,
        alpha: Score,
    ) -> Abortable<Best> {
        let (board, mut parent) = (node.board, Parent::new(node.board, moves));
        let line = *self.data.child_cache.line(parent.key);
        let (mut best, mut others) = (Best::NONE, moves);
        if let Some(square) = table_move.filter(|&square| moves.contains(square)) {
            let mut child = Child::new(self.isa.play(board, square), square);
            let rating = line.get(parent.place(square));
            child.static_eval = rating.is_known().then_some(rating.static_eval());
            best.offer(-self.null_window_search(node.child(&child), -alpha - 1)?, table_move);
            if best.score > alpha {
                return Ok(best);
            }
            others = others ^ square.set();
        }

        let margin = self.static_margin(node.empties() - 1, node.depth - 1);
        let ceiling =
            |rating: Rating| margin.of(rating.static_eval()) - rating.static_eval().score();
        let Cached { unrated, hopeful, mut bound, .. } = Cached::new(&line, moves, alpha, ceiling);
        let enough =
            parameters::lazy_lead() + parameters::lazy_lead_per_ply() * (node.depth - 2) as Score;
        let (mut children, mut promising) = (Children::new(), 0);
        for square in hopeful & others {
            let mut child = Child::new(self.isa.play(board, square), square);
            let lead = self.score_child(node, &mut child, line.get(parent.place(square)), alpha);
            promising += u32::from(lead > enough);
            children.push(child);
        }

        let mut unrated = self.data.history.ranked(board, unrated & others);
        for searched in 0.. {
            while promising == 0
                && let Some(square) = unrated.next()
            {
                let mut child = Child::new(self.isa.play(board, square), square);
                let rating = self.rate(&mut parent, square, child.board);
                self.data.history.update(board, square, -rating.static_eval().score() - alpha);
                if ceiling(rating) <= alpha {
                    bound = bound.max(ceiling(rating));
                } else {
                    promising =
                        u32::from(self.score_child(node, &mut child, rating, alpha) > enough);
                    children.push(child);
                }
            }
            let rest = &mut children[searched..];
            if rest.is_empty() {
                break;
            }
            select_first(rest);
            let tried = searched + usize::from(others != moves);
            best.offer(self.search_late_move(node, &rest[0], tried, alpha)?, Some(rest[0].square));
            if best.score > alpha {
                break;
            }
            promising = promising.saturating_sub(1);
        }
        best.offer(bound, None);
        Ok(best)
    }
}
