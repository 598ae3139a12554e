//! The endgame solver for the last dozen or so squares: an exact null-window search in whole
//! discs, with no evaluation.

use std::hint::select_unpredictable;

use super::endgame_table::EndgameTable;
use super::fastest_first::{Costs, EndgameNode, FastestFirst, ParityCosts, PolicyCosts};
use super::last_squares;
use super::parity::odd_quadrants;
use super::stability::stability_cut;
use super::worker::{Abortable, Worker};
use crate::board::{Board, SquareSet};
use crate::eval::Kernel;

/// With fewer empty squares, the policy's cache misses cost more than its ordering saves.
const POLICY_EMPTIES: u32 = 11;
/// With fewer legal moves, the policy does not pay either.
const POLICY_MOVES: u32 = 3;
/// With fewer empty squares, too few children are in the table for ETC to pay.
const ETC_EMPTIES: u32 = 8;
/// With fewer empty squares, a search is too short to be worth aborting.
const STOPPABLE_EMPTIES: u32 = 11;

impl<K: Kernel> Worker<'_, K> {
    /// A null-window search with an even `alpha`, in discs. Returns a lower bound above `alpha`
    /// (fail high), or an upper bound at or below it (fail low).
    #[inline(always)]
    pub(super) fn solve_endgame(
        &mut self,
        board: Board,
        empties: u32,
        alpha: i32,
    ) -> Abortable<i32> {
        let (moves, odd) = (self.isa.moves(board), odd_quadrants(board.empties()));
        let score = self.solve_by_empties(EndgameNode { board, moves, odd }, empties, alpha);
        self.check().map(|()| score)
    }

    /// Whether the search is aborted. For speed the solver returns no `Result`: once this is true
    /// it stays true, and callers must discard the scores.
    #[inline(always)]
    fn is_stopped(&mut self, empties: u32) -> bool {
        empties >= STOPPABLE_EMPTIES && self.check().is_err()
    }

    #[inline(always)]
    fn solve_by_empties(&mut self, node: EndgameNode, empties: u32, alpha: i32) -> i32 {
        let EndgameNode { board, moves, odd } = node;
        let (isa, nodes) = (self.isa, &mut self.nodes);
        let bound = |beats| alpha + 2 * i32::from(beats);
        match empties {
            5 => bound(last_squares::search::<5>(isa, board, moves, odd, alpha, nodes)),
            6 => bound(last_squares::search::<6>(isa, board, moves, odd, alpha, nodes)),
            _ if empties < POLICY_EMPTIES || moves.len() < POLICY_MOVES => {
                self.solve_with_table::<ParityCosts>(board, moves, odd, alpha)
            }
            _ => self.solve_with_table::<PolicyCosts>(board, moves, odd, alpha),
        }
    }

    fn solve_with_table<C: Costs>(
        &mut self,
        board: Board,
        moves: SquareSet,
        odd: SquareSet,
        alpha: i32,
    ) -> i32 {
        self.isa.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves.is_empty() {
                    let replies = self.isa.moves(board.pass());
                    if replies.is_empty() {
                        return board.final_score();
                    }
                    return -self.solve_with_table::<C>(board.pass(), replies, odd, -alpha - 2);
                }
                let empties = board.empties().len();
                let place = EndgameTable::place(board, empties);
                let mut known = self.data.endgame_table.get(place, board);
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                }
                if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                if let Some(ceiling) = stability_cut(self.isa, board, empties, alpha) {
                    return ceiling;
                }
                let costs = C::new(EndgameNode { board, moves, odd }, &self.network.policy);
                let mut children = FastestFirst::new();
                for square in moves {
                    let flips = self.isa.flips(board, square);
                    let child = board.after(square, flips);
                    // Enhanced transposition cutoff.
                    if empties >= ETC_EMPTIES {
                        let floor = self.data.endgame_table.floor_of_move(child, empties - 1);
                        if floor > alpha {
                            return floor;
                        }
                    }
                    let replies = self.isa.moves(child);
                    let is_table_move = square.index() as u8 == known.best;
                    let cost =
                        select_unpredictable(is_table_move, 0, costs.of(square, flips, replies));
                    children.push(cost, square, child, replies);
                }
                costs.finish(&mut children, &self.network.policy);
                let (score, square) = children.search(
                    odd,
                    alpha,
                    #[inline(always)]
                    |child| match self.is_stopped(empties) {
                        true => alpha + 2,
                        false => -self.solve_by_empties(child, empties - 1, -alpha - 2),
                    },
                );
                if self.is_stopped(empties) {
                    return score;
                }
                if score > alpha {
                    (known.lower, known.best) = (score as i8, square.index() as u8);
                } else {
                    known.upper = score as i8;
                }
                self.data.endgame_table.store(place, known);
                score
            },
        )
    }
}
