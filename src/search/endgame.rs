//! The endgame solver for the last dozen or so squares: an exact null-window search in whole
//! discs, with no network.

use super::endgame_table::EndgameTable;
use super::fastest_first::EndgameNode;
use super::last_squares::last_three;
use super::parity::{isolated_squares, likeliest, odd_quadrants, quadrant};
use super::worker::Worker;
use crate::board::{Board, SquareSet};
use crate::eval::Kernel;

impl<K: Kernel> Worker<'_, K> {
    /// Finds whether the final score is above an even `alpha`, as a bound on the same side of it.
    #[inline(always)]
    pub(super) fn solve_endgame(&mut self, board: Board, empties: u32, alpha: i32) -> i32 {
        let (moves, odd) = (self.isa.moves(board), odd_quadrants(board.empties()));
        self.solve_by_empties(EndgameNode { board, moves, odd }, empties, alpha)
    }

    #[inline(always)]
    fn solve_by_empties(&mut self, node: EndgameNode, empties: u32, alpha: i32) -> i32 {
        let EndgameNode { board, moves, odd } = node;
        match empties {
            4 => self.solve_last::<4>(board, moves, odd, alpha),
            5 => self.solve_last::<5>(board, moves, odd, alpha),
            6 => self.solve_last::<6>(board, moves, odd, alpha),
            _ => self.solve_with_table(board, moves, odd, alpha),
        }
    }

    /// Stability cutoff: the most that the opponent's stable discs leave the mover, if that is no
    /// more than `alpha`.
    #[inline(always)]
    pub(super) fn stability_cut(&self, board: Board, empties: u32, alpha: i32) -> Option<i32> {
        // Few positions have more than this part of their discs stable, in 64ths; below it, looking
        // costs more than it saves.
        let part = (64 - 2 * empties as i32).max(24);
        if 64 - 2 * (board.opponent().len() as i32 * part / 64) > alpha {
            return None;
        }
        let ceiling = 64 - 2 * self.isa.stable_opponents(board).len() as i32;
        (ceiling <= alpha).then_some(ceiling)
    }

    fn solve_with_table(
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
                    return -self.solve_with_table(board.pass(), replies, odd, -alpha - 2);
                }
                let empties = board.empties().len();
                let place = EndgameTable::place(board);
                let mut known = self.data.endgame_table.get(place, board);
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                }
                if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                if let Some(ceiling) = self.stability_cut(board, empties, alpha) {
                    return ceiling;
                }
                let (score, square) = EndgameNode { board, moves, odd }.fastest_first(
                    self.isa,
                    known.best,
                    alpha,
                    #[inline(always)]
                    |child| -self.solve_by_empties(child, empties - 1, -alpha - 2),
                );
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

    /// For four to six empty squares, where the table and any ordering but parity cost more than
    /// they save. Each count has its own code, so that the processor learns its branches apart.
    fn solve_last<const EMPTIES: u32>(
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
                if let Some(ceiling) = self.stability_cut(board, EMPTIES, alpha) {
                    return ceiling;
                }
                if moves.is_empty() {
                    let replies = self.isa.moves(board.pass());
                    if replies.is_empty() {
                        return board.final_score();
                    }
                    return -self.solve_last::<EMPTIES>(board.pass(), replies, odd, -alpha - 2);
                }
                let (isa, isolated) = (self.isa, isolated_squares(board));
                let (mut best, mut untried) = (-64, moves);
                loop {
                    let square = likeliest(untried, odd, isolated);
                    let (child, odd) = (isa.play(board, square), odd ^ quadrant(square));
                    let score = -match EMPTIES {
                        4 => match self.stability_cut(child, 3, -alpha - 2) {
                            Some(ceiling) => ceiling,
                            None => last_three(isa, child, odd, -alpha - 2, &mut self.nodes),
                        },
                        5 => self.solve_last::<4>(child, isa.moves(child), odd, -alpha - 2),
                        _ => self.solve_last::<5>(child, isa.moves(child), odd, -alpha - 2),
                    };
                    best = best.max(score);
                    untried = untried ^ square.set();
                    if score > alpha || untried.is_empty() {
                        return best;
                    }
                }
            },
        )
    }
}
